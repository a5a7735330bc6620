//! A scenario made ready to play: phrases are expanded, and each step has its key in the lock.

use crate::{Options, phrase};
use sayso_lock::{StepKey, StepLock};
use sayso_page::Stop;
use sayso_scenario::{Scenario, Step};
use std::collections::HashMap;

const DEEPEST_PHRASE: usize = 8;
const MOST_UNITS: usize = 1000;
/// A phrase that uses its words twice doubles them at each level.
const LONGEST_UNIT: usize = 100_000;

/// What is resolved and locked as one: a step, or one of the steps that its phrase stands for.
#[derive(Debug, Clone)]
pub struct Unit {
    /// The index of the scenario's step.
    pub index: usize,
    pub step: Step,
    pub key: StepKey,
}

/// A step that was resolved, and not replayed.
#[derive(Clone)]
pub struct Resolved {
    /// With the values that it ran on as its `row`.
    pub step: StepLock,
    /// Each of those values is named in its operations, so that they serve for other values too.
    pub general: bool,
}

/// A phrase that never comes to an end, at the step with this index.
pub struct Endless(pub usize);

impl Endless {
    pub const MESSAGE: &str = "this phrase never comes to an end: the limit is 8 levels of phrases, and 1000 steps";
}

pub fn units(scenario: &Scenario, options: &Options) -> Result<Vec<Unit>, Endless> {
    let mut units = Vec::new();
    let mut seen: HashMap<(String, Vec<String>), usize> = HashMap::new();
    for (index, step) in scenario.steps.iter().enumerate() {
        let mut steps = Vec::new();
        expand(step.clone(), options, 0, &mut steps).ok_or(Endless(index))?;
        for step in steps {
            let rows = step.table.iter().map(|row| format!("| {} |", row.join(" | ")));
            let with: Vec<String> =
                rows.chain(step.doc_string.iter().flat_map(|text| text.lines()).map(String::from)).collect();
            let count = seen.entry((step.template.clone(), with.clone())).or_default();
            units.push(Unit { index, key: StepKey { step: step.template.clone(), with, occurrence: *count }, step });
            *count += 1;
        }
    }
    Ok(units)
}

/// What the file's reader found unclear about the step.
pub fn doubt_of(step: &Step) -> Option<Stop> {
    let help =
        "a case needs steps, and each value of its test data a step that names it, as in: type <Email> into \"Email\"";
    step.doubt.as_ref().map(|doubt| Stop::unread(doubt).help(help))
}

fn expand(step: Step, options: &Options, depth: usize, into: &mut Vec<Step>) -> Option<()> {
    let plain = step.table.is_empty() && step.doc_string.is_none();
    let Some(templates) = phrase::expand(&options.phrases, &step.template).filter(|_| plain) else {
        into.push(step);
        return Some(());
    };
    if depth == DEEPEST_PHRASE || into.len() > MOST_UNITS || templates.iter().any(|own| own.len() > LONGEST_UNIT) {
        return None;
    }
    let inner = |template| Step { template, intent: sayso_scenario::Intent::Unknown, ..step.clone() };
    templates.into_iter().try_for_each(|template| expand(inner(template), options, depth + 1, into))
}

impl Unit {
    /// As written, with its table or text.
    pub fn words(&self) -> String {
        [std::slice::from_ref(&self.key.step), &self.key.with].concat().join("\n")
    }
}
