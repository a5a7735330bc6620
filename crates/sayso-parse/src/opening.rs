//! How a clause begins: its subject and its verb.

use crate::class::Class::{self, *};
use crate::class::Verb;
use crate::context::Context;
use crate::language::Language;
use crate::token::Token;
use sayso_scenario::Intent;

/// Words that can be a claim's verb with no "is" before them.
pub const FINITE: [Class; 17] = [
    Belongs, Equals, Shows, Offers, Costs, Starts, Ends, ChangesBy, Shown, Gone, Succeeds, Fails, Comes, Arrives,
    Downloaded, Is, Modal,
];

/// A clause that tells someone to do something, or tells that they do.
pub struct Command {
    pub verb: Verb,
    /// The verb as written, in its base form.
    pub spoken: Vec<Token>,
    pub base: String,
    pub rest: Vec<Token>,
}

impl Command {
    /// All its words, as a control's name would have them.
    pub fn as_name(&self) -> Vec<Token> {
        [&self.spoken[..], &self.rest].concat()
    }
}

impl Verb {
    /// It is seldom anything but a verb for what one does to a page.
    pub fn is_strong(self) -> bool {
        use Verb::*;
        !matches!(
            self,
            Command
                | Create
                | Delete
                | Name
                | Mark
                | Search
                | Filter
                | Sort
                | LogIn
                | LogOut
                | Submit
                | Close
                | Dismiss
                | Accept
                | Answer
                | Remember
                | Assign
                | Find
                | Leave
                | Same
                | Move
        )
    }
}

