//! Under GitHub Actions, each stop is an annotation on its line, and a row of the job's summary.

use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::report::record::{Record, status_word};
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn annotate(record: &Record, console: &Console) {
    if std::env::var_os("GITHUB_ACTIONS").is_none_or(|value| value != "true") {
        return;
    }
    if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
        let file = std::fs::File::options().append(true).create(true).open(&path);
        if let Err(error) = file.and_then(|mut file| file.write_all(summary(record, console).as_bytes())) {
            console.errors(&[Diagnostic::unwritten(Path::new(&path), error)]);
        }
    }
    let print = |file: Option<&Path>, line: Option<usize>, title: &str, texts: [Option<String>; 3]| {
        let property = |text: &str| data(&console.safe(text)).replace(':', "%3A").replace(',', "%2C");
        let file = file.map(|file| format!("file={},", property(&in_workspace(file).to_string_lossy())));
        let (file, line) = (file.unwrap_or_default(), line.map(|line| format!("line={line},")).unwrap_or_default());
        let lines: Vec<String> = texts.iter().flatten().map(|text| data(&console.safe(text))).collect();
        console.print(&format!("::error {file}{line}title={}::{}\n", property(title), lines.join("%0A")));
    };
    for (document, scenario, result) in record.outcomes() {
        let Some((step, problem)) = result.stop() else { continue };
        let line = if scenario.sheet.is_some() { None } else { scenario.file_line.or(Some(step.line)) };
        let row = scenario.sheet.iter().map(|sheet| format!("sheet \"{sheet}\", row {}: ", step.line));
        let texts = [Some(row.collect::<String>() + &step.text), Some(problem.message.clone()), problem.advice()];
        print(Some(&document.path), line, &format!("{}: {}", status_word(result.status), result.name), texts);
    }
    for error in &record.errors {
        print(error.file.as_deref(), error.line, "sayso", [Some(error.message.clone()), error.help.clone(), None]);
    }
}

/// GitHub drops a summary of more than 1 MiB.
const LONGEST_SUMMARY: usize = 900_000;

/// It lists every stop, where GitHub shows only ten annotations for a step.
fn summary(record: &Record, console: &Console) -> String {
    let escaped = |c: char| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.into() };
    let row = |cells: [&str; 4]| {
        format!("| {} |\n", cells.map(|text| console.safe(text).chars().map(escaped).collect::<String>()).join(" | "))
    };
    let errors =
        record.errors.iter().map(|error| row(["error", "", &error.place().unwrap_or_default(), &error.message]));
    let stops = record.outcomes().filter_map(|(document, scenario, result)| {
        let (step, problem) = result.stop()?;
        let place = crate::diagnostic::place(&document.path, scenario.sheet.as_deref(), step.line);
        Some(row([status_word(result.status), &result.name, &place, &format!("{}: {}", step.text, problem.message)]))
    });
    let (rows, mut length) = (errors.chain(stops).collect::<Vec<_>>(), 0);
    let shown = rows
        .iter()
        .take_while(|row| {
            length += row.len();
            length < LONGEST_SUMMARY
        })
        .count();
    let tally = super::terminal::tally(&record.summary(), record.flaky());
    let head = if rows.is_empty() { "" } else { "| status | scenario | where | why |\n| --- | --- | --- | --- |\n" };
    let more = if shown < rows.len() { format!("\nand {} more\n", rows.len() - shown) } else { String::new() };
    format!("### sayso: {}\n\n{head}{}{more}\n", anstream::adapter::strip_str(&tally), rows[..shown].concat())
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
}

/// GitHub knows files by their path in the repository, whatever the working folder.
fn in_workspace(file: &Path) -> PathBuf {
    let root = std::env::var_os("GITHUB_WORKSPACE").and_then(|root| Path::new(&root).canonicalize().ok());
    let inside = root.zip(file.canonicalize().ok()).and_then(|(root, file)| Some(file.strip_prefix(root).ok()?.into()));
    inside.unwrap_or_else(|| file.into())
}
