//! No wording makes the engine panic, or go round for ever.

use crate::play::play;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sayso_page::Snapshot;
use sayso_parse::StepText;
use sayso_scenario::Intent;
use std::sync::LazyLock;

const OWN_WORDS: &str = r#"Ann Bob Edit Delete Save Email Size Large Price Due Wrap £5 2 "Ann" "" "Save" /x a.pdf Ann's ( ) , . : = > ' 世 é"#;

static SNAPSHOT: LazyLock<Snapshot> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../sayso-view/tests/pages/mixed.json")).unwrap());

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
            StepText { text, table: table.unwrap_or_default(), intent, ..StepText::default() }
        },
    )
}

fn ends_with_a_reason(step: &StepText) -> bool {
    play(step, &SNAPSHOT).1.is_none_or(|stop| !stop.message.is_empty())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn english(step in step(include_str!("../../../sayso-parse/data/en.toml"))) {
        prop_assert!(ends_with_a_reason(&step));
    }

    #[test]
    fn german(step in step(include_str!("../../../sayso-parse/data/de.toml"))) {
        prop_assert!(ends_with_a_reason(&step));
    }

    #[test]
    fn portuguese(step in step(include_str!("../../../sayso-parse/data/pt.toml"))) {
        prop_assert!(ends_with_a_reason(&step));
    }
}
