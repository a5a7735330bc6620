//! Reads scenario files into [`Scenario`]s that know their place in the source, and writes edits back.

mod decode;
mod detect;
mod edit;
mod error;
mod fill;
mod genia;
mod gherkin;
mod limits;
mod model;
mod piece;
mod plain;
mod quotes;
mod save;
mod sheet;
mod tags;
mod words;

pub use error::{Cause, ReadError};
pub use gherkin::write::table_lines;
pub use model::{Document, Example, Format, Intent, Scenario, Step};
pub use quotes::{inside, quotations, quoted};
pub use save::SaveError;
pub use tags::{TagExpression, TagExpressionError};

use error::SyntaxError;
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::Path;

/// Reads a workbook, or a file in UTF-8, UTF-16 or Windows-1252.
pub fn read(path: impl AsRef<Path>) -> Result<Document, ReadError> {
    let path = path.as_ref();
    from_bytes(path, &read_bytes(path, limits::MOST_BYTES)?)
}

/// `path` only names the file.
pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Document, ReadError> {
    if sheet::is_workbook(path, bytes) {
        return of_tables(Document::blank(path, String::new()), sheet::workbook(bytes));
    }
    parse(path, &text_of(path, bytes)?)
}

/// Any text file in those encodings, with each line ending in `\n`.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    text_of(path, &read_bytes(path, limits::MOST_BYTES_OF_DATA)?)
}

fn text_of(path: &Path, bytes: &[u8]) -> Result<String, ReadError> {
    decode::decode(bytes)
        .map(|(text, _)| decode::normalise(&text))
        .ok_or_else(|| ReadError::of_file(path, Cause::NotText))
}

fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    let held = read.map_err(Cause::from).and_then(|size| limits::hold_bytes(size as u64, most, "MB in a file"));
    held.map(|()| bytes).map_err(|cause| ReadError::of_file(path, cause))
}

/// The content decides the format, but for CSV. `path` also names a scenario that has no title.
/// The document may have no scenarios, and a scenario no steps.
pub fn parse(path: impl AsRef<Path>, source: &str) -> Result<Document, ReadError> {
    let (path, source) = (path.as_ref(), decode::normalise(source));
    let mut document = Document::blank(path, source.clone());
    if sheet::has_its_extension(path) || sheet::tab_separated(&source) {
        return of_tables(document, sheet::delimited(&source));
    }
    let lines: Vec<_> = piece::lines(&source).into_iter().flat_map(gherkin::unfolded).collect();
    read_lines(&lines, &mut document).map_err(|fault| fault.in_file(path, &source))?;
    finished(document)
}

fn of_tables(mut document: Document, tables: Result<Vec<sheet::Table>, sheet::Flaw>) -> Result<Document, ReadError> {
    match tables.and_then(|tables| sheet::read(&tables, &mut document)) {
        Ok(()) => finished(document),
        Err(sheet::Flaw(sheet, line, cause)) => {
            Err(ReadError { line, sheet, ..ReadError::of_file(&document.path, *cause) })
        }
    }
}

fn finished(mut document: Document) -> Result<Document, ReadError> {
    for scenario in &document.scenarios {
        limits::check(scenario).map_err(|(line, cause)| ReadError {
            line: Some(line),
            sheet: scenario.sheet.as_deref().map(Box::from),
            ..ReadError::of_file(&document.path, cause)
        })?;
    }
    name_scenarios(&mut document);
    document.skipped_lines.sort_unstable();
    document.skipped_lines.dedup();
    Ok(document)
}

fn read_lines(lines: &[piece::Piece], document: &mut Document) -> Result<(), SyntaxError> {
    if let Some(marker) = lines.iter().find(|line| line.text.starts_with("<<<<<<< ")) {
        return Err(SyntaxError::at(*marker, Cause::MergeConflict));
    }
    if genia::is_genia(&document.source) {
        return genia::read(lines, document);
    }
    document.language = gherkin::language_line(lines).map(|code| code.text.to_owned());
    match detect::gherkin_dialect(lines)? {
        Some(dialect) => gherkin::read(lines, dialect, document),
        None => plain::read(lines, document),
    }
}

/// Untitled scenarios take the document's name, and keys become unique, because the lock file goes by them.
fn name_scenarios(document: &mut Document) {
    let fallback = match document.name.as_str() {
        "" => document.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        name => name.to_owned(),
    };
    let mut taken = HashSet::new();
    let mut repeats = HashMap::new();
    let mut key = String::new();
    for scenario in &mut document.scenarios {
        if scenario.key.is_empty() {
            scenario.key.clone_from(&fallback);
            scenario.name.clone_from(&fallback);
        }
        if scenario.example.as_ref().is_none_or(|example| example.row == 1) {
            key.clone_from(&scenario.key);
            while !taken.insert(key.clone()) {
                let count = repeats.entry(scenario.key.clone()).and_modify(|count| *count += 1).or_insert(2);
                key = format!("{} ({count})", scenario.key);
            }
        }
        scenario.key.clone_from(&key);
    }
}
