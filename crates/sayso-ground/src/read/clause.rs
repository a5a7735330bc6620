//! Finds a clause's verb, and tells an act from a claim.

use super::claim::{predicate_at, subject_len};
use super::{Act, Clause, address, claims};
use crate::words::Class::*;
use crate::words::{Class, Language, Token, Verb, VerbMatch};
use sayso_scenario::Intent;

pub(super) struct Reader {
    pub language: &'static Language,
    pub intent: Intent,
}

/// Verbs that are hardly ever nouns, or the first word of a name.
pub(super) fn is_plain(verb: Verb) -> bool {
    use Verb::*;
    matches!(
        verb,
        Start
            | Open
            | Click
            | Press
            | DoubleClick
            | RightClick
            | Hover
            | Fill
            | Choose
            | Tick
            | Untick
            | Scroll
            | Wait
            | Back
            | Same
            | Drag
    )
}

fn is_arrow(token: &Token) -> bool {
    matches!(token.key.as_str(), ">" | "->" | "→" | "»" | ">>" | "=>" | "›")
}

impl Reader {
    /// How long the subject is, and the words from the main verb on.
    pub(super) fn said<'t>(&self, tokens: &'t [Token]) -> (usize, &'t [Token]) {
        let subject = subject_len(tokens, self.language);
        let rest = self.language.skip(&tokens[subject..], &[Filler]);
        let own_verb = self.language.verb(rest).is_some_and(|found| found.verb == Verb::Same);
        (subject, if own_verb { rest } else { self.language.skip(rest, &[Auxiliary, Filler]) })
    }

    /// The verb that a clause opens or ends with, and the words that go with it.
    pub(super) fn verb<'t>(&self, tokens: &'t [Token]) -> Option<(VerbMatch, &'t [Token])> {
        let language = self.language;
        let plain = language.verb(tokens).map(|found| (found.clone(), &tokens[found.len..]));
        if let [first, between @ .., last] = tokens
            && language.has(last, Particle)
            && !last.is_capitalised()
            && !between.last().is_some_and(|token| language.has(token, With))
            && let Some(found) = language.verb(&[first.clone(), last.clone()]).filter(|found| found.len == 2)
            && (language.verb_may_come_last()
                || plain.as_ref().is_none_or(|(plain, _)| plain.verb != found.verb && plain.len == 1))
        {
            return Some((VerbMatch { len: 1, ..found }, language.skip(between, &[Reflexive])));
        }
        let last = || {
            let at = (tokens.len().saturating_sub(2).max(1)..tokens.len()).find(|at| {
                !tokens[*at].is_capitalised()
                    && language.verb(&tokens[*at..]).is_some_and(|found| at + found.len == tokens.len())
            })?;
            Some((VerbMatch { len: 0, ..language.verb(&tokens[at..])? }, language.skip(&tokens[..at], &[Near])))
        };
        let plain = plain.map(|(found, rest)| (found, language.skip(rest, &[Reflexive])));
        if language.verb_may_come_last() { last().or(plain) } else { plain }
    }

    pub(super) fn clause(&self, tokens: &[Token], first: bool) -> Vec<Clause> {
        let language = self.language;
        let claim = |tokens: &[Token]| claims(tokens, language).into_iter().map(Clause::Claim).collect::<Vec<_>>();
        let (subject, said) = self.said(tokens);
        let act = |verb: Verb, base: &str, spoken: &[Token], rest: &[Token]| Act {
            base: base.into(),
            spoken: spoken.to_vec(),
            // "Buy now" and "Try again" are names; only the page can tell.
            rest: language
                .skip_end(
                    language.skip(rest, &[]),
                    if matches!(verb, Verb::Click | Verb::Press | Verb::Choose | Verb::Command) {
                        &[]
                    } else {
                        &[Filler]
                    },
                )
                .to_vec(),
            ..Act::bare(verb, language)
        };
        if let Some((class, len)) = language
            .starts_any(said, &[Expect, Check])
            .filter(|(_, len)| language.verb(said).is_none_or(|found| found.len <= *len))
        {
            let rest = language.skip(&said[len..], &[]);
            let ticks = class == Check && language.starts(rest, That).is_none();
            return if ticks {
                vec![Clause::Act(Act {
                    claims: claims(rest, language),
                    ..act(Verb::Check, "check", &said[..len], rest)
                })]
            } else {
                claim(rest)
            };
        }
        // "The item is deleted" says what has happened, and must not delete it.
        let is_passive = subject > 1 && language.has(&tokens[subject - 1], Is);
        if is_passive && matches!(self.intent, Intent::Outcome | Intent::Unknown) {
            return claim(tokens);
        }
        if let Some((verb, rest)) = self.state_to_reach(&tokens[subject..]) {
            return vec![Clause::Act(act(verb, "", &[], rest))];
        }
        // "Notes = x" starts with a label, though that might be a verb.
        let is_label = |found: VerbMatch| {
            !is_plain(found.verb)
                && !matches!(
                    found.verb,
                    Verb::LogIn | Verb::Create | Verb::Submit | Verb::Search | Verb::Set | Verb::Upload
                )
        };
        let gives_a_value = tokens
            .get(1)
            .is_some_and(|mark| mark.is("=") || mark.is(":") && language.verb(tokens).is_some_and(is_label));
        if gives_a_value && self.intent != Intent::Outcome {
            return vec![Clause::Act(act(Verb::Fill, "fill", &[], tokens))];
        }
        // "The app is open at /".
        let located = address(tokens).is_some_and(|address| Some(address) == tokens.last())
            && language.find(tokens, &[Is, Expanded]).is_some()
            && language.find(tokens, &[Url, Not, Modal, See]).is_none();
        if located
            && (self.intent == Intent::Context
                || self.intent != Intent::Outcome && language.find(tokens, &[Expanded]).is_some())
            && self.verb(said).is_none_or(|(found, _)| found.verb == Verb::Open)
        {
            return vec![Clause::Act(act(Verb::Open, "open", &[], &tokens[tokens.len() - 1..]))];
        }
        // "Given this is the current URL: /shop".
        let names_start = address(tokens).is_some_and(|address| Some(address) == tokens.last())
            && (self.intent == Intent::Context || self.intent != Intent::Outcome && tokens[0].is("this"))
            && language.find(tokens, &[Url]).is_some()
            && language.find(tokens, &[Is]).is_some()
            && language.find(tokens, &[Not, Modal, See, Field]).is_none()
            && self.verb(said).is_none();
        if names_start {
            return vec![Clause::Act(act(Verb::Open, "open", &[], &tokens[tokens.len() - 1..]))];
        }
        let outcome = self.intent == Intent::Outcome && first;
        let by_hand = said.len() == tokens.len() - subject
            || !language.has(&tokens[subject], Is)
            || said.first().is_some_and(|verb| verb.key.ends_with("ing"));
        let stated = predicate_at(tokens, language);
        match self.verb(said).filter(|_| by_hand) {
            Some((found, rest)) => {
                let person = subject > 0
                    && (language.has(&tokens[0], Pronoun)
                        || stated.is_none_or(|at| {
                            at < tokens.len() - said.len()
                                || is_plain(found.verb) && at == tokens.len() - said.len() && address(rest).is_some()
                        }));
                let pointed =
                    language.starts(rest, Determiner).is_some() || rest.first().is_some_and(|token| token.quoted);
                let arrives = outcome && language.starts(said, Arrives).is_some_and(|len| len > 1);
                // "Confirm when it asks if you are sure" answers a question, whatever that is.
                let is_asked = rest.first().is_some_and(|first| first.is("when"))
                    && rest.iter().any(|token| token.key.starts_with("ask") || token.key.starts_with("prompt"));
                if found.verb == Verb::Accept && is_asked {
                    return vec![Clause::Act(act(found.verb, &found.base, &said[..found.len], &[]))];
                }
                let verifies = found.verb == Verb::Accept
                    && (predicate_at(rest, language).is_some() || language.starts(rest, That).is_some());
                let arranges =
                    matches!(found.verb, Verb::Filter | Verb::Sort) && rest.first().is_some_and(|by| by.is("by"));
                let commands = found.verb == Verb::Wait
                    || arranges && !outcome && found.base == said[0].key
                    || person
                    || (is_plain(found.verb) && !(outcome && stated.is_some() && !pointed))
                    || (stated.is_none() && (pointed || !outcome))
                    || (pointed
                        && !outcome
                        && stated.is_none_or(|at| {
                            language.starts(language.skip(&tokens[at..], &[Filler]), Modal).is_none()
                                && language
                                    .ends_any(language.skip_end(tokens, &[Filler]), &[Shown, Listed, Gone])
                                    .is_none()
                        }));
                match () {
                    _ if verifies => claim(rest),
                    _ if found.verb == Verb::Find && (outcome || said.len() < tokens.len() - subject) => claim(tokens),
                    _ if found.verb == Verb::Same => {
                        vec![Clause::Act(act(found.verb, &found.base, &said[..found.len], rest))]
                    }
                    _ if commands && !arrives => self.stations(act(found.verb, &found.base, &said[..found.len], rest)),
                    _ => claim(tokens),
                }
            }
            None if !outcome
                && stated.is_none()
                && address(tokens).is_some()
                && language.sees(said).is_none()
                && !tokens.iter().any(|token| token.is(":") || token.is("=")) =>
            {
                vec![Clause::Act(act(Verb::Open, "open", &[], tokens))]
            }
            None if !outcome && stated.is_none() && tokens.iter().any(|token| token.is(":") || token.is("=")) => {
                vec![Clause::Act(act(Verb::Fill, "fill", &[], tokens))]
            }
            None => {
                let sees = language.sees(language.skip(said, &[Modal, Not])).is_some()
                    && (self.intent != Intent::Action || said[0].key.starts_with("see"))
                    && (subject > 0 || !said[0].is("get"));
                let claims_something = outcome
                    || stated.is_some()
                    || sees
                    || language.starts_any(tokens, &[There, Not]).is_some()
                    || said.is_empty();
                if claims_something {
                    claim(tokens)
                } else if tokens.iter().any(is_arrow) {
                    self.stations(act(Verb::Open, "open", &[], tokens))
                } else if !first && language.ends_any(tokens, &[Button]).is_some() {
                    vec![Clause::Act(act(Verb::Click, "click", &[], tokens))]
                } else {
                    vec![Clause::Act(act(Verb::Command, "", &said[..1], &said[1..]))]
                }
            }
        }
    }

    /// "I am on /shop" and "I am logged in as ann with password x" ask for that state.
    pub(super) fn state_to_reach<'t>(&self, tokens: &'t [Token]) -> Option<(Verb, &'t [Token])> {
        let language = self.language;
        let state = language.skip(tokens, &[Is, Filler]);
        let (class, len) =
            language.starts_any(state, &[Arrives, SignedIn]).filter(|_| self.intent != Intent::Outcome)?;
        let rest = &state[len..];
        let is = state.len() < tokens.len() || self.intent == Intent::Context;
        match class {
            Arrives if is && len == 1 && (self.intent == Intent::Context || address(rest).is_some()) => {
                Some((Verb::Open, rest))
            }
            SignedIn if is && language.find(rest, &[Class::Using, And]).is_some() => Some((Verb::LogIn, rest)),
            _ => None,
        }
    }

    /// "Go to Admin > Users" and "Open Admin, then Users" are one act for each station.
    pub(super) fn stations(&self, act: Act) -> Vec<Clause> {
        let language = self.language;
        if !matches!(act.verb, Verb::Open | Verb::Click | Verb::Choose | Verb::Press) {
            return vec![Clause::Act(act)];
        }
        let (mut stations, mut rest) = (Vec::new(), act.rest.as_slice());
        while let Some(at) = (1..rest.len().saturating_sub(1))
            .find(|at| is_arrow(&rest[*at]) || language.starts(&rest[*at..], Then).is_some())
        {
            stations.push(language.skip_end(&rest[..at], &[]));
            rest = language.skip(&rest[at + usize::from(is_arrow(&rest[at]))..], &[Then]);
        }
        let on_the_way = if act.verb == Verb::Press { Verb::Press } else { Verb::Open };
        let mut clauses: Vec<Clause> = stations
            .into_iter()
            .map(|station| {
                Clause::Act(act.then(if act.verb == Verb::Click { Verb::Click } else { on_the_way }, station))
            })
            .collect();
        clauses.push(Clause::Act(act.then(act.verb, rest)));
        clauses
    }
}
