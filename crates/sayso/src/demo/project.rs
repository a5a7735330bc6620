//! The sample project's files.

use super::DEFAULT_PORT;
use crate::diagnostic::Diagnostic;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const FILES: [(&str, &str); 6] = [
    ("sayso.toml", include_str!("../../demo/scenarios/sayso.toml")),
    ("1-sign-in.feature", include_str!("../../demo/scenarios/1-sign-in.feature")),
    ("2-add-a-tool.md", include_str!("../../demo/scenarios/2-add-a-tool.md")),
    ("3-delete-a-tool.txt", include_str!("../../demo/scenarios/3-delete-a-tool.txt")),
    ("4-lend-a-tool.txt", include_str!("../../demo/scenarios/4-lend-a-tool.txt")),
    ("5-vary-me.feature", include_str!("../../demo/scenarios/5-vary-me.feature")),
];

/// Writes nothing if any of the files is there already.
pub fn write_project(folder: &Path, port: u16) -> Result<Vec<PathBuf>, Box<Diagnostic>> {
    let paths = FILES.map(|(name, _)| folder.join(name));
    if let Some(path) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        let error = Diagnostic::new("this file exists, so nothing was written").at(path, None);
        return Err(error.with_help("name a new folder").into());
    }
    for (path, (_, text)) in paths.iter().zip(FILES) {
        let text = text.replace(&format!(":{DEFAULT_PORT}"), &format!(":{port}"));
        create(folder, path, &text)
            .map_err(|error| Diagnostic::new(format!("cannot write: {error}")).at(path, None))?;
    }
    Ok(paths.into())
}

fn create(folder: &Path, path: &Path, text: &str) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    File::create_new(path)?.write_all(text.as_bytes())
}
