//! "I see X" and "X is listed", and where the words say that X is.

use super::Case;
use crate::Stop;
use crate::agenda::Plan;
use crate::find::Want;
use crate::read::Predicate;
use crate::words::Class::{self, Determiner, Filler, Kind, Near, Of};
use crate::words::text::contains;
use crate::words::{Token, text_of};
use sayso_page::{Place, Test};

impl Case<'_> {
    pub(super) fn present(&self) -> Plan {
        let claim = self.claim;
        let words = [&claim.subject[..], &claim.object].concat();
        let listed = claim.predicate == Predicate::Listed;
        let place = match claim.lead.is_empty() {
            true if listed => Place::Content,
            true => Place::Page,
            false => self.holder(self.language.skip(&claim.lead, &[Near, Of])).ok_or_else(|| self.lost(&claim.lead))?,
        };
        self.thing(&words, place)
    }

    /// Checks that what the words describe is at `place`, or at a place that they go on to name.
    pub(super) fn thing(&self, words: &[Token], place: Place) -> Plan {
        let language = self.language;
        let words = language.skip_end(words, &[Filler, Class::Shown]);
        if words.is_empty() {
            return Err(Stop::unread("the check does not say what to look for"));
        }
        if let Some(plan) = self.row_with(words) {
            return plan;
        }
        let quoted = words.iter().position(|token| token.quoted);
        if quoted.is_none()
            && !self.claim.negated
            && words.len() > 1
            && words.iter().any(Token::is_proper)
            && self.sees(&text_of(words), &Place::Page)
            && (self.sees(&text_of(words), &place) || self.claim.predicate == Predicate::Shows)
        {
            return self.text(text_of(words), place, false);
        }
        if let Some(at) = words.iter().position(|token| token.is(":") || token.is("=")).filter(|at| {
            *at > 0
                && super::value_place(self.scene, &words[..*at], language).is_some()
                && language
                    .find(&words[..*at], &[Class::Message, Class::Error, Class::Text, Class::Following])
                    .is_none()
        }) {
            return self.is(&words[..at], &words[at + 1..]);
        }
        if let Some(plan) = self.counted(words, &place).or_else(|| self.control(words, &place)) {
            return plan;
        }
        // "X is listed with the reason "Y"": both, in one row where X has one.
        if let Some((at, len)) = (1..words.len())
            .find_map(|at| Some((at, language.starts(&words[at..], Class::Using)?)))
            .filter(|(at, _)| words.len() - at <= self.claim.object.len() && !self.claim.negated)
        {
            let (first, rest) = (language.skip_end(&words[..at], &[Class::Beside, Filler]), &words[at + len..]);
            let item = self.value_text(self.core(first));
            let row = Some(Place::Item(item.clone())).filter(|row| self.exists(row));
            let second = self.cell_of(&item, rest).unwrap_or_else(|| self.thing(rest, row.unwrap_or(place.clone())));
            return Ok([self.thing(first, place)?, second?].concat());
        }
        // The place comes after the quotation, or else after any preposition that leads to one.
        let after_a_name = |at: &usize| {
            quoted.is_some()
                || words[..*at].iter().any(Token::is_proper)
                || !words[*at..].iter().any(Token::is_proper)
                || self.claim.object.len() >= words.len() - at
        };
        let cuts = (quoted.map_or(1, |at| at + 1)..words.len()).filter(after_a_name).filter_map(|at| {
            Some((
                at,
                language
                    .starts_any(&words[at..], &[Near, Class::As])
                    .filter(|(class, _)| *class == Near || quoted.is_some() || !words[at].is("for"))?,
            ))
        });
        for (at, (_, len)) in cuts {
            let (thing, there) = (&words[..at], &words[at + len..]);
            let row = Place::Item(self.value_text(self.core(thing)));
            if words[at].is("as") && self.claim.predicate == Predicate::Listed && self.exists(&row) {
                return self.text(self.value_text(self.core(there)), row, true);
            }
            let label_first =
                super::value_place(self.scene, thing, language).is_some() && !thing.iter().any(Token::is_proper);
            if words[at].is("as")
                && let Ok(plan) = if label_first { self.is(thing, there) } else { self.is(there, thing) }
            {
                return Ok(plan);
            }
            if quoted.is_some()
                && language.ends_any(there, &[Class::Field, Class::AnyBox]).is_some()
                && !["in", "inside", "within", "im", "no", "na"].contains(&words[at].key.as_str())
            {
                return self.by_field(thing, there, place);
            }
            let by_text = || {
                Some(Place::Item(text_of(self.core(there))))
                    .filter(|item| self.exists(item))
                    .or_else(|| super::value_place(self.scene, there, language))
            };
            let a_list = || {
                language
                    .only(there, &[Determiner, Kind, Class::File])
                    .then_some(Place::Rows)
                    .filter(|_| words[at].is("among") || there.last().is_some_and(|last| last.key.ends_with('s')))
            };
            match a_list()
                .filter(|_| words[at].is("among"))
                .or_else(|| self.holder(there))
                .or_else(a_list)
                .or_else(by_text)
            {
                Some(Place::Page | Place::Message(_)) => return self.thing(thing, place),
                Some(there) => return self.thing(thing, there),

                None if quoted.is_some() => {
                    return self.in_field(thing, there).unwrap_or_else(|| Err(self.lost(there)));
                }
                None => {}
            }
        }
        match quoted {
            Some(at) => self.quotation(&words[..at], &words[at].text, &words[at + 1..], place),
            None => self.unquoted(words, place),
        }
    }

    /// A text beside or under a field is not its value.
    pub(super) fn by_field(&self, thing: &[Token], field: &[Token], place: Place) -> Plan {
        let page = self.scene.page;
        let query = self.query_for(field, Want::Value);
        let found = self.scene.find(query).map_err(|miss| {
            self.scene.stop(query, miss, &|words| format!("I should see {} by {words}", crate::words::source_of(thing)))
        })?;
        let text = self.value_text(thing);
        let alone = |outer: &usize| page.fields_in(*outer).all(|other| other == found.node);
        let own_box = page.upward(found.node).take_while(alone).last().unwrap_or(found.node);
        let follows = page.text_in(
            &(found.node
                ..page
                    .nodes()
                    .skip(found.node + 1)
                    .find(|other| page[*other].role.is_field() && page.reachable(*other))
                    .unwrap_or(page.nodes().end)),
        );
        if !self.claim.negated
            && self.sees(&text, &place)
            && !contains(page.text_of(own_box), &text)
            && !contains(follows, &text)
        {
            return Err(Stop::failed(format!("\"{text}\" is on the page, but not by {}", found.target(page))));
        }
        self.text(text, place, false)
    }

    pub(super) fn in_field(&self, thing: &[Token], field: &[Token]) -> Option<Plan> {
        let found = self.scene.find(crate::find::Query::new(self.language, field, Want::Fill)).ok()?;
        Some(self.check(Test::Value {
            target: found.target(self.scene.page),
            value: self.value_text(thing),
            whole: false,
        }))
    }

    pub(super) fn query_for<'w>(&self, words: &'w [Token], want: Want) -> crate::find::Query<'w> {
        crate::find::Query::new(self.language, words, want)
    }
}
