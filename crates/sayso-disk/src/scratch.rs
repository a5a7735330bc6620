//! Temporary folders. What a killed process has left behind is removed by the next one.

use std::fs::File;
use std::io;
use std::path::Path;
use tempfile::TempDir;

const PREFIX: &str = "sayso-";
/// Its owner holds a lock on this file, which the system lets go however the owner ends.
const CLAIM: &str = ".sayso-claim";

/// Only its user can read it. It goes when it is dropped.
#[derive(Debug)]
pub struct Scratch {
    _claim: File,
    folder: TempDir,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        Self::inside(&std::env::temp_dir())
    }

    pub fn inside(parent: &Path) -> io::Result<Self> {
        sweep(parent);
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).tempdir_in(parent)?;
        // It gets its name only once it is locked, or another process could take the folder for a stale one.
        let claim = tempfile::NamedTempFile::new_in(&folder)?;
        let name = if claim.as_file().lock().is_ok() { CLAIM } else { ".unclaimed" };
        Ok(Self { _claim: claim.persist(folder.path().join(name))?, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn sweep(parent: &Path) {
    for entry in std::fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours =
            entry.file_name().to_string_lossy().starts_with(PREFIX) && entry.file_type().is_ok_and(|own| own.is_dir());
        let claim = entry.path().join(CLAIM);
        if is_ours && claim.is_file() && File::open(claim).is_ok_and(|claim| claim.try_lock().is_ok()) {
            let _ = std::fs::remove_dir_all(entry.path());
        }
    }
}
