use crate::class::{Class, Verb};
use crate::token::{Token, fold};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

const FILES: [&str; 3] =
    [include_str!("../data/en.toml"), include_str!("../data/de.toml"), include_str!("../data/pt.toml")];

/// English first.
pub fn languages() -> &'static [Language] {
    static ALL: LazyLock<Vec<Language>> =
        LazyLock::new(|| FILES.iter().map(|file| Language::new(toml::from_str(file).unwrap_or_default())).collect());
    &ALL
}

/// The phrases of a list in a data file.
pub(crate) fn phrases(list: &str) -> impl Iterator<Item = String> {
    list.split(',').map(fold).filter(|phrase| !phrase.is_empty())
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct File {
    pub code: String,
    verb_endings: Vec<(String, String)>,
    decimal_comma: bool,
    verb_may_come_last: bool,
    capitalises_nouns: bool,
    numbers: String,
    ordinals: String,
    irregular: HashMap<String, String>,
    spellings: HashMap<String, String>,
    verbs: BTreeMap<Verb, String>,
    pub words: BTreeMap<Class, String>,
}

/// Phrases by their first word, longest first.
type Index<T> = HashMap<String, Vec<(Vec<String>, T)>>;

fn index<T: Copy>(lists: &BTreeMap<T, String>) -> Index<T> {
    let mut index = Index::new();
    for (kind, list) in lists {
        for phrase in phrases(list) {
            let mut words = phrase.split(' ').map(String::from);
            index.entry(words.next().unwrap_or_default()).or_default().push((words.collect(), *kind));
        }
    }
    index.values_mut().for_each(|entries| entries.sort_by_key(|(rest, _)| std::cmp::Reverse(rest.len())));
    index
}

fn starts_with(tokens: &[Token], words: &[String]) -> bool {
    tokens.len() >= words.len() && words.iter().zip(tokens).all(|(word, token)| token.is(word))
}

/// One language's grammar words.
#[derive(Debug)]
pub struct Language {
    pub(crate) file: File,
    verbs: Index<Verb>,
    words: Index<Class>,
}

/// A verb at the start of some tokens.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct VerbMatch {
    pub verb: Verb,
    pub len: usize,
    /// Its base form: "close" for "closes".
    pub base: String,
}

impl Language {
    fn new(file: File) -> Self {
        Self { verbs: index(&file.verbs), words: index(&file.words), file }
    }

