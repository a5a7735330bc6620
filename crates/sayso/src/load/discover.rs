//! Finds the scenario files in folders.

use crate::diagnostic::Diagnostic;
use crate::extensions::ends_in;
use crate::extensions::is_sheet;
use sayso_scenario::Document;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const EXTENSIONS: [&str; 4] = ["feature", "txt", "md", "markdown"];

const NOT_SCENARIOS: [&str; 8] =
    ["readme", "license", "licence", "changelog", "contributing", "code_of_conduct", "requirements", "robots"];
/// In lower case, these may well name a scenario.
const NOT_SCENARIOS_IN_CAPITALS: [&str; 8] =
    ["AUTHORS", "CHANGES", "COPYING", "HISTORY", "NOTES", "NOTICE", "SECURITY", "TODO"];
const UPLOAD_WORDS: [&str; 10] =
    ["upload", "attach", "file", "drop", "choose", "select", "import", "datei", "anex", "arquivo"];

#[derive(Default)]
pub struct Search {
    pub files: Vec<PathBuf>,
    pub readmes: Vec<PathBuf>,
    pub errors: Vec<Diagnostic>,
}

/// In the order of their names.
pub fn search(folder: &Path) -> Search {
    let is_open = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && !name.starts_with("~$") && name != "node_modules"
    };
    let mut search = Search::default();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_open) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && has_scenario_extension(entry.path()) => {
                let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned();
                if is_readme(&path) { &mut search.readmes } else { &mut search.files }.push(path);
            }
            Err(error) if error.loop_ancestor().is_none() => {
                let path = error.path().unwrap_or(folder);
                if path.is_dir() || has_scenario_extension(path) {
                    let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                    search.errors.push(Diagnostic::new(format!("cannot read it: {cause}")).at(path, None));
                }
            }
            _ => {}
        }
    }
    search
}

pub fn has_scenario_extension(path: &Path) -> bool {
    path.to_string_lossy().ends_with(".genia.json") || ends_in(path, &EXTENSIONS) || is_sheet(path)
}

fn is_feature(path: &Path) -> bool {
    ends_in(path, &["feature"])
}

fn is_readme(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.split('.').next().unwrap_or_default();
    !is_feature(path)
        && (NOT_SCENARIOS.contains(&stem.to_lowercase().as_str()) || NOT_SCENARIOS_IN_CAPITALS.contains(&stem))
}

/// The files beside `document` that its steps name for upload, as canonical paths.
pub fn uploads(document: &Document) -> Vec<PathBuf> {
    let folder = document.path.parent().unwrap_or(Path::new(""));
    let mut texts = Vec::new();
    for scenario in &document.scenarios {
        let example = scenario.example.as_ref();
        for step in &scenario.steps {
            let text = format!("{}\n{}", step.text(example), step.filled_table(example).concat().join("\n"));
            if UPLOAD_WORDS.iter().any(|word| text.to_lowercase().contains(word)) {
                texts.push(text);
            }
        }
    }
    let quoted = texts.iter().flat_map(|text| text.split(['"', '\'', '`', '“', '”', '„', '‘', '’', '\n']));
    let names =
        quoted.flat_map(|part| part.split_whitespace().chain([part])).map(|name| name.trim_end_matches([',', '.']));
    let paths = names.map(Path::new).filter(|name| has_scenario_extension(name) && !is_feature(name));
    let own_path = document.path.canonicalize().ok();
    paths
        .filter_map(|name| folder.join(name).canonicalize().ok())
        .filter(|path| Some(path) != own_path.as_ref())
        .collect()
}
