//! Values for a field that no scenario has filled.

use super::rule::{self, Limit, can_hold};
use super::{Kind, Partition, Scale, hints};
use crate::fresh;
use crate::knowledge::FieldKnowledge;
use fastrand::Rng;
use regex::Regex;
use regex_syntax::hir::{Class, Hir, HirKind};
use sayso_view::Field;
use sayso_view::Form;
use sayso_view::Vocabulary;
use std::sync::LazyLock;

/// What breaks most apps that can be broken, whatever the field.
const ODD_NUMBERS: [&str; 4] = ["0", "-1", "999999999999", "1.5"];
const ODD_TEXT: &str = "O'Neil \"é\" <b>&%\\ 你🙂";
const LONG: usize = 300;
const LONGEST: usize = 2000;

static EXAMPLE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"(?i)\b(?:e\.g\.|for example|example:|such as|like|try),? +["“']?([^\s"”',)]+)"#).ok()
});

pub struct Samples {
    /// It keeps to all that the field declares.
    pub good: String,
    /// On and beyond its limits, the likeliest to do harm first. The browser lets each into the field.
    pub edges: Vec<String>,
    /// The field says who the user is.
    pub is_login_name: bool,
}

impl Samples {
    /// `usual` is a value that suits the field's name and type.
    pub fn of(form: &Form, field: &Field, usual: &str, vocabulary: &Vocabulary, seed: u64) -> Self {
        let good = good_value(field, usual, vocabulary, seed);
        let filled = Field { value: good.clone(), ..field.clone() };
        let (kind, knowledge) = (Kind::of(&filled, &good, vocabulary), &FieldKnowledge::default());
        let is_unique = kind.is_some_and(|kind| kind.unique);
        let partition = Partition { form, field: &filled, knowledge, kind, is_unique, is_secret: false, examples: &[] };
        let classes = partition.classes().into_iter().map(|class| fresh::resolve(&class.value, seed));
        let odd: Vec<String> = match Scale::Number.parse(&good) {
            Some(_) => ODD_NUMBERS.map(String::from).into(),
            None => vec![ODD_TEXT.into(), good.chars().rev().chain(std::iter::repeat('a')).take(LONG).collect()],
        };
        let mut edges: Vec<String> = Vec::new();
        // The browser would not send a form with a value that breaks what the field declares.
        let declared = rule::of_attributes(field);
        for value in odd.into_iter().chain(classes) {
            let is_sendable = can_hold(field, &value) && declared.iter().all(|limit| limit.admits(&value));
            if is_sendable && value != good && value.len() <= LONGEST && !edges.contains(&value) {
                edges.push(value);
            }
        }
        Self {
            good,
            edges,
            is_login_name: kind.is_some_and(|kind| ["username", "email"].contains(&kind.name.as_str())),
        }
    }
}

/// The candidate that keeps to the field's attributes, and fits most of what its hints and its name say.
fn good_value(field: &Field, usual: &str, vocabulary: &Vocabulary, seed: u64) -> String {
    let declared = rule::of_attributes(field);
    let example = EXAMPLE.as_ref().and_then(|example| example.captures(&field.hint));
    let example = example.map(|found| found[1].trim_end_matches('.').to_string());
    let pattern =
        regex_syntax::parse(&field.constraints.pattern).ok().filter(|_| !field.constraints.pattern.is_empty());
    let by_pattern = pattern.map(|pattern| instance(&pattern, &mut Rng::with_seed(seed)));
    let word: String = usual.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    let stated = field.hint.split(|c: char| !c.is_ascii_digit()).filter(|number| (1..7).contains(&number.len()));
    let digits = stated.clone().filter_map(|count| Some("1234567890123456".get(..count.parse().ok()?)?.to_string()));
    let numbers = ["2".to_string()].into_iter().chain(stated.map(String::from)).chain(digits);
    let candidates =
        [usual.to_string()].into_iter().chain(example.clone()).chain(by_pattern).chain([word]).chain(numbers);
    let is_plain = usual.starts_with("Sample");
    let fit = |value: &String| {
        let is_named = |kind: &Kind| is_plain && kind.knows_form() && kind.name != "number";
        let is_example = is_plain && example.as_ref() == Some(value) && value.contains(|c: char| !c.is_lowercase());
        let hinted = hints::limits(&field.hint, &field.input_type, value).len();
        let keeps_to = declared.iter().filter(|limit| **limit != Limit::Required).all(|limit| limit.admits(value));
        (keeps_to, is_example, hinted, Kind::of(field, value, vocabulary).is_some_and(is_named))
    };
    let candidates: Vec<String> = candidates.filter(|value| !value.is_empty()).collect();
    candidates.into_iter().rev().max_by_key(fit).unwrap_or_default()
}

/// A short text that the pattern matches.
fn instance(pattern: &Hir, rng: &mut Rng) -> String {
    match pattern.kind() {
        HirKind::Literal(bytes) => String::from_utf8_lossy(&bytes.0).into(),
        HirKind::Class(Class::Unicode(class)) => {
            let holds = |c: &char| class.iter().any(|range| (range.start()..=range.end()).contains(c));
            let plain: Vec<char> = ('1'..='9').chain('a'..='z').chain('A'..='Z').filter(holds).collect();
            rng.choice(plain)
                .or((' '..='~').find(holds))
                .or(class.iter().next().map(|range| range.start()))
                .into_iter()
                .collect()
        }
        HirKind::Repetition(repeated) => {
            let count = repeated.min.max(3).min(repeated.max.unwrap_or(u32::MAX));
            let mut text = String::new();
            for _ in 0..count.min(LONG as u32) {
                if text.len() < LONG {
                    text += &instance(&repeated.sub, rng);
                }
            }
            text
        }
        HirKind::Capture(group) => instance(&group.sub, rng),
        HirKind::Concat(parts) => parts.iter().map(|part| instance(part, rng)).collect(),
        HirKind::Alternation(parts) => parts.first().map(|part| instance(part, rng)).unwrap_or_default(),
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(label: &str, hint: &str, pattern: &str) -> Samples {
        let mut field = Field { label: label.into(), hint: hint.into(), input_type: "text".into(), ..Field::default() };
        field.constraints.pattern = pattern.into();
        Samples::of(&Form::default(), &field, "Sample qwerty", &Vocabulary::new(&[]), 1)
    }

    #[test]
    fn a_good_value_follows_the_pattern_the_hint_or_the_name() {
        assert!(sayso_view::matches_pattern(r"[A-Z]{2}-\d{4}", &samples("Ticket", "", r"[A-Z]{2}-\d{4}").good));
        assert_eq!(samples("Voucher", "e.g. SPRING-24", "").good, "SPRING-24");
        assert_eq!(samples("Seats", "A whole number from 5 to 9.", "").good, "5");
        assert_eq!(samples("Quantity", "", "").good, "2");
        assert_eq!(samples("Title", "Up to 40 characters.", "").good, "Sample qwerty");
    }

    #[test]
    fn edges_lie_on_and_beside_the_limits() {
        let edges = samples("Seats", "A whole number from 5 to 9.", "").edges;
        assert!(["0", "-1", "4", "9", "10", ""].iter().all(|value| edges.contains(&value.to_string())), "{edges:?}");
    }
}
