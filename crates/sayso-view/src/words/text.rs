//! Comparing running text as a reader would.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Lower case, with one kind of quote, dash and space, and nothing invisible.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let mut push = |c: char| match c {
        '\u{200b}'..='\u{200f}' | '\u{ad}' | '\u{feff}' | '\u{2060}' | '\u{fe0f}' | '\u{202a}'..='\u{202e}' => {}
        '"' | '‘' | '’' | '‚' | '“' | '”' | '„' | '«' | '»' | '`' | '´' => folded.push('\''),
        '‐' | '‑' | '–' | '—' | '−' => folded.push('-'),
        c if c.is_whitespace() => {
            if !folded.is_empty() && !folded.ends_with(' ') {
                folded.push(' ');
            }
        }
        c => folded.extend(c.to_lowercase()),
    };
    if text.is_ascii() {
        text.chars().for_each(&mut push);
    } else {
        text.nfkc().for_each(&mut push);
    }
    folded.truncate(folded.trim_end().len());
    folded
}

pub fn without_accents(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    // Only Latin accents: in other scripts a mark makes a different letter.
    text.nfd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).nfc().collect()
}

pub fn collapse(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Scripts that put no space between words, so that each character counts as one.
pub fn stands_alone(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{e00}'..='\u{e7f}')
}

pub fn is_letter(c: char) -> bool {
    (c.is_alphanumeric() || is_combining_mark(c)) && !stands_alone(c)
}

/// Whether `text` has `words` as whole words, whatever the case, spacing or kind of quote.
pub fn contains(text: &str, words: &str) -> bool {
    !occurrences(text, words).is_empty()
}

/// Where the folded `text` has `words`, in characters.
pub fn occurrences(text: &str, words: &str) -> Vec<usize> {
    let text: Vec<char> = fold(text).chars().collect();
    let words: Vec<char> = fold(words).chars().collect();
    let Some(first) = words.first() else { return Vec::new() };
    (0..text.len())
        .filter(|&start| {
            text[start] == *first && match_end(&text, start, &words).is_some_and(|end| is_whole(&text, start, end))
        })
        .collect()
}

/// A space beside punctuation may be there or not.
fn match_end(text: &[char], start: usize, words: &[char]) -> Option<usize> {
    let loose = |chars: &[char], at: usize| {
        let (before, after) = (chars[at - 1], chars.get(at + 1).copied().unwrap_or(' '));
        chars[at] == ' ' && !(is_letter(before) && is_letter(after))
    };
    let (mut at, mut next) = (start, 0);
    while next < words.len() {
        if *text.get(at)? == words[next] {
            (at, next) = (at + 1, next + 1);
        } else if next > 0 && loose(text, at) {
            at += 1;
        } else if next > 0 && loose(words, next) {
            next += 1;
        } else {
            return None;
        }
    }
    Some(at)
}

/// "5" is not in "15", "5.50" or "-5", and "log" is not in "bike-log".
fn is_whole(text: &[char], start: usize, end: usize) -> bool {
    let runs_on = |edge: char, next: Option<char>, beyond: Option<char>| match (next, beyond) {
        _ if !is_letter(edge) => false,
        (Some(next), _) if is_letter(next) => true,
        (Some('-' | '_'), Some(beyond)) => is_letter(beyond),
        (Some('.' | ','), Some(beyond)) => edge.is_ascii_digit() && beyond.is_ascii_digit(),
        _ => false,
    };
    let before = |steps: usize| start.checked_sub(steps).map(|at| text[at]);
    let is_currency = |c: char| "$€£¥₹".contains(c);
    let sign = 1 + usize::from(before(1).is_some_and(is_currency));
    let negative = (text[start].is_ascii_digit() || is_currency(text[start]))
        && before(sign) == Some('-')
        && matches!(before(sign + 1), None | Some(' '));
    !negative
        && !runs_on(text[start], before(1), before(2))
        && !runs_on(text[end - 1], text.get(end).copied(), text.get(end + 1).copied())
}

/// Whether the two say the same and no more, apart from punctuation around them.
pub fn same(left: &str, right: &str) -> bool {
    let bare = |text: &str| {
        let folded = fold(text);
        let trimmed = folded.trim_matches(|c: char| " .,:;!'*•·|".contains(c));
        if trimmed.is_empty() { folded.clone() } else { trimmed.to_string() }
    };
    let (left, right) = (bare(left), bare(right));
    let unspaced = |text: &str| text.replace(' ', "");
    left == right || (unspaced(&left) == unspaced(&right) && contains(&left, &right))
}

/// An address from the slash after its host on; all of it, if it has no host.
pub fn path_of(url: &str) -> &str {
    url.splitn(4, '/').nth(3).map_or(url, |path| &url[url.len() - path.len() - 1..])
}

/// The three candidates most like `wanted`, best first.
pub fn nearest<T>(wanted: &str, candidates: impl Iterator<Item = (T, String)>) -> Vec<(T, String)> {
    let wanted = fold(wanted);
    let likeness = |text: &str| {
        let text = fold(text);
        strsim::sorensen_dice(&wanted, &text)
            + if text.contains(&wanted) || (text.len() > 2 && wanted.contains(&text)) { 0.3 } else { 0.0 }
    };
    let mut scored: Vec<(f64, T, String)> = candidates.map(|(item, text)| (likeness(&text), item, text)).collect();
    scored.sort_by(|left, right| right.0.total_cmp(&left.0));
    let mut kept: Vec<(T, String)> = Vec::new();
    for (_, item, text) in scored {
        if kept.len() < 3 && kept.iter().all(|(_, other)| *other != text) {
            kept.push((item, text));
        }
    }
    kept
}

/// At most `limit` characters. Secrets must have been masked, or the cut could leave half of one.
pub fn shorten(text: &str, limit: usize) -> String {
    let text = collapse(text);
    if text.chars().count() <= limit { text } else { text.chars().take(limit).chain(['…']).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_match_whatever_the_case_spacing_or_quote() {
        assert!(contains("Bonne chance\u{a0}! Tirage", "bonne chance!"));
        assert!(contains("Total:\n£5.00", "total: £5.00"));
        assert!(contains("It didn’t “work”.", "didn't \"work\""));
        assert!(contains("订单已提交。", "已提交"));
    }

    #[test]
    fn parts_of_words_and_numbers_do_not_match() {
        for (text, words) in [
            ("Unpublished", "published"),
            ("13 items", "3 items"),
            ("£18.75", "£18"),
            ("1.5 kg", "5 kg"),
            ("balance -5", "5"),
            ("balance -£5", "£5"),
            ("balance -£5", "5"),
            ("notes-old", "notes"),
            ("a nice day", "an ice day"),
            ("anything", ""),
        ] {
            assert!(!contains(text, words), "{words} in {text}");
        }
    }

    #[test]
    fn sameness_allows_only_outer_punctuation() {
        assert!(same("Available.", "available"));
        assert!(!same("Not available", "available"));
        assert!(!same("-5", "5"));
    }
}
