//! Parts of a line that remember where they came from.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Piece<'a> {
    /// Counts from 1.
    pub line: usize,
    /// The offset of `text` in the source.
    pub start: usize,
    pub text: &'a str,
}

pub fn lines(source: &str) -> Vec<Piece<'_>> {
    let mut next = 0;
    let numbered = source.split('\n').zip(1..);
    numbered
        .map(|(text, line)| {
            let start = next;
            next += text.len() + 1;
            Piece { line, start, text }
        })
        .collect()
}

/// White space, and the invisible characters that come along when text is pasted.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

impl<'a> Piece<'a> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn from(self, offset: usize) -> Self {
        let text = self.text.get(offset..).unwrap_or_default();
        Self { start: self.start + self.text.len() - text.len(), text, ..self }
    }

    pub fn until(self, offset: usize) -> Self {
        Self { text: self.text.get(..offset).unwrap_or(self.text), ..self }
    }

    pub fn skip_while(self, skip: impl Fn(char) -> bool) -> Self {
        self.from(self.text.len() - self.text.trim_start_matches(skip).len())
    }

    pub fn trim(self) -> Self {
        let rest = self.skip_while(is_blank);
        Self { text: rest.text.trim_end_matches(is_blank), ..rest }
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// The width of the leading white space, a tab counting as four.
    pub fn indent(self) -> usize {
        self.text.chars().take_while(|c| is_blank(*c)).map(|c| if c == '\t' { 4 } else { 1 }).sum()
    }

    pub fn first_word(self) -> Self {
        self.until(self.text.find(is_blank).unwrap_or(self.text.len()))
    }

    /// What follows `prefix`, whatever the letter case, the kind of apostrophe, or the kind and number of spaces.
    pub fn after(self, prefix: &str) -> Option<Self> {
        let mut rest = self;
        for wanted in prefix.chars() {
            let found = rest.text.chars().next()?;
            rest = match (wanted, found) {
                (' ', _) if is_blank(found) => rest.skip_while(is_blank),
                ('\'', '’') => rest.from(found.len_utf8()),
                _ if found.to_lowercase().eq(wanted.to_lowercase()) => rest.from(found.len_utf8()),
                _ => return None,
            };
        }
        Some(rest)
    }

    /// What follows a colon that comes next, white space aside.
    pub fn after_colon(self) -> Option<Self> {
        let rest = self.trim();
        rest.after(":").or_else(|| rest.after("：")).map(Self::trim)
    }
}