impl Language {
    /// The words after a subject that is a person: "I", "the shop manager".
    pub fn after_person<'t>(&self, words: &'t [Token]) -> Option<&'t [Token]> {
        if let Some(rest) = self.after(words, &[Pronoun]) {
            // "I'm" is a subject and a verb.
            return Some(if self.starts(words, Is).is_some() { words } else { rest });
        }
        let noun = self.skip(words, &[Determiner]);
        let at = noun.iter().take(2).position(|token| self.has(token, Actor))?;
        (at == 0 || self.noun(&noun[..at]).is_some()).then(|| &noun[at + 1..])
    }

    /// The words after a subject that may be a person: a name, or any noun.
    pub fn after_someone<'t>(&self, words: &'t [Token]) -> Option<&'t [Token]> {
        let noun = self.skip(words, &[Determiner]);
        let (first, rest) = noun.split_first()?;
        let is_thing = self.knows(first) || self.heads(&noun[..1]).iter().any(|own| own.kind.is_some());
        let is_name =
            noun.len() == words.len() && first.text.starts_with(char::is_uppercase) && self.verb(noun).is_none();
        (!first.quoted && !is_thing && (is_name || noun.len() < words.len() && !first.is_proper())).then_some(rest)
    }

    fn command_at(&self, words: &[Token]) -> Option<Command> {
        let command = |words: &[Token]| {
            let found = self.verb(words).filter(|_| !words[0].is_capitalised())?;
            let base = found.base.split(' ').next().unwrap_or_default();
            // A stem is no word, where verbs are listed by theirs.
            let ending = if base.ends_with("er") || base.ends_with("el") { "n" } else { "en" };
            let infinitive = if words[0].key.ends_with('n') { words[0].key.clone() } else { format!("{base}{ending}") };
            let first = if self.verb_may_come_last() { &infinitive } else { base };
            let spoken = [&[words[0].respelt(first)], &words[1..found.len]].concat();
            let rest = self.skip(&words[found.len..], if self.verb_may_come_last() { &[Reflexive] } else { &[] });
            Some(Command { verb: found.verb, spoken, base: found.base, rest: rest.to_vec() })
        };
        // Any verb can name a form's goal: "enrol a student with…".
        let own_goal = || {
            // With an object, it may be what a button says: "escalate the ticket".
            let has_object = |rest: &[Token]| {
                (self.grammar(rest, &[Determiner, It]).is_some() || rest.first().is_some_and(|own| own.quoted))
                    && self.finite_verbs(words).is_empty()
                    && !self.is_past(&words[0])
                    && !self.decimal_comma()
                    && !words[0].key.ends_with("ly")
                    && self.number(&words[0]).is_none()
            };
            let (verb, rest) = words.split_first().filter(|(verb, rest)| {
                !verb.is_proper()
                    && !self.knows(verb)
                    && verb.key.starts_with(char::is_alphabetic)
                    && (self.names_goal(rest) || has_object(rest))
            })?;
            let base = verb.key.strip_suffix('s').filter(|own| !own.ends_with('s')).unwrap_or(&verb.key);
            Some(Command {
                verb: Verb::Command,
                spoken: vec![verb.respelt(base)],
                base: base.into(),
                rest: rest.to_vec(),
            })
        };
        // "Turn Dark mode on", "gib x ein".
        let parted = match words {
            [verb, middle @ .., last] if !middle.is_empty() && self.has(last, Particle) && !last.is_capitalised() => {
                command(&[&[verb.clone(), last.clone()], middle].concat()).filter(|own| own.spoken.len() == 2)
            }
            _ => None,
        };
        let whole = self.after_light_verb(words).and_then(command).or_else(|| command(words));
        let is_name = |own: &Command| matches!(own.verb, Verb::Click | Verb::Press) && !self.verb_may_come_last();
        let verb_last = || {
            let (last, before) = words.split_last().filter(|_| self.verb_may_come_last())?;
            command(&[std::slice::from_ref(last), before].concat())
        };
        parted
            .filter(|_| {
                !whole.as_ref().is_some_and(|own| is_name(own) || own.spoken.len() > 1 && !self.verb_may_come_last())
            })
            .or(whole)
            .or_else(verb_last)
            .or_else(own_goal)
    }

    /// What follows a verb that only carries another: "do a search", "try deleting".
    fn after_light_verb<'t>(&self, words: &'t [Token]) -> Option<&'t [Token]> {
        use Verb::*;
        let by_gerund = self.after(words, &[Tries]).filter(|rest| {
            let is_plain = |verb: Verb| {
                verb.is_strong() || words[0].key.starts_with("tr") || matches!(verb, LogIn | Search | Delete)
            };
            rest.len() > 1 && rest[0].key.ends_with("ing") && self.verb(rest).is_some_and(|own| is_plain(own.verb))
        });
        let is_act = |rest: &&[Token]| {
            self.verb(rest).is_some_and(|own| match own.verb {
                Reload | LogOut => true,
                Click | DoubleClick | RightClick | Hover | Tick | Scroll | LogIn | Search => {
                    self.grammar(&rest[own.len..], &[In, Of, Using, As, Until, Up, Down]).is_some() || own.len > 1
                }
                _ => false,
            })
        };
        by_gerund.or(self.after(words, &[Does]).filter(is_act)).filter(|rest| !rest[0].is_capitalised())
    }

    /// The words after a verb are a new record with its details: "a pet with name Rex".
    pub fn names_goal(&self, rest: &[Token]) -> bool {
        let has_details = |(noun, details): &(&[Token], &[Token])| {
            self.noun(self.skip(noun, &[Indefinite, New])).is_some() && details.len() > 1
        };
        let is_new = self
            .after(rest, &[Indefinite])
            .and_then(|own| self.after(own, &[New]))
            .is_some_and(|own| own.len() > 1 && own.last().is_some_and(Token::is_proper));
        is_new
            || self.grammar(rest, &[Indefinite]).is_some()
                && self
                    .cuts(rest, &[Using, Naming])
                    .iter()
                    .any(|own| has_details(own) || own.1.first().is_some_and(Token::is_proper) && own.0.len() < 5)
    }

    /// Where the verb of a claim stands, outside relative clauses.
    pub fn finite_verbs(&self, words: &[Token]) -> Vec<usize> {
        let is_finite = |at: &usize| {
            let (before, own) = (&words[..*at], &words[*at..]);
            let Some((class, len)) = self.grammar(own, &[&FINITE[..], &[Not, Still]].concat()) else { return false };
            let is_auxiliary = |own: &[Token]| self.grammar(own, &[Is, Modal]).is_some();
            let opens_relative = |at: usize| {
                self.grammar(&before[at..], &[Whose]).is_some()
                    && !(at..before.len()).any(|at| is_auxiliary(&before[at..]))
            };
            let is_bound = self.ends_any(before, &[Determiner, Relative, In, Of, Having]).is_some_and(|(_, len)| {
                !self.is_name(&before[before.len() - len]) && (before.len() > 1 || !self.has(&before[0], It))
            }) || (0..before.len()).any(opens_relative);
            let agrees = own[0].key.ends_with('s')
                || before.last().is_some_and(|last| last.key.ends_with('s') || last.quoted)
                || self.decimal_comma()
                || class == Shown && self.is_past(&own[0]);
            match class {
                _ if is_bound => false,
                Is | Modal => true,
                Not | Still => {
                    self.grammar(&own[len..], &FINITE).is_some()
                        || self.grammar(own, &[Is, Modal]).is_some()
                        || own.len() == len
                }
                Arrives => self.grammar(own, &[In]).is_none() && !self.is_past(&own[0]),
                Succeeds | Equals if self.is_past(&own[0]) && own.len() > len => false,
                _ => agrees && (self.decimal_comma() || !is_auxiliary(&own[len..])),
            }
        };
        let all: Vec<usize> = (1..words.len()).filter(is_finite).collect();
        // In "the open reports card shows 7", the first is a noun.
        let is_noun = |at: usize| {
            let is_kind = || {
                self.heads(&words[at + 1..at + 2])
                    .iter()
                    .any(|own| own.kind.is_some_and(|kind| kind != sayso_step::Kind::Text))
            };
            self.has(&words[at], Shows)
                && all.contains(&(at + 2))
                && self.grammar(&words[at + 2..], &[Is, Modal, Shows]).is_some()
                && is_kind()
        };
        all.iter().copied().filter(|at| !is_noun(*at)).collect()
    }
}

