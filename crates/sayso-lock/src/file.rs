use crate::format::{FORMAT, Lock};
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use thiserror::Error;

const MOST_BYTES: u64 = 256 << 20;

#[derive(Debug, Error)]
pub enum LockError {
    #[error("the lock cannot be read: {0}")]
    Unreadable(std::io::Error),
    #[error("the lock has an unresolved merge conflict")]
    Conflicted { line: usize },
    #[error("the lock is corrupt: {0}")]
    Corrupt(serde_json::Error),
    #[error("the lock has format {0}, and this sayso reads up to {FORMAT}")]
    Newer(u64),
    #[error("the lock has no operations for the step '{0}'")]
    DoesNothing(String),
    #[error("too large: the limit is {} MB in a lock", MOST_BYTES >> 20)]
    TooLarge,
    #[error("the lock cannot be written: {0}")]
    Unwritable(std::io::Error),
}

impl LockError {
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Conflicted { line } => Some(*line),
            Self::Corrupt(error) => Some(error.line()).filter(|line| *line > 0),
            _ => None,
        }
    }
}

/// `login.feature.lock` for `login.feature`.
pub fn lock_path(scenario_file: &Path) -> PathBuf {
    let mut name = scenario_file.as_os_str().to_owned();
    name.push(".lock");
    name.into()
}

/// An empty lock if there is no file.
pub fn read(path: &Path) -> Result<Lock, LockError> {
    let mut text = String::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_string(&mut text)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Lock::default()),
        Err(error) => Err(LockError::Unreadable(error)),
        Ok(size) if size as u64 > MOST_BYTES => Err(LockError::TooLarge),
        Ok(_) => from_json(&text),
    }
}

pub fn from_json(text: &str) -> Result<Lock, LockError> {
    let text = text.trim_start_matches('\u{feff}');
    if let Some(index) = text.lines().position(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>")) {
        return Err(LockError::Conflicted { line: index + 1 });
    }
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u64,
    }
    match serde_json::from_str::<Versioned>(text).map_err(LockError::Corrupt)?.format {
        newer if newer > FORMAT => Err(LockError::Newer(newer)),
        _ => migrated(serde_json::from_str(text).map_err(LockError::Corrupt)?),
    }
}

/// An entry of an earlier format may verify less than its step says.
const FIRST_COMPLETE_FORMAT: u64 = 4;

/// Marks each entry of such a format. Any other must do something.
fn migrated(mut lock: Lock) -> Result<Lock, LockError> {
    let format = std::mem::replace(&mut lock.format, FORMAT);
    for step in lock.scenarios.iter_mut().flat_map(|scenario| &mut scenario.steps) {
        step.from_format = step.from_format.or((format < FIRST_COMPLETE_FORMAT).then_some(format));
        if step.operations.is_empty() && step.from_format.is_none() {
            return Err(LockError::DoesNothing(step.key.step.clone()));
        }
        // Most steps have one entry, a list starts with room for four, and a run holds all of a suite's locks.
        step.operations.shrink_to_fit();
        step.operations.iter_mut().for_each(|entry| entry.assertions.shrink_to_fit());
    }
    Ok(lock)
}

/// Applies `change` to the lock as it is on disk now, and saves it atomically. Says whether that changed anything.
pub fn update(path: &Path, change: impl FnOnce(&mut Lock)) -> Result<bool, LockError> {
    // Two runs in one folder take turns. Where a folder cannot be locked, the write is still atomic.
    let _turn = File::open(sayso_disk::folder_of(path)).and_then(|folder| folder.lock().map(|()| folder));
    let old = read(path)?;
    let mut lock = old.clone();
    change(&mut lock);
    if lock == old {
        return Ok(false);
    }

    let write = || sayso_disk::replace(path, serde_json::to_string_pretty(&lock)? + "\n");
    write().map(|()| true).map_err(LockError::Unwritable)
}
