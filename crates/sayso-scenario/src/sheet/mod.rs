//! Test cases in CSV and XLSX, as test-management tools export them.
//!
//! A step's `line` is its row. The document's `source` is made here, and holds each step on a line of its own.

mod case;
mod cell;
mod columns;
mod data;
mod delimited;
mod workbook;

pub use delimited::{has_its_extension, tab_separated, tables as delimited};
pub use workbook::{is_workbook, tables as workbook};

use crate::error::Cause;
use crate::limits::Count;
use crate::{Document, Format};
use columns::Columns;

pub struct Table {
    /// The worksheet's.
    pub name: Option<String>,
    pub is_hidden: bool,
    /// Those that hold anything.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// As a spreadsheet program shows it.
    pub number: usize,
    /// Where it starts in a text file.
    pub line: Option<usize>,
    /// Those that hold anything, by their column's index.
    pub cells: Vec<(usize, String)>,
}

/// A cause with its sheet and row.
pub struct Flaw(pub Option<Box<str>>, pub Option<usize>, pub Box<Cause>);

impl From<Cause> for Flaw {
    fn from(cause: Cause) -> Self {
        Self(None, None, cause.into())
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.binary_search_by_key(&column, |(own, _)| *own).map_or("", |at| &self.cells[at].1)
    }

    fn repeats(&self, header: &Self) -> bool {
        let is_same = |((own, text), (other, name)): (&(usize, String), &(usize, String))| {
            own == other && columns::plain(text) == columns::plain(name)
        };
        self.cells.len() == header.cells.len() && self.cells.iter().zip(&header.cells).all(is_same)
    }
}

impl Table {
    fn flaw(&self, row: usize, cause: Cause) -> Flaw {
        Flaw(self.name.as_deref().map(Box::from), Some(row), cause.into())
    }

    fn note(&self, message: &str) -> String {
        self.name.iter().map(|name| format!("sheet \"{name}\": ")).collect::<String>() + message
    }
}

pub fn read(tables: &[Table], document: &mut Document) -> Result<(), Flaw> {
    document.format = Format::Sheet;
    document.source.clear();
    let (mut has_header, mut count) = (false, Count::default());
    for table in tables.iter().filter(|table| !table.rows.is_empty()) {
        match Columns::find(table) {
            _ if table.is_hidden => document.notes.push(table.note("it is hidden, and not run")),
            None => document.notes.push(table.note("it has no column of steps, and is not run")),
            Some((header, columns)) => {
                if let Some(row) = Columns::rival(table, header) {
                    return Err(table.flaw(row, Cause::SecondHeader));
                }
                has_header = true;
                let notes = columns.notes(&table.rows[header], &table.rows[header + 1..]);
                document.notes.extend(notes.iter().map(|note| table.note(note)));
                case::read(table, header, &columns, &mut count, document)?;
            }
        }
    }
    if has_header || tables.iter().all(|table| table.rows.is_empty()) { Ok(()) } else { Err(Cause::NoHeader.into()) }
}
