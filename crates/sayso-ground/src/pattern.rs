/// Whether all of `value` matches a field's `pattern` attribute. As in a browser, one that is empty or broken takes anything.
pub fn matches_pattern(pattern: &str, value: &str) -> bool {
    let compiled = regress::Regex::with_flags(&format!("^(?:{pattern})$"), "v").ok().filter(|_| !pattern.is_empty());
    compiled.is_none_or(|pattern| pattern.find(value).is_some())
}
