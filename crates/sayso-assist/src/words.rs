//! The tester's words, as a model is shown them and as its answers are held against them.
use crate::consultant::Consultant;
use sayso_parse::{ATOM_END, ATOM_START, Signs, StepText};
use sayso_view::text::{contains, fold, is_letter};

const QUOTES: [(char, char); 7] =
    [('"', '"'), ('“', '”'), ('„', '“'), ('«', '»'), ('「', '」'), ('`', '`'), ('\'', '\'')];

/// The words of a step, or of what is left of it. All its texts are veiled.
#[derive(Clone)]
pub struct StepWords {
    pub text: String,
    /// It is in a language whose grammar sayso knows.
    pub is_native: bool,
    pub table: Vec<Vec<String>>,
    pub doc_string: Option<String>,
    pub signs: Signs,
    pub consultant: Consultant,
}

impl StepWords {
    pub fn new(consultant: &Consultant, step: &StepText, is_native: bool) -> Self {
        let text = with_values_quoted(&consultant.veil(&step.text));
        let table = step.table.iter().map(|row| row.iter().map(|cell| consultant.veil(cell)).collect()).collect();
        let (signs, doc_string) = (Signs::of(&text), step.doc_string.as_ref().map(|own| consultant.veil(own)));
        Self { text, is_native, table, doc_string, signs, consultant: consultant.clone() }
    }

    /// Whether it denies this value, or with none, anything.
    pub fn denies(&self, value: &str) -> bool {
        let is_hangul = |c: char| ('\u{ac00}'..='\u{d7af}').contains(&c);
        let has = |text: &str, word: &str| {
            if word.starts_with(is_hangul) { text.contains(word) } else { contains(text, word) }
        };
        let negates = |text: &str| include_str!("../data/negations.txt").split(',').any(|word| has(text, word.trim()));
        let part = self.signs.parts.iter().find(|(text, _)| !value.is_empty() && contains(text, value));
        if self.is_native {
            part.map_or(self.signs.denies(), |(_, is_denied)| *is_denied)
        } else {
            negates(&self.unquoted())
        }
    }

    /// The denial is part of the value itself: "No results".
    pub fn denies_within(&self, value: &str) -> bool {
        let rest = Self::new(&self.consultant, &StepText::of(&self.text.replace(value, "X")), self.is_native);
        !rest.denies("X")
    }

    /// Its quotations, numbers, names and cells, none of which a reading may leave out.
    pub fn essentials(&self) -> Vec<String> {
        let cells = self.table.iter().skip(1).filter_map(|row| row.last().cloned());
        let all = self.quotations().into_iter().chain(self.numbers()).chain(self.signs.names.clone()).chain(cells);
        all.filter(|own| own.contains(char::is_alphanumeric)).map(|own| self.consultant.unveil(&own)).collect()
    }

    /// The text with its table.
    pub fn whole(&self) -> String {
        let rows = self.table.iter().map(|row| format!("\n| {} |", row.join(" | ")));
        self.text.clone() + &rows.chain(self.doc_string.iter().map(|text| format!("\n{text}"))).collect::<String>()
    }

    /// The tester's own spelling of a value, if it is all of a quotation or cell, or a run of their other words.
    pub fn own_value(&self, value: &str) -> Option<String> {
        let (quoted, bare) = split_quotations(&self.text);
        let whole = quoted
            .into_iter()
            .chain(self.table.iter().flatten().chain(&self.doc_string).cloned())
            .find(|own| own.trim() == value.trim());
        let runs_on =
            |edge: Option<char>, next: Option<char>| edge.zip(next).is_some_and(|(a, b)| is_letter(a) && is_letter(b));
        let is_run = bare.match_indices(value).any(|(at, _)| {
            !runs_on(value.chars().next(), bare[..at].chars().next_back())
                && !runs_on(value.chars().next_back(), bare[at + value.len()..].chars().next())
        });
        whole.or_else(|| (is_run && !value.is_empty()).then(|| value.into())).map(|own| self.consultant.unveil(&own))
    }

    pub fn quotations(&self) -> Vec<String> {
        split_quotations(&self.text).0
    }

    pub fn unquoted(&self) -> String {
        split_quotations(&self.text).1
    }

    /// Its words that have a digit, outside quotations.
    pub fn numbers(&self) -> Vec<String> {
        let is_inner = |c: char| is_letter(c) || ".,:".contains(c);
        fold(&self.unquoted())
            .split(|c| !is_inner(c))
            .map(|word| word.trim_matches(|c| !is_letter(c)).to_string())
            .filter(|word| has_digit(word) && !(self.signs.nth.is_some() && word.ends_with(char::is_alphabetic)))
            .collect()
    }
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

/// A variable's value is as good as quoted.
pub fn with_values_quoted(text: &str) -> String {
    let (mut shown, mut adds_quotes) = (String::new(), false);
    for c in text.chars() {
        if c == ATOM_START {
            let is_inside =
                split_quotations(&shown).1.contains(['"', '“', '„', '«', '「', '`']) || shown.ends_with(" '");
            adds_quotes = !is_inside;
        }
        match c {
            ATOM_START | ATOM_END => shown.extend(adds_quotes.then_some('"')),
            _ => shown.push(c),
        }
    }
    shown
}

/// The quotations, and the rest with a line break in the place of each.
fn split_quotations(text: &str) -> (Vec<String>, String) {
    let (mut quoted, mut bare, mut rest) = (Vec::new(), String::new(), text);
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        // An apostrophe inside a word opens nothing.
        let opens = |(open, _): &(char, char)| *open == first && (first != '\'' || !bare.ends_with(is_letter));
        match QUOTES.into_iter().find(opens).and_then(|(_, close)| rest.split_once(close)) {
            Some((inner, after)) => {
                quoted.push(if first == '«' { inner.trim() } else { inner }.to_string());
                bare.push('\n');
                rest = after;
            }
            None => bare.push(first),
        }
    }
    (quoted, bare)
}