impl Context<'_> {
    /// `None` for a claim, and for what is neither. A check is never read as an act.
    pub fn command(&self, words: &[Token], follows_claim: bool) -> Option<Command> {
        let language = self.language;
        let words = language.skip(words, &[Opener, Filler]);
        let is_outcome = self.step.intent == Intent::Outcome;
        // In "Title: Maps", the first word is a label.
        let is_label = words.get(1).is_some_and(|own| own.is(":") || own.is("="))
            && !language.verb(words).is_some_and(|own| own.verb.is_strong());
        // "Says X" and "is shown X" have left their subject out.
        let is_told = words.first().is_some_and(|own| own.key.ends_with('s'))
            && language.grammar(words, &[Shows, Is]).is_some()
            && !language.decimal_comma()
            && !language.verb(words).is_some_and(|own| own.verb.is_strong() || own.verb == Verb::Accept)
            || language.grammar(words, &[Is]).is_some() && words.get(1).is_some_and(|own| language.has(own, Shown));
        if self.opens_claim(words) || is_label || is_told {
            return None;
        }
        let with_subject = |rest: &[Token], is_person: bool| {
            let verb = language.skip(rest, &[Auxiliary, Filler]);
            let helpers = &rest[..rest.len() - verb.len()];
            // "The user is deleted" and "I can edit it" do nothing.
            let is_state = helpers.iter().any(|own| language.has(own, Is)) && !verb.first()?.key.ends_with("ing")
                || helpers.iter().any(|own| {
                    language.has(own, Modal) && (is_outcome || !language.has(own, Auxiliary) || own.is("can"))
                });
            let command = language.command_at(verb).filter(|_| !is_state && language.sees(verb).is_none())?;
            let is_whole = is_person && language.after(words, &[Pronoun]).is_some()
                || !helpers.is_empty()
                || !language.is_past(&verb[0]) && (verb[0].key.ends_with('s') || language.decimal_comma());
            // "User open the page" lacks its "s".
            let is_whole = is_whole
                || is_person
                    && !is_outcome
                    && !follows_claim
                    && !language.is_past(&verb[0])
                    && (command.verb.is_strong() || command.verb == Verb::LogIn)
                    && !command.rest.is_empty()
                    && language
                        .list(words)
                        .first()
                        .is_some_and(|own| language.find(own, &[Is, Modal, Shows]).is_none())
                    && language.grammar(verb, &[Field, Link, Dropdown, Lettering]).is_none();
            let is_act = command.verb.is_strong()
                && !command.rest.is_empty()
                && language.grammar(verb, &[Equals, Shows]).is_none();
            (is_whole
                && (is_person || !is_outcome && !follows_claim && (is_act || self.step.intent != Intent::Unknown)))
                .then_some(command)
        };
        if let Some(command) = language.after_person(words).and_then(|rest| with_subject(rest, true)) {
            return Some(command);
        }
        let Some(command) =
            language.command_at(language.skip(words, &[Auxiliary])).or_else(|| language.command_at(words))
        else {
            return language.after_someone(words).and_then(|rest| with_subject(rest, false));
        };
        let first = language.skip(words, &[Auxiliary]).first()?;
        let clause = language.list(words).first().copied().unwrap_or(words);
        let verbs = language.finite_verbs(clause);
        // In "Save button is disabled", the verb is a name.
        let is_subject = match command.verb {
            Verb::Wait | Verb::Leave | Verb::Remember | Verb::Find => false,
            _ if language.grammar(&command.rest, &[Determiner]).is_some()
                && !is_outcome
                && !follows_claim
                && verbs.iter().all(|at| *at + 1 == clause.len() && language.has(&clause[*at], Shown)) =>
            {
                false
            }
            verb if verb.is_strong() && !is_outcome => {
                verbs.first().is_some_and(|at| {
                    *at == 1 || *at == 2 && language.heads(&clause[1..2]).iter().any(|own| own.kind.is_some())
                }) && language.grammar(&clause[verbs[0]..], &[Is, Modal]).is_some()
            }
            _ => verbs.iter().any(|at| {
                language.grammar(&clause[*at..], &[Is, Modal, Fails, Shows, Shown, Succeeds]).is_some()
                    && language.cuts(&clause[..*at], &[That, Relative, Using, Comment]).is_empty()
            }),
        };
        let may_act =
            !(follows_claim || is_outcome) || !language.is_past(first) && (command.verb.is_strong() || !follows_claim);
        (may_act && !is_subject).then_some(command)
    }

    /// It begins with "verify that" or the like. "Confirm" and "check" may be acts.
    pub fn opens_claim(&self, words: &[Token]) -> bool {
        let language = self.language;
        let is_confirm = language.verb(words).is_some_and(|own| own.verb == Verb::Accept);
        let says_more = || {
            language.list(words).first().is_some_and(|own| language.finite_verbs(own).iter().any(|at| *at > 1))
                && language.cuts(words, &[Condition]).is_empty()
                && !words.iter().any(|own| own.is("when"))
        };
        language.grammar(words, &[Expect]).is_some()
            || (language.grammar(words, &[Check]).is_some() || is_confirm) && says_more()
    }
}
