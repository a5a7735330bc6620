//! Reads a step into clauses, with no page at hand. Which words are target, value and scope is left open.

mod address;
mod claim;
mod claims;
mod clause;
mod explain;
mod key;
mod split;

pub use address::address;
pub use claim::{Claim, Predicate};
pub use claims::claims;
pub use key::keys;

use crate::words::{Class, Language, Token, Verb, is_foreign, tokenize};
use sayso_scenario::Intent;
use std::time::Duration;

/// A step as the engine gets it: columns and variables are filled in.
#[derive(Debug, Clone, Default)]
pub struct StepText {
    pub text: String,
    pub table: Vec<Vec<String>>,
    pub doc_string: Option<String>,
    pub intent: Intent,
    /// The language that the file declares.
    pub language: Option<String>,
    /// The next step. A goal leaves to it the dialog that it answers, and the refusal that it expects.
    pub following: String,
}

#[derive(Debug, Clone)]
pub struct Sentence {
    pub clauses: Vec<Clause>,
    /// From "within 60 seconds".
    pub timeout: Option<Duration>,
    pub source: StepText,
    /// It is in none of our languages, so that its clauses are a guess.
    pub is_foreign: bool,
}

#[derive(Debug, Clone)]
pub enum Clause {
    Act(Act),
    Claim(Claim),
}

impl Clause {
    /// It goes by a label's or a control's very words, or by an address at its end.
    pub fn needs_no_grammar(&self) -> bool {
        let Self::Act(act) = self else { return false };
        match act.verb {
            Verb::Open => address(&act.rest).is_some_and(|address| Some(address) == act.rest.last()),
            verb => verb == Verb::Command || verb == Verb::Fill && act.spoken.is_empty(),
        }
    }
}

/// Something to do.
#[derive(Debug, Clone)]
pub struct Act {
    pub language: &'static Language,
    pub verb: Verb,
    /// The verb in its base form. Empty if the language does not know it.
    pub base: String,
    /// The verb as written.
    pub spoken: Vec<Token>,
    /// The words after the verb.
    pub rest: Vec<Token>,
    /// A scope that stands before the verb: "In the Log In form, …".
    pub lead: Vec<Token>,
    /// `rest`, "and" and the next clause, in case that they are one name: "Save and continue".
    pub joined: Vec<Token>,
    /// What it claims, if it turns out to be no act: "Check the total is 5".
    pub claims: Vec<Claim>,
    pub table: Vec<Vec<String>>,
    pub doc_string: Option<String>,
    /// The words of the next clause or step.
    pub following: String,
}

impl Act {
    /// An act with no words.
    pub fn bare(verb: Verb, language: &'static Language) -> Self {
        Self {
            language,
            verb,
            base: String::new(),
            spoken: Vec::new(),
            rest: Vec::new(),
            lead: Vec::new(),
            joined: Vec::new(),
            claims: Vec::new(),
            table: Vec::new(),
            doc_string: None,
            following: String::new(),
        }
    }

    /// Another act in the same language and scope.
    pub fn then(&self, verb: Verb, rest: &[Token]) -> Self {
        Self {
            verb,
            rest: rest.to_vec(),
            joined: Vec::new(),
            claims: Vec::new(),
            table: Vec::new(),
            doc_string: None,
            ..self.clone()
        }
    }

    pub fn next_clause(&self) -> Option<Clause> {
        read(&StepText { text: self.following.clone(), ..StepText::default() }).clauses.into_iter().next()
    }

    /// The verb and its words as the name of a control: "place the order".
    pub fn as_name(&self) -> Vec<Token> {
        let known = !self.base.is_empty() && !self.language.verb_may_come_last();
        let verb = if known { self.base.split(' ').map(Token::word).collect() } else { self.spoken.clone() };
        [verb, self.rest.clone()].concat()
    }
}

pub fn read(step: &StepText) -> Sentence {
    let mut tokens = tokenize(&step.text);
    let language = Language::of(&tokens, step.language.as_deref());
    let is_foreign = is_foreign(&tokens, language);
    let timeout = take_timeout(&mut tokens, language);
    mark_first_words(&mut tokens, language);
    drop_comments(&mut tokens, language);
    let mut clauses = clause::Reader { language, intent: step.intent }.clauses(&tokens);
    let is_even = step.table.iter().all(|row| !row.is_empty() && row.len() == step.table[0].len());
    if !is_even {
        clauses.clear();
    }
    attach_arguments(&mut clauses, step);
    if let Some(Clause::Act(last)) = clauses.last_mut() {
        last.following = step.following.clone();
    }
    Sentence { clauses, timeout, source: step.clone(), is_foreign }
}

/// A table or doc string belongs to the last clause that can take one.
fn attach_arguments(clauses: &mut [Clause], step: &StepText) {
    let takes = |clause: &Clause| !matches!(clause, Clause::Act(act) if matches!(act.verb, Verb::Click | Verb::Press));
    let at = clauses.iter().rposition(takes).unwrap_or(0);
    match clauses.get_mut(at) {
        Some(Clause::Act(act))
            if let [row] = &step.table[..]
                && let [value] = &row[..]
                && let Some(rest) = with_value(act, value) =>
        {
            act.rest = rest
        }
        Some(Clause::Act(act)) if act.verb == Verb::Check && act.claims.len() == 1 => {
            act.claims[0].table = step.table.clone()
        }
        Some(Clause::Act(act)) => (act.table, act.doc_string) = (step.table.clone(), step.doc_string.clone()),
        Some(Clause::Claim(claim)) => {
            claim.table = step.table.clone();
            let words = if claim.predicate == Predicate::Present { &mut claim.subject } else { &mut claim.object };
            words.extend(step.doc_string.as_deref().map(Token::quotation));
        }
        None => {}
    }
}

