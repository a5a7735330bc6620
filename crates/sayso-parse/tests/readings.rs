//! Text in, canonical English out.
#![cfg(test)]

use sayso_parse::{StepText, parse};
use sayso_scenario::Intent;
use sayso_step::Reason;

#[test]
fn each_step_reads_as_listed() {
    let lines = include_str!("readings.txt").lines().filter_map(|line| line.split_once(" => "));
    let read = |text: &str| {
        parse(&StepText::of(text)).statements.iter().map(|own| own.clause.to_string()).collect::<Vec<_>>().join(" | ")
    };
    let wrong: Vec<String> = lines
        .filter(|(text, english)| read(text) != *english)
        .map(|(text, _)| format!("{text} => {}", read(text)))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn what_cannot_be_read_says_why() {
    for (text, reason) in [
        ("frobnicate widgets", Reason::UnknownVerb),
        ("if a banner is shown, the total is 3", Reason::Condition),
        ("I should see \"A\" or \"B\"", Reason::Alternative),
        ("the total increases by 5", Reason::Arithmetic),
        ("enter more than 50 characters into Name", Reason::DescribedValue),
        ("the table is sorted by price, best first", Reason::UnknownDirection),
        ("log in as admin", Reason::MissingCredentials),
        ("je ne vois pas \"Kettle\"", Reason::ForeignLanguage),
    ] {
        assert_eq!(parse(&StepText::of(text)).doubt.map(|own| own.reason), Some(reason), "{text}");
    }
}

#[test]
fn a_check_is_never_read_as_an_act() {
    for text in [
        "Save button is disabled",
        "the note is deleted",
        "Delete is not shown",
        "I can edit the title",
        "verify the Submit button",
        "Order placed",
    ] {
        let step = parse(&StepText { intent: Intent::Outcome, ..StepText::of(text) });
        assert!(step.statements.iter().all(|own| own.clause.is_check()), "{text}: {step:?}");
    }
}
