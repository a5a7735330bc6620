use super::text::{fold, is_letter, stands_alone, without_accents};
use super::{Class, Vocabulary, languages};

/// Words that only link others, and may be left out or moved.
const LINKS: [&str; 7] = ["as", "of", "for", "de", "do", "da", "von"];
/// With one of these, the order of the words is part of the meaning.
const DIRECTIONS: [&str; 6] = ["to", "from", "into", "nach", "para", "than"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Word {
    text: String,
    pub stem: String,
    /// Joined to the word before it, as in `bike-log`.
    glued: bool,
}

pub(super) fn split(text: &str) -> Vec<Word> {
    let folded = without_accents(&fold(&text.replace('&', " and ")));
    let chars: Vec<char> = folded.chars().collect();
    let (mut words, mut at) = (Vec::new(), 0);
    while at < chars.len() {
        let start = at;
        let inside = |at: usize| {
            let between =
                |test: fn(&char) -> bool| at > start && test(&chars[at - 1]) && chars.get(at + 1).is_some_and(test);
            is_letter(chars[at])
                || (".,".contains(chars[at]) && between(char::is_ascii_digit))
                || (chars[at] == '\'' && between(|c| c.is_alphabetic()))
                || (at > start && "+#".contains(chars[at]) && !chars.get(at + 1).is_some_and(|c| is_letter(*c)))
        };
        while at < chars.len() && inside(at) {
            at += 1;
        }
        if at == start {
            at += 1;
            if !stands_alone(chars[start]) {
                continue;
            }
        }
        let word: String = chars[start..at].iter().collect();
        let text = word.strip_suffix("'s").unwrap_or(&word).replace('\'', "");
        let glued = start > 1 && "-_@./".contains(chars[start - 1]) && is_letter(chars[start - 2]);
        words.push(Word { stem: singular(&text), text, glued });
    }
    if words.is_empty() && !folded.is_empty() {
        words.push(Word { text: folded.clone(), stem: folded, glued: false });
    }
    words
}

/// Only endings that keep the meaning: "Closed" is not "Close", nor "Publishing" "Publish".
fn singular(word: &str) -> String {
    let mut endings = languages().iter().flat_map(|language| &language.file.plural_endings);
    let stem =
        endings.find_map(|(ending, singular)| Some(format!("{}{singular}", word.strip_suffix(ending.as_str())?)));
    stem.filter(|stem| stem.len() > 2 && word != "news").unwrap_or_else(|| word.into())
}

/// How well a step's words agree with a name on the page, weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The name has all the words, or synonyms of them, among others.
    Scattered,
    /// The name has the words in a row, and more.
    Part,
    Synonym,
    /// The same but for plurals, articles and pronouns.
    Stem,
    /// The same but for case, spacing and punctuation.
    Exact,
}

/// A name or phrase, made ready for comparing.
#[derive(Debug, Clone, Default)]
pub struct Wording {
    /// Folded, with its punctuation.
    pub plain: String,
    words: Vec<Word>,
    compact: String,
    core: Vec<Word>,
    concepts: Vec<String>,
}

