//! Cuts a step into clauses, and finds each one's verb.

use super::claim::{predicate_at, subject_len};
use super::{Act, Clause, address, claims};
use crate::words::Class::*;
use crate::words::{Class, Language, Token, Verb, VerbMatch};
use sayso_scenario::Intent;

/// These go on a list of fields as well as they start a clause, unless they stand alone: "… and save".
const CLOSING_COMMANDS: [&str; 9] =
    ["save", "continue", "proceed", "send", "apply", "update", "publish", "finish", "checkout"];

pub(super) struct Reader {
    pub language: &'static Language,
    pub intent: Intent,
}

/// Verbs that are hardly ever nouns, or the first word of a name.
fn is_plain(verb: Verb) -> bool {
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

impl Reader {
    pub fn clauses(&self, tokens: &[Token]) -> Vec<Clause> {
        let tokens = self.spell_out(self.skip_openers(tokens));
        let (lead, mut tokens) = self.split_lead(&tokens);
        // "After saving, …" says when, and not where.
        let mut lead = if lead.first().is_some_and(|first| first.is("after"))
            && lead[1..].iter().any(|token| token.key.ends_with("ing") || self.language.has(token, Determiner))
            && predicate_at(tokens, self.language).is_some()
        {
            &[]
        } else {
            lead
        };
        let mut clauses = Vec::new();
        while !tokens.is_empty() {
            let (own_lead, led) = self.split_lead(tokens);
            let newly_led = !clauses.is_empty() && !own_lead.is_empty();
            if newly_led {
                (lead, tokens) = (own_lead, led);
            }
            let end = self.clause_end(tokens);
            let after = self.skip_openers(self.language.skip(&tokens[end..], &[And]));
            let joins = tokens.get(end).is_some_and(|token| !token.is_mark());
            let joined = if joins { &tokens[end..tokens.len() - after.len() + self.clause_end(after)] } else { &[] };
            let first = clauses.is_empty();
            for mut clause in self.clause(&tokens[..end], first) {
                match &mut clause {
                    Clause::Act(act) => {
                        // A field that leads the sentence is for its first clause alone.
                        let took_a_value = matches!(clauses.first(), Some(Clause::Act(first)) if first.verb == Verb::Fill && self.language.find(&first.rest, &[Into, With]).is_none() && first.rest.iter().all(Token::is_proper));
                        let names_field = took_a_value
                            || self.language.ends_any(lead, &[Field, Editor, Dropdown]).is_some()
                                && act.verb != Verb::Choose;
                        act.lead = if self.language.only(lead, &[Near, It, Look]) || names_field && !first && !newly_led
                        {
                            Vec::new()
                        } else {
                            lead.to_vec()
                        };
                        act.following = crate::words::source_of(after);
                        act.joined = if joins { [&act.rest, joined].concat() } else { Vec::new() };
                    }
                    Clause::Claim(claim) => claim.lead = lead.to_vec(),
                }
                clauses.push(clause);
            }
            tokens = after;
        }
        clauses
    }

    /// Two clipped forms in full: "Search box: type x", and "Clicking Save shows y".
    fn spell_out(&self, tokens: &[Token]) -> Vec<Token> {
        let language = self.language;
        let acts = |at: usize| {
            !tokens[at].is_capitalised()
                && language
                    .verb(&tokens[at..])
                    .is_some_and(|found| is_plain(found.verb) && tokens.len() > at + found.len)
        };
        let colon = (1..tokens.len().min(6).saturating_sub(1))
            .find(|at| tokens[*at].is(":") && acts(at + 1) && language.starts_any(tokens, &[Near, Of]).is_none());
        let gerund = tokens.first().is_some_and(|first| first.key.ends_with("ing")) && language.verb(tokens).is_some();
        match (colon, predicate_at(tokens, language).filter(|at| gerund && *at > 1)) {
            (Some(at), _) => [&[Token::word("in")], &tokens[..at], &[Token::word(",")], &tokens[at + 1..]].concat(),
            (_, Some(at)) => {
                let said = language.skip(&tokens[at..], &[Modal]);
                let then = if language.starts(said, Shows).is_some() {
                    [&["it", "should"].map(Token::word)[..], said].concat()
                } else {
                    return tokens.to_vec();
                };
                [&[Token::word("I")], &tokens[..at], &[Token::word("and")], &then].concat()
            }
            _ => tokens.to_vec(),
        }
    }

    /// "First," and "Now" open a sentence; in "First name is…" the word belongs to it.
    fn skip_openers<'t>(&self, tokens: &'t [Token]) -> &'t [Token] {
        let language = self.language;
        let Some((_, len)) = language.starts_any(tokens, &[Opener, Filler]) else { return tokens };
        let rest = language.skip(&tokens[len..], &[]);
        let opens = rest.len() < tokens.len() - len
            || tokens[0].is("que")
            || ["when", "once", "as"].contains(&tokens[0].key.as_str())
            || language.has(&tokens[0], And)
            || language.starts_any(rest, &[Pronoun, Expect, Check, Filler]).is_some()
            || language.verb(rest).is_some_and(|found| is_plain(found.verb) || predicate_at(rest, language).is_none());
        if opens && !rest.is_empty() { self.skip_openers(rest) } else { tokens }
    }

    /// "In the Log In form, enter…": the scope, and the sentence after it.
    fn split_lead<'t>(&self, tokens: &'t [Token]) -> (&'t [Token], &'t [Token]) {
        let language = self.language;
        if language.starts_any(tokens, &[Near, Of]).is_none()
            || language.verb(tokens).is_some()
            || language.starts(tokens, Is).is_some()
        {
            return (&[], tokens);
        }
        let comma = tokens.iter().position(|token| token.is(",") && !token.aside);
        let acts = |at: &usize| {
            let after_article = language.has(&tokens[at - 1], Determiner);
            let verb = !tokens[*at].is_capitalised()
                && language.verb(&tokens[*at..]).is_some_and(|found| is_plain(found.verb) || found.verb == Verb::Set);
            !after_article && (verb || language.starts_any(&tokens[*at..], &[Pronoun, Expect]).is_some())
        };
        match (2..comma.unwrap_or(tokens.len())).find(acts).or(comma) {
            Some(end) => (&tokens[..end], self.skip_openers(language.skip(&tokens[end..], &[]))),
            None => (&[], tokens),
        }
    }

    /// How long the subject is, and the words from the main verb on.
    fn said<'t>(&self, tokens: &'t [Token]) -> (usize, &'t [Token]) {
        let subject = subject_len(tokens, self.language);
        let rest = self.language.skip(&tokens[subject..], &[Filler]);
        let own_verb = self.language.verb(rest).is_some_and(|found| found.verb == Verb::Same);
        (subject, if own_verb { rest } else { self.language.skip(rest, &[Auxiliary, Filler]) })
    }

    fn clause_end(&self, tokens: &[Token]) -> usize {
        let language = self.language;
        let claiming = self.opens_claim(tokens);
        let parts = |at: &usize| {
            let token = &tokens[*at];
            let joins =
                language.starts(&tokens[*at..], And).is_some() || matches!(token.key.as_str(), "," | ";" | "." | "-");
            let drags = tokens[at - 1].is("drag");
            joins
                && !token.aside
                && !drags
                && self.starts_clause(
                    self.skip_openers(language.skip(&tokens[*at..], &[And])),
                    claiming,
                    self.is_sequel(tokens, *at),
                )
        };
        (1..tokens.len()).find(parts).unwrap_or(tokens.len())
    }

    /// ", then Login" after values is an act; after "Open Admin" it is the next station.
    fn is_sequel(&self, tokens: &[Token], at: usize) -> bool {
        let travels = self
            .verb(self.said(tokens).1)
            .is_some_and(|(found, _)| matches!(found.verb, Verb::Open | Verb::Click | Verb::Choose | Verb::Press));
        let joint = &tokens[at..tokens.len() - self.language.skip(&tokens[at..], &[And]).len()];
        !travels
            && (self.language.find(joint, &[Then]).is_some()
                || joint.iter().any(|token| token.is(".") || token.is(";")))
    }

    fn starts_clause(&self, tokens: &[Token], in_claim: bool, after_then: bool) -> bool {
        let language = self.language;
        let Some(first) = tokens.first() else { return false };
        if first.key.ends_with("ing") && language.find(tokens, &[Each]).is_some() {
            return false;
        }
        let (lead, led) = self.split_lead(tokens);
        if !lead.is_empty() && !in_claim {
            return self.starts_clause(led, in_claim, after_then);
        }
        if after_then && language.ends_any(tokens, &[Button]).is_some() {
            return true;
        }
        let (subject, said) = self.said(tokens);
        let own_end = (1..said.len())
            .find(|at| said[*at].is(",") || language.starts(&said[*at..], And).is_some())
            .unwrap_or(said.len());
        let own = &said[..own_end];
        if language.starts_any(tokens, &[Expect, Check]).is_some_and(|(_, len)| tokens.len() > len) {
            return true;
        }
        if let Some((found, rest)) = self.verb(own) {
            let spoken = subject > 0 && language.has(first, Pronoun);
            let pointed = rest.first().is_some_and(|next| {
                next.is_proper() || language.starts_any(rest, &[Determiner, It, Using, Near, As, Filler]).is_some()
            });
            let closes = !matches!(
                found.verb,
                Verb::Fill
                    | Verb::Set
                    | Verb::Mark
                    | Verb::Filter
                    | Verb::Answer
                    | Verb::Remember
                    | Verb::Create
                    | Verb::Command
            ) || CLOSING_COMMANDS.contains(&found.base.as_str())
                || found.base == "register"
                || language.decimal_comma();
            // In "enter name Ann and type Dog", only the page could tell; the verb is the likelier.
            let acts = if rest.is_empty() {
                closes && own_end == said.len() || found.verb == Verb::Submit || found.verb == Verb::Reload
            } else {
                is_plain(found.verb) || pointed || matches!(found.verb, Verb::Set | Verb::LogIn | Verb::Search)
            };
            let named =
                own[0].is_capitalised() && !is_plain(found.verb) && !after_then && !language.verb_may_come_last();
            let states = in_claim && predicate_at(own, language).is_some() && !spoken;
            if spoken || (acts && !named && !states && (subject == 0 || !in_claim)) {
                return true;
            }
        }
        let sure = |at: usize| {
            language.starts_any(&tokens[at..], &[Modal]).is_some()
                || tokens[at..].iter().take(3).any(|token| language.has(token, Shown))
        };
        let own = &tokens[..tokens.len() - said.len() + own_end];
        !in_claim
            && (language.sees(said).is_some_and(|_| subject > 0 || first.is("see"))
                || predicate_at(own, language).is_some_and(sure))
    }

    /// The verb that a clause opens or ends with, and the words that go with it.
    fn verb<'t>(&self, tokens: &'t [Token]) -> Option<(VerbMatch, &'t [Token])> {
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

    fn opens_claim(&self, tokens: &[Token]) -> bool {
        let language = self.language;
        let said = self.said(tokens).1;
        let has_values = tokens.get(1..4).is_some_and(|start| start.iter().any(|token| token.is(":")));
        language.starts_any(said, &[Expect, Check]).is_some()
            || (language.verb(said).is_none()
                && !has_values
                && (predicate_at(tokens, language).is_some()
                    || language.sees(said).is_some()
                    || self.intent == Intent::Outcome)
                && !language.verb_may_come_last())
    }

    fn clause(&self, tokens: &[Token], first: bool) -> Vec<Clause> {
        let language = self.language;
        let claim = |tokens: &[Token]| claims(tokens, language).into_iter().map(Clause::Claim).collect::<Vec<_>>();
        let (subject, said) = self.said(tokens);
        let act = |verb: Verb, base: &str, spoken: &[Token], rest: &[Token]| Act {
            language,
            verb,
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
            lead: Vec::new(),
            joined: Vec::new(),
            claims: Vec::new(),
            table: Vec::new(),
            doc_string: None,
            following: String::new(),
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
        if let Some((verb, rest)) = self.state_to_reach(&tokens[subject..]) {
            return vec![Clause::Act(act(verb, "", &[], rest))];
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
                let verifies = found.verb == Verb::Accept
                    && (predicate_at(rest, language).is_some() || language.starts(rest, That).is_some());
                let commands = found.verb == Verb::Wait
                    || person
                    || (is_plain(found.verb) && !(outcome && stated.is_some() && !pointed))
                    || (stated.is_none() && (pointed || !outcome))
                    || (pointed && !outcome);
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
                } else if !first && language.ends_any(tokens, &[Button]).is_some() {
                    vec![Clause::Act(act(Verb::Click, "click", &[], tokens))]
                } else {
                    vec![Clause::Act(act(Verb::Command, "", &said[..1], &said[1..]))]
                }
            }
        }
    }

    /// "I am on /shop" and "I am logged in as ann with password x" ask for that state.
    fn state_to_reach<'t>(&self, tokens: &'t [Token]) -> Option<(Verb, &'t [Token])> {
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
    fn stations(&self, act: Act) -> Vec<Clause> {
        let language = self.language;
        if !matches!(act.verb, Verb::Open | Verb::Click | Verb::Choose | Verb::Press) {
            return vec![Clause::Act(act)];
        }
        let arrow = |token: &Token| matches!(token.key.as_str(), ">" | "->" | "→" | "»" | ">>" | "=>" | "›");
        let (mut stations, mut rest) = (Vec::new(), act.rest.as_slice());
        while let Some(at) = (1..rest.len().saturating_sub(1))
            .find(|at| arrow(&rest[*at]) || language.starts(&rest[*at..], Then).is_some())
        {
            stations.push(language.skip_end(&rest[..at], &[]));
            rest = language.skip(&rest[at + usize::from(arrow(&rest[at]))..], &[Then]);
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
