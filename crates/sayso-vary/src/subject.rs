//! The form that a scenario is about, and the moves that lead to it.

use sayso_parse::{StepText, parse};
use sayso_run::{Move, Recording, Submission};
use sayso_scenario::{Document, Scenario};
use sayso_step::Step;
use sayso_view::Vocabulary;

pub struct Subject {
    pub moves: Vec<Move>,
    pub submission: Submission,
}

/// Of the forms that are no log-in, the one that the steps give the most values; of equals, the last.
pub fn main_form(recording: &Recording) -> Option<&Submission> {
    recording.submissions.iter().max_by_key(|own| (!own.form.logs_in, own.form.named().count()))
}

pub fn readings(document: &Document, scenario: &Scenario) -> Vec<Step> {
    let read = |step: &sayso_scenario::Step| {
        let text = step.text(scenario.example.as_ref());
        parse(&StepText { text, intent: step.intent, language: document.language.clone(), ..StepText::default() })
    };
    scenario.steps.iter().map(read).collect()
}

/// Whether the first step that checks anything, from the one with this index on, expects a refusal.
pub fn expects_refusal(document: &Document, scenario: &Scenario, from: usize, vocabulary: &Vocabulary) -> bool {
    let later = readings(document, scenario).into_iter().skip(from).skip_while(|reading| !reading.has_check());
    later.take_while(Step::has_check).any(|reading| sayso_resolve::expects_refusal(&reading, vocabulary))
}

/// Where `text` has `words` as whole words.
pub fn occurrences(text: &str, words: &str) -> Vec<usize> {
    let joins = |edge: Option<char>, next: Option<char>| {
        edge.zip(next).is_some_and(|(a, b)| a.is_alphanumeric() && b.is_alphanumeric())
    };
    let is_whole = |at: &usize| {
        !joins(words.chars().next(), text[..*at].chars().next_back())
            && !joins(words.chars().next_back(), text[at + words.len()..].chars().next())
    };
    text.match_indices(words).map(|(at, _)| at).filter(|at| !words.is_empty() && is_whole(at)).collect()
}

/// Puts each new text in the place of its old one, in one pass, so that no new text is replaced in its turn.
pub fn replace_words(text: &str, pairs: &[(String, String)]) -> String {
    let places =
        pairs.iter().flat_map(|(old, new)| occurrences(text, old).into_iter().map(move |at| (at, at + old.len(), new)));
    let mut places: Vec<_> = places.collect();
    places.sort_by_key(|(start, end, _)| (*start, std::cmp::Reverse(*end)));
    let (mut replaced, mut done) = (String::new(), 0);
    for (start, end, new) in places {
        if start >= done {
            replaced += &text[done..start];
            replaced += new;
            done = end;
        }
    }
    replaced + &text[done..]
}
