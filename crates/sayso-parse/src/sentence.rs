//! Cuts a step into clauses, and reads each.

use crate::address::is_address;
use crate::class::Class::*;
use crate::class::Verb;
use crate::context::{Context, Read, StepText, doubt};
use crate::foreign::is_foreign;
use crate::language::Language;
use crate::opening::Command;
use crate::token::{MOST_TOKENS, Token, phrase, tokenize};
use sayso_scenario::Intent;
use sayso_step::{Act, Clause, Doubt, Manner, Proviso, Reason, Statement, Step, Value};

pub fn parse(text: &StepText) -> Step {
    let mut tokens = tokenize(&text.text);
    if tokens.len() > MOST_TOKENS || tokens.is_empty() {
        let reason = if tokens.is_empty() { Reason::Empty } else { Reason::TooLong };
        return Step { doubt: Some(doubt(reason, &[])), ..Step::default() };
    }
    let language = Language::of(&tokens, text.language.as_deref());
    language.correct(&mut tokens);
    let context = Context { language, step: text, lead: &[] };
    let mut step = Step { decimal_comma: language.decimal_comma(), ..Step::default() };
    let read = if is_foreign(&tokens, language) {
        Err(doubt(Reason::ForeignLanguage, &tokens))
    } else {
        step.timeout_millis = context.take_timeout(&mut tokens);
        context.statements(&tokens)
    };
    match read {
        Ok(statements) => step.statements = statements,
        Err(own) => {
            // Words that are no sentence may still be a control's very name, or end in an address.
            let address = tokens.last().filter(|last| is_address(&last.text) && text.intent != Intent::Outcome);
            let clauses = match (own.reason, address) {
                (Reason::ForeignLanguage, Some(address)) => {
                    vec![Clause::Do(Act::Open { address: phrase(std::slice::from_ref(address)) })]
                }
                (Reason::ForeignLanguage | Reason::UnknownVerb, _)
                    if text.table.is_empty() && text.intent != Intent::Outcome =>
                {
                    context.click_by_name(&tokens)
                }
                _ => Vec::new(),
            };
            step.statements = statements(&tokens, clauses);
            step.doubt = Some(own).filter(|own| own.reason != Reason::ForeignLanguage || address.is_none());
        }
    }
    step
}

fn statements(words: &[Token], clauses: Vec<Clause>) -> Vec<Statement> {
    clauses.into_iter().map(|clause| Statement { words: phrase(words), clause }).collect()
}

/// How a clause is joined to the one before it.
#[derive(Clone, Copy, PartialEq)]
enum Joint {
    And,
    /// "Open A, then B": it has no verb, and takes the one before.
    Station,
}

