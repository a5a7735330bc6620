//! `FILE:LINE`, `FILE:ID` and `FILE:SHEET:ROW`.

use sayso_scenario::{Document, Scenario};
use std::path::{Path, PathBuf};

/// The file, and what follows its name. A file that exists is never taken apart.
pub fn split(path: &Path) -> (PathBuf, Vec<String>) {
    let text = path.to_string_lossy();
    let mut cuts = text.rmatch_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
    match cuts.find(|(file, _)| Path::new(file).is_file()).filter(|_| !path.exists()) {
        Some((file, picks)) => (file.into(), picks.split(':').map(String::from).collect()),
        None => (path.into(), Vec::new()),
    }
}

/// The indexes of the scenarios that are meant. The error says what fits none.
pub fn scenarios(document: &Document, picks: &[String]) -> Result<Vec<usize>, String> {
    let is = |own: &Option<String>, pick: &str| own.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(pick));
    let sheet = picks.first().filter(|pick| document.scenarios.iter().any(|own| is(&own.sheet, pick)));
    let on_sheet =
        || document.scenarios.iter().enumerate().filter(|(_, own)| sheet.is_none_or(|sheet| is(&own.sheet, sheet)));
    let with = |fits: &dyn Fn(&Scenario) -> bool| -> Option<Vec<usize>> {
        Some(on_sheet().filter(|(_, own)| fits(own)).map(|(at, _)| at).collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
    };
    let one = |pick: &String| match pick.parse::<usize>() {
        Ok(line) => with(&|own| own.example.as_ref().is_some_and(|row| row.line == line))
            .or_else(|| with(&|own| spans(own, line)))
            .ok_or(format!("no scenario is at line {line}")),
        Err(_) => with(&|own| is(&own.id, pick)).ok_or(format!("no case or sheet is named \"{pick}\"")),
    };
    match &picks[usize::from(sheet.is_some())..] {
        [] => Ok(with(&|_| true).unwrap_or_default()),
        picks => Ok(picks.iter().map(one).collect::<Result<Vec<_>, _>>()?.concat()),
    }
}

fn spans(scenario: &Scenario, line: usize) -> bool {
    let own = scenario.steps.iter().filter(|step| !step.background);
    (scenario.line..=own.map(|step| step.line).max().unwrap_or(scenario.line)).contains(&line)
}
