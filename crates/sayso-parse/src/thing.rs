//! Noun phrases. A name may hold a preposition itself, so each one is tried both as a scope and as part of a name.

use crate::class::Class::{self, *};
use crate::context::Context;
use crate::head::owned_by;
use crate::language::Language;
use crate::token::{Token, phrase};
use sayso_page::{Look, Selector, Side};
use sayso_step::{Description, Hint, Kind, Ref, Relation};

/// How many scopes one phrase may have.
const DEEPEST: usize = 4;
const LONGEST: usize = 40;
const SIDES: [(Class, Side); 5] =
    [(Next, Side::Next), (LeftOf, Side::Left), (RightOf, Side::Right), (Above, Side::Above), (Below, Side::Below)];
pub const PREPOSITIONS: [Class; 11] = [Next, LeftOf, RightOf, Above, Below, In, Of, From, Having, Whose, Except];

/// Adds what a scope says to a description, unless the two disagree.
fn merged(mut own: Description, scope: &Description) -> Option<Description> {
    if scope.noun.is_some() && own.noun.is_some() || scope.kind.is_some() && own.kind.is_some() {
        return None;
    }
    (own.noun, own.kind) = (own.noun.or(scope.noun.clone()), own.kind.or(scope.kind));
    own.hints.extend(scope.hints.iter().cloned());
    own.within.extend(scope.within.iter().cloned());
    Some(own)
}

/// Each description with each reading of the scopes.
pub fn scoped(things: &[Description], scopes: &[Description]) -> Ref {
    let all = things.iter().flat_map(|own| scopes.iter().filter_map(|scope| merged(own.clone(), scope)));
    Ref(all.take(Ref::MOST_READINGS).collect())
}

impl Language {
    /// `None` if no reading places every word.
    pub fn thing(&self, words: &[Token]) -> Option<Ref> {
        Some(Ref(self.things(words, DEEPEST))).filter(|own| !own.0.is_empty())
    }

    /// Every reading of words that only say where something is. Each is a description with no name.
    pub fn scopes(&self, words: &[Token]) -> Vec<Description> {
        self.scopes_to(words, DEEPEST)
    }

    fn things(&self, words: &[Token], depth: usize) -> Vec<Description> {
        let words = self.skip(words, &[Filler]);
        let bare = self.skip_end(words, &[Filler]);
        if words.len() > LONGEST {
            return Vec::from_iter(self.name(words).map(Description::named));
        }
        if let Some(selected) = self.selected(bare) {
            return vec![selected];
        }
        let mut found = self.heads(bare);
        // "Once again" may be a label, and "Try again" a button.
        found.extend(self.name(words).filter(|_| bare.len() < words.len()).map(Description::named));
        for at in (1..bare.len()).filter(|at| depth > 0 && self.opens_scope(&bare[*at..])) {
            let head = self.skip_end(&bare[..at], &[Filler]);
            let whole = self
                .name(self.skip(self.skip_end(&bare[..at], &[]), &[Determiner]))
                .filter(|_| head.len() < self.skip_end(&bare[..at], &[]).len());
            let heads = [self.heads(head), Vec::from_iter(whole.map(Description::named))].concat();
            if !heads.is_empty() {
                found.extend(scoped(&heads, &self.scopes_to(&bare[at..], depth)).0);
            }
        }
        // A corner needs no preposition: "the search box top right".
        if let Some((head, corner)) = bare.split_last_chunk::<2>()
            && let Some((hints, [])) = self.edges(corner).filter(|(own, _)| own.hints.len() == 2)
            && self.ends_any(head, &[Determiner, In, Of]).is_none()
        {
            found.extend(scoped(&self.heads(self.skip_end(head, &[])), &[hints]).0);
        }
        // A hint of place may lead: "oben rechts auf Anmelden".
        if let Some((hints, rest)) = self.edges(bare).filter(|(_, rest)| depth > 0 && self.after(rest, &[In]).is_some())
        {
            found.extend(scoped(&self.things(self.skip(rest, &[In]), depth - 1), &[hints]).0);
        }
        found.sort_by_cached_key(|own| self.oddness(own));
        found.dedup();
        found.truncate(Ref::MOST_READINGS);
        found
    }

