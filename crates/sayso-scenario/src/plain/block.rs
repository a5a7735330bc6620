//! Lines to blocks.

use super::line::{self, Label};
use super::sentence::{Passage, continues};
use super::table::{Table, is_table_rule};
use crate::error::{Cause, SyntaxError};
use crate::gherkin;
use crate::piece::Piece;

#[derive(Debug)]
pub enum Block<'a> {
    Heading {
        level: usize,
        title: Piece<'a>,
    },
    /// `Test Case 1: …` on a line of its own.
    Title(Piece<'a>),
    /// With what follows the label on its line, which may be nothing.
    Labelled {
        label: Label,
        indent: usize,
        passage: Passage<'a>,
    },
    Item(Item<'a>),
    Text(Passage<'a>),
    Table(Table<'a>),
    Fence(Fence<'a>),
    Tags(Piece<'a>),
    Urls(Vec<String>),
    /// Lines that are reported and not run.
    Aside(Vec<usize>),
    Blank,
}

#[derive(Debug)]
pub struct Item<'a> {
    pub indent: usize,
    pub number: Option<usize>,
    pub is_task: bool,
    pub label: Option<Label>,
    pub passage: Passage<'a>,
}

#[derive(Debug)]
pub struct Fence<'a> {
    pub opener: Piece<'a>,
    pub lines: Vec<Piece<'a>>,
}

pub fn blocks<'a>(lines: &[Piece<'a>]) -> Result<Vec<Block<'a>>, SyntaxError> {
    let mut blocks = Vec::new();
    let mut rest = front_matter(lines, &mut blocks);
    while let Some(whole) = rest.first() {
        let (block, length) = match several_lines(rest, blocks.last())? {
            Some(found) => found,
            None => (one_line(*whole)?, 1),
        };
        rest = rest.get(length..).unwrap_or_default();
        if !joins_last(&block, *whole, blocks.last_mut()) {
            blocks.push(block);
        }
    }
    Ok(blocks)
}

/// Takes a title and tags from the YAML that may open a Markdown file, and returns the lines after it.
fn front_matter<'l, 'a>(lines: &'l [Piece<'a>], blocks: &mut Vec<Block<'a>>) -> &'l [Piece<'a>] {
    let mut parts = lines.splitn(3, |line| line.trim().text == "---");
    let (Some([]), Some(yaml @ [first, ..]), Some(rest)) = (parts.next(), parts.next(), parts.next()) else {
        return lines;
    };
    if !first.first_word().text.ends_with(':') || !first.text.starts_with(char::is_lowercase) {
        return lines;
    }
    blocks.extend(yaml.iter().map(|line| match line::labelled(*line) {
        Some((label @ (Label::Tags | Label::Title | Label::Metadata), rest)) => {
            Block::Labelled { label, indent: 0, passage: Passage::new(rest) }
        }
        _ => aside(&[*line]),
    }));
    rest
}

fn aside<'a>(lines: &[Piece]) -> Block<'a> {
    Block::Aside(lines.iter().filter(|line| !line.trim().is_empty()).map(|line| line.line).collect())
}

/// The block of several lines that starts here, and their number.
fn several_lines<'a>(lines: &[Piece<'a>], last: Option<&Block>) -> Result<Option<(Block<'a>, usize)>, SyntaxError> {
    let Some((whole, rest)) = lines.split_first() else { return Ok(None) };
    let first = whole.trim();
    let next = rest.first().map_or("", |line| line.trim().text);
    let unclosed = |delimiter: &str| SyntaxError::at(first, Cause::UnclosedBlock { delimiter: delimiter.into() });

    if let Some(delimiter) = fence_delimiter(first.text) {
        let closes = |line: &Piece| {
            fence_delimiter(line.trim().text) == Some(line.trim().text) && line.trim().text.starts_with(delimiter)
        };
        let length = rest.iter().position(closes).ok_or_else(|| unclosed(delimiter))?;
        return Ok(Some((Block::Fence(Fence { opener: *whole, lines: rest[..length].to_vec() }), length + 2)));
    }
    if first.text.starts_with("<!--") {
        let length = lines.iter().position(|line| line.text.contains("-->")).ok_or_else(|| unclosed("-->"))? + 1;
        return Ok(Some((aside(&lines[..length]), length)));
    }
    if first.text.starts_with('|')
        || first.text.contains('|') && rest.first().is_some_and(|line| is_table_rule(line.trim()))
    {
        let is_row = |line: &&Piece| {
            line.trim().text.starts_with('|') || line.text.contains('|') && !first.text.starts_with('|')
        };
        let length = lines.iter().take_while(is_row).count();
        return Ok(Some((Block::Table(Table::read(&lines[..length])?), length)));
    }
    if first.after("urls").is_some() && first.text.contains('[') && !first.text.contains(']') {
        let mut entries = rest.iter().take_while(|line| line.trim().text.starts_with(['"', '\'', '“', ']']));
        let length = entries.position(|line| line.text.contains(']')).ok_or_else(|| unclosed("]"))? + 2;
        let text = lines[..length].iter().map(|line| line.trim().text).collect::<Vec<_>>().join(" ");
        if let Some(Ok(urls)) = line::urls(Piece { text: &text, ..first }) {
            return Ok(Some((Block::Urls(urls), length)));
        }
    }
    if let Some(length) = json_length(lines) {
        return Ok(Some((aside(&lines[..length]), length)));
    }
    let level = ['=', '-'].iter().position(|mark| next.len() >= 3 && next.chars().all(|c| c == *mark));
    let stands_alone = matches!(last, None | Some(Block::Blank))
        && matches!(one_line(*whole)?, Block::Text(_))
        && !first.text.ends_with('.');
    Ok(level.filter(|_| stands_alone).map(|level| (Block::Heading { level: level + 1, title: first }, 2)))
}

