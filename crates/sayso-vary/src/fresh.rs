//! Values that differ from row to row. Each marker in one stands for a random letter or digit.

use fastrand::Rng;

const LETTER: char = '\u{f8f2}';
const DIGIT: char = '\u{f8f3}';
/// As long as the runner's `{{unique}}`.
pub const TAG: usize = 6;
const WRITTEN: &str = "{{unique}}";

fn tag() -> String {
    LETTER.to_string().repeat(TAG)
}

pub fn parse(text: &str) -> String {
    text.replace(WRITTEN, &tag())
}

pub fn has_markers(value: &str) -> bool {
    value.contains([LETTER, DIGIT])
}

/// The same `serial` gives the same letters, in every field.
pub fn resolve(value: &str, serial: u64) -> String {
    let mut rng = Rng::with_seed(serial);
    let random = |c: char| match c {
        LETTER => rng.lowercase(),
        DIGIT => rng.digit(10),
        other => other,
    };
    value.chars().map(random).collect()
}

/// As an Outline has it, so that it can be run again.
pub fn written(value: &str, serial: u64) -> String {
    resolve(&value.replace(&tag(), WRITTEN), serial)
}

/// Ways to give a value markers, the most readable first. In an email address they go before the `@`.
pub fn variants(value: &str, keeps_length: bool) -> Vec<String> {
    let (head, tail) = value.split_at(value.rfind('@').unwrap_or(value.len()));
    let replaced = |fits: fn(&char) -> bool, marker: char| {
        let mut chars: Vec<char> = head.chars().collect();
        let changed = chars.iter_mut().rev().filter(|c| fits(c)).take(TAG).map(|c| *c = marker).count();
        (changed > 1).then(|| chars.into_iter().collect::<String>() + tail)
    };
    let appended = (!keeps_length && head.contains(char::is_alphabetic)).then(|| format!("{head}{}{tail}", tag()));
    [appended, replaced(char::is_ascii_lowercase, LETTER), replaced(char::is_ascii_digit, DIGIT)]
        .into_iter()
        .flatten()
        .collect()
}
