//! The word lists in `data/`. A line is `name: word | word | …`, and a name may have several lines.

use std::collections::HashMap;
use std::sync::LazyLock;

static LISTS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let mut lists: HashMap<_, Vec<_>> = HashMap::new();
    for (name, words) in entries(include_str!("../data/layout-words.txt")) {
        lists.entry(name).or_default().extend(words);
    }
    lists
});

pub fn entries(data: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    let lines = data.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
    lines.map(|(name, words)| (name, words.split('|').map(str::trim).collect()))
}

pub fn list(name: &str) -> &'static [&'static str] {
    LISTS.get(name).map_or(&[], Vec::as_slice)
}

/// Letter case, spacing and the punctuation around `text` don't count.
pub fn has(name: &str, text: &str) -> bool {
    let words: Vec<_> = text.trim_matches(|c: char| !c.is_alphanumeric()).split_whitespace().collect();
    list(name).contains(&words.join(" ").to_lowercase().as_str())
}

/// Whether `text` begins as steps usually do. This only ever settles layout, never what a step means.
pub fn opens_step(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.starts_with(char::is_alphabetic) && has("opener", word))
}
