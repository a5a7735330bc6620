use super::lexicon::LEXICONS;
use super::text::{fold, is_letter, stands_alone, without_accents};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Word {
    pub text: String,
    pub stem: String,
    /// Joined to the word before it, as in `bike-log`.
    pub glued: bool,
}

pub(crate) fn split(text: &str) -> Vec<Word> {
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
    let mut endings = LEXICONS.iter().flat_map(|lexicon| &lexicon.plural_endings);
    let stem =
        endings.find_map(|(ending, singular)| Some(format!("{}{singular}", word.strip_suffix(ending.as_str())?)));
    stem.filter(|stem| stem.len() > 2 && word != "news").unwrap_or_else(|| word.into())
}
