//! Limits that a field's label or help text states in English.

use super::rule::Limit;
use super::scale::Scale;
use regex::Regex;
use std::sync::LazyLock;

const NUMBER: &str = r"[$€£]?(-?\d+(?:,\d{3})*(?:\.\d+)?)";
const UNIT: &str = r"[ -]?(char|letter|digit)?[a-z]*";

#[derive(Clone, Copy)]
enum Says {
    Range,
    Least,
    Most,
    Above,
    Below,
    Exactly,
}

/// `N` is a number, and `U` the word after it. The first that fits some words takes them.
const AMOUNTS: [(&str, Says); 9] = [
    (r"between N and NU", Says::Range),
    (r"N ?(?:to|-|–) ?NU", Says::Range),
    (
        r"(?:at least|no fewer than|no less than|not less than|\bmin(?:imum)?\.?(?: length)?(?: of| is|:)?) NU",
        Says::Least,
    ),
    (
        r"(?:at most|up to|no more than|not more than|no longer than|exceed|limited to|\bmax(?:imum)?\.?(?: length)?(?: of| is|:)?) NU",
        Says::Most,
    ),
    (r"NU (?:or more|or longer|or older|or over|minimum|min\b)", Says::Least),
    (r"NU (?:or fewer|or less|or shorter|maximum|max\b|at most)", Says::Most),
    (r"(?:more than|greater than|longer than) NU", Says::Above),
    (r"(?:less than|fewer than|shorter than) NU", Says::Below),
    (r"\bNU", Says::Exactly),
];

/// Words, the pattern that they demand, and what to call that.
const ONLY: [(&str, &str, &str); 5] = [
    (
        r"only letters and (numbers|digits)(\.|$)|letters and (numbers|digits) only|^alphanumeric( characters)?( only)?$",
        r"[\p{L}\d]*",
        "only letters and digits",
    ),
    (r"(^|\()(letters only|only letters)(\)|$)", r"[\p{L} ]*", "only letters"),
    (r"(^|[(,] ?|\d )((digits|numbers) only|only (digits|numbers))(\)|$)", r"\d*", "only digits"),
    (r"\b(no|without) spaces", r"\S*", "no spaces"),
    (r"whole number|\binteger", r"-?\d+", "a whole number"),
];

const MUST_HAVE: [(&str, &str, &str); 4] = [
    (r"\b(a|one|1) (digit|number|numeral)", r".*\d.*", "a digit"),
    (r"\b(a|an|one|1) (upper ?-?case|capital)", r".*\p{Lu}.*", "a capital"),
    (r"\b(a|one|1) lower ?-?case", r".*\p{Ll}.*", "a lower-case letter"),
    (r"\b(a|one|1) (symbol|special)", r".*[^\p{L}\d].*", "a symbol"),
];

static AMOUNT_PATTERNS: LazyLock<Vec<(Regex, Says)>> = LazyLock::new(|| {
    let compile =
        |(words, says): (&str, Says)| Some((Regex::new(&words.replace('N', NUMBER).replace('U', UNIT)).ok()?, says));
    AMOUNTS.into_iter().filter_map(compile).collect()
});

/// `sample` is a value that the app takes. A limit that it breaks has been misread, and is dropped.
pub fn limits(hint: &str, input_type: &str, sample: &str) -> Vec<Limit> {
    let lower = hint.to_lowercase().replace(". ", "\n").replace(';', "\n");
    let mut limits = Vec::new();
    for sentence in lower.lines().map(|line| line.trim().trim_end_matches('.')).filter(|line| !line.contains("e.g")) {
        limits.extend(amounts(sentence, input_type, sample));
        let has = |words: &str| Regex::new(words).is_ok_and(|words| words.is_match(sentence));
        let demands =
            has(r"\b(must|at least|include|including|contain|with|need)") && !has(r"\b(no|not|cannot|or)\b|n't");
        let stated = ONLY.iter().chain(MUST_HAVE.iter().filter(|_| demands && Scale::of_value(sample).is_none()));
        let pattern = |(_, pattern, words): &(&str, &str, &str)| Limit::Pattern {
            pattern: pattern.to_string(),
            words: words.to_string(),
        };
        limits.extend(stated.filter(|(words, ..)| has(words)).map(pattern));
    }
    let mut sound: Vec<Limit> = Vec::new();
    for limit in limits.into_iter().filter(|limit| limit.admits(sample)) {
        sound.extend((!sound.contains(&limit)).then_some(limit));
    }
    sound
}

