//! Cuts a step into clauses.

use super::Clause;
use super::claim::predicate_at;
use super::clause::{Reader, is_plain};
use crate::words::Class::*;
use crate::words::{Token, Verb};
use sayso_scenario::Intent;

/// These go on a list of fields as well as they start a clause, unless they stand alone: "… and save".
const CLOSING_COMMANDS: [&str; 9] =
    ["save", "continue", "proceed", "send", "apply", "update", "publish", "finish", "checkout"];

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
    pub(super) fn spell_out(&self, tokens: &[Token]) -> Vec<Token> {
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
    pub(super) fn skip_openers<'t>(&self, tokens: &'t [Token]) -> &'t [Token] {
        let language = self.language;
        let Some((_, len)) = language.starts_any(tokens, &[Opener, Filler]) else { return tokens };
        let rest = language.skip(&tokens[len..], &[]);
        let opens = rest.len() < tokens.len() - len
            || tokens[0].is("que")
            || ["when", "once", "as"].contains(&tokens[0].key.as_str())
            || language.has(&tokens[0], And)
            || language.starts_any(rest, &[Pronoun, Expect, Check, Filler]).is_some()
            || language.verb(rest).is_some_and(|found| is_plain(found.verb) || predicate_at(rest, language).is_none());
        // "Last name" is a field, and "last, name it Rex" an act.
        let is_field = language.ordinal(&tokens[0]).is_some()
            && rest.len() == tokens.len() - len
            && language.verb(rest).is_some_and(|found| found.verb == Verb::Name);
        if opens && !is_field && !rest.is_empty() { self.skip_openers(rest) } else { tokens }
    }

    /// "In the Log In form, enter…": the scope, and the sentence after it.
    pub(super) fn split_lead<'t>(&self, tokens: &'t [Token]) -> (&'t [Token], &'t [Token]) {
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

    pub(super) fn clause_end(&self, tokens: &[Token]) -> usize {
        let language = self.language;
        let claiming = self.opens_claim(tokens);
        let parts = |at: &usize| {
            let token = &tokens[*at];
            let joins =
                language.starts(&tokens[*at..], And).is_some() || matches!(token.key.as_str(), "," | ";" | "." | "-");
            let drags = tokens[at - 1].is("drag");
            joins
                && !self.is_next_detail(tokens, *at)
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

    /// In `add a tool with name "Rake" and deposit "10"`, the last verb is a field's name.
    fn is_next_detail(&self, tokens: &[Token], at: usize) -> bool {
        let language = self.language;
        let next = language.skip(&tokens[at..], &[And]);
        let is_pair = matches!(next, [name, value, ..] if value.quoted && !name.quoted);
        is_pair
            && tokens[at - 1].quoted
            && !self.is_sequel(tokens, at)
            && language.verb(next).is_some_and(|found| found.verb == Verb::Command)
            && language.find(&tokens[..at], &[Using]).is_some()
            && self.verb(self.said(tokens).1).is_some_and(|(found, _)| found.verb == Verb::Create)
    }

    /// ", then Login" after values is an act; after "Open Admin" it is the next station.
    pub(super) fn is_sequel(&self, tokens: &[Token], at: usize) -> bool {
        let travels = self
            .verb(self.said(tokens).1)
            .is_some_and(|(found, _)| matches!(found.verb, Verb::Open | Verb::Click | Verb::Choose | Verb::Press));
        let joint = &tokens[at..tokens.len() - self.language.skip(&tokens[at..], &[And]).len()];
        !travels
            && (self.language.find(joint, &[Then]).is_some()
                || joint.iter().any(|token| token.is(".") || token.is(";")))
    }

    pub(super) fn starts_clause(&self, tokens: &[Token], in_claim: bool, after_then: bool) -> bool {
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

    pub(super) fn opens_claim(&self, tokens: &[Token]) -> bool {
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
}
