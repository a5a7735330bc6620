//! The names that testers have taught a project.

use sayso_page::Identity;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use thiserror::Error;

const FORMAT: u64 = 1;

#[derive(Debug, Error)]
pub enum NamesError {
    #[error("the taught names cannot be read or written: {0}")]
    Io(#[from] io::Error),
    #[error("the taught names are corrupt: {0}")]
    Corrupt(#[from] serde_json::Error),
    #[error("the taught names have format {0}, and this sayso reads up to {FORMAT}")]
    Newer(u64),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TaughtName {
    /// As in a lock's entry.
    pub page: String,
    pub words: String,
    pub means: Identity,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u64,
    names: T,
}

/// None if there is no file.
pub fn read_names(path: &Path) -> Result<Vec<TaughtName>, NamesError> {
    let text = match std::fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        text => text?,
    };
    let stored: Stored<serde_json::Value> = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    if stored.format > FORMAT {
        Err(NamesError::Newer(stored.format))
    } else {
        Ok(serde_json::from_value(stored.names)?)
    }
}

/// Adds it to the file as that is now, in the place of what its words meant before.
pub fn teach(path: &Path, name: &TaughtName) -> Result<(), NamesError> {
    let _turn = File::open(sayso_disk::folder_of(path)).and_then(|folder| folder.lock().map(|()| folder));
    let mut names = read_names(path)?;
    names.retain(|own| (&own.page, &own.words) != (&name.page, &name.words));
    names.push(name.clone());
    names.sort_by_key(|own| (own.page.clone(), own.words.clone()));
    Ok(sayso_disk::replace(path, serde_json::to_string_pretty(&Stored { format: FORMAT, names })? + "\n")?)
}
