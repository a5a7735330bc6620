//! JavaScript strings may hold half of a surrogate pair, which Rust's may not.

use serde::de::DeserializeOwned;

/// Parses JSON, with U+FFFD for any half pair.
pub fn parse<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    serde_json::from_str(json).or_else(|_| serde_json::from_str(&without_lone_surrogates(json)))
}

fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::with_capacity(json.len());
    let mut rest = json;
    while let Some((plain, escape)) = rest.find('\\').and_then(|at| rest.split_at_checked(at)) {
        mended.push_str(plain);
        let (length, lone) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, false),
            (Some(0xD800..=0xDFFF), _) => (6, true),
            _ => (2, false),
        };
        let (sequence, after) = escape.split_at_checked(length).unwrap_or((escape, ""));
        mended.push_str(if lone { "\u{FFFD}" } else { sequence });
        rest = after;
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn half_a_pair_is_replaced_and_all_else_is_kept() {
        let text: String = super::parse(r#""\ud83d \ud83d\ude00 \\ud83d \ude00""#).unwrap();
        assert_eq!(text, "\u{FFFD} 😀 \\ud83d \u{FFFD}");
    }
}
