//! What can be told of a step's words without reading it, for those who hold another's reading against them.

use crate::class::Class::{self, *};
use crate::language::Language;
use crate::predicate::STATES;
use crate::token::{Token, tokenize};
use sayso_page::{Look, Side, State};
use sayso_step::Kind;

const DENIALS: [Class; 6] = [Not, Gone, Removed, Fails, Instead, SignedOut];

#[derive(Debug, Clone, Default)]
pub struct Signs {
    /// The unquoted words that are neither grammar nor a verb.
    pub content: Vec<String>,
    /// Those that have a capital.
    pub names: Vec<String>,
    /// The parts between its commas and "and"s, each with whether it is denied.
    pub parts: Vec<(String, bool)>,
    pub looks: Vec<Look>,
    pub sides: Vec<Side>,
    pub kinds: Vec<Kind>,
    /// Each with whether it is said to hold.
    pub states: Vec<(State, bool)>,
    /// 1 is the first, -1 the last.
    pub nth: Option<i32>,
    /// It says "only", "all" or "both".
    pub is_quantified: bool,
    pub numbers: Vec<usize>,
    /// It says "at least" or the like.
    pub bound: sayso_page::Bound,
    pub is_descending: Option<bool>,
    /// It points back: "it", "that one".
    pub is_earlier: bool,
}

impl Signs {
    pub fn of(step: &str) -> Self {
        let tokens: Vec<Token> =
            tokenize(step).into_iter().flat_map(|own| if own.is_aside() { own.aside } else { vec![own] }).collect();
        let (language, mut signs) = (Language::of(&tokens, None), Self::default());
        for (at, token) in tokens.iter().enumerate().filter(|(_, own)| !own.quoted && !own.is_mark()) {
            let (rest, word) = (&tokens[at..], token.text.trim_end_matches("'s").to_string());
            let is = |classes: &[Class]| language.grammar(rest, classes).is_some();
            let is_name = token.is_capitalised() && language.is_name(token) && !language.capitalises_nouns();
            signs
                .content
                .extend((is_name || !language.knows(token) && language.verb(rest).is_none()).then(|| word.clone()));
            signs.names.extend(is_name.then_some(word));
            signs.looks.extend(
                language
                    .style(&rest[..rest.len().min(3)])
                    .filter(|_| language.look(rest).is_some())
                    .map(|(look, _)| look),
            );
            signs.sides.extend(
                [(LeftOf, Side::Left), (RightOf, Side::Right)]
                    .into_iter()
                    .filter(|(own, _)| is(&[*own]))
                    .map(|(_, side)| side),
            );
            signs.kinds.extend(
                language
                    .heads(&rest[..1])
                    .into_iter()
                    .filter(|_| !token.is_proper() && (at > 0 || language.verb(rest).is_none()))
                    .find_map(|own| own.kind),
            );
            let is_said = |class: Class| is(&[class]) && !is(&[In]);
            signs
                .states
                .extend(STATES.iter().filter(|(own, ..)| is_said(*own)).map(|(_, state, denied)| (*state, !denied)));
            signs.nth = signs.nth.or(language.rank(rest).filter(|_| at > 0 && !is_name).map(|(nth, _)| nth));
            signs.is_quantified |= is(&[Only, All, Both]) && !is(&[Filler]);
            signs.is_descending = signs
                .is_descending
                .or(language.grammar(rest, &[Ascending, Descending]).map(|(own, _)| own == Descending));
            signs.is_earlier |= is(&[It, Same]);
            signs.numbers.extend(language.number(token));
            if let Some((sayso_step::Quantity::Count(bound, _), 2..)) = language.amount(rest) {
                signs.bound = bound;
            }
        }
        for part in language.list(&tokens) {
            let denies = (0..part.len()).any(|at| language.grammar(&part[at..], &DENIALS).is_some());
            // "Does not show A and B" denies both.
            let follows_but = tokens.iter().any(|own| language.has(own, But) && own.span.end + 1 == part[0].span.start);
            let goes_on = !follows_but
                && language.finite_verbs(part).is_empty()
                && signs.parts.last().is_some_and(|(_, own)| *own);
            signs.parts.push((crate::token::source_of(part), denies || goes_on));
        }
        signs
    }

    pub fn denies(&self) -> bool {
        self.parts.iter().any(|(_, is_denied)| *is_denied)
    }
}

/// The key or chord that the words name, as a browser takes it.
pub fn chord(words: &str) -> Option<String> {
    let tokens = tokenize(words);
    crate::key::keys(&tokens, Language::of(&tokens, None)).map(|keys| keys.chord)
}
