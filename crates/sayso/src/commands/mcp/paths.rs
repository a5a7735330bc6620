//! An agent reads and writes inside the project only.

use crate::diagnostic::Diagnostic;
use crate::settings::Settings;
use std::path::{Component, Path};

/// The path need not exist. Links are followed.
pub fn require_inside(path: &Path, settings: &Settings) -> Result<(), Vec<Diagnostic>> {
    let root = settings.file.as_deref().map_or(Path::new("."), sayso_disk::folder_of).canonicalize();
    let absolute = std::path::absolute(path).unwrap_or_default();
    let there = absolute.ancestors().find(|own| own.symlink_metadata().is_ok()).unwrap_or(&absolute);
    let goes_down =
        absolute.strip_prefix(there).is_ok_and(|rest| rest.components().all(|own| matches!(own, Component::Normal(_))));
    match (root, there.canonicalize()) {
        (Ok(root), Ok(there)) if goes_down && there.starts_with(&root) => Ok(()),
        _ => Err(vec![Diagnostic::new("this lies outside the project").at(path, None)]),
    }
}
