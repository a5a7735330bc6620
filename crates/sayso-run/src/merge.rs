//! Folds what passing scenarios were resolved to into their file's lock.

use crate::Plan;
use crate::rows::whole_row;
use crate::script::Resolved;
use sayso_lock::{Entry, Lock, ScenarioLock, StepKey, StepLock};
use sayso_scenario::Document;
use std::collections::BTreeSet;

/// `runs` pairs the index of each scenario that passed with its resolved steps, in the file's order.
pub fn merge(lock: &mut Lock, plan: &Plan, document: &Document, runs: Vec<(usize, Vec<Resolved>)>) {
    let (mut replaced, mut written) = (Vec::<(String, StepKey)>::new(), BTreeSet::new());
    for (index, steps) in runs {
        let name = &document.scenarios[index].key;
        let at = lock.scenarios.iter().position(|scenario| scenario.name == *name).unwrap_or_else(|| {
            lock.scenarios.push(ScenarioLock { name: name.clone(), steps: Vec::new() });
            lock.scenarios.len() - 1
        });
        let entries = &mut lock.scenarios[at].steps;
        for Resolved { mut step, mut general } in steps {
            let whole = whole_row(&document.scenarios[index], &step.row, &plan.options);
            // Another row has just given the step these same values, and may have met another page.
            let claim = (at, step.key.clone(), step.row.clone());
            let is_rival = |old: &StepLock| {
                let is_contested = old.row == step.row && written.contains(&claim);
                old.key == step.key
                    && (old.row == whole || is_contested && !same_work(&old.operations, &step.operations))
            };
            if whole != step.row && entries.iter().any(is_rival) {
                (step.row, general) = (whole, false);
            }
            written.insert(claim);
            let had_own = entries.iter().any(|old| old.key == step.key && old.row == step.row && !old.row.is_empty());
            entries.retain(|old| old.key != step.key || old.row != step.row);
            let shared = entries.iter().position(|old| old.key == step.key && old.row.is_empty());
            let id = (name.clone(), step.key.clone());
            match shared {
                Some(shared)
                    if general
                        && entries[shared].from_format == step.from_format
                        && same_work(&entries[shared].operations, &step.operations) =>
                {
                    continue;
                }
                // The first row that heals a shared entry mends it for all.
                _ if general && !replaced.contains(&id) && !(had_own && shared.is_some()) => {
                    entries.retain(|old| old.key != step.key || !old.row.is_empty());
                    step.row.clear();
                    replaced.push(id);
                }
                _ => {}
            }
            entries.push(step);
        }
    }
    tidy(lock, plan, document);
}

fn same_work(one: &[Entry], other: &[Entry]) -> bool {
    let same = |(one, other): (&Entry, &Entry)| {
        one.operation == other.operation
            && one.addressed_for == other.addressed_for
            && one.assertions == other.assertions
    };
    one.len() == other.len() && one.iter().zip(other).all(same)
}

/// Drops what the file no longer has, and puts the rest in the file's order.
fn tidy(lock: &mut Lock, plan: &Plan, document: &Document) {
    let place = |name: &String| document.scenarios.iter().position(|scenario| scenario.key == *name);
    lock.scenarios.retain(|scenario| place(&scenario.name).is_some());
    lock.scenarios.sort_by_cached_key(|scenario| place(&scenario.name));
    for locked in &mut lock.scenarios {
        let rows: Vec<_> = document.scenarios.iter().filter(|scenario| scenario.key == locked.name).collect();
        let units = rows.first().map(|scenario| plan.units(scenario)).unwrap_or_default();
        let place = |step: &StepLock| units.iter().position(|unit| unit.key == step.key);
        let has_row = |step: &StepLock| {
            let differs = |(name, value): &(String, String), columns: &[(String, String)]| {
                columns
                    .iter()
                    .any(|(own, held)| own == name && held != value && !held.contains("{{") && !value.contains("{{"))
            };
            rows.iter().any(|row| {
                row.example.as_ref().is_none_or(|example| !step.row.iter().any(|pair| differs(pair, &example.columns)))
            })
        };
        locked.steps.retain(|step| place(step).is_some() && has_row(step));
        locked.steps.sort_by_cached_key(|step| (place(step), step.row.clone()));
    }
}
