//! Any text is read as a step, and comes to an end on a page that never changes. Further lines are its table.
#![no_main]

use sayso_judge::judge;
use sayso_page::{Operation, Snapshot};
use sayso_parse::StepText;
use sayso_parse::parse;
use sayso_resolve::Agenda;
use sayso_resolve::Next;
use sayso_scenario::Intent;
use sayso_view::History;
use sayso_view::Scene;
use sayso_view::Selections;
use sayso_view::View;
use sayso_view::Vocabulary;
use std::sync::LazyLock;

const MOST_OPERATIONS: usize = 5000;

static SNAPSHOT: LazyLock<Option<Snapshot>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../sayso-view/tests/pages/mixed.json")).ok());
static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::default);

fn comes_to_an_end(step: &StepText, snapshot: &Snapshot) -> bool {
    let (reading, selections) = (parse(step), Selections::new());
    let _read: Vec<String> = reading.statements.iter().map(|own| own.clause.to_string()).collect();
    let (page, mut history, mut agenda) =
        (View::new(snapshot, &VOCABULARY, &selections), History::default(), Agenda::new(&reading, None, 0));
    (0..MOST_OPERATIONS).any(|_| {
        let Ok(Next::Do(decision, rest)) = agenda.next(Scene { page: &page, history: &history }) else { return true };
        match &decision.operation {
            Operation::Act(action) => history.record(&page, action),
            Operation::Check(check) => drop(judge(Scene { page: &page, history: &history }, check)),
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
