//! Where one sentence ends and the next begins.

use crate::piece::Piece;
use crate::quotes::Quotes;
use crate::words;
use std::ops::Range;

/// A stop counts only before white space, which keeps addresses and numbers whole.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let quotes = Quotes::of(text);
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let rest = text[end..].trim_start();
        let is_apart = text[end..].starts_with(char::is_whitespace) || matches!(c, '。' | '！' | '？');
        if at < start || rest.is_empty() || !is_apart {
            continue;
        }
        let ends = match quotes.around(at) {
            // American usage puts the stop inside: Click "Save." Then …
            Some(quote) => quote.end == end && text[..at].ends_with(['.', '!', '?']) && starts_sentence(rest),
            None => is_stop(&text[start..end], rest),
        };
        if ends {
            sentences.push(start..end);
            start = text.len() - rest.len();
        }
    }
    sentences.extend((start < text.len()).then_some(start..text.len()));
    sentences
}

fn starts_sentence(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && words::opens_step(text)
}

/// Whether `before` ends in a stop that ends its sentence.
fn is_stop(before: &str, after: &str) -> bool {
    let word = before.split_whitespace().next_back().unwrap_or_default();
    if !word.ends_with(['.', '!', '?', '。', '！', '？']) || words::has("abbreviation", word) {
        return false;
    }
    let stem = word.trim_end_matches('.');
    let is_initial = stem.chars().count() == 1 && stem.starts_with(char::is_alphabetic);
    // A name or a value may hold these: "Yahoo! Mail", "Save as... dialog".
    let is_doubtful =
        is_initial || word.ends_with(['!', '?']) || word.ends_with("..") || words::has("weak-abbreviation", word);
    if is_doubtful {
        starts_sentence(after)
    } else {
        !after.starts_with(char::is_lowercase) || words::opens_step(after)
    }
}

/// Whether `next` carries on from the lines above it, which hold `text`, rather than starting a step.
pub fn continues(text: &str, last: Piece, next: Piece, is_indented: bool) -> bool {
    /// A line this long was probably broken to fit the page.
    const WRAPPED_WIDTH: usize = 60;
    if Quotes::of(text).left_open {
        return true;
    }
    let last_word = last.text.split_whitespace().next_back().unwrap_or_default();
    if is_stop(last.text, next.text) {
        return false;
    }
    let is_plain_word = last_word.chars().all(char::is_lowercase) || last_word == "I";
    if last_word.ends_with(',') || is_plain_word && words::has("unfinished", last_word) {
        return true;
    }
    // From a tester who writes no capitals, a small letter says nothing.
    let is_lowercase = next.text.starts_with(char::is_lowercase) && !text.starts_with(char::is_lowercase);
    if words::opens_step(next.text) {
        return is_lowercase;
    }
    is_lowercase || is_indented || last.text.chars().count() >= WRAPPED_WIDTH || matches!(last_word, "in" | "on")
}

/// Lines that belong together, joined by single spaces.
#[derive(Debug, Clone)]
pub struct Passage<'a> {
    pub text: String,
    first: Piece<'a>,
    /// The further lines, each with its offset in `text`.
    further: Vec<(usize, Piece<'a>)>,
}

impl<'a> Passage<'a> {
    pub fn new(first: Piece<'a>) -> Self {
        Self { text: first.text.into(), first, further: Vec::new() }
    }

    pub fn push(&mut self, line: Piece<'a>) {
        if self.text.is_empty() {
            *self = Self::new(line);
            return;
        }
        self.text.push(' ');
        self.further.push((self.text.len(), line));
        self.text.push_str(line.text);
    }

    pub fn last(&self) -> Piece<'a> {
        self.further.last().map_or(self.first, |(_, line)| *line)
    }

    pub fn line(&self) -> usize {
        self.first.line
    }

    pub fn lines(&self) -> impl Iterator<Item = usize> + use<> {
        self.first.line..=self.last().line
    }

    /// The line on which this part of `text` starts, and its bytes in the source.
    pub fn locate(&self, part: &Range<usize>) -> (usize, Range<usize>) {
        let find = |offset: usize| {
            let (start, line) =
                self.further.iter().rfind(|(start, _)| *start <= offset).copied().unwrap_or((0, self.first));
            (line.line, line.start + offset - start)
        };
        let (line, start) = find(part.start);
        (line, start..find(part.end).1)
    }
}
