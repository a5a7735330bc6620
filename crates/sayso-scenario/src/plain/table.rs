//! Markdown tables: of steps, or of a step's data.

use super::line::Label;
use crate::error::{Cause, SyntaxError};
use crate::piece::Piece;
use crate::quotes::Quotes;
use crate::words;

#[derive(Debug)]
pub struct Table<'a> {
    pub indent: usize,
    /// Each row's line and cells, the header first.
    pub rows: Vec<(Piece<'a>, Vec<Piece<'a>>)>,
}

/// The `| --- | --- |` line under a header.
pub fn is_table_rule(line: Piece) -> bool {
    line.text.contains('|')
        && line.text.contains('-')
        && line.text.chars().all(|c| "|-:+".contains(c) || c.is_whitespace())
}

impl<'a> Table<'a> {
    pub fn read(lines: &[Piece<'a>]) -> Result<Self, SyntaxError> {
        let mut rows: Vec<(Piece, Vec<Piece>)> = Vec::new();
        for line in lines.iter().map(|line| line.trim()).filter(|line| !is_table_rule(*line)) {
            let mut row = cells(line, false);
            let expected = rows.first().map_or(row.len(), |(_, header)| header.len());
            if row.len() > expected {
                row = cells(line, true);
            }
            if row.iter().skip(expected).any(|cell| !cell.is_empty()) {
                return Err(SyntaxError::at(line, Cause::UnevenTable { expected, found: row.len() }));
            }
            row.resize(expected, line.from(line.text.len()));
            rows.push((line, row));
        }
        Ok(Self { indent: lines.first().map_or(0, |line| line.indent()), rows })
    }

    /// What each column holds, if this is a table of steps. `None` is a column that is not read.
    pub fn columns(&self) -> Option<Vec<Option<Label>>> {
        let ((_, header), body) = self.rows.split_first()?;
        let is_numbering = |column: usize| {
            let mut cells = body.iter().filter_map(|(_, row)| row.get(column));
            cells.all(|cell| {
                super::line::named_step(*cell).map_or(*cell, |(_, rest)| rest).text.chars().all(|c| !c.is_alphabetic())
            })
        };
        let mut columns: Vec<_> = header
            .iter()
            .enumerate()
            .map(|(column, name)| match Label::named(name.text) {
                _ if words::has("number", name.text) => Some(Label::Metadata),
                None | Some(Label::Steps) if is_numbering(column) => Some(Label::Metadata),
                None if words::has("case", name.text)
                    || super::line::is_case_title(Piece { text: &format!("{}:", name.text), ..*name }) =>
                {
                    Some(Label::Title)
                }
                None => {
                    let has = |list| name.text.split(|c: char| !c.is_alphabetic()).any(|word| words::has(list, word));
                    has("outcome-clue").then_some(Label::Outcome).or(has("steps-clue").then_some(Label::Steps))
                }
                label => label,
            })
            .collect();
        // Beside a "Result" column that a tester fills in, the expectation is the one that comes first.
        for column in columns.iter_mut().zip(header).filter(|(label, _)| **label == Some(Label::Outcome)).skip(1) {
            *column.0 = column.0.filter(|_| column.1.after("result").is_none());
        }
        if !columns.contains(&Some(Label::Steps)) && columns.contains(&Some(Label::Outcome)) {
            *columns.iter_mut().find(|label| **label == Some(Label::Notes))? = Some(Label::Steps);
        }
        columns.contains(&Some(Label::Steps)).then_some(columns)
    }

    pub fn texts(&self) -> Vec<Vec<String>> {
        self.rows.iter().map(|(_, row)| row.iter().map(|cell| value(cell.text)).collect()).collect()
    }
}

/// A value needs no quotes in a cell of its own.
pub fn value(cell: &str) -> String {
    let bare = ["`", "**"].iter().find_map(|mark| {
        cell.strip_prefix(mark)?.strip_suffix(mark).filter(|inner| !inner.is_empty() && !inner.contains(mark))
    });
    bare.unwrap_or(cell).replace("\\|", "|")
}

fn cells(line: Piece, spare_quotes: bool) -> Vec<Piece> {
    let line = line.after("|").unwrap_or(line);
    let quotes = Quotes::of(if spare_quotes { line.text } else { "" });
    let mut cells = Vec::new();
    let mut start = 0;
    for (at, _) in line.text.match_indices('|') {
        if !line.text[..at].ends_with('\\') && quotes.around(at).is_none() {
            cells.push(line.until(at).from(start).trim());
            start = at + 1;
        }
    }
    cells.extend(Some(line.from(start).trim()).filter(|cell| !cell.is_empty()));
    cells
}

/// The lines of a cell, which `<br>` sets apart.
pub fn cell_lines(cell: Piece) -> Vec<Piece> {
    let quotes = Quotes::of(cell.text);
    let mut lines = Vec::new();
    let mut rest = cell;
    for (at, _) in cell.text.match_indices('<').filter(|(at, _)| quotes.around(*at).is_none()) {
        if let Some(after) = ["<br>", "<br/>", "<br />"].iter().find_map(|tag| cell.from(at).after(tag)) {
            lines.push(rest.until(cell.start + at - rest.start).trim());
            rest = after;
        }
    }
    lines.push(rest.trim());
    let is_blank = |line: &Piece| matches!(line.text.to_lowercase().as_str(), "" | "-" | "--" | "–" | "—" | "n/a");
    lines
        .into_iter()
        .filter(|line| !is_blank(line))
        .map(|line| super::item(line).map_or(line, |item| item.words))
        .collect()
}
