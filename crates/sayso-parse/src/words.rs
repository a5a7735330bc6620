//! Questions about loose words, for those who hold a model's reading against the step.

use crate::class::Class;
use crate::language::Language;
use crate::token::{source_of, tokenize};

/// The key or chord that the words name, as a browser takes it.
pub fn chord(words: &str) -> Option<String> {
    let tokens = tokenize(words);
    crate::key::keys(&tokens, Language::of(&tokens, None)).map(|keys| keys.chord)
}

/// The unquoted words that are neither grammar nor a verb.
pub fn content_words(step: &str) -> Vec<String> {
    let tokens = tokenize(step);
    let language = Language::of(&tokens, None);
    let is_content = |at: &usize| {
        let token = &tokens[*at];
        !token.quoted && !token.is_mark() && !language.knows(token) && language.verb(&tokens[*at..]).is_none()
    };
    (0..tokens.len()).filter(is_content).map(|at| tokens[at].text.clone()).collect()
}

/// The clause from its verb on, and what follows that verb.
pub fn predicate_and_object(clause: &str) -> (String, String) {
    let tokens = tokenize(clause);
    let language = Language::of(&tokens, None);
    let predicate = language.after_person(language.skip(&tokens, &[Class::Opener, Class::Filler])).unwrap_or(&tokens);
    let from_verb = language.skip(predicate, &[Class::Auxiliary, Class::Filler]);
    (source_of(predicate), source_of(&from_verb[language.verb(from_verb).map_or(0, |own| own.len)..]))
}
