//! Steps on saved snapshots: reading, resolving and judging, with no browser.
#![cfg(test)]

mod any_words;
mod play;
mod scale;

use play::play;
use sayso_parse::StepText;

/// Each line of a page's list is a step, and after `=>` its actions, or else `holds`, `failed` or `unclear`.
fn as_listed(page: &str, list: &str) {
    let snapshot = serde_json::from_str(page).unwrap();
    let ending = |text: &str| match play(&StepText::of(text), &snapshot) {
        (actions, _) if !actions.is_empty() => actions.join("; "),
        (_, None) => "holds".into(),
        (_, Some(stop)) => if stop.failed { "failed" } else { "unclear" }.into(),
    };
    let lines = list
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| line.split_once(" => ").unwrap());
    let wrong: Vec<String> = lines
        .filter(|(text, wanted)| ending(text) != *wanted)
        .map(|(text, wanted)| format!("{text} => {}, not {wanted}", ending(text)))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

macro_rules! pages {
    ($($test:ident: $name:literal),*) => {$(
        #[test]
        fn $test() {
            as_listed(include_str!(concat!("../../../sayso-view/tests/pages/", $name, ".json")), include_str!(concat!($name, ".txt")));
        }
    )*};
}

pages!(on_a_table: "staff", on_a_form: "form", on_a_dialog: "dialog", on_a_long_list: "long-list");
