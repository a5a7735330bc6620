//! Which scenarios a shard gets, and in which order they start.

use crate::diagnostic::Diagnostic;
use crate::load::Suite;
use crate::report::read::Report;
use crate::report::title;
use crate::shard::Shard;
use sayso_run::ScenarioId;
use sayso_scenario::{Document, Scenario};
use sha2::{Digest, Sha256};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

/// The milliseconds that scenarios took in an earlier run, by file and title.
#[derive(Default)]
pub struct Times {
    known: HashMap<(String, String), u64>,
    /// The mean, for a scenario that is new.
    per_step: u64,
}

/// The same wherever the checkout lies, and on every system.
fn portable(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(&here).unwrap_or(path).to_string_lossy().replace('\\', "/").trim_start_matches("./").into()
}

impl Times {
    /// A scenario that stopped says nothing of how long it takes.
    pub fn read(path: &Path) -> Result<Self, Box<Diagnostic>> {
        let (report, _) = Report::read(path).map_err(|why| Diagnostic::new(why).at(path, None))?;
        let passed = || report.scenarios.iter().filter(|own| own.status == "passed");
        let steps: usize = passed().map(|own| own.steps.len()).sum();
        let known = passed().map(|own| ((portable(own.file.as_ref()), own.title()), u64::from(own.duration_ms as u32)));
        let per_step = passed().map(|own| own.duration_ms).sum::<f64>() / steps.max(1) as f64;
        Ok(Self { known: known.collect(), per_step: u64::from(per_step as u32) })
    }

    fn of(&self, document: &Document, scenario: &Scenario) -> u64 {
        let key = (portable(&document.path), title(&scenario.name, scenario.example.as_ref().map(|own| own.row)));
        self.known.get(&key).copied().unwrap_or(self.per_step.max(1) * scenario.steps.len() as u64)
    }
}

/// No job is then left alone with a long scenario at the end. None passes one that is tagged `@serial`.
pub fn start_longest_first(suite: &mut Suite, times: &Times) {
    let mut selected = std::mem::take(&mut suite.selected);
    for run in selected.split_mut(|id| is_serial(suite, *id)) {
        run.sort_by_cached_key(|id| Reverse(suite.get(*id).map(|(document, scenario)| times.of(document, scenario))));
    }
    suite.selected = selected;
}

fn is_serial(suite: &Suite, id: ScenarioId) -> bool {
    suite.get(id).is_some_and(|(_, own)| own.has_tag("serial"))
}

/// Leaves the suite with the shard's share, whatever the order of the arguments. Each keeps its place in the run.
pub fn narrow_to(shard: &Shard, suite: &mut Suite, times: Option<&Times>) -> Shard {
    let named = suite.scenarios().map(|(id, document, scenario)| {
        let words = scenario.texts().fold(scenario.name.clone(), |all, step| all + "\n" + &step);
        (portable(&document.path), id.scenario, words, times.map(|own| own.of(document, scenario)), id)
    });
    let mut named: Vec<_> = named.collect();
    named.sort();
    // Shards that were given different times would leave scenarios out, so they must not merge.
    let names = named.iter().map(|(path, _, words, time, _)| {
        format!("{path}\n{words}\n{}", time.map(|own| own.to_string()).unwrap_or_default())
    });
    let digest = names.fold(Sha256::new(), Sha256::chain_update).finalize();
    // A file's `@serial` scenarios may build on each other, so all go where its first does.
    let mut firsts = HashMap::new();
    let mut lead =
        |at: usize, id: ScenarioId| if is_serial(suite, id) { *firsts.entry(id.document).or_insert(at) } else { at };
    let leads: Vec<usize> = named.iter().enumerate().map(|(at, (.., id))| lead(at, *id)).collect();
    let mut costs = vec![0; named.len()];
    named.iter().zip(&leads).for_each(|((.., time, _), lead)| costs[*lead] += time.unwrap_or_default());
    let shares = times.map(|_| balanced(&costs, shard.total));
    let share_of = |lead: usize| shares.as_ref().map_or(lead % shard.total, |own| own[lead]);
    let ours = named.iter().zip(leads).filter(|(_, lead)| share_of(*lead) == shard.index - 1);
    suite.selected = ours.map(|((.., id), _)| *id).collect();
    suite.manual.retain(|_| shard.index == 1);
    suite.selected.sort();
    Shard { suite: format!("{digest:x}").chars().take(16).collect(), ..shard.clone() }
}

/// The share of each cost: the greatest goes first, to the share that has least so far.
fn balanced(costs: &[u64], total: usize) -> Vec<usize> {
    let (mut loads, mut shares) = (vec![0; total.min(costs.len())], vec![0; costs.len()]);
    let mut order: Vec<usize> = (0..costs.len()).collect();
    order.sort_by_key(|at| Reverse(costs[*at]));
    for at in order {
        shares[at] = (0..loads.len()).min_by_key(|share| loads[*share]).unwrap_or_default();
        loads[shares[at]] += costs[at];
    }
    shares
}
