//! Reads one statement about the page: its subject, predicate and object.

use crate::words::Class::*;
use crate::words::{Class, Language, Token};
use sayso_page::State;

#[derive(Debug, Clone)]
pub struct Claim {
    pub language: &'static Language,
    /// The whole claim, which may itself be a text on the page: "Name is required".
    pub words: Vec<Token>,
    pub subject: Vec<Token>,
    pub predicate: Predicate,
    /// The predicate's own words, where they may as well be a value: "the status is active".
    pub complement: Vec<Token>,
    pub object: Vec<Token>,
    pub negated: bool,
    /// A scope that stands before the claim.
    pub lead: Vec<Token>,
    pub table: Vec<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Predicate {
    /// The subject is on the page; the object may say where.
    Present,
    Listed,
    Shows,
    Is,
    Costs,
    Starts,
    Ends,
    State(State),
    Empty,
    Succeeds,
    Removed,
    SignedIn,
    Arrives,
    Downloaded,
    Scrolled,
    Sorted,
    Before,
    After,
    /// The subject is at this place in its list.
    Nth(i32),
}

/// Each with the predicate that it stands for, and whether it denies that.
const PREDICATES: [(Class, Predicate, bool); 29] = [
    (Equals, Predicate::Is, false),
    (Shown, Predicate::Present, false),
    (Listed, Predicate::Listed, false),
    (Gone, Predicate::Listed, true),
    (Shows, Predicate::Shows, false),
    (Costs, Predicate::Costs, false),
    (Starts, Predicate::Starts, false),
    (Ends, Predicate::Ends, false),
    (Checked, Predicate::State(State::Checked), false),
    (Unchecked, Predicate::State(State::Checked), true),
    (Enabled, Predicate::State(State::Enabled), false),
    (Disabled, Predicate::State(State::Enabled), true),
    (Focused, Predicate::State(State::Focused), false),
    (Expanded, Predicate::State(State::Expanded), false),
    (Collapsed, Predicate::State(State::Expanded), true),
    (Required, Predicate::State(State::Required), false),
    (ReadOnly, Predicate::State(State::ReadOnly), false),
    (Invalid, Predicate::State(State::Invalid), false),
    (Empty, Predicate::Empty, false),
    (Succeeds, Predicate::Succeeds, false),
    (Fails, Predicate::Succeeds, true),
    (Removed, Predicate::Removed, false),
    (SignedIn, Predicate::SignedIn, false),
    (SignedOut, Predicate::SignedIn, true),
    (Downloaded, Predicate::Downloaded, false),
    (Scrolled, Predicate::Scrolled, false),
    (Sorted, Predicate::Sorted, false),
    (Before, Predicate::Before, false),
    (After, Predicate::After, false),
];

/// How many tokens name who acts: "I", "the shop manager", "Priya".
pub(super) fn subject_len(tokens: &[Token], language: &Language) -> usize {
    let Some(first) = tokens.first() else { return 0 };
    let acts = |at: usize| {
        let rest = language.skip(&tokens[at.min(tokens.len())..], &[Filler]);
        let inflected = language
            .verb(rest)
            .is_some_and(|found| !found.base.starts_with(&rest[0].key) || language.verb_may_come_last());
        !rest.first().is_some_and(Token::is_capitalised)
            && (inflected
                || language.sees(rest).is_some()
                || language.starts_any(rest, &[Auxiliary, Modal, Is]).is_some())
    };
    if language.has(first, Pronoun) && (first.key.contains('\'') || !first.is("one")) {
        return 1;
    }
    let commands =
        language.verb(tokens).is_some() || language.starts_any(tokens, &[Expect, Check, There, It]).is_some();
    let actor = (0..tokens.len().min(4)).find(|at| language.has(&tokens[*at], Actor) && acts(at + 1));
    let name = (1..=2).find(|len| {
        tokens.len() > *len
            && tokens[..*len].iter().all(Token::is_capitalised)
            && !language.has(first, Determiner)
            && acts(*len)
    });
    // "The clerk has opened": any noun that is no part of a page can do what a person does.
    let someone = || {
        let parts = [
            Page, Dialog, Button, Link, Field, Form, List, Row, Message, Error, Display, Kind, Section, Menu, Heading,
            Title, Url, Tab, Icon, Dropdown, Checkbox, AnyBox, Header, Footer, Sidebar,
        ];
        let does = |len: usize| {
            let rest = language.skip(&tokens[len..], &[Filler, Auxiliary]);
            let passive = language.starts(&tokens[len..], Is).is_some()
                && !rest.first().is_some_and(|verb| verb.key.ends_with("ing"))
                && language.starts_any(rest, &[Arrives, SignedIn, See]).is_none();
            let does = language.verb(rest).is_some() && language.starts_any(rest, &[Shows, Equals]).is_none();
            acts(len)
                && !passive
                && (does
                    || language.sees(language.skip(&tokens[len..], &[Modal, Not, Filler])).is_some()
                    || language.starts_any(rest, &[Arrives, SignedIn]).is_some() && super::address(rest).is_some())
        };
        (2..tokens.len().min(4))
            .take_while(|len| language.has(first, Determiner) && !tokens[len - 1].is_proper())
            .find(|len| language.ends_any(&tokens[..*len], &parts).is_none() && does(*len))
    };
    if commands { 0 } else { actor.map(|at| at + 1).or(name).or_else(someone).unwrap_or(0) }
}

/// Where the predicate of a statement begins, if the words are one.
pub(super) fn predicate_at(tokens: &[Token], language: &Language) -> Option<usize> {
    let open = |at: &usize| {
        let attributive =
            *at > 0 && language.starts_any(&tokens[at - 1..*at], &[Relative, Determiner, Purpose]).is_some();
        !tokens[*at].aside
            && !attributive
            && (!tokens[*at].is_capitalised()
                || *at == 0 && language.decimal_comma()
                || language.has(&tokens[*at], Pronoun))
    };
    let first_of = |classes: &[Class]| {
        (0..tokens.len()).filter(open).find(|at| language.starts_any(&tokens[*at..], classes).is_some())
    };
    // In "Your order has been placed is shown", all before the last verb is the text.
    let closes = |at: &usize| {
        let rest = language.skip(&tokens[*at..], &[Modal, Not, Is, Filler]);
        language.starts_any(&tokens[*at..], &[Modal, Is]).is_some()
            && !rest.is_empty()
            && language.only(rest, &[Shown, Filler])
    };
    let copula = (0..tokens.len()).filter(open).find(closes).or_else(|| first_of(&[Modal, Is]));
    let verbs = [Shows, Equals, Costs, Starts, Ends, Shown, Gone, Comes, Fails, Succeeds, SignedIn, SignedOut, Arrives];
    let is_verb = |at: &usize| {
        let Some((class, len)) =
            language.starts_any(&tokens[*at..], &verbs).filter(|(class, len)| *at > 0 || *class == Arrives && *len > 1)
        else {
            return false;
        };
        let rest = language.skip(&tokens[at + len..], &[Filler, Is]);
        let noun = language.starts_any(&tokens[at + len..], &[Modal, Is, Shows, Equals]).is_some()
            && class == Shows
            && language.starts(&tokens[at + len..], Exactly).is_none();
        match class {
            Shown | Gone | Fails | Succeeds | SignedIn | SignedOut => {
                rest.is_empty()
                    || language.starts_any(rest, &[Near, Of, Using, As, Exactly]).is_some()
                    || language.ordinal(&rest[0]).is_some()
                    || rest.last().is_some_and(|last| language.has(last, Times) || last.is("once") || last.is("twice"))
            }
            Arrives => len > 1,
            _ => {
                !noun
                    && (!rest.is_empty()
                        || language.verb_may_come_last()
                        || tokens[*at].key.ends_with('s')
                        || copula.is_none())
            }
        }
    };
    let verb = (0..tokens.len()).filter(open).find(is_verb);
    let speaks = |at: usize| {
        tokens[at].key.ends_with('s')
            && language
                .ends_any(
                    language.skip_end(&tokens[..at], &[Filler]),
                    &[It, Page, Message, Error, Success, Heading, Title, Dialog, Display, Footer, Header],
                )
                .is_some()
    };
    let introduces_name = |at: usize| {
        tokens[at].key.ends_with('s')
            && language.has(&tokens[at], Shows)
            && tokens.get(at + 1).is_some_and(Token::is_proper)
            && !tokens[..at].iter().any(Token::is_proper)
    };
    let at = match (verb, copula) {
        (Some(verb), Some(copula))
            if verb < copula && (speaks(verb) || introduces_name(verb) || language.verb_may_come_last()) =>
        {
            verb
        }
        _ => copula.or(verb)?,
    };
    Some(language.skip_end(&tokens[..at], &[Filler, Not]).len().min(at))
}

/// Drops the modals, negations and forms of "to be" that open a predicate. Says whether they deny it.
fn skip_auxiliaries<'t>(mut tokens: &'t [Token], language: &Language, also: &[Class]) -> (&'t [Token], bool) {
    let mut negated = false;
    tokens = language.skip(tokens, &[]);
    let classes = [&[Not, Modal, Filler], also].concat();
    while let Some((_, len)) = language.starts_any(tokens, &classes) {
        let longer = language
            .starts_any(tokens, &[if also.contains(&Comes) { Shown } else { See }, Equals, AtLeast, AtMost])
            .is_some_and(|(_, longer)| longer > len);
        if longer || (tokens.len() == len && tokens[0].is_capitalised()) {
            break;
        }
        negated ^= language.starts(tokens, Not) == Some(len);
        tokens = &tokens[len..];
    }
    (tokens, negated)
}

