//! A report's stops, grouped by their wording, each with what would settle it.

use crate::console::{CYAN, Console, DIM, count, paint};
use serde::Serialize;
use serde_json::Value;
use std::borrow::Borrow;
use std::collections::HashMap;

const MOST_SHOWN: usize = 10;
const NO_NAMES: [&str; 14] =
    ["the", "a", "an", "my", "on", "to", "in", "into", "button", "link", "field", "icon", "tab", "box"];

#[derive(Serialize)]
pub struct Group {
    /// The words that fit nothing, or else the step with a slot for each quotation.
    wording: String,
    status: String,
    message: String,
    /// Indexes into the report's scenarios.
    scenarios: Vec<usize>,
    /// For `synonyms` in `sayso.toml`, if the nearest name on the page is the one that is meant.
    synonym: Option<[String; 2]>,
    /// A line for `[phrases]`.
    phrase: Option<String>,
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Each quotation's range, without its marks.
fn quotations(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    sayso_scenario::quotations(text)
        .into_iter()
        .map(|own| text.ceil_char_boundary(own.start + 1)..text.floor_char_boundary(own.end - 1))
}

fn with_slots(step: &str) -> String {
    let (mut wording, mut done) = (String::new(), 0);
    for (number, inner) in (1..).zip(quotations(step)) {
        wording += &format!("{}{{value{number}}}", &step[done..inner.start]);
        done = inner.end;
    }
    (wording + &step[done..]).split_whitespace().collect::<Vec<_>>().join(" ").trim_end_matches('.').into()
}

/// The unquoted words that name nothing, with the name that is nearest to them.
fn synonym(problem: &Value, step: &str) -> Option<[String; 2]> {
    let words = Some(text(&problem["words"])).filter(|words| quotations(words).next().is_none())?;
    let name: Vec<&str> =
        words.split_whitespace().filter(|word| !NO_NAMES.contains(&word.to_lowercase().as_str())).collect();
    let nearest = problem["suggestions"].get(0).map(text).filter(|_| text(&problem["message"]).contains(" fits "))?;
    let nearest =
        quotations(nearest).map(|own| &nearest[own]).find(|name| quotations(step).all(|own| step[own] != **name))?;
    // A digit marks the name of one record, which no other can stand for.
    let is_common = |word: &&str| !word.contains(char::is_numeric);
    ((1..=3).contains(&name.len()) && name.iter().all(is_common))
        .then(|| [name.join(" ").to_lowercase(), nearest.into()])
}

fn group(step: &Value) -> Group {
    let (problem, status) = (&step["problem"], text(&step["status"]));
    let written = problem["written"].as_str().unwrap_or(text(&step["text"])).trim_end_matches('.');
    // A phrase stands for a whole step that has no values under it.
    let is_wording = status == "unclear" && problem["has_values"] != true;
    let synonym = synonym(problem, text(&step["text"])).filter(|_| status == "unclear");
    // Other suggestions are only the nearest things on the page, and would test something else.
    let suggestion = problem["suggestions"].get(0).map(text).filter(|_| problem["is_tie"] == true);
    let wording = match &synonym {
        Some([words, _]) => words.clone(),
        None if is_wording && suggestion.is_none() => with_slots(written),
        None => written.into(),
    };
    let line = |steps: &str| format!("{} = [{}]", Value::from(wording.as_str()), toml::Value::from(steps));
    let phrase = (is_wording && synonym.is_none()).then(|| line(suggestion.unwrap_or("…")));
    Group {
        status: status.into(),
        message: text(&problem["message"]).into(),
        scenarios: Vec::new(),
        synonym,
        phrase,
        wording,
    }
}

/// The most frequent first.
pub fn groups(scenarios: impl IntoIterator<Item = impl Borrow<Value>>) -> Vec<Group> {
    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    for (index, scenario) in scenarios.into_iter().enumerate() {
        let scenario: &Value = scenario.borrow();
        let is_stop = |step: &&Value| ["failed", "unclear"].contains(&text(&step["status"]));
        let Some(new) = scenario["steps"].as_array().into_iter().flatten().find(is_stop).map(group) else { continue };
        let place = *places.entry((new.wording.to_lowercase(), new.status.clone())).or_insert(groups.len());
        groups.extend((place == groups.len()).then_some(new));
        groups[place].scenarios.push(index);
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.scenarios.len()));
    groups
}

/// For the terminal. One stop has been shown well enough already.
pub fn summary(groups: &[Group], console: &Console) -> String {
    if groups.iter().map(|group| group.scenarios.len()).sum::<usize>() < 2 {
        return String::new();
    }
    let mut lines = String::from("Stops, by wording:\n");
    for group in groups.iter().take(MOST_SHOWN) {
        let (times, status) = (group.scenarios.len(), super::status::painted(&group.status));
        lines += &format!(
            "{times:>5} × {status}  {}\n        {}\n",
            console.safe(&group.wording),
            paint(DIM, console.safe(&group.message))
        );
        let synonym =
            group.synonym.iter().map(|pair| ("if that is meant, under synonyms:", serde_json::json!(pair).to_string()));
        for (place, line) in
            synonym.chain(group.phrase.clone().map(|line| ("with the steps that are meant, under [phrases]:", line)))
        {
            lines += &format!("        {} {}\n", paint(CYAN, place), console.safe(&line));
        }
    }
    let more = groups.len().saturating_sub(MOST_SHOWN);
    lines.extend((more > 0).then(|| paint(DIM, format!("        and {}, which --html lists\n", count(more, "other")))));
    lines + "\n"
}
