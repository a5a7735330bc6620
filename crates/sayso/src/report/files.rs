//! Writes the report files.

use super::{html, junit, messages};
use crate::diagnostic::Diagnostic;
use crate::writing::{is_stream, write_atomically};
use sayso_run::Picture;
use serde::Serialize;
use std::io;
use std::path::{Path, PathBuf};

pub struct ReportFiles {
    pub json: Option<PathBuf>,
    pub junit: Option<PathBuf>,
    pub html: Option<PathBuf>,
    pub messages: Option<PathBuf>,
}

impl ReportFiles {
    /// Before a run: this shows early that the files can be written, and leaves no older report behind to be taken for
    /// that of a run that gets killed. A stream gets only the final report.
    pub fn start(&self, report: &impl Serialize) -> Vec<Diagnostic> {
        let file = |path: &Option<PathBuf>| path.clone().filter(|path| !is_stream(path));
        let [json, junit, html, messages] = [&self.json, &self.junit, &self.html, &self.messages].map(file);
        Self { json, junit, html, messages }.write(report, &[])
    }

    pub fn write(&self, report: &impl Serialize, pictures: &[Vec<Option<Picture>>]) -> Vec<Diagnostic> {
        let write = |path: &Option<PathBuf>, render: &dyn Fn() -> io::Result<String>| {
            let path = path.as_deref()?;
            Some(*render().map_err(|error| unwritten(path, error)).and_then(|text| write_report(path, &text)).err()?)
        };
        let json = write(&self.json, &|| Ok(serde_json::to_string_pretty(report)? + "\n"));
        let junit = write(&self.junit, &|| {
            junit::render(&serde_json::from_slice(&serde_json::to_vec(report)?)?).map_err(io::Error::other)
        });
        let html = write(&self.html, &|| html::run(&serde_json::to_value(report)?, pictures).map_err(io::Error::other));
        let messages = write(&self.messages, &|| Ok(messages::render(&serde_json::to_value(report)?)));
        [json, junit, html, messages].into_iter().flatten().collect()
    }
}

/// `--json a.feature b.feature`, with the report's name forgotten, must not cost the tester a file.
fn is_testers_file(path: &Path) -> bool {
    let is_report = || {
        std::fs::read(path).is_ok_and(|bytes| {
            bytes.is_empty() || ["{", "<?xml", "<!doctype"].iter().any(|start| bytes.starts_with(start.as_bytes()))
        })
    };
    let name = path.to_string_lossy().to_lowercase();
    let is_ours = [".lock", ".toml", ".genia.json", ".xls", ".ods"].iter().any(|end| name.ends_with(end));
    path.is_file() && (is_ours || crate::load::has_scenario_extension(path) && !is_report())
}

fn unwritten(path: &Path, error: io::Error) -> Box<Diagnostic> {
    Diagnostic::new(format!("cannot write the report: {error}")).at(path, None).into()
}

pub fn write_report(path: &Path, text: &str) -> Result<(), Box<Diagnostic>> {
    if is_testers_file(path) {
        return Err(unwritten(path, io::Error::other("it would overwrite a scenario, lock or settings file")));
    }
    write_atomically(path, text).map_err(|error| unwritten(path, error))
}
