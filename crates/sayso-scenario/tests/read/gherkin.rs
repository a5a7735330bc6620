use crate::{document, error, outline};
use sayso_scenario::Format;

#[test]
fn backgrounds_rules_and_tags_are_inherited() {
    let source = "@a\nFeature: F\nBackground:\nGiven one\n@b\nRule: R\nBackground:\nAnd two\n@c\nScenario: S\nWhen three\nThen four\n* five";
    assert_eq!(outline(source), ["S: ^one | ^two | three | =four | =five"]);
    assert_eq!(document(source).scenarios[0].tags, ["a", "b", "c"]);
}

#[test]
fn an_outline_gives_a_scenario_for_each_row() {
    let source = "Scenario Outline: Add <x>\nWhen I type <x> <b>\nExamples:\n| x | y |\n| <y> | 1 |\nExamples:\n| x |\n| a\\|b |";
    assert_eq!(outline(source), ["Add <y>: I type <y> <b>", "Add a|b: I type a|b <b>"]);
    let rows: Vec<_> = document(source).scenarios.into_iter().map(|s| (s.key, s.example.unwrap().row)).collect();
    assert_eq!(rows, [("Add <x>".into(), 1), ("Add <x>".into(), 2)]);
}

#[test]
fn tables_and_doc_strings_belong_to_their_step() {
    let read = document("Scenario: S\n When I fill in\n  | a | C:\\data |\n  \"\"\"\n  one\n    # two\n  \"\"\"");
    let step = &read.scenarios[0].steps[0];
    assert_eq!(step.table, [["a", "C:\\data"]]);
    assert_eq!(step.doc_string.as_deref(), Some("one\n  # two"));
}

#[test]
fn headers_may_be_left_out() {
    assert_eq!(outline("Feature: F\n As a user\n Given a\n When b"), ["F: ^a | b"]);
    assert_eq!(outline("Scenario: S\n given a\n then b"), ["S: ^a | =b"]);
    assert_eq!(outline("Given a\nWhen b\nThen c"), ["case: ^a | b | =c"]);
    assert_eq!(outline("Feature: F\nWhen a\nThen b\nScenario: S\nThen c"), ["F: a | =b", "S: =c"]);
}

#[test]
fn the_language_is_recognised_without_being_named() {
    assert_eq!(outline("Funktionalität: F\nSzenario: S\nWenn a\nDann b\nUnd c"), ["S: a | =b | =c"]);
    let portuguese = document("Cenário: S\nDado a\nE b\nQuando c\nEntão d");
    assert_eq!((portuguese.format, portuguese.language.as_deref()), (Format::Gherkin, Some("pt")));
    assert_eq!(outline("# language: ja\n機能：F\nシナリオ: S\nもしa\nならばb"), ["S: a | =b"]);
}

#[test]
fn a_misspelt_keyword_is_an_error_wherever_it_stands() {
    for (source, line, nearest) in [
        ("Feature: F\nScenario: S\n  Whne I go\n  Then b", 3, "When"),
        ("Feature: F\nScenario: S\n  When a\n  Adn b", 4, "And"),
        ("Feature: F\nScenario: S\n  The I see it", 3, "Then"),
        ("Feature: F\n  Givne a\n  When b", 2, "Given"),
        ("Scenario: S\n  Whne I go", 2, "When"),
        ("Givne a\nWhen b\nThen c", 1, "Given"),
        ("Feature: F\nScenaro: S\n  When b", 2, "Scenario:"),
        ("Feature: F\nScenario: S\nThen a\nScenario T\nWhen b", 4, "Scenario:"),
    ] {
        let error = error(source);
        assert_eq!((error.line, error.help()), (Some(line), Some(format!("did you mean \"{nearest}\"?"))), "{source}");
    }
    let error = error("Scenario: S\n  When a\n  Thne b");
    assert_eq!(&error.source_line[error.span], "Thne");
}

#[test]
fn malformed_files_name_their_line() {
    for (source, line) in [
        ("# language: xx\nFeature: F", 1),
        ("Scenario: S\nWhen a\nClick Save\nThen b", 3),
        ("Scenario: S\nWhen a\n| a | b |\n| c |", 4),
        ("Scenario: S\nWhen a\n\"\"\"\ntext", 3),
        ("Scenario: S\nWhen a\nBackground:\nGiven b", 3),
        ("Scenario: S\nWhen <a>\nExamples:\n| a | a |", 4),
        ("Scenario: S\nWhen\n", 2),
        ("Scenario: S\nWhen a\n@tag", 3),
        ("Scenario: S\n<<<<<<< HEAD\nWhen a", 2),
    ] {
        assert_eq!(error(source).line, Some(line), "{source}");
    }
}

#[test]
fn what_is_not_run_is_reported() {
    assert_eq!(document("Feature: F\nAbout it\nScenario: S\nClick Save\nThen b").skipped_lines, [4]);
    assert_eq!(document("Feature: F\nWhen in doubt, ask\nScenario: S\nThen b").skipped_lines, [2]);
    assert_eq!(document("Scenario Outline: S\nThen <a>\nExamples:\n| a |").skipped_lines, [2]);
}

#[test]
fn keys_are_unique() {
    let read = document("Scenario: S\nWhen a\nScenario: S (2)\nWhen a\nScenario: S\nWhen a");
    let keys: Vec<_> = read.scenarios.iter().map(|scenario| &scenario.key).collect();
    assert_eq!(keys, ["S", "S (2)", "S (3)"]);
}
