//! Under GitHub Actions, each stop is an annotation on its line.

use crate::console::Console;
use crate::report::record::{Record, status_word};
use std::path::{Path, PathBuf};

pub fn annotate(record: &Record, console: &Console) {
    if std::env::var_os("GITHUB_ACTIONS").is_none_or(|value| value != "true") {
        return;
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

fn data(text: &str) -> String {
    text.replace('%', "%25")
}

/// GitHub knows files by their path in the repository, whatever the working folder.
fn in_workspace(file: &Path) -> PathBuf {
    let root = std::env::var_os("GITHUB_WORKSPACE").and_then(|root| Path::new(&root).canonicalize().ok());
    let inside = root.zip(file.canonicalize().ok()).and_then(|(root, file)| Some(file.strip_prefix(root).ok()?.into()));
    inside.unwrap_or_else(|| file.into())
}
