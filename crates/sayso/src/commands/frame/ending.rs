//! The errors and reports that a command ends with.

use super::Failure;
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::report::{json_errors, write_report};
use serde_json::{Value, json};
use std::path::Path;

/// Where an HTML report goes, and what makes it from the JSON.
pub type Page<'p> = (&'p Path, &'p dyn Fn(&Value) -> Result<String, minijinja::Error>);

/// Shows the errors, and writes the report whatever the outcome. `body` is an object whose texts are masked.
pub fn finish(
    outcome: Result<Exit, Failure>,
    paths: &[&Path],
    page: Option<Page>,
    mut body: Value,
    console: &Console,
) -> Exit {
    let Failure(exit, errors) = outcome.map_or_else(|failure| failure, |exit| Failure(exit, Vec::new()));
    console.errors(&errors);
    let mut report = json!({ "format": 1, "exit_code": exit.code(), "errors": json_errors(&errors, console) });
    if let Some((report, body)) = report.as_object_mut().zip(body.as_object_mut()) {
        report.append(body);
    }
    let page = page.map(|(path, render)| {
        write_report(path, &render(&report).map_err(|error| Diagnostic::new(error.to_string()).at(path, None))?)
    });
    let written = paths.iter().map(|path| write_report(path, &format!("{report:#}\n"))).chain(page);
    let unwritten: Vec<_> = written.filter_map(|written| Some(*written.err()?)).collect();
    console.errors(&unwritten);
    if unwritten.is_empty() { exit } else { exit.max(Exit::BadInput) }
}
