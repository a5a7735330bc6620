//! Which options of a native select some words mean.

use super::split_list;
use crate::Stop;
use crate::find::{identity, nearest};
use crate::page::{Node, Page};
use crate::words::{Class, Fit, Language, Token, text_of};
use sayso_page::Choice;

/// The labels of a native select's options that the words mean.
pub(super) fn options(page: &Page, select: Node, words: &[Token], language: &Language) -> Result<Vec<String>, Stop> {
    let choices = &page[select].choices;
    let one = |words: &[Token]| {
        let bare = language.skip_end(language.skip(words, &[Class::Determiner, Class::Choice]), &[Class::Choice]);
        let nth = bare.first().filter(|_| bare.len() == 1 && words.len() > 1).and_then(|token| language.ordinal(token));
        let real: Vec<&Choice> = choices.iter().filter(|choice| !choice.value.is_empty()).collect();
        let by_place = nth.and_then(|nth| identity::pick(&real, nth).copied());
        let best = best_choices(page, choices, words)
            .or_else(|| best_choices(page, choices, bare))
            .or(by_place.map(|choice| vec![choice]));
        match best.as_deref() {
            Some([choice]) if choice.disabled => {
                Err(Stop::failed(format!("the option \"{}\" is disabled", choice.label)))
            }
            Some([choice]) => Ok(choice.label.clone()),
            _ => {
                let near = nearest(&text_of(words), choices.iter().map(|choice| ((), choice.label.clone())));
                let help = format!(
                    "the nearest options: {}",
                    near.iter().map(|(_, label)| format!("\"{label}\"")).collect::<Vec<_>>().join(", ")
                );
                let stop = match best {
                    Some(several) => Stop::tie(format!("{} options fit {}", several.len(), text_of(words))),
                    None => Stop {
                        failed: words.iter().any(Token::is_proper),
                        ..Stop::unclear(format!("the dropdown has no option \"{}\"", text_of(words)))
                    },
                };
                Err(stop.help(help).about(words))
            }
        }
    };
    match one(words) {
        Err(_) if page[select].multiple => split_list(words, language).into_iter().map(one).collect(),
        label => Ok(vec![label?]),
    }
}

fn best_choices<'c>(page: &Page, choices: &'c [Choice], words: &[Token]) -> Option<Vec<&'c Choice>> {
    let text = text_of(words);
    let wording = page.vocabulary.wording(&text);
    let quoted = words.iter().any(|token| token.quoted);
    // "4 stars" for the option "4".
    let count =
        words.first().filter(|first| words.len() == 2 && first.text.parse::<u32>().is_ok() && !words[1].is_proper());
    let rank = |choice: &Choice| {
        let label = page.vocabulary.wording(&choice.label);
        let negates = || wording.lacks(&label, Class::Not, page.vocabulary);
        match wording.fit(&label) {
            _ if label.plain == wording.plain => Some(6),
            Some(Fit::Exact) => Some(5),
            Some(Fit::Stem | Fit::Synonym) if !quoted => Some(4),
            _ if choice.value == text && !text.is_empty() => Some(3),
            Some(Fit::Part | Fit::Scattered) if !quoted && !negates() => Some(2),
            _ => count.filter(|count| count.text == choice.label).map(|_| 1),
        }
    };
    let best = choices.iter().filter_map(rank).max()?;
    let mut fitting: Vec<&Choice> = choices.iter().filter(|choice| rank(choice) == Some(best)).collect();
    fitting.dedup_by(|one, other| (&one.label, &one.value) == (&other.label, &other.value));
    Some(fitting)
}
