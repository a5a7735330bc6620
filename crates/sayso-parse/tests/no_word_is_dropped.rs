//! A meaningful word that is added to a step changes every reading of it, or leaves the step unread.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sayso_parse::{StepText, parse};
use serde_json::{Map, Value};

const WORDS: [&str; 12] =
    ["not", "never", "only", "except", "red", "green", "3", "42", "(archived)", "(in the sidebar)", "invoice", "Zebra"];
/// The lists under these keys hold readings, of which the page takes one.
const ALTERNATIVES: [&str; 13] = [
    "one-of", "target", "option", "onto", "row", "place", "field", "form", "record", "control", "what", "thing",
    "input",
];

fn product(parts: impl Iterator<Item = Vec<Value>>) -> Vec<Vec<Value>> {
    parts.fold(vec![Vec::new()], |all, part| {
        all.iter()
            .flat_map(|start| part.iter().map(move |own| [&start[..], std::slice::from_ref(own)].concat()))
            .take(5000)
            .collect()
    })
}

/// Each single reading, without positions and without notes, which ask for nothing.
fn readings(value: &Value, key: &str) -> Vec<Value> {
    match value {
        Value::Array(items) if ALTERNATIVES.contains(&key) => items.iter().flat_map(|own| readings(own, "")).collect(),
        Value::Array(items) => {
            let own = items.iter().filter(|own| own.get("note").is_none());
            product(own.map(|own| readings(own, if key == "inputs" { "input" } else { "" })))
                .into_iter()
                .map(Value::Array)
                .collect()
        }
        Value::Object(fields) if let Some(alternatives) = fields.get("one-of") => readings(alternatives, "one-of"),
        Value::Object(fields) => {
            let kept: Vec<_> = fields.iter().filter(|(key, _)| *key != "span").collect();
            let object = |values: Vec<Value>| {
                kept.iter().map(|(key, _)| key.to_string()).zip(values).collect::<Map<_, _>>().into()
            };
            product(kept.iter().map(|(key, own)| readings(own, key))).into_iter().map(object).collect()
        }
        other => vec![other.clone()],
    }
}

/// None if the step is not read.
fn meanings(text: &str) -> Vec<String> {
    let step = parse(&StepText::of(text));
    let clauses: Vec<_> = step.statements.iter().map(|own| &own.clause).collect();
    let all = readings(&serde_json::to_value(clauses).unwrap(), "").into_iter().filter(|_| !step.statements.is_empty());
    // A clause in a reading of its own is the same clause.
    all.map(|own| own.to_string().replace(['[', ']'], "")).collect()
}

fn is_noted(text: &str, word: &str) -> bool {
    let clauses =
        parse(&StepText::of(text)).statements.into_iter().map(|own| serde_json::to_value(own.clause).unwrap());
    clauses.filter_map(|own| Some(own.get("note")?.to_string())).any(|own| own.contains(word))
}

fn steps() -> Vec<&'static str> {
    include_str!("readings.txt").lines().filter_map(|line| Some(line.split_once(" => ")?.0)).collect()
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_added_word_changes_every_reading(step in prop::sample::select(steps()), word in prop::sample::select(&WORDS[..]), place: prop::sample::Index) {
        let gaps: Vec<usize> = step.match_indices(' ').map(|(at, _)| at).chain([step.len()]).collect();
        let (start, end) = step.split_at(*place.get(&gaps));
        // Who acts and what an address is called change nothing, and "only 3" is 3.
        let is_noun = ["invoice", "Zebra"].contains(&word);
        let is_idle = is_noun && (end.starts_with(" user ") || end.starts_with(" \"/")) || word == "only" && end.starts_with(" 3");
        let (before, changed) = (meanings(step), format!("{start} {word}{end}"));
        // A noun may join a note, which the report shows.
        prop_assume!(!(is_idle || is_noun && is_noted(&changed, word)));
        prop_assert!(!before.is_empty());
        prop_assert_eq!(meanings(&changed).into_iter().find(|own| before.contains(own)), None, "{}", changed);
    }
}
