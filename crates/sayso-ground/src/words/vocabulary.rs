use super::language::phrases;
use super::wording::{Word, split};
use super::{Class, Wording, languages};
use std::collections::{HashMap, HashSet};

const LONGEST_PHRASE: usize = 5;

/// What words on a page mean: the built-in synonyms of every language, and the project's own.
#[derive(Debug, Clone)]
pub struct Vocabulary {
    concepts: HashMap<String, String>,
    lists: HashMap<Class, HashSet<String>>,
}

fn key(words: &[Word]) -> String {
    words.iter().map(|word| word.stem.as_str()).collect::<Vec<_>>().join(" ")
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self::new(&[])
    }
}

impl Vocabulary {
    pub fn new(synonyms: &[Vec<String>]) -> Self {
        use Class::*;
        let (mut concepts, mut lists) = (HashMap::new(), HashMap::<_, HashSet<_>>::new());
        for language in languages().iter().rev() {
            for (concept, list) in &language.file.concepts {
                concepts.extend(phrases(list).map(|phrase| (key(&split(&phrase)), concept.clone())));
            }
            for class in [
                Determiner,
                It,
                Or,
                Not,
                ChangesAct,
                Commits,
                Destroys,
                Optional,
                Required,
                ErrorWords,
                SuccessWords,
                Sure,
                ConsentWords,
                WayBack,
                Agreement,
                BacksOut,
                Passing,
                Only,
                Still,
                Gone,
            ] {
                let list = language.file.words.get(&class).map_or("", String::as_str);
                lists.entry(class).or_default().extend(phrases(list).map(|phrase| key(&split(&phrase))));
            }
        }
        for (ordinal, number) in [("first", "1"), ("second", "2"), ("third", "3")] {
            concepts.insert(ordinal.into(), number.into());
        }
        for group in synonyms {
            let keys: Vec<String> = group.iter().map(|phrase| key(&split(phrase))).collect();
            let known = keys.iter().find_map(|key| concepts.get(key)).or(keys.first()).cloned().unwrap_or_default();
            concepts.extend(keys.into_iter().map(|key| (key, known.clone())));
        }
        Self { concepts, lists }
    }

    pub fn wording(&self, text: &str) -> Wording {
        Wording::new(text, self)
    }

    /// Whether the two are one name, or synonyms.
    pub fn means_the_same(&self, one: &str, other: &str) -> bool {
        self.wording(one).fit(&self.wording(other)) >= Some(super::Fit::Synonym)
    }

    pub(super) fn lists(&self, class: Class, stem: &str) -> bool {
        self.lists.get(&class).is_some_and(|list| list.contains(stem))
    }

    /// Whether the text has a phrase of `class`, in any language.
    pub fn mentions(&self, text: &str, class: Class) -> bool {
        let words = split(text);
        (0..words.len())
            .any(|at| (at + 1..=words.len().min(at + 3)).any(|end| self.lists(class, &key(&words[at..end]))))
    }

    /// A word that only `one` has, and its opposite that only `other` has.
    pub fn opposites(&self, one: &str, other: &str) -> Option<(String, String)> {
        let (one, other) = (self.wording(one), self.wording(other));
        let is_only_in = |word: &str, own: &Wording, not: &Wording| {
            self.wording(word).concepts().first().is_some_and(|concept| own.has(concept) && !not.has(concept))
        };
        let pairs = languages().iter().flat_map(|language| phrases(&language.file.opposites));
        let pairs =
            pairs.filter_map(|pair| pair.split_once('/').map(|(left, right)| (left.to_string(), right.to_string())));
        let mut both_ways = pairs.flat_map(|(left, right)| [(left.clone(), right.clone()), (right, left)]);
        both_ways.find(|(left, right)| is_only_in(left, &one, &other) && is_only_in(right, &other, &one))
    }

    /// Each word or known phrase as the key of its group, or else as its stem.
    pub(super) fn concepts(&self, words: &[Word]) -> Vec<String> {
        let (mut concepts, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let known = (at + 1..=words.len().min(at + LONGEST_PHRASE))
                .rev()
                .find_map(|end| Some((self.concepts.get(&key(&words[at..end]))?, end)));
            let (concept, end) = known.unwrap_or((&words[at].stem, at + 1));
            concepts.push(concept.clone());
            at = end;
        }
        concepts
    }
}
