//! Finds quoted text, which no reader may split or change.

use std::ops::Range;

fn closers(opener: char) -> Option<&'static [char]> {
    Some(match opener {
        '"' | '“' => &['"', '”'],
        '„' => &['“', '”', '"'],
        '\'' | '‘' => &['\'', '’'],
        '‚' => &['‘', '’'],
        '«' => &['»'],
        '»' => &['«'],
        '「' => &['」'],
        '`' => &['`'],
        _ => return None,
    })
}

pub struct Quotes {
    /// With their quotation marks.
    closed: Vec<Range<usize>>,
    /// A double quote was opened and not closed. An open single quote is more likely an apostrophe.
    pub left_open: bool,
}

impl Quotes {
    pub fn of(text: &str) -> Self {
        let mut quotes = Self { closed: Vec::new(), left_open: false };
        let mut resume = 0;
        let mut previous = ' ';
        for (start, c) in text.char_indices() {
            let in_word = std::mem::replace(&mut previous, c).is_alphanumeric() && c != '「';
            let Some(closers) = closers(c).filter(|_| start >= resume && !in_word) else { continue };
            let single = matches!(c, '\'' | '‘' | '‚');
            let inside = start + c.len_utf8();
            let mut ends = text[inside..].match_indices(closers).map(|(at, mark)| inside + at + mark.len());
            match ends.find(|end| !single || !text[*end..].starts_with(char::is_alphanumeric)) {
                Some(end) => {
                    quotes.closed.push(start..end);
                    resume = end;
                }
                None => quotes.left_open |= !single,
            }
        }
        quotes
    }

    /// The quotation that holds this byte.
    pub fn around(&self, offset: usize) -> Option<Range<usize>> {
        let index = self.closed.partition_point(|range| range.end <= offset);
        self.closed.get(index).filter(|range| range.contains(&offset)).cloned()
    }
}

/// In marks that a step reads back as this very text.
pub fn quoted(text: &str) -> String {
    match text.contains(['"', '”']) {
        true if !text.contains('`') => format!("`{text}`"),
        true => format!("«{text}»"),
        false => format!("\"{text}\""),
    }
}

/// What stands between a quotation's marks.
pub fn inside(quotation: &str) -> &str {
    let mut inner = quotation.chars();
    let _marks = (inner.next(), inner.next_back());
    inner.as_str()
}

/// `None` unless the whole text is one quotation.
pub fn unquoted(text: &str) -> Option<&str> {
    (Quotes::of(text).around(0) == Some(0..text.len())).then(|| inside(text))
}

/// Each with its marks.
pub fn quotations(text: &str) -> Vec<Range<usize>> {
    Quotes::of(text).closed
}
