//! CSV with commas, semicolons, tabs or bars.

use super::columns::Columns;
use crate::error::Cause;
use crate::sheet::table::{Flaw, Row, Table};
use std::path::Path;

const DELIMITERS: [u8; 4] = *b"|\t;,";
/// Put after the text, it is a row of its own unless a quote was left open.
const END: &str = "\u{1}";

pub fn has_its_extension(path: &Path) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case("csv") || own.eq_ignore_ascii_case("tsv"))
}

/// What Excel saves as "Unicode text", and what a paste from a sheet gives.
pub fn tab_separated(source: &str) -> bool {
    let mut rows =
        source.lines().filter(|line| !line.trim().is_empty()).take_while(|line| line.contains('\t')).take(10);
    rows.any(|line| known_columns(line, b'\t') > 1)
}

fn known_columns(source: &str, delimiter: u8) -> usize {
    let table = split(source, delimiter).0;
    Columns::find(&table).map_or(0, |(_, columns)| columns.known())
        + 2 * usize::from(super::xray::column(&table).is_some())
}

/// The delimiter is the one by which the header has the most columns that we know.
pub fn tables(source: &str) -> Result<Vec<Table>, Flaw> {
    let has_hint = source.trim_start_matches('"').get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="));
    let body = if has_hint { source.split_once('\n').map_or("", |(_, body)| body) } else { source };
    let start = &body[..body.floor_char_boundary(1 << 16)];
    let delimiter = DELIMITERS.into_iter().max_by_key(|own| known_columns(start, *own)).unwrap_or(b',');
    let (mut table, widths) = split(body, delimiter);
    table.check_width()?;
    match table.rows.pop() {
        Some(_)
            if Columns::find(&table).is_none() && super::xray::column(&table).is_none() && !table.rows.is_empty() =>
        {
            return Err(Cause::NoHeader.into());
        }
        Some(last) if last.cell(0) != END => return Err(table.flaw(last.number, Cause::UnclosedQuote)),
        _ => table.rows.iter_mut().flat_map(|row| &mut row.line).for_each(|line| *line += usize::from(has_hint)),
    }
    // A delimiter in a cell that is not quoted would move all that follows it into other columns.
    if let Some((header, _)) = Columns::find(&table) {
        let is_wider = |row: &&Row| row.cells.last().is_some_and(|(column, _)| *column >= widths[header]);
        if let Some(row) = table.rows[header..].iter().find(is_wider) {
            return Err(table.flaw(row.number, Cause::StrayDelimiter(delimiter.into())));
        }
    }
    Ok(vec![table])
}

/// With the number of cells in each row, the empty ones too.
fn split(source: &str, delimiter: u8) -> (Table, Vec<usize>) {
    let text = format!("{source}\n{END}");
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let (mut rows, mut widths, mut number) = (Vec::new(), Vec::new(), 0);
    for record in reader.into_records().map_while(Result::ok) {
        let Some(position) = record.position() else { continue };
        // The reader passes over empty lines, which a spreadsheet shows as rows.
        let empty = text.as_bytes().iter().skip(position.byte() as usize).take_while(|byte| **byte == b'\n').count();
        number += 1 + empty;
        let cells = record.iter().map(unpadded).enumerate().filter(|(_, cell)| !cell.trim().is_empty());
        let cells: Vec<_> = cells.collect();
        if !cells.is_empty() {
            widths.push(record.len());
            rows.push(Row { number, line: Some(position.line() as usize + empty), cells, ..Row::default() });
        }
    }
    (Table { name: None, is_hidden: false, rows }, widths)
}

/// After `, ` the reader takes a cell's quotes for its text.
fn unpadded(cell: &str) -> String {
    let inner = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| cell.starts_with(' '));
    let is_one = |inner: &&str| inner.contains("\"\"") && !inner.replace("\"\"", "").contains('"');
    inner.filter(is_one).map_or(cell.into(), |inner| inner.replace("\"\"", "\""))
}
