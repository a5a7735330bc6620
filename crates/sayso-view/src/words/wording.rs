use super::lexicon::{LEXICONS, WordList, phrases};
use super::text::fold;
use super::vocabulary::Vocabulary;
use super::word::{Word, split};

/// Words that only link others, and may be left out or moved.
const LINKS: [&str; 7] = ["as", "of", "for", "de", "do", "da", "von"];
/// With one of these, the order of the words is part of the meaning.
const DIRECTIONS: [&str; 6] = ["to", "from", "into", "nach", "para", "than"];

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
    pub(crate) fn new(text: &str, vocabulary: &Vocabulary) -> Self {
        let words = split(text);
        let empty = |at: usize| {
            let (word, last) = (&words[at], at + 1 == words.len());
            let alone = !word.glued && !words.get(at + 1).is_some_and(|next| next.glued);
            let article = !last && word.text != "as" && vocabulary.lists(WordList::Determiner, &word.stem);
            alone && (article || (at > 0 && vocabulary.lists(WordList::It, &word.stem)))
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
        let is_title = self.concepts.len() > 2 && name.concepts.len() > 3;
        self.concepts.iter().all(|concept| name.has(concept) || is_title && name.has_form_of(concept))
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

    /// Whether `name` has a phrase of `list` that these words lack.
    pub fn lacks(&self, name: &Self, list: WordList, vocabulary: &Vocabulary) -> bool {
        let extra = |word: &&Word| {
            !self.words.iter().any(|own| own.stem == word.stem)
                && !vocabulary.concepts(std::slice::from_ref(word)).iter().any(|concept| self.has(concept))
        };
        name.words.iter().filter(extra).any(|word| vocabulary.lists(list, &word.stem))
    }

    /// Whether the name ends as these words do. In English the last word says what a thing is.
    pub fn shares_head(&self, name: &Self) -> bool {
        let last_stem = |wording: &'_ Self| wording.core.last().map(|word| word.stem.clone());
        last_stem(self) == last_stem(name) || name.concepts.last().is_some_and(|last| self.has(last))
    }

    /// Whether the text has this word in some form: "saved" for "saving".
    pub fn has_form_of(&self, concept: &str) -> bool {
        self.concepts.iter().chain(self.core.iter().map(|word| &word.stem)).any(|own| root(own) == root(concept))
    }

    /// The first word alone.
    pub fn head(&self, vocabulary: &Vocabulary) -> Self {
        Self::new(self.words.first().map_or("", |word| &word.text), vocabulary)
    }
}

impl Vocabulary {
    pub fn wording(&self, text: &str) -> Wording {
        Wording::new(text, self)
    }

    /// Whether the two are one name, or synonyms.
    pub fn means_the_same(&self, one: &str, other: &str) -> bool {
        self.wording(one).fit(&self.wording(other)) >= Some(Fit::Synonym)
    }

    /// A word that only `one` has, and its opposite that only `other` has.
    pub fn opposites(&self, one: &str, other: &str) -> Option<(String, String)> {
        let (one, other) = (self.wording(one), self.wording(other));
        let is_only_in = |word: &str, own: &Wording, not: &Wording| {
            self.wording(word).concepts().first().is_some_and(|concept| own.has(concept) && !not.has(concept))
        };
        let pairs = LEXICONS.iter().flat_map(|lexicon| phrases(&lexicon.opposites));
        let pairs =
            pairs.filter_map(|pair| pair.split_once('/').map(|(left, right)| (left.to_string(), right.to_string())));
        let mut both_ways = pairs.flat_map(|(left, right)| [(left.clone(), right.clone()), (right, left)]);
        both_ways.find(|(left, right)| is_only_in(left, &one, &other) && is_only_in(right, &other, &one))
    }
}

/// "Drop" for "dropping".
fn root(word: &str) -> &str {
    let mut roots = ["ing", "ed", "e"].into_iter().filter_map(|ending| word.strip_suffix(ending));
    let root = roots.find(|root| root.len() > 2).unwrap_or(word);
    let doubles = ["bb", "dd", "gg", "mm", "nn", "pp", "rr", "tt"].iter().any(|pair| root.ends_with(pair));
    &root[..root.len() - usize::from(doubles)]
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
