//! What a single trimmed line can be: a list item, a title, a label, a list of addresses.

use crate::error::{Cause, SyntaxError};
use crate::piece::Piece;
use crate::words;

const DASHES: [char; 3] = ['-', '–', '—'];

#[derive(Debug, Clone, Copy)]
pub struct Marker<'a> {
    pub number: Option<usize>,
    pub is_task: bool,
    pub words: Piece<'a>,
}

/// `1.`, `1)`, `(1)`, `1 -`, `2.1`, `a)`, `Step 1:` or a bullet, with or without a task box.
pub fn item(line: Piece) -> Option<Marker> {
    let (number, rest) = match named_step(line).or_else(|| numbered(line)) {
        Some((number, rest)) => (Some(number), rest),
        None => (None, bulleted(line).or_else(|| lettered(line))?),
    };
    let rest = rest.trim();
    let task = rest.after("[ ] ").or_else(|| rest.after("[x] "));
    let words = task.unwrap_or(rest);
    Some(Marker { number, is_task: task.is_some(), words: named_step(words).map_or(words, |(_, words)| words) })
}

fn number(line: Piece) -> Option<(usize, Piece)> {
    let rest = line.skip_while(|c| c.is_ascii_digit());
    Some((line.until(rest.start - line.start).text.parse().ok()?, rest))
}

pub fn named_step(line: Piece) -> Option<(usize, Piece)> {
    let start = line.skip_while(|c| c == '*');
    let (number, rest) = words::list("step").iter().find_map(|word| number(start.after(word)?.trim()))?;
    let rest = rest.skip_while(|c| c.is_ascii_digit() || matches!(c, '.' | ':' | ')' | '*')).trim();
    let rest = DASHES.iter().find_map(|dash| rest.after(&format!("{dash} "))).unwrap_or(rest);
    Some((number, rest))
}

fn numbered(line: Piece) -> Option<(usize, Piece)> {
    let (number, rest) = number(line.after("(").unwrap_or(line)).filter(|(number, _)| *number < 1000)?;
    let is_apart = |rest: &Piece| rest.is_empty() || rest.indent() > 0 || rest.text.starts_with(char::is_alphabetic);
    let marks = [".)", ".-", ".", ")", ":", "\\.", " -", " –"];
    let marked = marks.iter().filter_map(|mark| rest.after(mark)).find(is_apart);
    // With no mark, "2 items are left" and "2.5 kg is shown" are sentences.
    let bare = rest.skip_while(|c| c.is_ascii_digit() || c == '.');
    let is_step = bare.text.starts_with('\t')
        || bare.indent() > 0 && bare.trim().text.starts_with(char::is_uppercase) && words::opens_step(bare.text);
    Some((number, marked.or(is_step.then_some(bare))?))
}

fn lettered(line: Piece) -> Option<Piece> {
    let rest = line.from(1);
    rest.after(") ").or_else(|| rest.after(". ")).filter(|_| line.text.starts_with(|c: char| c.is_ascii_lowercase()))
}

fn bulleted(line: Piece) -> Option<Piece> {
    let bullet = line.text.chars().next().filter(|c| DASHES.contains(c) || "*+•◦▪‣·●○\u{f0b7}".contains(*c))?;
    let rest = line.from(bullet.len_utf8());
    (rest.indent() > 0 || rest.is_empty() || !bullet.is_ascii()).then_some(rest)
}

/// `Test Case 1: …`, `Scenario: …` or `TC-01 …`.
pub fn is_case_title(line: Piece) -> bool {
    let line = line.skip_while(|c| c == '*' || c == '[');
    let has_id = |line: Piece| {
        let rests = words::list("case-id").iter().filter_map(|prefix| line.after(prefix));
        rests.map(Piece::trim).any(|rest| {
            let is_id = rest.text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '_');
            is_id && rest.first_word().text.contains(|c: char| c.is_ascii_digit())
        })
    };
    let follows_well = |rest: Piece| {
        let rest = words::list("case-field").iter().find_map(|field| rest.trim().after(field)).unwrap_or(rest);
        let rest = rest.skip_while(|c| c.is_whitespace() || c == '#' || c == '*');
        let id = rest.first_word();
        let tail = rest.from(id.text.len()).trim();
        let id_stands_apart = id.text.ends_with([':', '.', ')']) || !tail.text.starts_with(char::is_lowercase);
        rest.after_colon().is_some()
            || has_id(rest)
            || id.text.contains(|c: char| c.is_ascii_digit()) && id_stands_apart
    };
    let rests = words::list("case").iter().filter_map(|word| line.after(word));
    has_id(line) || rests.filter(|rest| !rest.text.starts_with(char::is_alphabetic)).any(follows_well)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Steps,
    Context,
    Outcome,
    Data,
    Notes,
    Metadata,
    Tags,
    Title,
}

impl Label {
    pub fn named(name: &str) -> Option<Self> {
        let lists = [
            ("steps", Self::Steps),
            ("context", Self::Context),
            ("outcome", Self::Outcome),
            ("data", Self::Data),
            ("notes", Self::Notes),
            ("metadata", Self::Metadata),
            ("tags", Self::Tags),
            ("title", Self::Title),
        ];
        lists.into_iter().find(|(list, _)| words::has(list, name)).map(|(_, label)| label)
    }
}

/// `Expected result: …`, perhaps in bold, and what follows it.
pub fn labelled(line: Piece) -> Option<(Label, Piece)> {
    let colon = line.text.find(':')?;
    let name = line.until(colon).text;
    let label = Label::named(name.trim_end_matches(|c: char| c.is_ascii_digit()))?;
    let emphasis = name.len() - name.trim_start_matches(['*', '_']).len();
    let rest = line.from(colon + 1);
    let is_quoted = name.contains(['"', '\'', '“', '„', '‘', '«', '`']);
    (!is_quoted)
        .then(|| (label, rest.after(&name[..emphasis]).filter(|_| !name.ends_with(['*', '_'])).unwrap_or(rest).trim()))
}

/// A section's name alone on its line, with no colon.
pub fn bare_label(line: Piece) -> Option<Label> {
    let is_word = !line.text.ends_with(['.', '"', '\'', '”', '`']);
    Label::named(line.text).filter(|label| is_word && matches!(label, Label::Steps | Label::Context | Label::Outcome))
}

/// `urls = ["…", "…"]`. `None` for any other line.
pub fn urls(line: Piece) -> Option<Result<Vec<String>, SyntaxError>> {
    let list = line.after("urls")?.trim().after("=")?.trim();
    let inside = list.text.strip_prefix('[').and_then(|text| text.trim_end_matches(';').strip_suffix(']'));
    let urls = inside.map(|inside| {
        let parts = inside.split(['"', '\'', '“', '”', '‘', '’']).flat_map(str::split_whitespace);
        parts.map(|part| part.trim_matches(',')).filter(|part| !part.is_empty()).map(str::to_owned).collect()
    });
    Some(urls.ok_or_else(|| SyntaxError::at(line, Cause::BadUrls)))
}
