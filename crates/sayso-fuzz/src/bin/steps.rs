//! Any text is read as a step, and comes to an end on a page that never changes. Further lines are its table.
#![no_main]

use sayso_ground::{Memory, Next, Page, Reading, Selections, StepText, Vocabulary, judge};
use sayso_page::{Operation, Snapshot};
use sayso_scenario::Intent;
use std::sync::LazyLock;

const MOST_OPERATIONS: usize = 5000;

static SNAPSHOT: LazyLock<Option<Snapshot>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../sayso-ground/tests/page.json")).ok());
static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::default);

fn comes_to_an_end(step: &StepText, snapshot: &Snapshot) -> bool {
    let (reading, selections) = (Reading::new(step), Selections::new());
    let _read = (reading.explain(), reading.fault(), reading.doubt(), reading.files(), reading.selectors());
    let (page, mut memory, mut agenda) =
        (Page::new(snapshot, &VOCABULARY, &selections), Memory::default(), reading.agenda(0));
    (0..MOST_OPERATIONS).any(|_| {
        let Ok(Next::Do(decision, rest)) = agenda.next(&page, &memory) else { return true };
        match &decision.operation {
            Operation::Act(action) => memory.record(&page, action),
            Operation::Check(check) => drop(judge(&page, &memory, check)),
            _ => {}
        }
        agenda = rest;
        false
    })
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut lines, intent) = (text.lines(), [Intent::Unknown, Intent::Outcome][text.len() % 2]);
    let text = lines.next().unwrap_or_default().into();
    let table = lines.map(|row| row.split('|').map(String::from).collect()).collect();
    let step = StepText { text, table, intent, ..StepText::default() };
    assert!(SNAPSHOT.as_ref().is_some_and(|snapshot| comes_to_an_end(&step, snapshot)));
});