    /// The language that knows most of the step's words; `hint` settles a draw.
    pub fn of(tokens: &[Token], hint: Option<&str>) -> &'static Self {
        let known = |language: &Self| {
            let knows = |at: usize| language.knows(&tokens[at]) && !tokens[at].is_capitalised();
            let verb_early = (0..tokens.len().min(3)).any(|at| language.verb(&tokens[at..]).is_some());
            let opens = language.starts(tokens, Class::Expect).is_some();
            let hinted = hint.is_some_and(|code| code.starts_with(&language.file.code));
            2 * (0..tokens.len()).filter(|&at| knows(at)).count()
                + 4 * usize::from(verb_early || opens)
                + 3 * usize::from(hinted)
        };
        languages().iter().rev().max_by_key(|language| known(language)).unwrap_or(&languages()[0])
    }

    /// Has each word that is typed in haste looked up as the word that is meant. Its text stays as it is.
    pub fn correct(&self, tokens: &mut [Token]) {
        let last = tokens.len().saturating_sub(1);
        for (at, token) in tokens.iter_mut().enumerate().filter(|(_, own)| !own.is_proper()) {
            let listed = self.file.spellings.get(&token.key).filter(|_| at < last || token.key.len() > 2);
            let meant = listed.or_else(|| self.slipped_verb(token).filter(|_| at == 0 && at < last));
            token.key = meant.unwrap_or(&token.key).clone();
        }
    }

    /// The verb for an act of which the word lacks one letter, or has two swapped.
    fn slipped_verb(&self, token: &Token) -> Option<&String> {
        let word = &token.key;
        let is_slip = |verb: &&String| {
            let is_alike = verb.len() == word.len() + 1
                || verb.len() == word.len()
                    && verb.bytes().map(u32::from).sum::<u32>() == word.bytes().map(u32::from).sum::<u32>();
            is_alike && verb.len() > 4 && verb.get(..1) == word.get(..1) && strsim::osa_distance(verb, word) == 1
        };
        let is_for_act = |(_, entries): &(&String, &Vec<(Vec<String>, Verb)>)| {
            entries.iter().any(|(rest, own)| rest.is_empty() && (own.is_strong() || *own == Verb::Search))
        };
        let is_unknown = !self.knows(token) && self.verb(std::slice::from_ref(token)).is_none();
        let mut near =
            self.verbs.iter().filter(|_| is_unknown).filter(is_for_act).map(|(verb, _)| verb).filter(is_slip);
        near.next().filter(|_| near.next().is_none())
    }

    /// Whether it is a word of grammar, or the first of such a phrase.
    pub fn knows(&self, token: &Token) -> bool {
        self.words.contains_key(&token.key)
    }

    pub fn decimal_comma(&self) -> bool {
        self.file.decimal_comma
    }

    pub fn capitalises_nouns(&self) -> bool {
        self.file.capitalises_nouns
    }

    /// Like `starts_any`, but a capital marks a word as part of a name.
    pub fn grammar(&self, tokens: &[Token], classes: &[Class]) -> Option<(Class, usize)> {
        self.starts_any(tokens, classes).filter(|_| !self.is_name(&tokens[0]))
    }

    /// What follows a phrase of one of `classes`.
    pub fn after<'t>(&self, tokens: &'t [Token], classes: &[Class]) -> Option<&'t [Token]> {
        self.grammar(tokens, classes).map(|(_, len)| &tokens[len..])
    }

    /// Each way to cut the tokens at a phrase of `classes`: what is before it, and what is after.
    pub fn cuts<'t>(&self, tokens: &'t [Token], classes: &[Class]) -> Vec<(&'t [Token], &'t [Token])> {
        (0..tokens.len()).filter_map(|at| Some((&tokens[..at], self.after(&tokens[at..], classes)?))).collect()
    }

    /// The runs of words between commas and "and"s.
    pub fn list<'t>(&self, tokens: &'t [Token]) -> Vec<&'t [Token]> {
        let (mut items, mut start, mut at) = (Vec::new(), 0, 0);
        while at <= tokens.len() {
            let joint = if at == tokens.len() { Some(1) } else { self.joint(&tokens[at..]) };
            if let Some(len) = joint {
                items.extend((at > start).then(|| &tokens[start..at]));
                start = at + len;
            }
            at += joint.unwrap_or(1);
        }
        items
    }

    /// The length of the commas and "and"s that the tokens start with.
    pub fn joint(&self, tokens: &[Token]) -> Option<usize> {
        let marks = tokens.iter().take_while(|token| token.is(",") || token.is(";")).count();
        Some(marks + self.grammar(&tokens[marks..], &[Class::And]).map_or(0, |(_, len)| len)).filter(|len| *len > 0)
    }

    pub fn verb_may_come_last(&self) -> bool {
        self.file.verb_may_come_last
    }

    /// Whether the token reads as a name; where all nouns have a capital, that alone is no sign.
    pub fn is_name(&self, token: &Token) -> bool {
        // "URL" and "XPath" have their capitals wherever they stand.
        let is_term = || [Class::Url, Class::Css, Class::Xpath].iter().any(|class| self.has(token, *class));
        let is_grammar = || self.file.capitalises_nouns && self.knows(token);
        let has_own_spelling = token.is("i") || token.key.starts_with("i'") || token.is("w/");
        token.is_proper() && !has_own_spelling && !is_grammar() && !is_term()
    }

    /// The length of the longest phrase of `class` that the tokens start with.
    pub fn starts(&self, tokens: &[Token], class: Class) -> Option<usize> {
        self.starts_any(tokens, &[class]).map(|(_, len)| len)
    }

    /// The longest phrase of any of `classes`; among equals, the class named first.
    pub fn starts_any(&self, tokens: &[Token], classes: &[Class]) -> Option<(Class, usize)> {
        let (first, rest) = tokens.split_first()?;
        let entries = self.words.get(&first.key)?;
        let longest = |class: &Class| entries.iter().find(|(words, kind)| kind == class && starts_with(rest, words));
        classes
            .iter()
            .rev()
            .filter_map(longest)
            .max_by_key(|(words, _)| words.len())
            .map(|(words, class)| (*class, words.len() + 1))
    }

    /// The longest phrase of any of `classes` that the tokens end with.
    pub fn ends_any(&self, tokens: &[Token], classes: &[Class]) -> Option<(Class, usize)> {
        (tokens.len().saturating_sub(5)..tokens.len())
            .find_map(|at| self.starts_any(&tokens[at..], classes).filter(|(_, len)| at + len == tokens.len()))
    }

    /// Whether the tokens are one phrase of `class`, and no more.
    pub fn is(&self, tokens: &[Token], class: Class) -> bool {
        self.starts(tokens, class) == Some(tokens.len())
    }

    pub fn has(&self, token: &Token, class: Class) -> bool {
        self.is(std::slice::from_ref(token), class)
    }

    /// The first place where one of `classes` stands, and its length.
    pub fn find(&self, tokens: &[Token], classes: &[Class]) -> Option<(usize, usize)> {
        (0..tokens.len()).find_map(|at| Some((at, self.starts_any(&tokens[at..], classes)?.1)))
    }

    /// Drops phrases of `classes`, and punctuation, from the front.
    pub fn skip<'t>(&self, mut tokens: &'t [Token], classes: &[Class]) -> &'t [Token] {
        loop {
            match self.grammar(tokens, classes) {
                Some((_, len)) => tokens = &tokens[len..],
                None if tokens.first().is_some_and(|token| token.is_mark()) => tokens = &tokens[1..],
                None => return tokens,
            }
        }
    }

    /// Drops phrases of `classes`, and punctuation, from the end; but a capital marks a word as part of a name.
    pub fn skip_end<'t>(&self, mut tokens: &'t [Token], classes: &[Class]) -> &'t [Token] {
        loop {
            match (self.ends_any(tokens, classes), tokens.split_last()) {
                (Some((_, len)), _) if !self.is_name(&tokens[tokens.len() - len]) => {
                    tokens = &tokens[..tokens.len() - len]
                }
                (_, Some((last, rest))) if last.is_mark() => tokens = rest,
                _ => return tokens,
            }
        }
    }

    /// Whether nothing is there but phrases of `classes`.
    pub fn only(&self, tokens: &[Token], classes: &[Class]) -> bool {
        self.skip(tokens, classes).is_empty()
    }

    /// The forms that a verb may be listed under.
    fn bases(&self, key: &str) -> Vec<String> {
        let mut bases = vec![key.to_string()];
        bases.extend(self.file.irregular.get(key).cloned());
        for (ending, replacement) in &self.file.verb_endings {
            let Some(stem) = key.strip_suffix(ending.as_str()).filter(|stem| stem.len() > 1) else { continue };
            bases.push(format!("{stem}{replacement}"));
            let mut last = stem.chars().rev();
            if replacement.is_empty() && stem.is_ascii() && last.next() == last.next() {
                bases.push(stem[..stem.len() - 1].into());
            }
        }
        bases
    }

    /// The longest verb phrase that the tokens start with, in any tense.
    pub fn verb(&self, tokens: &[Token]) -> Option<VerbMatch> {
        let (first, rest) = tokens.split_first()?;
        let found = self.bases(&first.key).into_iter().rev().filter_map(|base| {
            let (words, verb) = self.verbs.get(&base)?.iter().find(|(words, _)| starts_with(rest, words))?;
            let base = std::iter::once(&base).chain(words).cloned().collect::<Vec<_>>().join(" ");
            Some(VerbMatch { verb: *verb, len: words.len() + 1, base })
        });
        found.max_by_key(|found| found.len)
    }

    /// A listed verb opens the clause, after its subject if it has one.
    pub fn knows_verb(&self, tokens: &[Token]) -> bool {
        self.verb_may_come_last()
            || (0..tokens.len().min(4)).any(|at| self.verb(&tokens[at..]).is_some())
                && (self.knows(&tokens[0]) || self.verb(tokens).is_some())
            || self.names_goal(&tokens[1..])
    }

    /// "Saved", "paid".
    pub fn is_past(&self, token: &Token) -> bool {
        !self.decimal_comma()
            && (token.key.len() > 4 && token.key.ends_with("ed") || self.file.irregular.contains_key(&token.key))
    }

    /// The length of a verb of seeing, in any tense.
    pub fn sees(&self, tokens: &[Token]) -> Option<usize> {
        let (first, rest) = tokens.split_first()?;
        let as_base = |base: String| {
            let entries = self.words.get(&base)?;
            entries
                .iter()
                .find(|(words, class)| *class == Class::See && starts_with(rest, words))
                .map(|(words, _)| words.len() + 1)
        };
        self.bases(&first.key).into_iter().find_map(as_base)
    }

    /// A whole number, in digits or as a word.
    pub fn number(&self, token: &Token) -> Option<usize> {
        token.text.parse().ok().or_else(|| position(&self.file.numbers, &token.key))
    }

    /// 1 for "first" and "1st", -1 for "last".
    pub fn ordinal(&self, token: &Token) -> Option<i32> {
        if self.has(token, Class::Last) {
            return Some(-1);
        }
        let digits =
            ["st", "nd", "rd", "th", "º", "ª"].iter().find_map(|suffix| token.key.strip_suffix(suffix)?.parse().ok());
        digits.or_else(|| i32::try_from(position(&self.file.ordinals, &token.key)? + 1).ok()).filter(|nth| *nth > 0)
    }

    /// The ordinal that the tokens start with, and its length: -2 for "second to last" and "next to last".
    pub fn rank(&self, tokens: &[Token]) -> Option<(i32, usize)> {
        let (first, rest) = tokens.split_first()?;
        let glue = rest.iter().take(2).take_while(|token| ["to", "from", "the"].contains(&token.key.as_str())).count();
        let is_end = |token: &Token| self.has(token, Class::Last) || self.has(token, Class::Bottom) || token.is("end");
        let from_end = rest.get(glue).is_some_and(is_end);
        match self.ordinal(first) {
            Some(nth) if nth > 0 && from_end => Some((-nth, glue + 2)),
            None if first.is("next") && glue == 1 && from_end => Some((-2, 3)),
            nth => Some((nth?, 1)),
        }
    }
}

fn position(list: &str, key: &str) -> Option<usize> {
    list.split(", ").position(|forms| forms.split('|').any(|form| form == key))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::token::tokenize;

    #[test]
    fn every_data_file_loads() {
        for file in FILES {
            assert!(!toml::from_str::<File>(file).unwrap().verbs.is_empty());
        }
    }

    #[test]
    fn a_step_shows_its_language() {
        for (step, code) in [("Click the Save button", "en"), ("Klicke auf Save", "de"), ("clico no botão Save", "pt")]
        {
            assert_eq!(Language::of(&tokenize(step), None).file.code, code);
        }
    }
}