impl Context<'_> {
    /// Takes "within 60 seconds" out of the words.
    fn take_timeout(&self, tokens: &mut Vec<Token>) -> Option<u64> {
        let (range, millis) = (0..tokens.len()).find_map(|at| {
            let start = at + self.language.grammar(&tokens[at..], &[Within])?.1;
            (start + 1..=tokens.len().min(start + 2))
                .rev()
                .find_map(|end| Some((at..end, self.duration(&tokens[start..end])?)))
        })?;
        tokens.drain(range);
        Some(millis)
    }

    fn statements(&self, tokens: &[Token]) -> Result<Vec<Statement>, Doubt> {
        if self.only_narrates(tokens) {
            return Ok(statements(tokens, vec![Clause::Note(phrase(tokens))]));
        }
        if let Some(clause) =
            self.conditional(tokens, |words| Ok(self.statements(words)?.into_iter().map(|own| own.clause).collect()))
        {
            return Ok(statements(tokens, vec![clause?]));
        }
        let (words, remarks) = self.without_remarks(tokens)?;
        let words = self.in_plain_order(words);
        let (lead, words) = self.lead_of(&words);
        let mut context = Context { lead, ..*self };
        let (mut all, mut last) = (Vec::<Statement>::new(), None::<(Command, &[Token])>);
        for (joint, own) in context.clauses(words) {
            let follows_claim = last.is_none() && !all.is_empty();
            let command = match &last {
                Some((last, _)) if joint == Joint::Station => Some(Command {
                    verb: last.verb,
                    spoken: last.spoken.clone(),
                    base: last.base.clone(),
                    rest: own.to_vec(),
                }),
                _ => context.command(own, follows_claim),
            };
            // The scope that opens a sentence is that of its acts. A field is that of the first alone.
            let is_field = self.language.ends_any(context.lead, &[Field, AnyBox, Editor, Dropdown]).is_some();
            if last.is_some() && (command.is_none() || is_field) {
                context.lead = &[];
            }
            let mut clauses = match &command {
                Some(command) => context.commanded(command)?,
                None => context.without_command(own, !all.is_empty())?,
            };
            let mut spanned = own;
            // "Save and continue" may be one button's name.
            let both = last.as_ref().zip(command.as_ref()).and_then(|((first, start), second)| {
                let is_weak = |own: &Command| !own.verb.is_strong() && own.rest.len() < 3;
                let names_control = matches!(first.verb, Verb::Click | Verb::Press | Verb::Choose | Verb::Tick);
                let from = if names_control { first.rest.first()?.span.start } else { first.spoken[0].span.start };
                let inside = |token: &Token| {
                    token.span.start >= phrase(start).span.start && token.span.end <= phrase(own).span.end
                };
                let range = words.iter().position(inside)?..words.iter().rposition(inside)? + 1;
                let name: Vec<Token> =
                    words[range.clone()].iter().filter(|token| token.span.start >= from).cloned().collect();
                let is_name = is_weak(second)
                    && (names_control || is_weak(first))
                    && !name.iter().any(|token| token.quoted || token.is(","));
                let name = self.language.skip_end(self.language.skip(&name, &[Determiner]), &[Button, Link]).to_vec();
                is_name.then(|| (context.click_by_name(&name), &words[range], phrase(start)))
            });
            if let Some((joined, range, first)) = both {
                let earlier = all.extract_if(.., |own| own.words.span.start >= first.span.start).map(|own| own.clause);
                clauses = Vec::from_iter(Clause::one_of([joined, earlier.chain(clauses).collect()]));
                spanned = range;
            }
            all.extend(statements(spanned, clauses));
            last = command.map(|command| (command, own));
        }
        if all.is_empty() {
            return Err(doubt(Reason::UnreadAct, tokens));
        }
        Ok([all, remarks].concat())
    }

    /// "The previous step passed", "Note: this takes a while".
    fn only_narrates(&self, words: &[Token]) -> bool {
        let (language, mut words) = (self.language, words.to_vec());
        let is_remark = matches!(&words[..], [first, colon, ..] if language.has(first, Remark) && colon.is(":") && !words.iter().any(|own| own.quoted))
            && words.len() > 5
            && !self.opens_claim(&words[2..])
            && self.command(&words[2..], false).is_none()
            && language.find(&words, &[Modal]).is_none();
        words.retain(|own| {
            !["passed", "has", "have", "ran", "run", "met", "executed", "preceding", "prior"]
                .contains(&own.key.as_str())
        });
        let allowed = [Determiner, Earlier, Last, Above, Narration, Is, Succeeds, Done, Filler, All, Opener];
        is_remark
            || self.step.intent != Intent::Outcome
                && language.find(&words, &[Narration]).is_some()
                && language.find(&words, &[Not]).is_none()
                && language.find(&words, &[Earlier, Last, Above, All]).is_some()
                && language.only(&words, &allowed)
    }

    /// Takes out comments, which become notes, and expected results in brackets, which become claims.
    fn without_remarks(&self, tokens: &[Token]) -> Result<(Vec<Token>, Vec<Statement>), Doubt> {
        let language = self.language;
        // A comment that names something, or denies it, may be a check or a scope.
        let is_comment = |words: &[Token]| {
            !words.iter().any(|own| {
                language.is_name(own) || language.has(own, Not) || language.has(own, Modal) || language.has(own, Only)
            })
        };
        let (mut words, mut remarks, mut undone) = (Vec::new(), Vec::new(), 0);
        let is_act = self
            .command(&tokens[..language.find(tokens, &[Comment]).map_or(tokens.len(), |(at, _)| at)], false)
            .is_some();
        for (at, token) in tokens.iter().enumerate() {
            let (aside, rest) = (&token.aside[..], &tokens[at..]);
            let tail = language.skip(rest, &[]);
            let opens_comment = language.grammar(rest, &[Comment]).is_some()
                || token.is(",") && tail.first().is_some_and(|own| own.is("which"));
            let condition = language
                .after(rest, &[Condition])
                .filter(|_| at == 0 || is_act && language.ends_any(&tokens[..at], &[Check]).is_none());
            match () {
                _ if language.grammar(aside, &[Expect]).is_some() => {
                    remarks.extend(statements(aside, self.claims(aside, true)?))
                }
                _ if is_act
                    && aside.len() > 2
                    && language.grammar(aside, &[It, Same, Relative, Comment]).is_some()
                    && !language.opens_scope(aside)
                    && is_comment(aside) =>
                {
                    remarks.extend(statements(aside, vec![Clause::Note(phrase(aside))]))
                }
                _ if at > 0 && opens_comment && is_act && is_comment(tail) => {
                    remarks.extend(statements(tail, vec![Clause::Note(phrase(tail))]));
                    break;
                }
                _ if at < undone => {}
                _ if language
                    .after(rest, &[Without])
                    .and_then(<[_]>::first)
                    .is_some_and(|own| own.key.ends_with("ing") && !own.is_proper())
                    && (is_act || at == 0) =>
                {
                    undone = at + rest.iter().position(|own| own.is(",")).unwrap_or(rest.len());
                    remarks.extend(statements(&tokens[at..undone], vec![Clause::Note(phrase(&tokens[at..undone]))]));
                }
                // ", which should show X".
                _ if is_act
                    && token.is("which")
                    && language.grammar(&rest[1..], &[Modal]).is_some()
                    && tokens[..at].last().is_some_and(|own| own.is(",")) =>
                {
                    words.push(token.respelt("it"))
                }
                _ if condition.is_some() => return Err(doubt(Reason::Condition, rest)),
                _ => words.push(token.clone()),
            }
        }
        Ok((language.skip_end(language.skip(&words, &[]), &[]).to_vec(), remarks))
    }

    /// Cuts where "and", "then" or a comma is followed by a new verb.
    fn clauses<'t>(&self, words: &'t [Token]) -> Vec<(Joint, &'t [Token])> {
        let language = self.language;
        let (mut found, mut start, mut at, mut joint) = (Vec::new(), 0, 1, Joint::And);
        let (mut verb, mut follows_claim) = (None, false);
        while at < words.len() {
            let dash = ["-", "->", "→", "=>", "."].contains(&words[at].key.as_str()).then_some(1);
            let Some(len) = language.joint(&words[at..]).or(dash) else {
                at += 1;
                continue;
            };
            if joint == Joint::And {
                verb = self
                    .command(&words[start..at], follows_claim)
                    .or_else(|| self.command(&words[start..], follows_claim))
                    .map(|own| {
                        if own.verb == Verb::Command && language.names_goal(&own.rest) {
                            Verb::Create
                        } else {
                            own.verb
                        }
                    });
            }
            let rest = &words[at + len..];
            let next = language.list(rest).first().copied().unwrap_or_default();
            // "The row where the owner is Ann and the status is Open".
            let is_relative = verb.is_some()
                && len == 1
                && !language.cuts(&words[start..at], &[Whose]).is_empty()
                && language.cuts(next, &[Is]).len() == 1
                && next.last().is_some_and(Token::is_proper)
                && language.cuts(next, &[Modal, Expect, Check]).is_empty();
            let is_then = language.ends_any(&words[at..at + len], &[Then]).is_some();
            if let Some(own) = self.joint_before(verb, next, is_then).filter(|_| !next.is_empty() && !is_relative) {
                found.push((joint, &words[start..at]));
                (start, joint, follows_claim) = (at + len, own, verb.is_none());
            }
            at += len;
        }
        found.push((joint, &words[start..]));
        found
    }

    /// Whether `next` begins a clause, after one with this verb or else after a claim.
    fn joint_before(&self, verb: Option<Verb>, next: &[Token], is_then: bool) -> Option<Joint> {
        let language = self.language;
        let command = self.command(next, verb.is_none());
        let takes_pairs =
            matches!(verb, Some(Verb::Fill | Verb::Set | Verb::Create | Verb::LogIn | Verb::Submit | Verb::Filter));
        let is_checking = language.grammar(language.skip(next, &[Opener, Filler]), &[Check, Expect]).is_some();
        let begins = match &command {
            // "Log in as ann, the password is x".
            None if verb == Some(Verb::LogIn)
                && let Some([is, value]) = language.after(language.skip(next, &[Determiner]), &[Password])
                && is.is("is")
                && language.grammar(std::slice::from_ref(value), &crate::predicate::PREDICATES).is_none() =>
            {
                false
            }
            _ if verb.is_none() => command.is_some() && (language.knows_verb(next) || is_then),
            // In a list of fields, "name Ada" and "deposit 10" are no acts.
            Some(own) if own.verb == Verb::Command && !language.knows_verb(next) && !is_then => false,
            Some(own) if takes_pairs && !is_then => {
                let has_object = language.grammar(&own.rest, &[Determiner, It, Using]).is_some()
                    || own.rest.is_empty() && own.verb != Verb::Name;
                let is_pressing = own.verb == Verb::Press && !self.step.table.is_empty();
                let is_label = language.skip(next, &[Opener]).len() < next.len() && own.verb == Verb::Name
                    || own.verb == Verb::Accept && own.rest.len() == 1 && !language.is(&own.rest, It)
                    || verb == Some(Verb::Create)
                        && own.verb == Verb::Fill
                        && own.spoken.len() == 1
                        && language.cuts(&own.rest, &[Into, With]).is_empty();
                !is_pressing && !is_label && (own.verb.is_strong() || has_object)
            }
            Some(_) => true,
            None => {
                is_checking
                    || language.grammar(next, &[Modal]).is_some() && next.len() > 1
                    || !takes_pairs && next.len() > 1 && !next[0].is_proper() && language.sees(next).is_some()
                    || language.after(next, &[It]).is_some_and(|_| !language.finite_verbs(next).is_empty())
                    || language
                        .after_person(next)
                        .is_some_and(|rest| language.sees(language.skip(rest, &[Modal])).is_some())
                    || language.finite_verbs(next).iter().any(|at| {
                        language.grammar(&next[*at..], &[Is, Modal]).is_some() || !takes_pairs && next[0].quoted
                    })
            }
        };
        // "Choose A, then B as the region" is one path through one dropdown.
        let is_path = verb == Some(Verb::Choose) && !language.cuts(next, &[As]).is_empty();
        let is_station =
            is_then && !is_path && matches!(verb, Some(Verb::Open | Verb::Click | Verb::Choose | Verb::Press));
        if begins { Some(Joint::And) } else { is_station.then_some(Joint::Station) }
    }

    /// "Order archived" is a check, unless a control has just that name.
    fn commanded(&self, command: &Command) -> Read {
        let language = self.language;
        let is_result = command.rest.len() <= 3
            && (!command.verb.is_strong() || self.step.intent == Intent::Outcome)
            && !matches!(command.verb, Verb::Mark | Verb::Leave | Verb::Filter | Verb::Sort | Verb::Search)
            && language
                .skip_end(&command.rest, &[Filler])
                .last()
                .is_some_and(|last| !last.is_proper() && language.is_past(last));
        if !is_result {
            return self.act(command);
        }
        let by_name = if self.step.intent == Intent::Outcome { Vec::new() } else { self.exactly_named(command) };
        let shown = self.seen(&[Token::quotation_of(&command.as_name())]).into_iter().map(Clause::Expect).collect();
        Ok(Vec::from_iter(Clause::one_of([by_name, shown])))
    }

    fn without_command(&self, words: &[Token], follows_act: bool) -> Read {
        let language = self.language;
        let words = language.skip(words, &[Opener]);
        let is_outcome = self.step.intent == Intent::Outcome;
        // "Check X" ticks a box.
        let checks = language
            .after(language.after_person(words).unwrap_or(words), &[Check])
            .filter(|_| !self.opens_claim(language.after_person(words).unwrap_or(words)));
        if let Some(rest) = checks {
            let is_text = language.thing(rest).is_some_and(|own| {
                own.0[0].kind.is_some_and(|kind| !kind.is_control() && kind != sayso_step::Kind::Row)
            });
            let tick = Command {
                verb: Verb::Tick,
                spoken: words[..words.len() - rest.len()].to_vec(),
                base: String::new(),
                rest: rest.to_vec(),
            };
            return if is_text || is_outcome && !follows_act { self.claims(rest, true) } else { self.act(&tick) };
        }
        // "Given I am logged in as Ann with the password x".
        let person = language.after_person(words).or(language.after_someone(words));
        let state = person.map(|rest| language.skip(rest, &[Pronoun, Is, Auxiliary, Filler]));
        if let Some(rest) = state
            .and_then(|own| language.after(own, &[SignedIn]))
            .filter(|rest| !is_outcome && language.find(rest, &[Using]).is_some())
        {
            return self.log_in(&Command {
                verb: Verb::LogIn,
                spoken: Vec::new(),
                base: String::new(),
                rest: rest.to_vec(),
            });
        }
        // "I am on /login" opens it, unless it is a result.
        if let [before @ .., last] = words
            && self.step.intent == Intent::Context
            && !follows_act
            && is_address(&last.text)
            && language.only(before, &[Determiner, Same, Is, Url, Page])
        {
            return Ok(vec![Clause::Do(Act::Open { address: phrase(std::slice::from_ref(last)) })]);
        }
        let place = state.map(|own| language.skip(own, &[Arrives])).filter(|_| {
            !is_outcome
                && !follows_act
                && !words.iter().any(|own| language.has(own, Modal) || language.has(own, Not) || language.is_past(own))
        });
        if let Some((address, note)) =
            place.and_then(|own| self.address_in(own)).filter(|_| self.step.intent == Intent::Context)
        {
            return Ok(note.map(Clause::Note).into_iter().chain([Clause::Do(Act::Open { address })]).collect());
        }
        if language.find(words, &[InOrder]).is_some() && language.find(words, &[Sorted]).is_none() {
            return self.in_order(words).map(|own| vec![own]).ok_or_else(|| doubt(Reason::UnreadClaim, words));
        }
        if !self.step.table.is_empty() || self.step.doc_string.is_some() {
            return self
                .table_claims(words)
                .filter(|_| self.step.doc_string.is_none())
                .ok_or_else(|| doubt(Reason::UnusedTable, words));
        }
        let is_counted = words.len() > 1
            && (language.amount(words).is_some() && language.grammar(words, &[Indefinite]).is_none()
                || words[0].is("no"));
        let is_asked = is_counted
            || follows_act && words.first().is_some_and(|own| own.quoted)
            || language.after_person(words).is_some_and(|own| self.opens_claim(own));
        let own = language.after_person(words).filter(|own| self.opens_claim(own)).unwrap_or(words);
        self.claims(own, is_asked).or_else(|own| match self.listed_values(words) {
            Some(clause) => Ok(vec![clause]),
            None if own.reason == Reason::UnreadClaim
                && !is_outcome
                && language.finite_verbs(words).is_empty()
                && !self.opens_claim(words) =>
            {
                Err(doubt(
                    Reason::UnknownVerb,
                    &language.after_person(words).unwrap_or(words)[..].iter().take(1).cloned().collect::<Vec<_>>(),
                ))
            }
            None => Err(own),
        })
    }

    /// "Username: ann, password: x".
    fn listed_values(&self, words: &[Token]) -> Option<Clause> {
        let is_pair = |own: &&[Token]| own.iter().any(|token| token.is(":") || token.is("="));
        let is_list = self.step.intent != Intent::Outcome && self.language.list(words).iter().all(is_pair);
        let mut inputs = self.inputs(words, Manner::Set).ok().filter(|_| is_list)?;
        for input in &mut inputs {
            input.0.retain(|own| own.only_if.is_none() && matches!(own.value, Value::Given(_)));
            input.0.iter_mut().for_each(|own| own.only_if = Some(Proviso::Empty));
        }
        Some(Clause::Do(Act::Fill { inputs, manner: Manner::Type }))
    }
}