impl Wording {
    pub(super) fn new(text: &str, vocabulary: &Vocabulary) -> Self {
        let words = split(text);
        let empty = |at: usize| {
            let (word, last) = (&words[at], at + 1 == words.len());
            let alone = !word.glued && !words.get(at + 1).is_some_and(|next| next.glued);
            let article = !last && word.text != "as" && vocabulary.lists(Class::Determiner, &word.stem);
            alone && (article || (at > 0 && vocabulary.lists(Class::It, &word.stem)))
        };
        let core: Vec<Word> = (0..words.len()).filter(|&at| !empty(at)).map(|at| words[at].clone()).collect();
        let mut concepts = vocabulary.concepts(&core);
        if concepts.len() > 1 {
            concepts.retain(|concept| !LINKS.contains(&concept.as_str()));
            concepts.dedup();
        }
        // Digits stay apart, or "1 2" would be "12".
        let piece = |word: &Word| {
            if word.text.ends_with(|c: char| c.is_numeric()) { format!("{} ", word.text) } else { word.text.clone() }
        };
        Self { plain: fold(text), compact: words.iter().map(piece).collect(), words, core, concepts }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn len(&self) -> usize {
        self.core.len()
    }

    /// That of the first word.
    pub fn stem(&self) -> Option<String> {
        self.words.first().map(|word| word.stem.clone())
    }

    pub fn concepts(&self) -> &[String] {
        &self.concepts
    }

    pub fn means(&self, concept: &str) -> bool {
        self.concepts == [concept]
    }

    pub fn has(&self, concept: &str) -> bool {
        self.concepts.iter().any(|own| own == concept)
    }

    /// A quick test that `fit` may find something in a part of these words.
    pub fn touches(&self, name: &Self) -> bool {
        name.core.iter().any(|word| self.core.iter().any(|own| own.stem == word.stem))
            || name.concepts.iter().any(|concept| self.has(concept))
            || (!name.is_empty() && (self.compact.contains(&name.compact) || self.plain.contains(&name.plain)))
    }

    pub fn fit(&self, name: &Self) -> Option<Fit> {
        let stems = |wording: &'_ Self| wording.core.iter().map(|word| word.stem.clone()).collect::<String>();
        if self.is_empty() || name.is_empty() {
            None
        } else if self.compact == name.compact {
            Some(Fit::Exact)
        } else if self.core.len().abs_diff(name.core.len()) <= 1
            && self.numbers().eq(name.numbers())
            && stems(self) == stems(name)
        {
            Some(Fit::Stem)
        } else if self.concepts.len() == name.concepts.len() && self.all_in(name) && name.all_in(self) {
            let directed =
                self.concepts.iter().any(|concept| DIRECTIONS.contains(&concept.as_str()) || is_number(concept));
            let one_number = self.concepts.iter().filter(|concept| is_number(concept)).count() == 1;
            (!directed || one_number || self.concepts == name.concepts).then_some(Fit::Synonym)
        } else if self.run_in(name) {
            Some(Fit::Part)
        } else {
            let directed = self.concepts.iter().any(|concept| DIRECTIONS.contains(&concept.as_str()));
            let mut ahead = name.concepts.iter();
            let in_order = self.concepts.iter().all(|concept| ahead.any(|other| other == concept));
            let splits_a_compound = name.words.iter().any(|word| word.glued) && name.plain.split(' ').count() == 1;
            let fits = !self.concepts.is_empty() && self.all_in(name) && (in_order || !directed);
            (fits && !splits_a_compound && !self.cuts_compound_of(name)).then_some(Fit::Scattered)
        }
    }

    fn numbers(&self) -> impl Iterator<Item = &str> {
        self.core.iter().map(|word| word.text.as_str()).filter(|text| is_number(text))
    }

    fn all_in(&self, name: &Self) -> bool {
        // In a title of several words, "arriving" may be "arrive".
        let root = |word: &'_ str| {
            ["ing", "ed", "e"]
                .iter()
                .find_map(|ending| word.strip_suffix(ending))
                .filter(|root| root.len() > 3)
                .map(undoubled)
        };
        let is_title = self.concepts.len() > 2 && name.concepts.len() > 3;
        let akin = |word: &String| {
            is_title
                && name
                    .concepts
                    .iter()
                    .any(|other| root(word).unwrap_or(word.clone()) == root(other).unwrap_or(other.clone()))
        };
        self.concepts.iter().all(|concept| name.has(concept) || akin(concept))
    }

    fn run_in(&self, name: &Self) -> bool {
        let len = self.core.len();
        (0..(name.core.len() + 1).saturating_sub(len)).any(|at| {
            let whole = !name.core[at].glued && !name.core.get(at + len).is_some_and(|next| next.glued);
            whole && self.core.iter().zip(&name.core[at..]).all(|(own, other)| own.stem == other.stem)
        })
    }

    /// Whether one of these words is in the name only as a piece of a compound.
    fn cuts_compound_of(&self, name: &Self) -> bool {
        let has = |word: &Word| self.core.iter().any(|own| own.stem == word.stem);
        name.core.windows(2).any(|pair| pair[1].glued && has(&pair[0]) != has(&pair[1]))
    }

    /// Whether `name` has a phrase of `class` that these words lack.
    pub fn lacks(&self, name: &Self, class: Class, vocabulary: &Vocabulary) -> bool {
        let extra = |word: &&Word| {
            !self.words.iter().any(|own| own.stem == word.stem)
                && !vocabulary.concepts(std::slice::from_ref(word)).iter().any(|concept| self.has(concept))
        };
        name.words.iter().filter(extra).any(|word| vocabulary.lists(class, &word.stem))
    }

    /// The first word alone.
    pub fn head(&self, vocabulary: &Vocabulary) -> Self {
        Self::new(self.words.first().map_or("", |word| &word.text), vocabulary)
    }
}

/// The "dropp" of "dropping" is "drop".
fn undoubled(root: &str) -> String {
    let doubles = ["bb", "dd", "gg", "mm", "nn", "pp", "rr", "tt"].iter().any(|pair| root.ends_with(pair));
    root[..root.len() - usize::from(doubles)].into()
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_numeric())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(words: &str, name: &str) -> Option<Fit> {
        let vocabulary = Vocabulary::default();
        vocabulary.wording(words).fit(&vocabulary.wording(name))
    }

    #[test]
    fn wordings_agree_by_degrees() {
        assert_eq!(fit("login", "Log In"), Some(Fit::Exact));
        assert_eq!(fit("add it to my basket", "Add to basket"), Some(Fit::Stem));
        assert_eq!(fit("surname", "Last name"), Some(Fit::Synonym));
        assert_eq!(fit("address line 1", "First line of address"), Some(Fit::Synonym));
        assert_eq!(fit("lamp", "Brass desk lamp"), Some(Fit::Part));
        assert_eq!(fit("brass lamp", "Brass desk lamp"), Some(Fit::Scattered));
    }

    #[test]
    fn numbers_opposites_and_directions_agree_exactly() {
        for (words, name) in [
            ("Paper A5", "Paper A6"),
            ("Publish", "Unpublish"),
            ("Close", "Closed"),
            ("low to high", "high to low"),
            ("room 1 2", "room 12"),
            ("notes", "notes-old"),
            ("C++", "C#"),
        ] {
            assert_eq!(fit(words, name), None, "{words} / {name}");
        }
    }
}
