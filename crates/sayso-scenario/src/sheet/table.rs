//! Rows of cells, from any kind of sheet.

use crate::error::Cause;
use crate::limits::{MOST_COLUMNS, hold};

pub struct Table {
    /// The worksheet's.
    pub name: Option<String>,
    pub is_hidden: bool,
    /// Those that hold anything.
    pub rows: Vec<Row>,
}

#[derive(Clone, Default)]
pub struct Row {
    /// As a spreadsheet program shows it.
    pub number: usize,
    /// Where it starts in a text file.
    pub line: Option<usize>,
    /// Those that hold anything, by their column's index.
    pub cells: Vec<(usize, String)>,
    /// The cells whose value the file does not hold. That matters only where they are read.
    pub faults: Vec<(usize, Cause)>,
    pub is_hidden: bool,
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

    pub(crate) fn repeats(&self, header: &Self) -> bool {
        let is_same = |((own, text), (other, name)): (&(usize, String), &(usize, String))| {
            own == other && plain(text) == plain(name)
        };
        self.cells.len() == header.cells.len() && self.cells.iter().zip(&header.cells).all(is_same)
    }
}

impl Table {
    pub(crate) fn check_width(&self) -> Result<(), Flaw> {
        let hold = |row: &Row| {
            hold(row.cells.len(), MOST_COLUMNS, "filled cells in a row").map_err(|cause| self.flaw(row.number, cause))
        };
        self.rows.iter().try_for_each(hold)
    }

    pub(crate) fn flaw(&self, row: usize, cause: Cause) -> Flaw {
        Flaw(self.name.as_deref().map(Box::from), Some(row), cause.into())
    }

    pub(crate) fn note(&self, message: &str) -> String {
        self.name.iter().map(|name| format!("sheet \"{name}\": ")).collect::<String>() + message
    }
}

/// Its letters and digits alone: `Steps (Step)` and `steps_step` are one name.
pub fn plain(name: &str) -> String {
    let name = name.to_lowercase().replace("(s)", "s");
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
