//! Checks, written as a lock holds them, on saved snapshots.
#![cfg(test)]

use sayso_judge::judge;
use sayso_page::{Action, Button};
use sayso_view::{History, Scene, Selections, View, Vocabulary};
use serde_json::{Value, json};

const STAFF: &str = include_str!("../../sayso-view/tests/pages/staff.json");
const FORM: &str = include_str!("../../sayso-view/tests/pages/form.json");
const LONG_LIST: &str = include_str!("../../sayso-view/tests/pages/long-list.json");

/// With `after_click`, the page is as it was before its submit button was clicked.
fn verdict_of(json: &str, after_click: bool, check: Value) -> &'static str {
    let (snapshot, vocabulary, selections) =
        (serde_json::from_str(json).unwrap(), Vocabulary::default(), Selections::new());
    let (page, mut history) = (View::new(&snapshot, &vocabulary, &selections), History::default());
    if let Some(button) = page.nodes().find(|node| after_click && page[*node].submits) {
        history.record(&page, &Action::Click { target: page.target(button), button: Button::Left });
    }
    match judge(Scene { page: &page, history: &history }, &serde_json::from_value(check).unwrap()) {
        Ok(_) => "holds",
        Err(stop) if stop.failed => "failed",
        Err(_) => "unclear",
    }
}

fn verdict(json: &str, check: Value) -> &'static str {
    verdict_of(json, false, check)
}

#[test]
fn a_text_is_looked_for_in_its_place_alone() {
    let at = |text, place| verdict(FORM, json!({ "check": "text", "text": text, "in": place }));
    assert_eq!(at("Draft restored", json!({ "toast": "any" })), "holds");
    assert_eq!(at("Ten articles", json!({ "toast": "any" })), "failed");
    assert_eq!(at("Ten articles", json!("page")), "holds");
}

#[test]
fn a_denied_word_is_not_shown() {
    let in_row = |key| verdict(STAFF, json!({ "check": "text", "text": "active", "in": { "item": key } }));
    assert_eq!(["Ann", "Bob"].map(in_row), ["holds", "failed"]);
}

#[test]
fn a_missing_place_lacks_nothing() {
    let lacks = |key| verdict(STAFF, json!({ "check": "text", "text": "Zed", "not": true, "in": { "item": key } }));
    assert_eq!(["Ann", "Cy"].map(lacks), ["holds", "failed"]);
}

#[test]
fn no_list_is_not_a_list_of_no_rows() {
    let rows = |page, number| verdict(page, json!({ "check": "count", "of": { "rows": "" }, "number": number }));
    assert_eq!([rows(STAFF, "3"), rows(STAFF, "0")], ["holds", "failed"]);
    assert_ne!(rows(include_str!("../../sayso-view/tests/pages/dialog.json"), "0"), "holds");
}

#[test]
fn rows_that_are_not_drawn_are_not_judged() {
    let listed = |text, not| verdict(LONG_LIST, json!({ "check": "text", "text": text, "in": "rows", "not": not }));
    assert_eq!([listed("Bolt", false), listed("Bolt", true), listed("Washer", true)], ["holds", "failed", "unclear"]);
}

#[test]
fn numbers_sort_as_numbers() {
    let sorted = |descending| verdict(STAFF, json!({ "check": "sorted", "by": "Days", "descending": descending }));
    assert_eq!([false, true].map(sorted), ["holds", "failed"]);
}

#[test]
fn a_message_from_before_an_act_is_not_its_outcome() {
    let says = |after_click| {
        verdict_of(FORM, after_click, json!({ "check": "text", "text": "Draft restored", "in": { "toast": "any" } }))
    };
    assert_eq!([false, true].map(says), ["holds", "failed"]);
}
