//! Questions about loose words, for those who hold a model's reading against the step.

use crate::language::Language;
use crate::token::tokenize;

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
