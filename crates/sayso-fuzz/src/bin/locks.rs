//! Any text is read as a lock or refused. One that is read can be replayed on a page, and is the same once saved.
#![no_main]

use sayso_judge::judge;
use sayso_lock::{Part, Source, from_json};
use sayso_page::{Operation, Snapshot};
use sayso_view::History;
use sayso_view::Recipe;
use sayso_view::Scene;
use sayso_view::Selections;
use sayso_view::View;
use sayso_view::Vocabulary;
use std::sync::LazyLock;

static SNAPSHOT: LazyLock<Snapshot> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../sayso-view/tests/pages/mixed.json")).unwrap_or_default()
});
static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::default);

fn make_values(text: &mut String) {
    for part in sayso_lock::parse(text) {
        if let Part::From(Source::Recipe, recipe) = part {
            *text = Recipe::parse(&recipe).make(1);
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(lock) = from_json(text) else { return };
    assert_eq!(from_json(&serde_json::to_string(&lock).unwrap_or_default()).ok().as_ref(), Some(&lock));
    let selections = Selections::new();
    let page = View::new(&SNAPSHOT, &VOCABULARY, &selections);
    for mut entry in lock.scenarios.into_iter().flat_map(|own| own.steps).flat_map(|own| own.operations) {
        entry.visit_texts(&mut make_values);
        let _shown = entry.operation.to_string();
        for target in entry.operation.targets_mut() {
            target.handle = page.locate(&target.identity).ok().map(|node| page[node].handle);
        }
        if let Operation::Check(check) = &entry.operation {
            let _verdict = judge(Scene { page: &page, history: &History::default() }, check);
        }
    }
});
