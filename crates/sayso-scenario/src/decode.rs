//! Bytes to text, as editors on any system save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// `None` for what is not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = encoding_of(bytes).decode_without_bom_handling_and_without_replacement(bytes)?;
    (!text.contains('\0')).then(|| text.into_owned())
}

pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(bytes));
    marked.unwrap_or(if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 })
}

/// In UTF-16, most characters of a Latin script have a zero as their high byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let mostly_zero =
        |offset| bytes.iter().skip(offset).step_by(2).filter(|byte| **byte == 0).count() * 4 > bytes.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => None,
    }
}

/// Drops the byte order mark and the DOS end-of-file mark, and makes every line end in `\n`.
pub fn normalise(source: &str) -> String {
    let source = source.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    source.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}
