//! The tester's words, as a model is shown them and as its answers are held against them.
use crate::consultant::Consultant;
use sayso_parse::{ATOM_END, ATOM_START, StepText};
use sayso_view::text::{fold, is_letter};

const QUOTES: [(char, char); 7] =
    [('"', '"'), ('“', '”'), ('„', '“'), ('«', '»'), ('「', '」'), ('`', '`'), ('\'', '\'')];

/// All its texts are veiled.
#[derive(Clone)]
pub struct StepWords {
    pub text: String,
    /// It is in a language whose grammar and opposites sayso knows.
    pub is_native: bool,
    pub table: Vec<Vec<String>>,
    pub doc_string: Option<String>,
    pub following: String,
    /// The words that name a row or section, if the step has been cut up.
    pub within: String,
    pub consultant: Consultant,
}

impl StepWords {
    pub fn of_step(consultant: &Consultant, step: &StepText, following: &str, is_native: bool) -> Self {
        Self {
            text: with_values_quoted(&consultant.veil(&step.text)),
            is_native,
            table: step.table.iter().map(|row| row.iter().map(|cell| consultant.veil(cell)).collect()).collect(),
            doc_string: step.doc_string.clone(),
            following: with_values_quoted(&consultant.veil(following)),
            within: String::new(),
            consultant: consultant.clone(),
        }
    }

    /// Some of the step's words, not yet veiled.
    pub fn part(&self, text: &str) -> Self {
        self.saying(with_values_quoted(&self.consultant.veil(text)))
    }

    pub fn saying(&self, text: String) -> Self {
        Self { text, ..self.clone() }
    }

    /// The text with its table.
    pub fn whole(&self) -> String {
        let rows = self.table.iter().map(|row| format!("\n| {} |", row.join(" | ")));
        self.text.clone() + &rows.collect::<String>()
    }

    /// The tester's own spelling of a value, if it is all of a quotation or cell, or a run of their other words.
    pub fn own_value(&self, value: &str) -> Option<String> {
        let (quoted, bare) = split_quotations(&self.text);
        let whole =
            quoted.into_iter().chain(self.table.iter().flatten().cloned()).find(|own| own.trim() == value.trim());
        let runs_on =
            |edge: Option<char>, next: Option<char>| edge.zip(next).is_some_and(|(a, b)| is_letter(a) && is_letter(b));
        let is_run = bare.match_indices(value).any(|(at, _)| {
            !runs_on(value.chars().next(), bare[..at].chars().next_back())
                && !runs_on(value.chars().next_back(), bare[at + value.len()..].chars().next())
        });
        whole.or_else(|| is_run.then(|| value.into()))
    }

    pub fn quotations(&self) -> Vec<String> {
        split_quotations(&self.text).0
    }

    pub fn unquoted(&self) -> String {
        split_quotations(&self.text).1
    }

    /// Its words that have a digit, outside quotations.
    pub fn numbers(&self) -> Vec<String> {
        words(&self.unquoted()).into_iter().filter(|word| has_digit(word)).collect()
    }
}

pub fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

/// Folded. Scripts without spaces are left out.
pub fn words(text: &str) -> Vec<String> {
    fold(text).split(|c| !is_letter(c)).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// A variable's value is as good as quoted.
fn with_values_quoted(text: &str) -> String {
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

impl StepWords {
    /// A target and its row, each quoted again if the tester had quoted it.
    pub fn naming(&self, target: &str, within: &str) -> Self {
        let requoted = |words: &str| {
            let inside =
                self.quotations().into_iter().filter(|quoted| !quoted.is_empty() && words.contains(quoted.as_str()));
            let longest = inside.max_by_key(String::len).filter(|_| self.saying(words.into()).quotations().is_empty());
            longest.map_or(words.into(), |quoted| words.replacen(&quoted, &format!("\"{quoted}\""), 1))
        };
        let text =
            if within.is_empty() { requoted(target) } else { format!("{} ({})", requoted(target), requoted(within)) };
        let mut named = self.saying(text);
        (named.within, named.table) = (within.into(), Vec::new());
        named
    }
}
