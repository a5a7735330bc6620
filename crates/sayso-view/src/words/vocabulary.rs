use super::lexicon::{LEXICONS, WordList, phrases};
use super::word::{Word, split};
use std::collections::{HashMap, HashSet};

const LONGEST_PHRASE: usize = 5;

/// What words on a page mean: the built-in synonyms of every language, and the project's own.
#[derive(Debug, Clone)]
pub struct Vocabulary {
    concepts: HashMap<String, String>,
    lists: HashMap<WordList, HashSet<String>>,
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
        let (mut concepts, mut lists) = (HashMap::new(), HashMap::<_, HashSet<_>>::new());
        for lexicon in LEXICONS.iter().rev() {
            for (concept, list) in &lexicon.concepts {
                concepts.extend(phrases(list).map(|phrase| (key(&split(&phrase)), concept.clone())));
            }
            for (name, list) in &lexicon.words {
                lists.entry(*name).or_default().extend(phrases(list).map(|phrase| key(&split(&phrase))));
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

    pub(crate) fn lists(&self, list: WordList, stem: &str) -> bool {
        self.lists.get(&list).is_some_and(|stems| stems.contains(stem))
    }

    /// Whether all of the text is one phrase of `list`.
    pub fn is(&self, text: &str, list: WordList) -> bool {
        self.lists(list, &key(&split(text)))
    }

    /// Whether the text has a phrase of `list`, in any language.
    pub fn mentions(&self, text: &str, list: WordList) -> bool {
        let words = split(text);
        (0..words.len()).any(|at| (at + 1..=words.len().min(at + 3)).any(|end| self.lists(list, &key(&words[at..end]))))
    }

    /// Each word or known phrase as the key of its group, or else as its stem.
    pub(crate) fn concepts(&self, words: &[Word]) -> Vec<String> {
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
