use crate::{document, outline};
use sayso_scenario::Format;

#[test]
fn a_sentence_is_a_step() {
    let source = "Open /login. Click the\nSave button.\n\nI should see \"Done.\" Then log out!";
    assert_eq!(
        outline(source),
        ["case: Open /login. | Click the Save button. | I should see \"Done.\" | Then log out!"]
    );
    let read = document(source);
    let lines: Vec<_> = read.scenarios[0].steps.iter().map(|step| step.line).collect();
    assert_eq!((read.format, lines), (Format::Prose, vec![1, 1, 4, 4]));
}

#[test]
fn stops_inside_values_end_nothing() {
    for sentence in [
        "Type \"One. Two.\" into Notes.",
        "Type 'It's late. Go' into Notes.",
        "Open https://a.test/b.html?c=1.5 as ada.b@a.test.",
        "Choose Dr. J. Doe, e.g. from Acme Inc. Staff.",
        "Click Yahoo! Mail.",
    ] {
        assert_eq!(outline(sentence), [format!("case: {sentence}")]);
    }
}

#[test]
fn lines_need_no_stops() {
    assert_eq!(outline("open /\nclick Log in\nI see Hello"), ["case: open / | click Log in | I see Hello"]);
}

#[test]
fn a_title_is_no_step() {
    assert_eq!(outline("Paying by card\n\nOpen /. Click Pay."), ["Paying by card: Open /. | Click Pay."]);
    assert_eq!(outline("Scenario: Pay\nOpen /. Click Pay."), ["Scenario: Pay: Open /. | Click Pay."]);
}

#[test]
fn prose_that_starts_like_gherkin_stays_prose() {
    assert_eq!(
        outline("When the page loads, click Pay. Click OK.\nI see Paid."),
        ["case: When the page loads, click Pay. | Click OK. | I see Paid."]
    );
}
