//! A field's `pattern` attribute, as a browser reads it.

use regress::Regex;

/// Browsers use the flag `v`. With it, `regress` refuses an escaped hyphen, and older pages assume `u`.
fn compile(pattern: &str) -> Option<Regex> {
    ["v", "u", ""].into_iter().find_map(|flags| Regex::with_flags(&format!("^(?:{pattern})$"), flags).ok())
}

pub fn is_pattern(pattern: &str) -> bool {
    compile(pattern).is_some()
}

/// Whether all of `value` matches. A pattern that is empty or broken takes anything.
pub fn matches_pattern(pattern: &str, value: &str) -> bool {
    pattern.is_empty() || compile(pattern).is_none_or(|pattern| pattern.find(value).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_are_read_as_pages_write_them() {
        for (pattern, good, bad) in [
            (r"[A-Z]{2}\d{4}", "AB1234", "AB12345"),
            (r"[\w.+\-]+@[a-z\d.\-]+", "a.b@c-d.e", "a.b"),
            (r"(?=.*\d)(?=.*[!@#$%^&*]).{4,}", "ab1!", "abc1"),
            (r"[\p{L} '\-]+", "Zoë O'Hara", "R2"),
            (r"\+?[\d\s\(\)\/]+", "+1 (2)/3", "x"),
        ] {
            assert!(matches_pattern(pattern, good) && !matches_pattern(pattern, bad), "{pattern}");
        }
    }
}
