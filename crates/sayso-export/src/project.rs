//! The files of an export, and saving them without harm to anyone's work.

use crate::ExportError;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

/// Holds a digest of each file as it was exported.
const MANIFEST: &str = ".sayso-export.json";

/// Contents by path, with `/` between folders.
#[derive(Default)]
pub struct Project {
    pub(crate) files: BTreeMap<String, Vec<u8>>,
    /// The steps at which a test fails, as the framework cannot express them.
    pub gaps: Vec<ExportError>,
}

pub struct Saved {
    pub files: usize,
    /// From an earlier export, and no part of this one. They are left alone.
    pub left_over: Vec<String>,
}

/// Line ends don't count, since git may have changed them.
fn digest(content: &[u8]) -> String {
    let text = std::str::from_utf8(content).map(|text| text.replace("\r\n", "\n"));
    format!("{:x}", Sha256::digest(text.as_ref().map_or(content, String::as_bytes)))
}

impl Project {
    /// Writes nothing unless every file may be written.
    pub fn save(&self, folder: &Path, force: bool) -> Result<Saved, Vec<ExportError>> {
        // Without a readable manifest, every file that differs counts as someone else's.
        let manifest = std::fs::read(folder.join(MANIFEST)).unwrap_or_default();
        let mut digests: BTreeMap<String, String> = serde_json::from_slice(&manifest).unwrap_or_default();
        let refusal = |(name, content): (&String, &Vec<u8>)| {
            let path = folder.join(name);
            let found = match std::fs::read(&path) {
                Ok(found) => digest(&found),
                Err(error) if error.kind() == ErrorKind::NotFound => return None,
                Err(error) => return Some(ExportError::io(path, "write", error)),
            };
            match digests.get(name) {
                _ if force || found == digest(content) => None,
                Some(written) => (*written != found).then_some(ExportError::Edited(path)),
                None => Some(ExportError::Foreign(path)),
            }
        };
        let refusals: Vec<ExportError> = self.files.iter().filter_map(refusal).collect();
        if !refusals.is_empty() {
            return Err(refusals);
        }
        digests.retain(|name, _| folder.join(name).exists());
        let left_over = digests.keys().filter(|name| !self.files.contains_key(*name)).cloned().collect();
        let written = self.files.iter().try_for_each(|(name, content)| {
            write(&folder.join(name), content).map(|()| drop(digests.insert(name.clone(), digest(content))))
        });
        // Also after a failure, so that what was written is known as ours.
        let noted = write(&folder.join(MANIFEST), format!("{:#}\n", serde_json::json!(digests)).as_bytes());
        written.and(noted).map(|()| Saved { files: self.files.len(), left_over }).map_err(|error| vec![error])
    }
}

fn write(path: &Path, content: &[u8]) -> Result<(), ExportError> {
    if std::fs::read(path).is_ok_and(|found| found == content) {
        return Ok(());
    }
    sayso_disk::replace(path, content).map_err(|error| ExportError::io(path, "write", error))
}