/// A lone value beside a step, as in a "Test data" column, reads as if the step gave it.
fn with_value(act: &Act, value: &str) -> Option<Vec<Token>> {
    let (value, field) = ([Token::quotation(value)], act.language.skip(&act.rest, &[Class::Into]));
    match act.verb {
        Verb::Fill | Verb::Set | Verb::Choose => Some([field, &[Token::word(":")], &value].concat()),
        Verb::Open | Verb::Search | Verb::Upload => Some([&act.rest[..], &value].concat()),
        _ => None,
    }
}

fn mark_first_words(tokens: &mut [Token], language: &Language) {
    use Class::*;
    let grammar = [
        Determiner, Near, Of, Not, There, It, Own, Filler, Display, Message, Error, Success, Row, List, Heading, Title,
        Url, Page, Dialog, Footer, Header, Sidebar, Text, Link, Button, Field, Is, Modal, Each,
    ];
    for at in 0..tokens.len() {
        let first = at == 0 || tokens[at - 1].is(".");
        let ordinal = language.ordinal(&tokens[at]).is_some() && !tokens[at].text.contains(char::is_numeric)
            || language.number(&tokens[at]).is_some() && !tokens[at].text.contains(char::is_numeric);
        tokens[at].opens_sentence =
            first && tokens.len() > at + 1 && (ordinal || language.starts_any(&tokens[at..], &grammar).is_some());
    }
}

/// Leaves out what only explains a step: ", which opens the editor", "because it is new".
fn drop_comments(tokens: &mut Vec<Token>, language: &'static Language) {
    let comments = |at: &usize| {
        let after_comma = tokens[at - 1].is(",") || tokens[at - 1].is("-");
        let relative = after_comma
            && language.has(&tokens[*at], Class::Relative)
            && !language.has(&tokens[*at], Class::That)
            && language.starts(&tokens[at + 1..], Class::Modal).is_none();
        let is_value = tokens[..*at]
            .iter()
            .any(|token| language.verb(std::slice::from_ref(token)).is_some_and(|found| found.verb == Verb::Fill))
            && !after_comma
            && !tokens[..*at].iter().any(|token| token.quoted);
        !tokens[*at].aside
            && !tokens[*at].is_capitalised()
            && !is_value
            && (relative || language.starts(&tokens[*at..], Class::Reason).is_some())
    };
    if let Some(start) = (2..tokens.len()).find(comments) {
        let goes_on = |at: &usize| {
            tokens[*at].is(".")
                || tokens[*at].is(",") && language.starts(&tokens[at + 1..], Class::And).is_some()
                || language.starts(&tokens[*at..], Class::Then).is_some()
        };
        let end = (start..tokens.len()).find(goes_on).unwrap_or(tokens.len());
        // In a check, or with a quotation in it, such a clause is one more claim.
        let in_check = language.starts_any(tokens, &[Class::Expect]).is_some()
            || claim::statement(&tokens[..start - 1], language)
                .is_some_and(|claim| claim.predicate != Predicate::Arrives || address(tokens).is_none());
        if language.has(&tokens[start], Class::Relative)
            && (in_check || tokens[start].is("where") || tokens[start..end].iter().any(|token| token.quoted))
        {
            let subject = (!tokens[start].is("where")).then(|| Token::word("it"));
            tokens.splice(start..=start, [Some(Token::word("and")), subject].into_iter().flatten());
        } else if !tokens[start..end].iter().any(|token| token.quoted) {
            tokens.drain(start - usize::from(tokens[start - 1].is_mark())..end);
        }
    }
}

fn take_timeout(tokens: &mut Vec<Token>, language: &Language) -> Option<Duration> {
    let (words, timeout) = (0..tokens.len()).find_map(|at| {
        let lead = language.starts(&tokens[at..], Class::Within)?;
        let (timeout, len) = duration(&tokens[at + lead..], language)?;
        Some((at..at + lead + len, timeout))
    })?;
    tokens.drain(words);
    Some(timeout)
}

/// "60 seconds", "500ms" or "a minute" at the start, and how many tokens that is.
pub fn duration(tokens: &[Token], language: &Language) -> Option<(Duration, usize)> {
    let first = tokens.first()?;
    let digits = first.text.trim_end_matches(char::is_alphabetic);
    let fused = !digits.is_empty() && digits.len() < first.text.len();
    let unit = if fused { Token::word(&first.text[digits.len()..]) } else { tokens.get(1)?.clone() };
    let spelled = language.number(first).or(language.has(first, Class::Indefinite).then_some(1));
    let amount = digits.parse::<f64>().ok().or(spelled.map(|number| number as f64))?;
    let units = [(Class::Seconds, 1.0), (Class::Minutes, 60.0), (Class::Millis, 0.001)];
    let (_, seconds) = units.into_iter().find(|(class, _)| language.has(&unit, *class))?;
    let day = 86_400.0;
    Some((Duration::try_from_secs_f64((amount * seconds).min(day)).ok()?, if fused { 1 } else { 2 }))
}
