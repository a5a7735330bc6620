//! Words of languages that sayso does not read.

use crate::class::Class;
use crate::language::{Language, phrases};
use crate::token::{Token, fold};
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lists {
    words: String,
}

static LISTS: LazyLock<Lists> =
    LazyLock::new(|| toml::from_str(include_str!("../data/foreign.toml")).unwrap_or_default());

/// Whether the step's own words, names and quotations aside, are in none of our languages.
pub fn is_foreign(tokens: &[Token], language: &Language) -> bool {
    let is_own = |token: &&Token| !token.quoted && token.text.contains(char::is_alphabetic);
    let words: Vec<&Token> = tokens.iter().filter(is_own).collect();
    let text = words.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ");
    let opens_as_foreign = phrases(&LISTS.words).any(|sign| {
        fold(&text).strip_prefix(&sign).is_some_and(|rest| sign.ends_with('\'') || rest.starts_with(' '))
            && words.first().is_some_and(|first| language.verb(std::slice::from_ref(first)).is_none())
    });
    let frame = [Class::Pronoun, Class::Modal, Class::Is, Class::Expect, Class::Shows, Class::Shown];
    let has_frame = language.find(tokens, &frame).is_some() || language.verb(tokens).is_some();
    let other_script = text.contains(|c: char| c.is_alphabetic() && c > '\u{36f}');
    let all_unknown = words.len() > 1
        && tokens.iter().any(|token| token.quoted)
        && words.iter().all(|token| !language.knows(token) && language.verb(std::slice::from_ref(token)).is_none());
    let spaced = format!(" {} ", fold(&text));
    let has_sign = phrases(&LISTS.words)
        .any(|sign| spaced.contains(&format!(" {sign}{}", if sign.ends_with('\'') { "" } else { " " })));
    // Spanish has many of the verbs of Portuguese.
    opens_as_foreign
        || has_sign && language.file.code == "pt"
        || (!has_frame && (other_script || all_unknown || has_sign))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::token::tokenize;

    fn foreign(step: &str) -> bool {
        let tokens = tokenize(step);
        is_foreign(&tokens, Language::of(&tokens, None))
    }

    #[test]
    fn a_step_is_foreign_by_its_own_words_and_not_by_the_names_in_it() {
        for step in [
            "je ne devrais pas voir \"Kettle\"",
            "\"Kettle\" n'est plus affiché",
            "页面不应显示\"Kettle\"",
            "no debería ver \"Kettle\"",
            "non deve apparire \"Kettle\"",
            "я не вижу \"Kettle\"",
            "ära kuva \"Kettle\"",
        ] {
            assert!(foreign(step), "{step}");
        }
        for step in ["click Vider le panier", "I should see 你好", "message \"Merci\"", "não vejo \"Chaleira\"", "Save"]
        {
            assert!(!foreign(step), "{step}");
        }
    }
}
