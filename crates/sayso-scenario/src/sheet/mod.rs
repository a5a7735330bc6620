//! Test cases in CSV and XLSX, as test-management tools export them.
//!
//! A step's `line` is its row. The document's `source` is made here, and holds each step on a line of its own.

mod case;
mod cell;
mod columns;
mod data;
mod delimited;
mod table;
mod workbook;
mod workbook_parts;
mod xray;

pub use crate::sheet::table::Flaw;
pub use crate::sheet::table::Table;
pub use delimited::{has_its_extension, tab_separated, tables as delimited};
pub use workbook::{is_workbook, tables as workbook};

use crate::error::Cause;
use crate::limits::Count;
use crate::{Document, Format};
use columns::Columns;

pub fn read(tables: &[Table], document: &mut Document) -> Result<(), Flaw> {
    document.format = Format::Sheet;
    document.source.clear();
    let (mut has_header, mut count) = (false, Count::default());
    for table in tables.iter().filter(|table| !table.rows.is_empty()) {
        table.check_width()?;
        let unpacked = xray::unpacked(table)?;
        let table = unpacked.as_ref().unwrap_or(table);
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
