//! Bytes to text, as editors on any system save it.

use chardetng::EncodingDetector;
use encoding_rs::Encoding;

/// The text without its byte order mark, and its encoding. `None` for what is not text.
pub fn decode(bytes: &[u8]) -> Option<(String, &'static Encoding)> {
    let mut detector = EncodingDetector::new();
    detector.feed(bytes, true);
    // The domain tells it to expect a Western encoding.
    let (text, encoding, is_malformed) = detector.guess(Some(b"uk"), true).decode(bytes);
    (!is_malformed && !text.contains('\0')).then(|| (text.into_owned(), encoding))
}

/// Drops the byte order mark and the DOS end-of-file mark, and makes every line end in `\n`.
pub fn normalise(source: &str) -> String {
    let source = source.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    source.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}
