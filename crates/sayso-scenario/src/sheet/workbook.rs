//! XLSX.

use crate::decode::normalise;
use crate::error::Cause;
use crate::limits::{MOST_UNPACKED_BYTES, hold_bytes};
use crate::sheet::table::{Flaw, Row, Table};
use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{Cursor, Read};
use std::path::Path;

const ZIP: &[u8] = b"PK\x03\x04";
/// XLS, or an XLSX with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const UNPACKED: &str = "MB in an unpacked workbook";

pub fn is_workbook(path: &Path, bytes: &[u8]) -> bool {
    let is_named =
        |own: &OsStr| ["xlsx", "xlsm", "xls", "ods", "csv"].iter().any(|known| own.eq_ignore_ascii_case(known));
    path.extension().is_some_and(is_named) && (bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE))
}

fn bad(error: impl ToString) -> Cause {
    Cause::BadWorkbook(error.to_string())
}

pub fn tables(bytes: &[u8]) -> Result<Vec<Table>, Flaw> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(bad("it has an older format, or a password").into());
    }
    check_size(bytes)?;
    let (mut workbook, mut tables, mut size) = (Xlsx::new(Cursor::new(bytes)).map_err(bad)?, Vec::new(), 0);
    for sheet in workbook.sheets_metadata().to_vec().into_iter().filter(|own| own.typ == SheetType::WorkSheet) {
        // Cell by cell, since one stray cell far away would make the whole range enormous.
        let (mut reader, mut cells) = (workbook.worksheet_cells_reader(&sheet.name).map_err(bad)?, BTreeMap::new());
        while let Some(cell) = reader.next_cell().map_err(bad)? {
            let text = text(cell.get_value().clone().into());
            // Any number of cells may share one long text.
            size += text.len() as u64;
            hold_bytes(size, MOST_UNPACKED_BYTES, UNPACKED)?;
            cells.extend((!text.trim().is_empty()).then(|| (cell.get_position(), text)));
        }
        let mut rows: Vec<Row> = Vec::new();
        for ((row, column), text) in cells {
            let (number, cell) = (row as usize + 1, (column as usize, text));
            match rows.last_mut().filter(|last| last.number == number) {
                Some(last) => last.cells.push(cell),
                None => rows.push(Row { number, line: None, cells: vec![cell] }),
            }
        }
        tables.push(Table { is_hidden: sheet.visible != SheetVisible::Visible, name: Some(sheet.name), rows });
    }
    Ok(tables)
}

/// By unpacking, as the sizes that an archive declares may be wrong.
fn check_size(bytes: &[u8]) -> Result<(), Cause> {
    let (mut archive, mut size) = (zip::ZipArchive::new(Cursor::new(bytes)).map_err(bad)?, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(bad)?;
        hold_bytes(part.size().saturating_add(size), MOST_UNPACKED_BYTES, UNPACKED)?;
        size += std::io::copy(&mut part.take(MOST_UNPACKED_BYTES + 1), &mut std::io::sink()).map_err(bad)?;
    }
    hold_bytes(size, MOST_UNPACKED_BYTES, UNPACKED)
}

fn text(data: Data) -> String {
    match data {
        Data::DateTime(time) if (0.0..3e6).contains(&time.as_f64()) => {
            let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
            match (format!("{year:04}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}")) {
                (_, clock) if time.as_f64() < 1.0 => clock,
                (date, _) if time.as_f64().fract() == 0.0 => date,
                (date, clock) => format!("{date} {clock}"),
            }
        }
        // A spreadsheet shows 15 digits, and so hides that 0.1 + 0.2 is not 0.3.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        other => normalise(&other.to_string()),
    }
}