fn fence_delimiter(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~' | '"'))?;
    let info = line.trim_start_matches(mark);
    line.strip_suffix(info).filter(|delimiter| delimiter.len() >= 3 && !info.contains(mark))
}

/// The number of lines up to the bracket that closes a JSON value.
fn json_length(lines: &[Piece]) -> Option<usize> {
    let first = lines.first()?.trim().text;
    if !matches!(first, "{" | "[") && !["{\"", "{ \"", "[{"].iter().any(|start| first.starts_with(start)) {
        return None;
    }
    let mut depth = 0_isize;
    let last = lines.iter().position(|line| {
        let unescaped = line.text.replace("\\\\", "").replace("\\\"", "");
        for code in unescaped.split('"').step_by(2) {
            depth += code.matches(['{', '[']).count() as isize - code.matches(['}', ']']).count() as isize;
        }
        depth <= 0
    });
    last.map(|last| last + 1)
}

fn one_line(whole: Piece) -> Result<Block, SyntaxError> {
    let line = whole.trim();
    let indent = whole.indent();
    let is_rule = line.text.len() >= 3 && line.text.chars().all(|c| "-=*_ ".contains(c));
    if line.is_empty() || is_rule || gherkin::language_code(line).is_some() {
        return Ok(Block::Blank);
    }
    if let Some(urls) = line::urls(line) {
        return urls.map(Block::Urls);
    }
    if let Some((level, title)) = heading(line) {
        let step = line::named_step(title).map(|(number, words)| {
            Block::Item(Item {
                indent,
                number: Some(number),
                is_task: false,
                label: None,
                passage: Passage::new(words),
            })
        });
        return Ok(step.unwrap_or(Block::Heading { level, title }));
    }
    if let Some(marker) = line::item(line) {
        // "Title: My post" and "Status: Open" may be fields to fill in, so a list item keeps such labels.
        let labelled = line::labelled(marker.words);
        let words = labelled
            .filter(|(label, _)| matches!(label, Label::Outcome | Label::Context))
            .map_or(marker.words, |(_, rest)| rest);
        let label = labelled.map(|(label, _)| label);
        return Ok(Block::Item(Item {
            indent,
            number: marker.number,
            is_task: marker.is_task,
            label,
            passage: Passage::new(words),
        }));
    }
    if line::is_case_title(line) {
        return Ok(Block::Title(line));
    }
    let unquoted = ["> ", "=> ", "-> ", "→ "].iter().find_map(|mark| line.after(mark));
    let bare = || line::bare_label(line).map(|label| (label, line.from(line.text.len())));
    if let Some((label, rest)) = line::labelled(unquoted.unwrap_or(line)).or_else(bare) {
        return Ok(Block::Labelled { label, indent, passage: Passage::new(rest) });
    }
    Ok(match unquoted {
        Some(rest) if !line.text.starts_with('>') => {
            Block::Labelled { label: Label::Outcome, indent, passage: Passage::new(rest) }
        }
        _ if [">", "// ", "!["].iter().any(|mark| line.text.starts_with(mark)) => aside(&[line]),
        _ if line.text.split_whitespace().all(|word| word.starts_with('@')) => Block::Tags(line),
        _ => Block::Text(Passage::new(line)),
    })
}

fn heading(line: Piece) -> Option<(usize, Piece)> {
    let rest = line.skip_while(|c| c == '#');
    let level = rest.start - line.start;
    let title = rest.trim();
    let unclosed = title.text.trim_end_matches('#');
    let title = if unclosed.ends_with(' ') { title.until(unclosed.len()).trim() } else { title };
    (level > 0 && (rest.indent() > 0 || rest.is_empty())).then_some((level, title))
}

/// Adds a wrapped line to the block above it.
fn joins_last<'a>(block: &Block, whole: Piece<'a>, last: Option<&mut Block<'a>>) -> bool {
    let (passage, indent) = match last {
        Some(Block::Item(item)) => (&mut item.passage, item.indent),
        Some(Block::Labelled { passage, indent, .. }) if !passage.text.is_empty() => (passage, *indent),
        Some(Block::Text(passage)) => (passage, usize::MAX),
        _ => return false,
    };
    let line = whole.trim();
    let joins = matches!(block, Block::Text(_))
        && (passage.text.is_empty() || continues(&passage.text, passage.last(), line, whole.indent() > indent));
    if joins {
        passage.push(line);
    }
    joins
}