    /// How unlikely a reading is. It only orders the readings.
    fn oddness(&self, own: &Description) -> usize {
        let in_name = own.name.iter().filter(|name| !name.is_quoted()).map(|name| {
            let words: Vec<Token> = name.text.split(' ').map(Token::word).collect();
            let is_scope = |at: &usize| {
                let rest = self.after(&words[*at..], &PREPOSITIONS).unwrap_or_default();
                rest.first().is_some_and(|next| next.is_proper() || self.has(next, Determiner))
            };
            let is_grammar = |token: &Token| !token.is_capitalised() && self.knows(token) || token.is_possessive();
            let is_mixed = !words[0].is_proper() && words.iter().any(Token::is_proper);
            4 * (0..words.len()).filter(is_scope).count()
                + 2 * usize::from(is_mixed || name.text.contains(['(', '[']))
                + [words.first(), words.last()].into_iter().flatten().filter(|token| is_grammar(token)).count()
        });
        let is_vague =
            |place: &Description| place.kind.is_none() && place.name.as_ref().is_none_or(|name| name.is_plain());
        let in_scopes = own.within.iter().map(|own| self.oddness(&own.place) + usize::from(is_vague(&own.place)));
        let is_less_likely = match (&own.name, own.kind) {
            // "First name" and "the value" are labels, and "3 rows" is a count.
            (Some(name), None) => own.nth.is_some() && name.is_plain(),
            (Some(name), Some(Kind::Row)) => !name.is_quoted() && name.text.parse::<u32>().is_ok(),
            (None, Some(Kind::Text)) => own.is_bare(),
            _ => false,
        };
        in_name.chain(in_scopes).sum::<usize>() + usize::from(own.noun.is_some()) + 3 * usize::from(is_less_likely)
    }

    pub fn opens_scope(&self, words: &[Token]) -> bool {
        let words = self.skip(words, &[Located, Directly]);
        words.first().is_some_and(Token::is_aside)
            || self.grammar(words, &PREPOSITIONS).is_some()
            || self.relation_by_verb(words).is_some()
    }

    fn scopes_to(&self, words: &[Token], depth: usize) -> Vec<Description> {
        let words = self.skip(words, &[Located]);
        let Some((first, after_first)) = words.split_first() else { return vec![Description::default()] };
        let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
        if first.is_aside() {
            return scoped(&self.remarks(&first.aside, depth), &self.scopes_to(after_first, depth)).0;
        }
        let related = |relation: Relation, words: &[Token]| -> Vec<Description> {
            let places = self.things(words, depth).into_iter();
            places.map(|place| Description::default().related(relation.clone(), place)).collect()
        };
        let directly =
            self.after(words, &[Directly]).filter(|rest| self.grammar(words, &[RightOf]).is_none() && !rest.is_empty());
        let words = directly.unwrap_or(words);
        let Some((class, len)) = self.grammar(words, &PREPOSITIONS) else {
            return self.relation_by_verb(words).map(|(relation, rest)| related(relation, rest)).unwrap_or_default();
        };
        let rest = &words[len..];
        // "To agree to the terms" says what for, and not where.
        let is_purpose = words[0].is("to") && rest.len() > 1 && self.verb(rest).is_some() && !rest[0].is_proper();
        let mut found = match class {
            _ if is_purpose && self.grammar(&rest[1..], &[Determiner, Of, It]).is_some() => Vec::new(),
            Except => related(Relation::Except, rest),
            Whose => {
                let each = self.list(rest).into_iter().map(|own| self.cells(own, true, related));
                [each.reduce(|all, own| scoped(&all, &own).0).unwrap_or_default(), self.cells(rest, true, related)]
                    .concat()
            }
            Having => [self.cells(rest, false, related), related(Relation::With, rest)].concat(),
            From => [related(Relation::In, rest), related(owned_by(), rest)].concat(),
            In | Of => related(Relation::In, rest),
            _ => {
                let side = SIDES.iter().find(|(own, _)| *own == class).map_or(Side::Next, |(_, side)| *side);
                related(if directly.is_some() { Relation::Adjoining(side) } else { Relation::Beside(side) }, rest)
            }
        };
        if class == In || class == Having && self.style(rest).is_some() {
            found.splice(..0, self.looks_as_scope(self.skip(rest, &[Determiner]), depth));
        }
        // "The title of the article": the page need only bear the noun out.
        let noun = self.noun(self.skip(rest, &[Determiner])).filter(|_| class == Of && rest.len() > 1);
        found.extend(noun.map(|noun| Description { noun: Some(noun), ..Description::default() }));
        found
    }

    /// After "in", "at" or "on": "red", "the top right corner", "the top of the list".
    fn looks_as_scope(&self, words: &[Token], depth: usize) -> Vec<Description> {
        if let Some((look, rest)) = self.style(words) {
            return scoped(
                &[Description { hints: vec![Hint::Look(look)], ..Description::default() }],
                &self.scopes_to(rest, depth),
            )
            .0;
        }
        let Some((edges, rest)) = self.edges(words) else { return Vec::new() };
        let scopes = self.scopes_to(rest, depth);
        let of_list = |scope: &Description| scope.within.first().is_some_and(|own| own.place.kind == Some(Kind::List));
        let nth = match edges.hints[..] {
            [Hint::Look(Look::Toward(Side::Above))] => 1,
            [Hint::Look(Look::Toward(Side::Below))] => -1,
            _ => 0,
        };
        let end = Description::default()
            .related(Relation::In, Description { nth: Some(nth), ..Description::of_kind(Kind::Row) });
        let (lists, others): (Vec<_>, Vec<_>) = scopes.into_iter().partition(|own| nth != 0 && of_list(own));
        if lists.is_empty() { scoped(&[edges], &others).0 } else { scoped(&[end], &lists).0 }
    }

