use crate::{document, error, outline};
use sayso_scenario::Format;

#[test]
fn titles_start_cases() {
    for title in
        ["Test Case 1: Pay", "Testfall 9: Zahlen", "Caso de teste 2 - Pagar", "TC-01 Pay", "Scenario: Pay", "Pay"]
    {
        let source = format!("{title}\n1. Open /\n2. Click Pay\n\n{title}\n1. Click Back");
        assert_eq!(outline(&source), [format!("{title}: Open / | Click Pay"), format!("{title}: Click Back")]);
        assert_eq!(document(&source).format, Format::Numbered);
    }
}

#[test]
fn any_numbering_will_do() {
    let source = "1. a\n2) b\nStep 3: c\n- d\n• e\n(6) f\n7.Click g\n8\th\n8.1 Click i\na) j\n9. 2 items are left";
    assert_eq!(outline(source), ["case: a | b | c | d | e | f | Click g | h | Click i | j | 2 items are left"]);
}

#[test]
fn wrapped_lines_are_joined_and_new_sentences_are_not() {
    let source = "1. Click the\nSave button\n2. Type \"one\n   two\" into Notes\n3. Click Log in\nVerify Hello\n\n2 items are left";
    assert_eq!(
        outline(source),
        ["case: Click the Save button | Type \"one two\" into Notes | Click Log in | Verify Hello | 2 items are left"]
    );
    assert_eq!(
        outline("open /users\ndelete Bob\nlook at the\nlist"),
        ["case: open /users | delete Bob | look at the list"]
    );
}

#[test]
fn sections_give_intents() {
    let source = "Test Case 1: T\nPriority: medium\nPreconditions:\n- logged in\nSteps:\n1. a\n   Expected result: b\n2. c\nExpected results:\n1. d\n2. e\n3. f";
    assert_eq!(outline(source), ["Test Case 1: T: ^logged in | a | =b | c | =d | =e | =f"]);
    assert!(document(source).skipped_lines.is_empty());
}

#[test]
fn numbered_steps_end_a_section() {
    assert_eq!(outline("Preconditions:\n- p\n1. a\nExpected:\n- b\n2. c"), ["case: ^p | a | =b | c"]);
    assert_eq!(outline("Preconditions:\n1. p\n\n1. a\n2. b"), ["case: ^p | a | b"]);
}

#[test]
fn a_template_with_fields_is_one_case() {
    let source =
        "Test Case ID: 7\nTest Case Name: Pay\nFeature: Basket\nDescription: Pays.\nSteps:\n1. a\nActual result: fine";
    assert_eq!(outline(source), ["Test Case ID: 7 Pay: a"]);
    assert_eq!(document(source).skipped_lines, [4, 7]);
}

#[test]
fn urls_are_read_and_json_is_reported() {
    let read = document(
        "urls = [\"http://a.test\",\"http://a.test/?b=1,2\"]\n\nTest Case 1: T\n1. a\n\n{\n \"step\": \"}\"\n}",
    );
    assert_eq!(read.urls, ["http://a.test", "http://a.test/?b=1,2"]);
    assert_eq!((read.scenarios[0].steps.len(), read.skipped_lines), (1, vec![6, 7, 8]));
    assert_eq!(error("urls = http://a.test\n1. a").line, Some(1));
}

#[test]
fn a_comment_does_not_split_a_case() {
    let source = "Test Case 1: T\n1. a\n# slow from here\n2. b";
    assert_eq!(outline(source), ["Test Case 1: T: a | b"]);
    assert_eq!(document(source).skipped_lines, [3]);
}

#[test]
fn a_title_with_no_steps_is_kept() {
    assert_eq!(outline("Test Case 1: A\n\nTest Case 2: B\n1. b"), ["Test Case 1: A: ", "Test Case 2: B: b"]);
}
