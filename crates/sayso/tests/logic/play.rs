use sayso_judge::judge;
use sayso_page::{Operation, Snapshot, Stop};
use sayso_parse::{StepText, parse};
use sayso_resolve::{Agenda, Next};
use sayso_view::{History, Scene, Selections, View, Vocabulary};
use std::sync::LazyLock;

const MOST_OPERATIONS: usize = 250;

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::default);

/// The step's actions on a page that never changes, and its stop.
pub fn play(text: &StepText, snapshot: &Snapshot) -> (Vec<String>, Option<Stop>) {
    play_on(text, &View::new(snapshot, &VOCABULARY, &Selections::new()))
}

/// How many looks at an element the step takes.
pub fn work(text: &str, snapshot: &Snapshot) -> u32 {
    let selections = Selections::new();
    let page = View::new(snapshot, &VOCABULARY, &selections);
    play_on(&StepText::of(text), &page);
    page.reads()
}

fn play_on(text: &StepText, page: &View) -> (Vec<String>, Option<Stop>) {
    let (mut history, mut actions, mut agenda) = (History::default(), Vec::new(), Agenda::new(&parse(text), None, 0));
    for _ in 0..MOST_OPERATIONS {
        let scene = Scene { page, history: &history };
        let (decision, rest) = match agenda.next(scene) {
            Ok(Next::Do(decision, rest)) => (decision, rest),
            other => return (actions, other.err()),
        };
        match &decision.operation {
            Operation::Act(action) => {
                actions.push(action.to_string());
                history.record(page, action);
            }
            Operation::Check(check) if let Err(stop) = judge(scene, check) => {
                return (actions, Some(Stop { failed: stop.failed && decision.is_sure, ..stop }));
            }
            _ => {}
        }
        agenda = rest;
    }
    panic!("{text:?} never ends");
}