    /// The edges of the page that the words start with, as hints, and the other words.
    fn edges<'t>(&self, mut words: &'t [Token]) -> Option<(Description, &'t [Token])> {
        let mut own = Description::default();
        while let Some((look @ Look::Toward(_), len)) = self.look(words) {
            own.hints.push(Hint::Look(look));
            words = self.skip(&words[len..], &[Corner]);
        }
        (!own.hints.is_empty()).then_some((own, words))
    }

    /// "Status is Open" after "whose", and "the status Open" after "with".
    fn cells(
        &self,
        words: &[Token],
        has_verb: bool,
        related: impl Fn(Relation, &[Token]) -> Vec<Description>,
    ) -> Vec<Description> {
        let words = self.skip(words, &[Determiner]);
        let cut = |at: usize| {
            let value = if has_verb { self.after(&words[at..], &[Is])? } else { self.skip(&words[at..], &[Of]) };
            let column = self.name(&words[..at]).filter(|_| has_verb || value.first().is_some_and(Token::is_proper))?;
            Some(related(Relation::Cell(column), value))
        };
        (1..words.len().min(4)).filter_map(cut).flatten().collect()
    }

    /// "Paid by Ann", "assigned to Lena": the verb names the column.
    fn relation_by_verb<'t>(&self, words: &'t [Token]) -> Option<(Relation, &'t [Token])> {
        let [verb, link, rest @ ..] = words else { return None };
        let is_participle = !verb.is_proper() && self.is_past(verb);
        (is_participle && (self.has(link, By) || link.is("to")) && !rest.is_empty())
            .then(|| (Relation::Cell(phrase(&words[..2])), rest))
    }

    /// A remark in brackets is a scope, or a second name, or says what the picture shows.
    fn remarks(&self, words: &[Token], depth: usize) -> Vec<Description> {
        let bare = self.skip(words, &[Determiner]);
        if self.is(bare, Shape) {
            return vec![Description { hints: vec![Hint::Picture(phrase(bare))], ..Description::default() }];
        }
        let after_one = self.after(bare, &[Row, It]).filter(|rest| self.opens_scope(rest));
        if self.opens_scope(after_one.unwrap_or(words)) {
            return self.scopes_to(after_one.unwrap_or(words), depth);
        }
        let places = self.things(words, depth).into_iter();
        let both = |place: Description| {
            [Relation::Alias, Relation::In].map(|own| Description::default().related(own, place.clone()))
        };
        places.flat_map(both).collect()
    }

    /// `the second element with CSS "li"`.
    fn selected(&self, words: &[Token]) -> Option<Description> {
        let (given, before) = words.split_last()?;
        let (class, len) = self.ends_any(before, &[Css, Xpath, TestId])?;
        let lead = self.skip(&before[..before.len() - len], &[Determiner]);
        let (mut own, mut lead) = (Description::default(), lead);
        if let Some((nth, len)) = self.rank(lead) {
            (own.nth, lead) = (Some(nth), &lead[len..]);
        } else if let Some((quantity, len)) = self.amount(lead) {
            (own.quantity, lead) = (Some(quantity), &lead[len..]);
        }
        let looks_like_one = given.quoted || class == TestId || given.text.starts_with(['#', '.', '/', '[']);
        if !looks_like_one
            || !self.only(lead, &[Determiner, Element, Having, By, Button, Link, Field, Checkbox, Dropdown])
        {
            return None;
        }
        let text = given.text.clone();
        let by_test_id = || {
            let quoted = text.replace('\\', "\\\\").replace('"', "\\\"");
            ["testid", "test-id", "test", "cy", "qa"].map(|name| format!("[data-{name}=\"{quoted}\"]")).join(", ")
        };
        own.selector = Some(match class {
            Xpath => Selector::XPath(text),
            TestId => Selector::Css(by_test_id()),
            _ => Selector::Css(text),
        });
        Some(own)
    }
}

impl Context<'_> {
    /// A thing in the scope that opens the sentence.
    pub fn thing(&self, words: &[Token]) -> Option<Ref> {
        self.led(&self.language.thing(words)?)
    }

    pub fn led(&self, thing: &Ref) -> Option<Ref> {
        Some(scoped(&thing.0, &self.language.scopes(self.lead))).filter(|own| !own.0.is_empty())
    }
}
