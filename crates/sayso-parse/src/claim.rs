//! Claims, and lists of them that share a subject or a verb.

use crate::address::is_address;
use crate::class::Class::*;
use crate::class::Verb;
use crate::context::{Context, Read, doubt};
use crate::parts::{Joint, Parts};
use crate::predicate::{Claims, PREDICATES, denied};
use crate::token::{Token, phrase};
use sayso_page::{Bound, State, Tone};
use sayso_scenario::Intent;
use sayso_step::{Act, Claim, Clause, Comparison, Description, Goal, Kind, Predicate, Quantity, Reason, Ref, Subject};

impl Context<'_> {
    /// `is_asked` says that the words are known to be a check, so that a bare thing is one that is shown.
    pub fn claims(&self, words: &[Token], is_asked: bool) -> Read {
        let language = self.language;
        let all = language.skip(words, &[Opener]);
        let confirms = language.verb(all).filter(|own| {
            own.verb == Verb::Accept && self.opens_claim(all) && language.grammar(all, &[Expect]).is_none()
        });
        let words = language.skip(&all[confirms.map_or(0, |own| own.len)..], &[Expect, Check]);
        let words = if words.len() < all.len() { language.skip(words, &[That]) } else { words };
        if language.is(language.skip(words, &[Determiner]), Reacts) {
            return Ok(vec![Clause::Expect(Claim::new(Subject::Page, Predicate::Reacted))]);
        }
        // "I see that X is disabled" says that it is.
        let seen = language
            .after_person(words)
            .map(|own| language.skip(own, &[Auxiliary, Filler]))
            .map(|own| if own.first().is_some_and(|own| own.is("should")) { &own[1..] } else { own });
        let clause = seen.filter(|own| language.sees(own) == Some(1)).and_then(|own| {
            let is_about_quotation = own.len() > 3
                && own.last().is_some_and(|last| last.quoted)
                && language.has(&own[own.len() - 2], Is)
                && language.cuts(own, &[Relative]).is_empty();
            language.after(&own[1..], &[That]).or(is_about_quotation.then(|| &own[1..]))
        });
        if let Some(clauses) =
            clause.filter(|own| !language.finite_verbs(own).is_empty()).and_then(|own| self.claims(own, true).ok())
        {
            return Ok(clauses);
        }
        let is_asked = is_asked || words.len() < all.len() || self.step.intent == Intent::Outcome;
        let (words, neither) = language
            .after(words, &[Not])
            .filter(|_| words[0].is("neither"))
            .map_or((words, false), |rest| (rest, true));
        let (mut clauses, mut subjects, mut last) = (Vec::new(), Vec::<&[Token]>::new(), None::<Parts>);
        let (mut is_denied, mut has_alternative) = (neither, false);
        if let Some(clause) = self.of_one_name(words, is_asked) {
            return Ok(vec![clause]);
        }
        let is_pair = self.items(words).len() > 1 && words.len() > 1 && words[1].is_proper();
        let words = language.after(words, &[Both]).filter(|_| is_pair).unwrap_or(words);
        // In "A and B should both be on", the list has said so already.
        let is_said_again = |at: usize| {
            at > 0
                && language.has(&words[at], Both)
                && language.grammar(&words[at - 1..], &[Is, Modal]).is_some()
                && self.items(&words[..at]).len() == 2
        };
        let words =
            &(0..words.len()).filter(|at| !is_said_again(*at)).map(|at| words[at].clone()).collect::<Vec<_>>()[..];
        let items = self.items(words);
        for (at, (joint, item)) in items.iter().copied().enumerate() {
            // In `A is shown and B and C are not`, B belongs to the later verb.
            let later = items[at..].iter().find_map(|(_, own)| self.parts(own));
            let is_plural = |own: &Parts| {
                own.subject.len() == 1 && own.auxiliaries.first().is_some_and(|own| own.is("are") || own.is("aren't"))
            };
            let is_subject = later.is_some_and(|own| is_plural(&own) || language.grammar(item, &[That]).is_some());
            let item = language.skip(item, &[That, Filler]);
            has_alternative |= joint == Joint::Or;
            let own = self.parts(item).or_else(|| self.gapped(last.as_ref()?, item));
            let whole: Vec<Parts> = match (own, &last) {
                (None, last) if last.is_none() || is_subject => {
                    subjects.push(item);
                    continue;
                }
                (Some(own), last) => {
                    // "No longer has X" has no subject of its own.
                    let own = match language.only(&own.subject, &[Not, Still]) && last.is_some() && !own.verb.is_empty()
                    {
                        true => {
                            Parts { auxiliaries: [own.subject, own.auxiliaries].concat(), subject: Vec::new(), ..own }
                        }
                        false => own,
                    };
                    // A verb in the singular has one subject, whatever joins its words.
                    let is_singular =
                        own.auxiliaries.first().or(own.verb.first()).is_some_and(|own| {
                            !language.decimal_comma() && (own.key.ends_with('s') || own.is("isn't"))
                        });
                    if is_singular
                        && !subjects.is_empty()
                        && !words.iter().any(|own| own.quoted)
                        && words.iter().any(|own| own.is(","))
                        && !words.iter().any(|own| language.has(own, And))
                    {
                        return Err(doubt(Reason::UnreadClaim, words));
                    }
                    // In "it is green and says X", the subject is still the first one.
                    let own = match last {
                        Some(last)
                            if own.subject.is_empty()
                                && !last.subject.is_empty()
                                && language.after_person(item).is_none()
                                && language.grammar(item, &[There, See]).is_none() =>
                        {
                            Parts { subject: last.subject.clone(), ..own }
                        }
                        _ => own,
                    };
                    let own = match last {
                        Some(last) if own.verb.is_empty() && own.object.is_empty() => {
                            Parts { verb: last.verb.clone(), object: last.object.clone(), ..own }
                        }
                        _ => own,
                    };
                    // In `the "A" and "B" fields`, the kind is said of both.
                    let shared =
                        own.subject.iter().position(|own| own.quoted).map_or(&[][..], |at| &own.subject[at + 1..]);
                    let whole = |subject: &[Token]| {
                        [subject, if subject.last().is_some_and(|own| own.quoted) { shared } else { &[] }].concat()
                    };
                    let others = subjects.drain(..).map(|subject| Parts { subject: whole(subject), ..own.clone() });
                    others.chain([own.clone()]).collect()
                }
                (None, Some(last)) if self.may_be_denied(last, item, joint) => {
                    return Err(doubt(Reason::UnreadClaim, item));
                }
                (None, last) => last.iter().map(|last| self.continued(last, item, joint)).collect(),
            };
            for own in &whole {
                let mut claims = self.claim(own, is_asked).map_err(|reason| doubt(reason, item))?;
                claims.iter_mut().for_each(|claim| claim.negated ^= is_denied);
                // "Not A or B" denies both.
                if has_alternative && !claims.iter().all(|claim| claim.negated) {
                    return Err(doubt(Reason::Alternative, words));
                }
                clauses.push(
                    self.clause_of(claims, is_asked || own.auxiliaries.iter().any(|own| language.has(own, Modal)))
                        .ok_or_else(|| doubt(Reason::UnreadClaim, item))?,
                );
            }
            (last, is_denied, has_alternative) = (whole.into_iter().next_back(), false, false);
        }
        if has_alternative || !subjects.is_empty() && !is_asked {
            return Err(doubt(if has_alternative { Reason::Alternative } else { Reason::UnreadClaim }, words));
        }
        for item in subjects {
            clauses.push(self.clause_of(self.object(item), true).ok_or_else(|| doubt(Reason::UnreadClaim, item))?);
        }
        Ok(self.with_joined_reading(words, clauses))
    }

    /// In "Knots and ropes is not listed", the singular verb and the small letter make one name of the two.
    fn of_one_name(&self, words: &[Token], is_asked: bool) -> Option<Clause> {
        let [(_, first), (Joint::And, rest)] = self.items(words)[..] else { return None };
        let parts = self
            .parts(words)
            .filter(|_| self.parts(first).is_none() && !rest[0].is_proper() && !self.language.knows(&rest[0]))?;
        let is_one = first[0].text.starts_with(char::is_uppercase)
            && !self.language.knows(&first[0])
            && parts.auxiliaries.first()?.key.starts_with("is")
            && parts.subject.iter().all(|own| !own.quoted && !own.is_mark());
        self.clause_of(self.claim(&parts, true).ok().filter(|_| is_one)?, is_asked)
    }

    /// "Terms and Conditions is shown" may be about one text. Where that is denied, each part must be absent.
    fn with_joined_reading(&self, words: &[Token], clauses: Vec<Clause>) -> Vec<Clause> {
        let is_one =
            clauses.len() > 1 && self.items(words).iter().filter(|(_, item)| self.parts(item).is_some()).count() == 1;
        // No name holds "as well as".
        let is_list = (0..words.len()).any(|at| self.language.joint(&words[at..]).is_some_and(|len| len > 2));
        let joined = self.parts(words).filter(|_| {
            is_one
                && !is_list
                && !words.iter().any(|own| own.quoted || self.language.has(own, Not) || self.language.has(own, But))
        });
        let mut claims = joined.and_then(|own| self.claim(&own, true).ok()).unwrap_or_default();
        let is_adjective = |(_, item): &(Joint, &[Token])| self.language.grammar(item, &PREDICATES).is_some();
        claims.retain(|own| !own.negated && !self.items(words).iter().any(is_adjective));
        claims.retain(|own| !matches!(own.predicate, Predicate::Matches { how: Comparison::Contains, .. }));
        // "A under X and B under Y" is no one value.
        let is_placed = |(_, item): &(Joint, &[Token])| !self.language.cuts(item, &[Below, As, In]).is_empty();
        claims.retain(|_| !self.items(words).iter().all(is_placed));
        if claims.is_empty() {
            return clauses;
        }
        Clause::one_of(claims.into_iter().map(|own| vec![Clause::Expect(own)]).chain([clauses])).into_iter().collect()
    }

    /// "Given I am on the X page" goes there.
    fn clause_of(&self, claims: Vec<Claim>, is_asked: bool) -> Option<Clause> {
        let clause =
            |claim: Claim| match claim {
                _ if is_asked || claim.negated || claim.still => Clause::Expect(claim),
                Claim { predicate: Predicate::At { place }, .. } if self.step.intent == Intent::Context => {
                    Clause::Reach(Goal::GoTo { place })
                }
                Claim {
                    subject: Subject::Url, predicate: Predicate::Matches { how: Comparison::Is, value }, ..
                } if self.step.intent == Intent::Context => Clause::Do(Act::Open { address: value }),
                claim => Clause::Expect(claim),
            };
        Clause::one_of(claims.into_iter().map(|claim| vec![clause(claim)]))
    }

    fn items<'t>(&self, words: &'t [Token]) -> Vec<(Joint, &'t [Token])> {
        let language = self.language;
        let (mut items, mut start, mut at, mut joint) = (Vec::new(), 0, 0, Joint::And);
        while at < words.len() {
            let rest = &words[at..];
            let other = language.grammar(rest, &[Instead, Or]).or(rest[0].is("nor").then_some((And, 1)));
            let found = other.or(language.joint(rest).map(|len| (And, len)));
            // A comma may stand before a direction, before "that", and in a date.
            let is_inner = |(_, len): &(_, usize)| {
                let next = &rest[*len..];
                *len == 1
                    && rest[0].is(",")
                    && (language.starts_any(language.skip(next, &[From, In]), &[Ascending, Descending]).is_some()
                        || next.first().is_some_and(|own| own.text.len() == 4 && own.text.parse::<u16>().is_ok())
                        || !language.cuts(&words[start..at], &[Sorted]).is_empty())
            };
            match found.filter(|own| !is_inner(own)) {
                Some((class, len)) => {
                    items.extend((at > start).then(|| (joint, &words[start..at])));
                    let is_but = rest[..len].iter().any(|own| language.has(own, But));
                    joint = match class {
                        Instead => Joint::Instead,
                        Or => Joint::Or,
                        _ if is_but => Joint::But,
                        _ => Joint::And,
                    };
                    (start, at) = (at + len, at + len);
                }
                None => at += 1,
            }
        }
        items.extend((start < words.len()).then(|| (joint, &words[start..])));
        // "It is shown (disabled)" says two things.
        let parted = |(joint, item): (Joint, &'t [Token])| match item.split_last() {
            Some((last, own))
                if language.grammar(&last.aside, &PREDICATES).is_some_and(|(_, len)| len == last.aside.len()) =>
            {
                vec![(joint, own), (Joint::And, &last.aside[..])]
            }
            _ => vec![(joint, item)],
        };
        items.into_iter().flat_map(parted).collect()
    }

    /// "2 items are left" may be what a counter says.
    fn counter(&self, words: &[Token]) -> Option<Claim> {
        let (language, [first, .., last]) = (self.language, words) else { return None };
        let is_counter = language.number(first).is_some() && language.has(last, Listed) && !language.has(last, Located);
        let text = words.iter().map(|own| own.text.as_str()).collect::<Vec<_>>().join(" ");
        is_counter.then(|| Claim::shown(Description::named(sayso_step::Phrase { text, ..phrase(words) }).into()))
    }

    /// A thing that is shown, or with "no" one that is not.
    fn object(&self, words: &[Token]) -> Vec<Claim> {
        let language = self.language;
        let front = language.after(words, &[Not]);
        let back = language
            .ends_any(words, &[Not])
            .filter(|_| language.verb_may_come_last())
            .map(|(_, len)| &words[..words.len() - len]);
        let own = front.or(back).unwrap_or(words);
        let claims = match language.is(language.skip(own, &[Determiner]), PageErrors) {
            true => vec![Claim::new(Subject::Page, Predicate::HasErrors)],
            false => {
                let counter = language.after(own, &[Only]).and_then(|own| self.counter(own));
                counter.into_iter().chain(self.seen(language.skip_end(own, &[Shown, Filler]))).collect()
            }
        };
        if front.or(back).is_some() { denied(claims) } else { claims }
    }

    fn claim(&self, parts: &Parts, is_asked: bool) -> Claims {
        let language = self.language;
        let mut helpers = self.auxiliaries(&parts.auxiliaries);
        if helpers.len < parts.auxiliaries.len() {
            return Ok(Vec::new());
        }
        // In German the auxiliary may come last.
        helpers.is |= language.verb_may_come_last() && language.ends_any(&parts.object, &[Is]).is_some();
        // "Without a name it is off" denies nothing, and "don't see no error" may mean either.
        if language.grammar(&parts.subject, &[Without]).is_some()
            || helpers.negated && !parts.verb.is_empty() && language.grammar(&parts.object, &[Not]).is_some()
        {
            return Ok(Vec::new());
        }
        let no = language.after(&parts.subject, &[Not]).map(|rest| language.skip(rest, &[Of]));
        let subject = no.unwrap_or(&parts.subject);
        let is_person = subject.is_empty() || language.after_person(subject).is_some_and(<[_]>::is_empty);
        let is_someone = is_person || language.after_someone(subject).is_some_and(<[_]>::is_empty);
        let about_person = self.of_person(&parts.object, is_person, is_asked || helpers.is_modal);
        let is_app = language.only(subject, &[Determiner, Page, It, Same]);
        let said = [&parts.verb[..], &parts.object].concat();
        let arrival = self.of_person(&said, false, true).filter(|_| is_app && self.lead.is_empty());
        let mut claims = match about_person.filter(|_| is_someone && parts.verb.is_empty()).or(arrival) {
            Some(claims) => claims,
            None if subject.is_empty() && !parts.verb.is_empty() => {
                // "I am told" a thing means that a message says it.
                let is_told = parts.verb.len() > 1
                    && parts.object.first().is_some_and(|own| language.has(own, That) || own.is("about"));
                let any = Subject::Thing(Description::of_kind(Kind::Message(Tone::Any)).into());
                let gist = &parts.object[usize::from(is_told)..];
                if is_told && gist.len() > 1 {
                    vec![Claim::new(any, Predicate::Means { gist: phrase(gist) })]
                } else {
                    self.object(gist)
                }
            }
            None => {
                let may_be_url = matches!(language.skip(subject, &[Determiner]), [only] if only.is("address"))
                    && self.lead.is_empty();
                let is_none_of = no.is_some() && language.after(&parts.subject[1..], &[Of]).is_some();
                let Some(subject) = self.subject(subject).or(subject.is_empty().then_some(Subject::Page)) else {
                    return Ok(Vec::new());
                };
                let is_able = parts.auxiliaries.iter().any(|own| language.has(own, Able));
                if let Some(state) = [(Changed, State::Editable), (Worked, State::Enabled)]
                    .into_iter()
                    .find(|(class, _)| is_able && language.is(language.skip_end(&parts.object, &[Filler]), *class))
                {
                    let claim = Claim::new(subject, Predicate::State { state: state.1 });
                    return Ok(vec![Claim { negated: helpers.negated ^ no.is_some(), still: helpers.still, ..claim }]);
                }
                // "None of the rows" and "no row" count them.
                let is_rows = |own: &Description| {
                    own.name.is_none()
                        && (own.noun.is_some() || own.kind.is_some_and(|kind| kind == Kind::Row || kind.is_control()))
                };
                if let Subject::Thing(thing) = &subject
                    && no.is_some()
                    && (is_none_of || thing.0.iter().any(is_rows))
                {
                    let none = Ref(thing
                        .0
                        .iter()
                        .filter(|own| is_rows(own))
                        .map(|own| Description { quantity: Some(Quantity::Count(Bound::Exactly, 0)), ..own.clone() })
                        .collect());
                    let mut claims = self.predicate(
                        &Subject::Thing(none.clone()),
                        &[&parts.verb[..], &parts.object].concat(),
                        helpers.is,
                    )?;
                    let is_counted = |own: &Claim| matches!(&own.subject, Subject::Thing(own) if own.0.iter().all(|own| own.quantity.is_some()));
                    claims.retain(|own| {
                        is_counted(own)
                            && !helpers.negated
                            && !none.0.is_empty()
                            && (is_none_of || own.predicate != Predicate::Shown)
                    });
                    if is_none_of || !claims.is_empty() {
                        return Ok(claims);
                    }
                }
                let without = language.after(&parts.object, &[Not]).filter(|_| !parts.verb.is_empty());
                let words = [&parts.verb[..], without.unwrap_or(&parts.object)].concat();
                let mut claims = self.predicate(&subject, &words, helpers.is)?;
                claims.splice(
                    0..0,
                    self.counter(&[&parts.subject[..], &parts.object].concat()).filter(|_| parts.object.len() == 1),
                );
                // "The address" is the browser's, where the page has none.
                if may_be_url && !helpers.negated && no.is_none() && without.is_none() {
                    claims.extend(self.predicate(&Subject::Url, &words, helpers.is)?);
                }
                if without.is_some() { denied(claims) } else { claims }
            }
        };
        for claim in &mut claims {
            claim.negated ^= helpers.negated ^ no.is_some();
            claim.still |= helpers.still;
        }
        Ok(claims)
    }

    /// "Logged in", "on the Orders page".
    fn of_person(&self, words: &[Token], is_person: bool, is_asked: bool) -> Option<Vec<Claim>> {
        let language = self.language;
        let words = language.skip_end(words, &[Filler]);
        let (class, len) = language.grammar(words, &[SignedIn, SignedOut, Arrives])?;
        let rest = &words[len..];
        if class != Arrives {
            let user = if rest.is_empty() {
                None
            } else {
                Some(language.name(language.skip(language.after(rest, &[As])?, &[Determiner, User]))?)
            };
            let claim =
                Claim { negated: class == SignedOut, ..Claim::new(Subject::Page, Predicate::SignedIn { user }) };
            return Some(vec![claim]).filter(|_| is_person);
        }
        if let Some(address) = self.address_in(rest).filter(|(_, note)| note.is_none() || !is_asked) {
            return Some(vec![Claim::new(Subject::Url, Predicate::Matches { how: Comparison::Is, value: address.0 })]);
        }
        let shows =
            language.after(language.skip(rest, &[Indefinite]), &[Page]).and_then(|own| language.after(own, &[Shows]));
        if let Some(text @ [only]) = shows
            && only.quoted
        {
            return Some(self.seen(text));
        }
        let place = language
            .thing(rest)
            .filter(|own| is_person || own.is_kind(|kind| matches!(kind, Kind::Page | Kind::Home)))?;
        Some(vec![Claim::new(Subject::Page, Predicate::At { place })])
    }

    /// The address among the words, and the others if they describe its page. `None` if they may say more than that.
    pub fn address_in(&self, words: &[Token]) -> Option<(sayso_step::Phrase, Option<sayso_step::Phrase>)> {
        let language = self.language;
        let bare = |token: &Token| if let [only] = &token.aside[..] { only.clone() } else { token.clone() };
        let at = words.iter().position(|token| is_address(&bare(token).text))?;
        let grammar = [Determiner, Url, Page, Home, In, Of, Filler, Expanded, Link];
        let before = language.skip_end(language.skip(&words[..at], &grammar), &grammar);
        let is_act =
            |at: usize| language.verb(&before[at..]).is_some_and(|own| own.verb.is_strong() && own.verb != Verb::Open);
        let says_more = |at: usize| {
            language.starts_any(&before[at..], &[Not, Only, Except]).is_some()
                || language.look(&before[at..]).is_some()
                || language.number(&before[at]).is_some()
                || before[at].is_aside()
        };
        let is_description = before.len() <= 5
            && !(0..before.len()).any(says_more)
            && !(0..before.len()).any(is_act)
            && language.list(before).len() < 2;
        (is_description && language.only(&words[at + 1..], &grammar))
            .then(|| (phrase(&[bare(&words[at])]), (!before.is_empty()).then(|| phrase(before))))
    }
}
