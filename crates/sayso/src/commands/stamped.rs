//! Scenario files that a command writes, and replaces only as long as nobody has edited them.

use super::frame::Failure;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::writing::write_atomically;
use sha2::{Digest, Sha256};
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Holds the command's name. A file's first line ends in a digest of the rest.
#[derive(Clone, Copy)]
pub struct Stamp(pub &'static str);

pub fn unwritten(path: &Path, error: impl Display) -> Failure {
    Failure::new(Exit::BadInput, Diagnostic::unwritten(path, error))
}

impl Stamp {
    fn on(self, text: &str) -> String {
        let (command, digest) = (self.0, format!("{:x}", Sha256::digest(text)));
        format!(
            "# Written by sayso {command}, which will not replace this file once it is edited. {digest:.12}\n{text}"
        )
    }

    pub fn may_replace(self, path: &Path) -> bool {
        let is_ours =
            |text: String| text.is_empty() || text.split_once('\n').is_some_and(|(_, rest)| self.on(rest) == text);
        !path.is_file() || sayso_scenario::read_text(path).is_ok_and(is_ours)
    }

    pub fn write(self, path: &Path, text: &str) -> Result<(), Failure> {
        write_atomically(path, &self.on(text)).map_err(|error| unwritten(path, error))
    }

    /// Removes an earlier run's findings with their locks.
    pub fn clear_findings(self, folder: &Path) {
        for path in finding_paths(folder).take_while(|path| path.is_file()).filter(|path| self.may_replace(path)) {
            let _ = std::fs::remove_file(sayso_lock::lock_path(&path));
            let _ = std::fs::remove_file(path);
        }
    }
}

fn finding_paths(folder: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |number| folder.join(format!("finding-{number}.feature")))
}

pub fn free_finding_paths(folder: &Path) -> impl Iterator<Item = PathBuf> {
    finding_paths(folder).filter(|path| !path.exists())
}
