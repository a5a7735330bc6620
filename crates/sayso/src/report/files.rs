//! Writes the report files.

use super::read::Report;
use super::{html, junit};
use crate::diagnostic::Diagnostic;
use sayso_run::Picture;
use serde::Deserialize;
use serde_json::Value;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct ReportFiles {
    pub json: Option<PathBuf>,
    pub junit: Option<PathBuf>,
    pub html: Option<PathBuf>,
}

impl ReportFiles {
    /// With no exit code, the run has yet to start: this shows early that the files can be written, and leaves no
    /// older report behind to be taken for that of a run that gets killed.
    pub fn write(&self, report: &Value, pictures: &[Vec<Option<Picture>>]) -> Vec<Diagnostic> {
        let write = |path: &Option<PathBuf>, render: &dyn Fn() -> io::Result<String>| {
            let path = path.as_deref().filter(|path| !report["exit_code"].is_null() || !is_stream(path))?;
            Some(*render().map_err(|error| unwritten(path, error)).and_then(|text| write_report(path, &text)).err()?)
        };
        let json = write(&self.json, &|| Ok(format!("{report:#}\n")));
        let junit = write(&self.junit, &|| junit::render(&Report::deserialize(report)?).map_err(io::Error::other));
        let html = write(&self.html, &|| html::run(report, pictures).map_err(io::Error::other));
        [json, junit, html].into_iter().flatten().collect()
    }
}

/// A pipe, a device or a link, such as `/dev/stdout`, is written through and never replaced.
fn is_stream(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// `--json a.feature b.feature`, with the report's name forgotten, must not cost the tester a file.
fn is_testers_file(path: &Path) -> bool {
    let is_report = || {
        std::fs::read(path).is_ok_and(|bytes| {
            bytes.is_empty() || ["{", "<?xml", "<!doctype"].iter().any(|start| bytes.starts_with(start.as_bytes()))
        })
    };
    let is_ours = path.extension().is_some_and(|extension| extension == "lock" || extension == "toml");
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

pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    if is_stream(path) {
        return std::fs::write(path, text);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Made by `File::create_new`, it gets the usual permissions rather than a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
