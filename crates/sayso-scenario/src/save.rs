//! Writes a changed document back in the encoding and with the line ends that its file has.

use crate::Document;
use crate::decode::{decode, normalise};
use encoding_rs::{UTF_16BE, UTF_16LE};
use similar::{ChangeTag, TextDiff};
use thiserror::Error;

#[derive(Debug, Error)]
pub enum SaveError {
    #[error("the file cannot be written: {0}")]
    Io(#[from] std::io::Error),
    #[error("the file has changed since it was read, and is left as it is")]
    Changed,
    #[error("the new text has characters that the file's encoding, {0}, lacks; save the file as UTF-8")]
    Unencodable(&'static str),
}

impl Document {
    /// Atomically. The lines that `source` shares with the document keep their very bytes.
    pub fn save(&self, source: &str) -> Result<(), SaveError> {
        let path = self.path.canonicalize()?;
        let bytes = std::fs::read(&path)?;
        let (_, encoding) = decode(&bytes).ok_or(SaveError::Changed)?;
        let old = encoding.decode_without_bom_handling(&bytes).0;
        if normalise(&old) != self.source {
            return Err(SaveError::Changed);
        }
        let text = merge(&old, &self.source, source);
        let bytes: Vec<u8> = match encoding {
            _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => match encoding.encode(&text) {
                (_, _, true) => return Err(SaveError::Unencodable(encoding.name())),
                (bytes, ..) => bytes.into(),
            },
        };
        if std::fs::metadata(&path)?.permissions().readonly() {
            return Err(std::io::Error::other("it is read-only").into());
        }
        Ok(sayso_disk::replace(&path, bytes)?)
    }
}

/// `raw` is `old` before its line ends were normalised.
fn merge(raw: &str, old: &str, new: &str) -> String {
    let body = raw.trim_start_matches('\u{feff}');
    let (mut merged, mut rest) = (raw[..raw.len() - body.len()].to_string(), body);
    let ending = |text: &str| ["\r\r\n", "\r\n", "\n", "\r"].into_iter().find(|ending| text.starts_with(ending));
    let usual = body.find(['\r', '\n']).and_then(|at| ending(&body[at..])).unwrap_or("\n");
    for change in TextDiff::from_lines(old, new).iter_all_changes() {
        if change.tag() == ChangeTag::Insert {
            merged += &change.value().replace('\n', usual);
            continue;
        }
        let text = change.value().trim_end_matches('\n').len();
        let (line, after) = rest.split_at(text + ending(&rest[text..]).map_or(0, str::len));
        if change.tag() == ChangeTag::Equal {
            merged += line;
        }
        rest = after;
    }
    merged + rest
}
