//! XLSX.

use super::workbook_parts::Parts;
use crate::decode::normalise;
use crate::error::Cause;
use crate::limits::{MOST_UNPACKED_BYTES, hold_bytes};
use crate::sheet::table::{Flaw, Row, Table};
use calamine::{Data, DataRef, NumberFormat, Reader, SheetType, SheetVisible, Xlsx};
use ssfmt::{DateSystem, FormatOptions};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{Cursor, Read};
use std::path::Path;

const ZIP: &[u8] = b"PK\x03\x04";
/// XLS, or an XLSX with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const TOO_LONG: f64 = 1e15;
/// The formats of dates that each machine shows in its own way.
const BY_LOCALE: [u32; 2] = [14, 22];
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
    let mut parts = Parts(zip::ZipArchive::new(Cursor::new(bytes)).map_err(bad)?);
    let date_system = if workbook.has_1904_epoch() { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let (options, is_uncalculated) =
        (FormatOptions { date_system, ..FormatOptions::default() }, parts.asks_to_be_calculated());
    for sheet in workbook.sheets_metadata().to_vec().into_iter().filter(|own| own.typ == SheetType::WorkSheet) {
        // Cell by cell, since one stray cell far away would make the whole range enormous.
        let (mut reader, mut cells) = (workbook.worksheet_cells_reader(&sheet.name).map_err(bad)?, BTreeMap::new());
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(bad)? {
            let (data, format): (Data, _) = (
                cell.get_value().clone().into(),
                reader.styles().get(style).and_then(|own| own.number_format.as_ref()),
            );
            let is_too_long = matches!(data, Data::Float(number) if number.abs() >= TOO_LONG);
            let text = shown(data, format, &options);
            // Any number of cells may share one long text.
            size += text.len() as u64;
            hold_bytes(size, MOST_UNPACKED_BYTES, UNPACKED)?;
            let fault = is_too_long.then(|| Cause::LongNumber(cell_name(cell.get_position())));
            cells.extend((!text.trim().is_empty()).then(|| (cell.get_position(), (text, fault))));
        }
        drop(reader);
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(bad)?;
        while let Some(cell) = reader.next_cell_with_formula().map_err(bad)? {
            let is_unstored = cell.value == DataRef::Empty || is_uncalculated && cell.value == DataRef::Float(0.0);
            if let Some(formula) = cell.formula.filter(|_| is_unstored) {
                size += formula.len() as u64;
                hold_bytes(size, MOST_UNPACKED_BYTES, UNPACKED)?;
                cells.insert(cell.pos, (format!("={formula}"), Some(Cause::UnstoredFormula(cell_name(cell.pos)))));
            }
        }
        let (mut rows, hidden) = (Vec::<Row>::new(), parts.hidden_rows(&sheet.name));
        for ((row, column), (text, fault)) in cells {
            let (number, column) = (row as usize + 1, column as usize);
            let mut row = rows.pop_if(|last| last.number == number).unwrap_or(Row {
                number,
                is_hidden: hidden.contains(&number),
                ..Row::default()
            });
            row.cells.push((column, text));
            row.faults.extend(fault.map(|fault| (column, fault)));
            rows.push(row);
        }
        tables.push(Table { is_hidden: sheet.visible != SheetVisible::Visible, name: Some(sheet.name), rows });
    }
    Ok(tables)
}

/// As in `AB12`.
fn cell_name((row, column): (u32, u32)) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    format!("{}{}", letters.iter().rev().collect::<String>(), u64::from(row) + 1)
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

/// A number as its format shows it.
fn shown(data: Data, format: Option<&NumberFormat>, options: &FormatOptions) -> String {
    let number = match &data {
        Data::DateTime(time) => Some(time.as_f64()),
        Data::Float(number) => Some(*number),
        _ => None,
    };
    let is_own = |own: &&NumberFormat| {
        !own.format_id.is_some_and(|id| BY_LOCALE.contains(&id))
            && !["general", "@", ""].contains(&own.format_code.to_lowercase().as_str())
    };
    let code =
        format.filter(is_own).map(|own| own.format_id.and_then(ssfmt::format_code_from_id).unwrap_or(&own.format_code));
    let formatted = number.zip(code).and_then(|(number, code)| ssfmt::format(number, code, options).ok());
    formatted.map_or_else(|| plain_text(data), |text| text.trim().into())
}

fn plain_text(data: Data) -> String {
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
