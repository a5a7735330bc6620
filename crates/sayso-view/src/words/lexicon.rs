//! Each language's data file.

use super::text::{fold, without_accents};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

/// English first.
const LEXICON_FILES: [&str; 3] =
    [include_str!("../../data/en.toml"), include_str!("../../data/de.toml"), include_str!("../../data/pt.toml")];

pub(crate) static LEXICONS: LazyLock<[Lexicon; 3]> =
    LazyLock::new(|| LEXICON_FILES.map(|file| toml::from_str(file).unwrap_or_default()));

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WordList {
    Determiner,
    It,
    Auxiliary,
    /// A heading may open with one of these before it names its page: "Enter payment details".
    Prompts,
    Not,
    /// With `No`, the values that a checkbox takes.
    Yes,
    No,
    /// A name that has one of these is not meant by a step that lacks it.
    ChangesAct,
    /// Tells a thing from its like: "Backup email" is not "Email".
    Qualifiers,
    /// Heads a column whose cells name their rows.
    Naming,
    /// What apps keep lists of.
    Records,
    /// Names an act that changes data.
    Commits,
    /// Names an act that takes something away.
    Destroys,
    /// With `Required`, marks on a field's label.
    Optional,
    Required,
    /// With `SuccessWords`, the tone of a message.
    ErrorWords,
    SuccessWords,
    /// Marks a question as one that asks to confirm an act.
    Sure,
    /// Marks a banner as one about cookies.
    ConsentWords,
    /// What a page offers to someone whose form it has turned down.
    WayBack,
    /// Marks a checkbox as one that has to be ticked.
    Agreement,
    /// Alone it changes nothing, as "Close account" does.
    BacksOut,
    /// Names a control that may rightly change nothing on the page.
    MayIdle,
    /// What can be backed out of at no loss.
    Passing,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Lexicon {
    pub plural_endings: Vec<(String, String)>,
    /// Pairs such as `open/close`. A word stands for its whole concept.
    pub opposites: String,
    months: String,
    days: HashMap<String, i64>,
    pub words: BTreeMap<WordList, String>,
    pub concepts: BTreeMap<String, String>,
}

pub(crate) fn phrases(list: &str) -> impl Iterator<Item = String> {
    list.split(',').map(fold).filter(|phrase| !phrase.is_empty())
}

/// 1 for "January" and "Jan".
pub fn month(word: &str) -> Option<usize> {
    let word = Some(without_accents(&fold(word))).filter(|word| word.chars().count() >= 3)?;
    let position = |own: &Lexicon| phrases(&own.months).position(|month| without_accents(&month).starts_with(&word));
    LEXICONS.iter().find_map(position).map(|index| index + 1)
}

/// 1 for "tomorrow".
pub fn days_from_today(word: &str) -> Option<i64> {
    LEXICONS.iter().find_map(|own| own.days.get(&fold(word)).copied())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_data_file_loads() {
        for file in super::LEXICON_FILES {
            assert!(!toml::from_str::<super::Lexicon>(file).unwrap().concepts.is_empty());
        }
    }
}
