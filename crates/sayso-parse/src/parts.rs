//! Cuts a claim into its subject, auxiliaries, verb and object.

use crate::class::Class::*;
use crate::context::Context;
use crate::predicate::{PREDICATES, STATES};
use crate::token::Token;

/// The words between a subject and what is said of it.
#[derive(Default, Clone, Copy)]
pub struct Auxiliaries {
    pub len: usize,
    pub negated: bool,
    pub still: bool,
    pub is: bool,
    pub is_modal: bool,
}

/// A claim cut where a later one may leave words out: `the list | should | contain | X`.
#[derive(Default, Clone)]
pub struct Parts {
    pub subject: Vec<Token>,
    pub auxiliaries: Vec<Token>,
    pub verb: Vec<Token>,
    pub object: Vec<Token>,
}

/// How an item of a list is joined to the one before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    And,
    But,
    Or,
    Instead,
}

impl Context<'_> {
    pub fn auxiliaries(&self, words: &[Token]) -> Auxiliaries {
        let (language, mut found) = (self.language, Auxiliaries::default());
        while let Some((_, len)) = language.grammar(&words[found.len..], &[Not, Is, Modal, Still, Filler]) {
            let own = &words[found.len..found.len + len];
            // "No" belongs to what follows: "has no rows", "there is no button".
            if own.len() == 1 && found.len > 0 && (own[0].is("no") || own[0].is("none"))
                || language.grammar(&words[found.len..], &[Directly]).is_some()
                    && language.opens_scope(&words[found.len..])
            {
                break;
            }
            found.negated ^= language.grammar(own, &[Not]).is_some();
            found.still |= language.is(own, Still);
            found.is |= language.is(own, Is);
            found.is_modal |= language.is(own, Modal);
            found.len += len;
        }
        found
    }

    /// `None` if the words have no verb.
    pub fn parts(&self, words: &[Token]) -> Option<Parts> {
        let language = self.language;
        let sees = |rest: &[Token]| {
            let all = self.auxiliaries(rest).len;
            (0..=all)
                .rev()
                .find_map(|len| {
                    Some((
                        len,
                        language.sees(language.skip(&rest[len..], &[Auxiliary]))? + rest[len..].len()
                            - language.skip(&rest[len..], &[Auxiliary]).len(),
                    ))
                    .filter(|_| len < rest.len())
                })
                .or_else(|| language.sees(rest).map(|verb| (0, verb)))
        };
        let cut = |at: usize, len: usize, verb: usize| Parts {
            subject: words[..at].to_vec(),
            auxiliaries: words[at..at + len].to_vec(),
            verb: words[at + len..at + len + verb].to_vec(),
            object: words[at + len + verb..].to_vec(),
        };
        let person = language.after_person(words).or(Some(words).filter(|_| {
            language.decimal_comma()
                || language.grammar(words, &[Modal]).is_some()
                || language.grammar(words, &[See]).is_some() && language.finite_verbs(words).is_empty()
        }));
        if let Some((rest, (len, verb))) =
            person.or(language.after_someone(words)).and_then(|rest| Some((rest, sees(rest)?)))
        {
            let is_passive =
                person.is_none() && language.grammar(&rest[len..], &[Is]).is_some() && rest.len() == len + verb;
            if !is_passive && rest.len() > len + verb && !language.opens_scope(&rest[len + verb..]) {
                return Some(Parts { subject: Vec::new(), ..cut(words.len() - rest.len(), len, verb) });
            }
        }
        // "A message that it was saved is shown".
        if let [told @ .., is, shown] = words
            && language.has(is, Is)
            && !language.has(is, Not)
            && language.has(shown, Shown)
            && self.told(told).is_some()
        {
            return Some(Parts { verb: vec![Token::word("see")], object: told.to_vec(), ..Parts::default() });
        }
        if let Some(rest) = language.after(words, &[There]) {
            let at = words.len() - rest.len();
            return Some(Parts {
                verb: vec![Token::word("see")],
                subject: Vec::new(),
                ..cut(at, self.auxiliaries(rest).len, 0)
            });
        }
        // "Appears the message X" and "it must appear the message X" have their subject last.
        if let Some(parts) = language
            .after(words, &[It])
            .filter(|own| language.grammar(own, &[Modal]).is_some())
            .and_then(|own| self.parts(own))
            && parts.verb.first().is_some_and(|own| own.is("see"))
            && language.grammar(&parts.object, &[Determiner]).is_some()
        {
            return Some(parts);
        }
        let helpers = self.auxiliaries(words).len;
        let subject =
            language.after(&words[helpers..], &[Shown]).filter(|own| !own.is_empty() && !language.opens_scope(own));
        if let Some(subject) = subject.filter(|own| {
            (helpers > 0 || words[0].key.ends_with('s'))
                && language.after_person(words).is_none()
                && !language.decimal_comma()
                && !language.only(own, &[Filler])
        }) {
            return Some(Parts { verb: vec![Token::word("see")], object: subject.to_vec(), ..cut(0, helpers, 0) });
        }
        let has_no_subject = language.grammar(words, &[Modal]).is_some()
            || language.finite_verbs(words).is_empty()
                && (words.first().is_some_and(|own| own.key.ends_with('s'))
                    && language.grammar(words, &[Shows]).is_some()
                    || language.grammar(words, &[Arrives]).is_some_and(|(_, len)| len > 1)
                        && language.ends_any(words, &[Page, Home]).is_some());
        let starts_with_verb = has_no_subject
            || language.grammar(words, &[Is, Modal]).is_some() && language.after_person(words).is_some()
            || language.decimal_comma() && language.grammar(words, &[Is, Modal]).is_some()
            || language.grammar(words, &[Arrives]).is_some() && language.is_past(&words[0]);
        let arrives =
            language.after(words, &[Pronoun]).filter(|rest| language.grammar(rest, &[Arrives]).is_some()).map(|_| 1);
        let at = starts_with_verb
            .then_some(0)
            .or(arrives)
            .or_else(|| language.finite_verbs(words).first().copied())
            .or_else(|| {
                // A verb may lack its "s": "the total have value 2".
                let is_verb = |at: &usize| {
                    language
                        .after(&words[*at..], &[Shows, Equals])
                        .and_then(|own| language.skip(own, &[Determiner, Text, Error, Message]).first())
                        .is_some_and(Token::is_proper)
                        && !language.is_past(&words[*at])
                        && !words[*at].key.ends_with("ing")
                        && language.heads(&words[*at..=*at]).iter().all(|own| own.kind.is_none())
                        && language.ends_any(&words[..*at], &[Determiner, Relative, In, Of]).is_none()
                };
                (1..words.len()).find(is_verb)
            })?;
        let len = self.auxiliaries(&words[at..]).len;
        let verb =
            language.grammar(&words[at + len..], &[Shows, Equals, Offers, Starts, Ends]).map_or(0, |(_, len)| len);
        Some(cut(at, len, verb))
    }

    /// In `A should be on and B off`, the second leaves the verb out.
    pub fn gapped(&self, last: &Parts, item: &[Token]) -> Option<Parts> {
        let states = STATES.map(|(class, ..)| class);
        let (_, len) = self
            .language
            .ends_any(item, &states)
            .filter(|(_, len)| *len < item.len() && !item[item.len() - len].is_proper())?;
        let (subject, object) = item.split_at(item.len() - len);
        let is_alike = last.verb.is_empty()
            && self.language.grammar(&last.object, &states).is_some()
            && self.auxiliaries(subject).len == 0;
        is_alike.then(|| Parts { subject: subject.to_vec(), object: object.to_vec(), ..last.clone() })
    }

    /// Whether an item with no verb opens as a statement of its own does: "and 1 seat left", "and a Save button".
    fn stands_alone(&self, item: &[Token]) -> bool {
        self.language.grammar(item, &[Indefinite, Only]).is_some()
            || item.first().is_some_and(|own| !own.quoted && self.language.number(own).is_some())
    }

    /// In "no A and B", and in "not A, and 2 B", B may be denied or not.
    pub fn may_be_denied(&self, last: &Parts, item: &[Token], joint: Joint) -> bool {
        let is_bare = joint == Joint::And
            && self.auxiliaries(item).len == 0
            && self.language.grammar(item, &PREDICATES).is_none();
        let is_counted = self.stands_alone(item) && self.language.grammar(item, &[Indefinite]).is_none();
        is_bare
            && if self.auxiliaries(&last.auxiliaries).negated {
                is_counted
            } else {
                self.language.grammar(&last.object, &[Not]).is_some() && !self.stands_alone(item)
            }
    }

    /// An item with no verb is one more adjective, object or subject of the claim before it.
    pub fn continued(&self, last: &Parts, item: &[Token], joint: Joint) -> Parts {
        let language = self.language;
        let (own, mut parts) = (self.auxiliaries(item), last.clone());
        let is_predicate = language.grammar(&item[own.len..], &PREDICATES).is_some_and(|(class, _)| class != Arrives);
        if matches!(joint, Joint::But | Joint::Instead) || own.len > 0 {
            while let Some(denial) = (0..parts.auxiliaries.len()).find_map(|at| {
                let rest = &parts.auxiliaries[at..];
                Some(at..at + language.grammar(rest, &[Not]).filter(|_| !language.has(&rest[0], Is))?.1)
            }) {
                parts.auxiliaries.drain(denial);
            }
            // "Isn't" cannot be taken out, so it is undone.
            let is_denied = self.auxiliaries(&parts.auxiliaries).negated;
            parts.auxiliaries.extend((is_denied != (joint == Joint::Instead)).then(|| Token::word("not")));
            parts.auxiliaries.extend(
                item[..own.len]
                    .iter()
                    .map(|own| if own.is("no") || own.is("none") { own.respelt("not") } else { own.clone() }),
            );
        }
        let item = &item[own.len..];
        match () {
            _ if is_predicate => {
                let verb = language.grammar(item, &[Shows, Equals]).map_or(0, |(_, len)| len);
                (parts.verb, parts.object) = (item[..verb].to_vec(), item[verb..].to_vec());
            }
            // "The columns Name, Role".
            _ if item[..item.len().min(1)].iter().any(Token::is_proper)
                && let Some(name) = language.after(language.skip(&last.object, &[Determiner]), &[Column, Choice]) =>
            {
                parts.object = [&last.object[..last.object.len() - name.len()], item].concat()
            }
            // "A row for Ann but none for Bob".
            _ if language.grammar(item, &[Of]).is_some()
                && let Some((head, _)) = language.cuts(&last.object, &[Of]).first() =>
            {
                parts.object = [head, item].concat()
            }
            _ if !parts.verb.is_empty()
                || language.grammar(&parts.object, &PREDICATES).is_none() && !language.opens_scope(&parts.object) =>
            {
                parts.object = item.to_vec()
            }
            _ => parts.subject = item.to_vec(),
        }
        parts
    }
}