fn amounts(sentence: &str, input_type: &str, sample: &str) -> Vec<Limit> {
    let (mut rest, mut limits) = (sentence.to_string(), Vec::new());
    let is_amount = Scale::Number.parse(sample).is_some()
        && !["tel", "password"].contains(&input_type)
        && !sample.starts_with("00");
    for (pattern, says) in AMOUNT_PATTERNS.iter() {
        for found in pattern.captures_iter(&rest) {
            let parts: Vec<&str> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
            let numbers: Vec<f64> = parts.iter().filter_map(|part| part.replace(',', "").parse().ok()).collect();
            let (Some(&first), Some(&last)) = (numbers.first(), numbers.last()) else { continue };
            let is_digits = parts.contains(&"digit") && sample.bytes().all(|byte| byte.is_ascii_digit());
            let is_length = parts.contains(&"char")
                || is_digits
                || parts.contains(&"letter") && first > 1.0
                || found[0].contains("length");
            let (least, most) = match says {
                Says::Range => (Some(first), Some(last)),
                Says::Least => (Some(first), None),
                Says::Most => (None, Some(first)),
                Says::Above => (Some(first + if sample.contains('.') && !is_length { 0.01 } else { 1.0 }), None),
                Says::Below => (None, Some(first - if sample.contains('.') && !is_length { 0.01 } else { 1.0 })),
                Says::Exactly if is_digits || is_length && sentence.contains("exactly") => (Some(first), Some(first)),
                Says::Exactly => (None, None),
            };
            let count = limits.len();
            if is_length {
                limits.extend(least.map(|least| Limit::MinLength(least as usize)));
                limits.extend(most.map(|most| Limit::MaxLength(most as usize)));
            } else if is_amount && !parts.contains(&"digit") && !sentence.contains("decimal") {
                limits.extend(least.map(|least| Limit::Min(Scale::Number, least)));
                limits.extend(most.map(|most| Limit::Max(Scale::Number, most)));
            } else if input_type == "date" && (found[0].contains("older") || found[0].contains("year")) {
                limits.extend(least.and_then(born_by));
            }
            if limits[count..].iter().any(|limit| !limit.admits(sample)) {
                limits.truncate(count);
            }
        }
        rest = pattern.replace_all(&rest, " ").into();
    }
    limits
}

fn born_by(age: f64) -> Option<Limit> {
    let day = jiff::Zoned::now().date().checked_sub(jiff::Span::new().try_years(age as i64).ok()?).ok()?;
    Some(Limit::Max(Scale::Date, Scale::Date.parse(&day.to_string())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_from_words() {
        assert_eq!(AMOUNT_PATTERNS.len(), AMOUNTS.len());
        for (hint, sample, said) in [
            ("3 to 20 characters, no spaces", "anna", "at least 3 characters, at most 20 characters, no spaces"),
            ("Guests (max 8)", "2", "at most 8"),
            ("Between $5 and $1,000", "20", "at least 5, at most 1000"),
            ("10 digits", "6095916230", "at least 10 characters, at most 10 characters"),
            (
                "At least 8 characters, with one digit and a capital",
                "Secret123",
                "at least 8 characters, a digit, a capital",
            ),
            ("140 characters or fewer. Letters, digits and @/./+ only.", "anna", "at most 140 characters"),
            ("Can't be entirely numeric or a number", "Secret123", ""),
            ("Address line 2", "Flat 4", ""),
            ("We answer in 1 to 2 days", "40", ""),
        ] {
            let read: Vec<String> = limits(hint, "text", sample).iter().map(Limit::to_string).collect();
            assert_eq!(read.join(", "), said, "{hint}");
        }
    }
}
