//! One CI job's share of a suite.

use crate::load::Suite;
use sayso_run::ScenarioId;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::HashMap;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub total: usize,
    /// The same for all shards of one suite.
    pub suite: String,
}

impl Shard {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let numbers =
            text.split_once('/').and_then(|(index, total)| index.trim().parse().ok().zip(total.trim().parse().ok()));
        let (index, total) = numbers
            .filter(|(index, total)| (1..=*total).contains(index))
            .ok_or("expected I/N with I from 1 to N, as in 2/3")?;
        Ok(Self { index, total, suite: String::new() })
    }

    /// Deals the scenarios out in turn, in an order that depends neither on that of the arguments nor on where the
    /// checkout lies. Each keeps its place in the run.
    pub fn narrow(&self, suite: &mut Suite) -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let named = suite.scenarios().map(|(id, document, scenario)| {
            let path = document.path.strip_prefix(&here).unwrap_or(&document.path);
            let path = path.to_string_lossy().replace('\\', "/");
            (
                (
                    path.trim_start_matches("./").to_owned(),
                    id.scenario,
                    scenario.texts().fold(scenario.name.clone(), |all, step| all + "\n" + &step),
                ),
                id,
            )
        });
        let mut named: Vec<_> = named.collect();
        named.sort();
        let names = named.iter().map(|((path, _, words), _)| format!("{path}\n{words}\n"));
        let digest = names.fold(Sha256::new(), Sha256::chain_update).finalize();
        // A file's `@serial` scenarios may build on each other, so all go where its first does.
        let mut firsts = HashMap::new();
        let mut turn = |at: usize, id: &ScenarioId| match suite.get(*id).is_some_and(|(_, own)| own.has_tag("serial")) {
            true => *firsts.entry(id.document).or_insert(at),
            false => at,
        };
        let ours = named.iter().enumerate().filter(|(at, (_, id))| turn(*at, id) % self.total == self.index - 1);
        suite.selected = ours.map(|(_, (_, id))| *id).collect();
        suite.manual.retain(|_| self.index == 1);
        suite.selected.sort();
        Self { suite: format!("{digest:x}").chars().take(16).collect(), ..self.clone() }
    }
}
