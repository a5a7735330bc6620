//! No wording makes the engine panic, or go round for ever.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sayso_ground::{Memory, Next, Page, Reading, Selections, StepText, Vocabulary, judge};
use sayso_page::{Operation, Snapshot};
use sayso_scenario::Intent;
use std::sync::LazyLock;

const OWN_WORDS: &str = r#"Ann Bob Edit Delete Save Email Size Large Price Due Wrap £5 2 "Ann" "" "Save" /x a.pdf Ann's ( ) , . : = > ' 世 é"#;
const MOST_OPERATIONS: usize = 250;

static SNAPSHOT: LazyLock<Snapshot> = LazyLock::new(|| serde_json::from_str(include_str!("page.json")).unwrap());
static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::default);

/// The first few phrases of each of a language's lists, so that rare kinds come up as often as common ones.
fn phrases(file: &str, section: &str) -> Vec<String> {
    let file: toml::Table = toml::from_str(file).unwrap();
    let lists = file[section].as_table().unwrap().values().filter_map(toml::Value::as_str);
    lists.flat_map(|list| list.split(',').take(3)).map(|phrase| phrase.trim().to_string()).collect()
}

fn step(file: &'static str) -> impl Strategy<Value = StepText> {
    let pick = prop::sample::select::<String>;
    let own = || pick(OWN_WORDS.split(' ').map(String::from).collect::<Vec<_>>());
    let word = prop_oneof![3 => pick(phrases(file, "words")), 2 => own(), 1 => pick(phrases(file, "verbs"))];
    let verb = prop::option::weighted(0.6, pick(phrases(file, "verbs")));
    let table = prop::collection::vec(prop::collection::vec(own(), 0..3), 0..3);
    let intent = prop::sample::select(vec![Intent::Unknown, Intent::Context, Intent::Outcome]);
    (verb, prop::collection::vec(word, 0..6), prop::option::weighted(0.1, table), intent).prop_map(
        |(verb, words, table, intent)| {
            let text = verb.into_iter().chain(words).collect::<Vec<_>>().join(" ");
            StepText { following: text.clone(), text, table: table.unwrap_or_default(), intent, ..StepText::default() }
        },
    )
}

/// How many operations the step comes to, on a page that never changes.
fn operations(step: &StepText) -> usize {
    let selections = Selections::new();
    let page = Page::new(&SNAPSHOT, &VOCABULARY, &selections);
    let (reading, mut memory) = (Reading::new(step), Memory::default());
    let _ = (
        reading.explain(),
        reading.fault(),
        reading.doubt(),
        reading.files(),
        reading.selectors(),
        reading.may_define("x"),
    );
    let mut agenda = reading.agenda(0);
    for count in 0..MOST_OPERATIONS {
        let Ok(Next::Do(decision, rest)) = agenda.next(&page, &memory) else { return count };
        match &decision.operation {
            Operation::Act(action) => memory.record(&page, action),
            Operation::Check(check) => drop(judge(&page, &memory, check)),
            _ => {}
        }
        agenda = rest;
    }
    MOST_OPERATIONS
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn english(step in step(include_str!("../data/en.toml"))) {
        prop_assert!(operations(&step) < MOST_OPERATIONS);
    }

    #[test]
    fn german(step in step(include_str!("../data/de.toml"))) {
        prop_assert!(operations(&step) < MOST_OPERATIONS);
    }

    #[test]
    fn portuguese(step in step(include_str!("../data/pt.toml"))) {
        prop_assert!(operations(&step) < MOST_OPERATIONS);
    }
}
