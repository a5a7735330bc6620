//! Reads scenario files into [`Scenario`]s that know their place in the source, and writes edits back.

mod decode;
mod detect;
mod edit;
mod error;
mod fill;
mod genia;
mod gherkin;
mod model;
mod piece;
mod plain;
mod quotes;
mod save;
mod tags;
mod words;

pub use error::{Cause, ReadError};
pub use gherkin::write::table_lines;
pub use model::{Document, Example, Format, Intent, Scenario, Step};
pub use save::SaveError;
pub use tags::{TagExpression, TagExpressionError};

use error::Fault;
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// Reads a file in UTF-8, UTF-16 or Windows-1252.
pub fn read(path: impl AsRef<Path>) -> Result<Document, ReadError> {
    parse(&path, &read_text(path.as_ref())?)
}

/// Any text file in those encodings, with each line ending in `\n`.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    let bytes = std::fs::read(path).map_err(|error| ReadError::of_file(path, Cause::from(error)))?;
    decode::decode(&bytes).map(|text| decode::normalise(&text)).ok_or_else(|| ReadError::of_file(path, Cause::NotText))
}

/// The content decides the format. `path` only names the file, and a scenario that has no title.
/// The document may have no scenarios, and a scenario no steps.
pub fn parse(path: impl AsRef<Path>, source: &str) -> Result<Document, ReadError> {
    let path = path.as_ref();
    let source = decode::normalise(source);
    let lines: Vec<_> = piece::lines(&source).into_iter().flat_map(gherkin::unfolded).collect();
    let mut document = Document {
        path: path.to_owned(),
        source: source.clone(),
        format: Format::Gherkin,
        name: String::new(),
        language: None,
        urls: Vec::new(),
        scenarios: Vec::new(),
        skipped_lines: Vec::new(),
    };
    read_lines(&lines, &mut document).map_err(|fault| fault.in_file(path, &source))?;
    name_scenarios(&mut document);
    document.skipped_lines.sort_unstable();
    document.skipped_lines.dedup();
    Ok(document)
}

fn read_lines(lines: &[piece::Piece], document: &mut Document) -> Result<(), Fault> {
    if let Some(marker) = lines.iter().find(|line| line.text.starts_with("<<<<<<< ")) {
        return Err(Fault::at(*marker, Cause::MergeConflict));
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
