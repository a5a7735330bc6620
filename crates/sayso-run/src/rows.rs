//! Which of a step's lock entries is for which row of an Outline.

use crate::{Options, with_secrets_named};
use sayso_lock::{Lock, StepKey, StepLock};
use sayso_scenario::Scenario;

/// The names of columns and variables, with their values.
pub type Row = Vec<(String, String)>;

/// The step's own values and the example's other cells, since a step may come to other work on another row's page.
pub fn whole_row(scenario: &Scenario, own: &Row, options: &Options) -> Row {
    let cells = scenario.example.iter().flat_map(|example| &example.columns);
    let others = cells.filter(|(name, _)| own.iter().all(|(other, _)| other != name));
    let others = others.map(|(name, cell)| (name.clone(), with_secrets_named(cell, &options.secrets)));
    own.iter().cloned().chain(others).collect()
}

/// The narrowest that there is.
pub fn entry_for<'l>(
    lock: &'l Lock,
    scenario: &Scenario,
    key: &StepKey,
    own: &Row,
    options: &Options,
) -> Option<&'l StepLock> {
    lock.step(&scenario.key, key, &[&whole_row(scenario, own, options), own, &[]])
}
