use super::lexicon::phrases;
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

const MARKUP_FILE: &str = include_str!("../../data/markup.toml");

/// What a word in a class name or id says that an element is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Markup {
    Dialog,
    Header,
    Footer,
    Sidebar,
    Menu,
    Tab,
    Dropdown,
    Message,
    Badge,
    Pager,
    Error,
    Success,
    Selected,
    Disabled,
}

#[derive(Default, Deserialize)]
struct File {
    icons: BTreeMap<String, String>,
    classes: BTreeMap<Markup, String>,
}

#[derive(Default)]
struct Tables {
    icons: HashMap<String, String>,
    classes: HashMap<String, Vec<Markup>>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let file: File = toml::from_str(MARKUP_FILE).unwrap_or_default();
    let mut tables = Tables::default();
    for (name, list) in file.icons {
        tables.icons.extend(list.split(", ").map(|clue| (clue.to_string(), name.clone())));
    }
    for (markup, list) in file.classes {
        phrases(&list).for_each(|word| tables.classes.entry(word).or_default().push(markup));
    }
    tables
});

impl Markup {
    pub fn of(word: &str) -> &'static [Self] {
        TABLES.classes.get(word).map_or(&[], Vec::as_slice)
    }

    /// What a tester calls the picture that `clue` is a word or glyph of.
    pub fn icon(clue: &str) -> Option<&'static str> {
        TABLES.icons.get(clue).map(String::as_str)
    }
}

/// The lower-case words of identifiers such as `btn-primary firstName user[last_name]`.
pub fn markup_words(identifiers: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for c in identifiers.chars() {
        let continues = previous.is_alphanumeric()
            && !(previous.is_lowercase() && c.is_uppercase())
            && previous.is_numeric() == c.is_numeric();
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if continues => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        previous = c;
    }
    words
}