/// `None` if the words have no predicate.
pub(super) fn statement(tokens: &[Token], language: &'static Language) -> Option<Claim> {
    let claim = |subject: &[Token], predicate, object: &[Token], negated| {
        let tidy = |words: &[Token]| language.skip_end(language.skip(words, &[]), &[Filler]).to_vec();
        Claim {
            language,
            words: tokens.to_vec(),
            subject: tidy(subject),
            predicate,
            complement: Vec::new(),
            object: tidy(object),
            negated,
            lead: Vec::new(),
            table: Vec::new(),
        }
    };
    let person = subject_len(tokens, language);
    let (said, denied) = skip_auxiliaries(&tokens[person..], language, &[]);
    let said = language.skip(said, &[Filler]);
    let able = language.skip(said, &[Auxiliary]);
    let seen = language
        .sees(said)
        .map(|len| &said[len..])
        .or_else(|| language.sees(able).filter(|_| able.len() + 1 < said.len()).map(|len| &able[len..]));
    let there = language.starts(said, There).filter(|_| person == 0).map(|len| &said[len..]);
    if let Some(thing) =
        seen.filter(|thing| language.starts_any(thing, &[Arrives, SignedOut]).is_none_or(|(_, len)| len == 1)).or(there)
    {
        if let Some(len) = language
            .starts(language.skip(thing, &[]), That)
            .filter(|_| there.is_none() && said.len() - thing.len() == 1)
            && let Some(inner) = statement(&language.skip(thing, &[])[len..], language)
        {
            return Some(Claim { negated: inner.negated ^ denied, ..inner });
        }
        // To be told that something is so is to get a message about it.
        if there.is_none() && language.starts(thing, That).is_some() {
            return Some(claim(&[&[Token::word("message")], thing].concat(), Predicate::Present, &[], denied));
        }
        let (thing, negated) = skip_auxiliaries(thing, language, if there.is_some() { &[Is] } else { &[] });
        let trailing =
            language.ends_any(thing, &[Not]).filter(|_| language.verb_may_come_last()).map_or(0, |(_, len)| len);
        return Some(claim(
            &thing[..thing.len() - trailing],
            Predicate::Present,
            &[],
            denied ^ negated ^ (trailing > 0),
        ));
    }
    // All that follows "a message that" or "an error saying" is what it says.
    let noun = language.skip(tokens, &[Determiner, Not]);
    if let Some((_, len)) = language.starts_any(noun, &[Success, Error, Message]).filter(|(_, len)| {
        language.starts(&noun[*len..], That).is_some()
            || noun.get(*len).is_some_and(|next| next.key.ends_with("ing") && language.has(next, Shows))
    }) {
        let shown = language.skip_end(tokens, &[Shown, Filler]);
        let thing =
            if shown.len() < tokens.len() { language.skip_end(shown, &[Is, Modal, Not, Filler]) } else { tokens };
        let negated = language.starts(tokens, Not).is_some() ^ language.find(&tokens[thing.len()..], &[Not]).is_some();
        return Some(claim(
            &thing[(tokens.len() - noun.len()).min(thing.len().saturating_sub(len))..],
            Predicate::Present,
            &[],
            negated,
        ));
    }
    let at = predicate_at(tokens, language)?;
    let (subject, none) = skip_auxiliaries(&tokens[..at], language, &[]);
    let (rest, denied) = skip_auxiliaries(&tokens[at..], language, &[Is, Comes]);
    let rest = if language.verb_may_come_last() { language.skip_end(rest, &[Is, Modal]) } else { rest };
    let negated = none ^ denied;
    let personal =
        subject.is_empty() || person == subject.len() && language.ends_any(subject, &[Pronoun, Actor]).is_some();
    let by_name = person > 0 && person == subject.len() && language.ends_any(rest, &[Page]).is_some() && rest.len() > 3;
    if let Some(len) = language.starts(rest, Arrives).filter(|len| *len > 1 || personal || by_name) {
        return Some(claim(subject, Predicate::Arrives, &rest[len..], negated));
    }
    let placed = language.skip(rest, &[Listed, Shown, Determiner]);
    let at_end_of_list = placed.len() > 3
        && language.ends_any(placed, &[List]).is_some()
        && language.starts_any(language.skip(placed, &[Near, Determiner]), &[Top, Bottom]).is_some();
    let placed = if at_end_of_list { language.skip(placed, &[Near, Determiner]) } else { placed };
    if let Some(nth) = placed
        .first()
        .and_then(|token| {
            language
                .ordinal(token)
                .or(language.has(token, Top).then_some(1))
                .or(language.has(token, Bottom).then_some(-1))
        })
        .filter(|_| language.only(&placed[1..], &[Row, Kind, Near, Of, Determiner, List, Filler]))
    {
        return Some(claim(subject, Predicate::Nth(nth), &placed[1..], negated));
    }
    let rest = if language.starts_any(placed, &[Before, After]).is_some() && placed.get(1).is_some_and(Token::is_proper)
    {
        placed
    } else {
        rest
    };
    let classes = PREDICATES.map(|(class, ..)| class);
    if let Some((class, len)) = language.starts_any(rest, &classes).filter(|_| !rest[0].is_capitalised())
        && let Some((_, predicate, denies)) = PREDICATES.into_iter().find(|(own, ..)| *own == class)
    {
        let (object, none) = if predicate == Predicate::Shows {
            skip_auxiliaries(&rest[len..], language, &[])
        } else {
            (&rest[len..], false)
        };
        let takes_object = !matches!(predicate, Predicate::State(_) | Predicate::Empty);
        if takes_object || object.is_empty() || language.starts_any(object, &[Filler, Near, Of]).is_some() {
            let (subject, object) = match subject.split_last() {
                Some((last, before))
                    if language.verb_may_come_last()
                        && object.is_empty()
                        && last.quoted
                        && matches!(predicate, Predicate::Shows | Predicate::Is) =>
                {
                    (before, std::slice::from_ref(last))
                }
                _ => (subject, object),
            };
            // "The total is displayed as 5" says what it is, and "the list is showing X" what it shows.
            let (predicate, object) = match language.starts(object, As) {
                Some(len) if predicate == Predicate::Present && object[0].is("as") => (Predicate::Is, &object[len..]),
                _ if predicate == Predicate::Present
                    && language.starts(rest, Shows).is_some()
                    && !object.is_empty()
                    && language.starts(object, Near).is_none() =>
                {
                    (Predicate::Shows, object)
                }
                _ => (predicate, object),
            };
            return Some(Claim {
                complement: rest[..len].to_vec(),
                ..claim(subject, predicate, object, negated ^ denies ^ none)
            });
        }
    }
    let predicate = if language.starts(rest, Near).is_some() && !rest[0].is_capitalised() {
        Predicate::Listed
    } else {
        Predicate::Is
    };
    Some(claim(subject, predicate, rest, negated))
}
