//! What the rows found, by cause.

use crate::Basis;
use crate::narrow::Culprit;
use crate::table::{Flaw, Row, Table};
use crate::trial::{Observation, Observed};
use serde::Serialize;

const LONGEST_SHOWN: usize = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Defect {
    Crash,
    InvalidAccepted,
    ValidRefused,
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub fault: Defect,
    pub basis: Basis,
    pub message: String,
    /// The labels and values at fault.
    pub values: Vec<(String, String)>,
    /// The indexes of the variants that show it.
    pub variants: Vec<usize>,
    /// For a convention: the entry under `ignore` that silences it.
    pub ignore: Option<String>,
    /// A feature file that fails for this cause.
    pub scenario: String,
    pub(crate) row: Row,
    /// Findings that have the same are one.
    cause: String,
}

pub fn shown(value: &str) -> String {
    match value.chars().count() {
        0 => "\"\"".into(),
        count if count > LONGEST_SHOWN => {
            format!("\"{}…\" ({count} characters)", value.chars().take(12).collect::<String>())
        }
        _ => format!("\"{value}\""),
    }
}

fn because(observation: &Observation) -> String {
    let words: String = observation.detail.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(160).collect();
    if words.is_empty() { words } else { format!(": {words}") }
}

fn draft(table: &Table, row: &Row, at_fault: &[usize], fault: Defect, basis: Basis) -> Finding {
    let label = |at: &usize| table.parameters[*at].field.label.clone();
    let names: Vec<String> = at_fault.iter().map(|at| format!("{}: {}", label(at), row.classes[*at].name)).collect();
    let by_convention = at_fault.iter().position(|at| row.classes[*at].basis == Basis::Convention);
    Finding {
        fault,
        basis: if fault == Defect::Crash { Basis::Crash } else { basis },
        message: String::new(),
        values: at_fault.iter().map(|at| (label(at), table.value(row, *at))).collect(),
        variants: Vec::new(),
        ignore: by_convention
            .filter(|_| fault != Defect::Crash && basis == Basis::Convention)
            .map(|at| names[at].clone()),
        scenario: String::new(),
        row: row.clone(),
        cause: names.join("\n"),
    }
}

fn in_words(finding: &Finding) -> String {
    finding.values.iter().map(|(label, value)| format!("{label} = {}", shown(value))).collect::<Vec<_>>().join(" with ")
}

/// `None` if the app refused it, as it should.
pub fn of_invalid(table: &Table, index: usize, row: &Row, observation: &Observation) -> Option<Finding> {
    let fault = match observation.observed {
        Observed::Accept => Defect::InvalidAccepted,
        Observed::Crash => Defect::Crash,
        _ => return None,
    };
    let (mut finding, why) = match row.flaw? {
        Flaw::Constraint(at) => {
            let constraint = &table.constraints[at];
            let finding = draft(table, row, &constraint.fields(), fault, constraint.basis);
            let ignore =
                finding.ignore.as_ref().and(finding.values.first()).map(|(label, _)| format!("{label}: order"));
            (
                Finding { cause: constraint.text.clone(), ignore, ..finding },
                format!("it should hold that {}", constraint.text),
            )
        }
        Flaw::Value(at) | Flaw::Taken(at) => {
            let class = &row.classes[at];
            let mut finding = draft(table, row, &[at], fault, class.basis);
            let source = if class.basis == Basis::Declared { "the page" } else { "the knowledge base" };
            let why = match (&class.breaks, class.basis) {
                (Some(limit), _) => format!("{source} asks for {limit}"),
                (_, Basis::Convention) => format!("such a field usually refuses this: {}", class.name),
                _ => format!("{source} refuses this: {}", class.name),
            };
            finding.cause = class.breaks.as_ref().map_or(finding.cause, |limit| format!("{at} {limit}"));
            (finding, why)
        }
    };
    finding.message = match fault {
        Defect::Crash => format!("{} crashed the app{}", in_words(&finding), because(observation)),
        _ => format!("{} was accepted, though {why}", in_words(&finding)),
    };
    Some(Finding { variants: vec![index], ..finding })
}

pub fn of_culprit(table: &Table, culprit: Culprit) -> Finding {
    let Culprit { parameters, row, observation, rows } = culprit;
    let fault = if observation.observed == Observed::Crash { Defect::Crash } else { Defect::ValidRefused };
    // Nothing says that two values which are each valid are valid together.
    let basis = if let [only] = parameters[..] { row.classes[only].basis } else { Basis::Convention };
    let finding = draft(table, &row, &parameters, fault, basis);
    let classes: Vec<&str> = parameters.iter().map(|at| row.classes[*at].name.as_str()).collect();
    let message = match (fault, basis) {
        (Defect::Crash, _) => format!("{} crashed the app", in_words(&finding)),
        (_, Basis::Convention) => format!(
            "{} was refused, though such a field usually takes this ({})",
            in_words(&finding),
            classes.join(", ")
        ),
        (_, Basis::Declared) => format!("{} was refused, though the page allows it", in_words(&finding)),
        _ => format!("{} was refused, though the knowledge base allows it", in_words(&finding)),
    };
    Finding { message: message + &because(&observation), variants: rows, ..finding }
}

/// A note, since nothing was sent that the app could get wrong.
pub fn unheld(table: &Table, culprit: &Culprit) -> String {
    let values = draft(table, &culprit.row, &culprit.parameters, Defect::ValidRefused, Basis::Convention);
    format!("{} was not sent{}", in_words(&values), because(&culprit.observation))
}

/// One for each cause, the weightiest first.
pub fn merged(findings: Vec<Finding>) -> Vec<Finding> {
    let mut merged: Vec<Finding> = Vec::new();
    for finding in findings {
        match merged.iter_mut().find(|old| (old.fault, &old.cause) == (finding.fault, &finding.cause)) {
            Some(old) => old.variants.extend(finding.variants),
            None => merged.push(finding),
        }
    }
    merged.sort_by_key(|finding| (finding.basis, finding.fault));
    merged
}
