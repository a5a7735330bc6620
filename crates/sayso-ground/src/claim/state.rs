//! The state of a control, of the last submit, and of the browser.

use super::Case;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Want};
use crate::read::{Claim, Predicate};
use crate::words::Class::{self, Determiner, Filler, Near};
use crate::words::text::contains;
use crate::words::{Token, text_of};
use sayso_page::{Place, Role, Scroll, State, Test};

impl Case<'_> {
    pub(super) fn state(&self, state: State) -> Plan {
        let (claim, page, language) = (self.claim, self.scene.page, self.language);
        let object = if claim.predicate == Predicate::Shows { &[][..] } else { &claim.object };
        let words = [&claim.subject[..], object].concat();
        let query = |want| crate::find::Query::new(language, &words, want).within(&claim.lead);
        let has_it = |found: &Found| match state {
            State::Checked => {
                page[found.node].role != Role::Text
                    && (page[found.node].role.is_pressable() || page[found.node].clickable)
                    && found.is_whole()
                    && !self.names_an_item()
            }
            State::Expanded => page[found.node].expanded.is_some(),
            _ => {
                page.is_control(found.node)
                    && (page[found.node].role != Role::Link
                        || !self.names_an_item()
                        || language.find(&words, &[Class::Link]).is_some())
            }
        };
        let ticks = (state == State::Checked).then(|| self.scene.find(query(Want::Tick)).ok()).flatten();
        let miss = match ticks.map_or_else(|| self.scene.find_where(query(Want::Click), has_it), Ok) {
            Ok(found) => return self.check(Test::State { target: found.target(page), state }),
            Err(miss) => miss,
        };
        // The word may be a value that the page shows: "the status is active".
        let opposite =
            language.starts_any(&claim.complement, &[Class::Unchecked, Class::Disabled, Class::Collapsed]).is_some();
        let as_value = Claim { negated: claim.negated ^ opposite, ..claim.clone() };
        let case = Case { claim: &as_value, ..*self };
        if state == State::Expanded
            && language.ends_any(&claim.subject, &[Class::Dialog, Class::Page, Class::Form]).is_some()
        {
            return self.thing(&claim.subject, Place::Page);
        }
        if state == State::Checked
            && let Some(plan) = self.selected_option()
        {
            return plan;
        }
        let said = text_of(&claim.complement);
        case.is(&claim.subject, &claim.complement)
            .map_err(|_| self.scene.stop(query(Want::Click), miss, &|words| format!("{words} should be {said}")))
    }

    /// The subject is a thing in a list, whose state is a word in its row and not that of its link.
    fn names_an_item(&self) -> bool {
        let place = Place::Item(text_of(self.core(&self.claim.subject)));
        self.language.find(&self.claim.subject, &crate::find::ROLE_WORDS).is_none()
            && crate::judge::regions(self.scene, &place).is_ok_and(|rows| {
                rows.iter().any(|row| row.nodes.iter().any(|nodes| self.scene.page[nodes.start].role == Role::Row))
            })
    }

    /// "Peru is selected in Country".
    fn selected_option(&self) -> Option<Plan> {
        let (page, language) = (self.scene.page, self.language);
        let option = text_of(
            language.skip_end(language.skip(&self.claim.subject, &[Determiner, Class::Choice]), &[Class::Choice]),
        );
        let field = language.skip(&self.claim.object, &[Near, Class::Of]);
        let mut offering = page.nodes().filter(|node| {
            page.reachable(*node)
                && page[*node].choices.iter().any(|choice| crate::words::text::same(&choice.label, &option))
        });
        let found = match field.is_empty() {
            true => Found::at(offering.next().filter(|_| offering.next().is_none())?),
            false => self.scene.find(crate::find::Query::new(language, field, Want::Value)).ok()?,
        };
        Some(self.check(Test::Value { target: found.target(page), value: option, whole: !page[found.node].multiple }))
    }

    pub(super) fn outcome(&self) -> Plan {
        let (claim, language, memory) = (self.claim, self.language, self.scene.memory);
        let name = self.core(&claim.subject);
        let named: Vec<&Token> = claim
            .subject
            .iter()
            .skip(usize::from(!claim.subject.first().is_some_and(|first| first.quoted) && claim.subject.len() > 1))
            .filter(|token| language.is_name(token))
            .collect();
        let is_named = !named.is_empty()
            && !language.only(name, &[Class::Kind])
            && language.verb(name).is_none()
            && self
                .scene
                .page
                .vocabulary
                .wording(&text_of(name))
                .concepts()
                .iter()
                .all(|concept| concept != "register");
        let text = self.value_text(name);
        let somewhere = language.skip(&claim.object, &[Near, Class::Into]);
        let place = self.holder(somewhere).filter(|place| !somewhere.is_empty() && *place != Place::Page);
        if claim.predicate == Predicate::Removed
            && (is_named
                || memory.seen.iter().any(|seen| name.len() < claim.subject.len() - 1 && contains(seen, &text)))
        {
            return Ok(vec![Task::check(
                Test::Text { text, place: place.unwrap_or(Place::Content), whole: false },
                !claim.negated,
            )]);
        }
        if self.scene.page.vocabulary.wording(&text_of(name)).means("login") {
            return self.check(Test::SignedIn { user: String::new() });
        }
        let typed =
            |token: &&Token| token.text.split(' ').all(|word| memory.values.iter().any(|value| contains(value, word)));
        if is_named && !named.iter().all(typed) {
            // Nothing that was submitted has that name, so only the page can show that it is there.
            return self.text(text, place.unwrap_or(Place::Page), false);
        }
        let quoted =
            claim.object.iter().filter(|token| token.quoted).map(|token| {
                Task::check(Test::Text { text: token.text.clone(), place: Place::Page, whole: false }, false)
            });
        Ok(self.check(Test::Accepted)?.into_iter().chain(quoted).collect())
    }

    pub(super) fn signed_in(&self) -> Plan {
        let user = self.language.skip(&self.claim.object, &[Class::As, Determiner, Filler]);
        let somewhere = self.language.starts_any(&self.claim.object, &[Near, Class::Into]).is_some()
            && !self.claim.object[0].is("as");
        self.check(Test::SignedIn { user: if somewhere { String::new() } else { self.value_text(self.core(user)) } })
    }

    pub(super) fn downloaded(&self) -> Plan {
        let words = [&self.claim.subject[..], &self.claim.object].concat();
        let name = crate::act::file_names(&words)
            .into_iter()
            .next()
            .or_else(|| words.iter().find(|token| token.quoted).map(|token| token.text.clone()));
        let kind = words
            .iter()
            .find(|token| ["csv", "pdf", "zip", "json", "xml", "xlsx", "txt", "png"].contains(&token.key.as_str()))
            .map(|token| format!(".{}", token.key));
        self.check(Test::Downloaded { name: name.or(kind).unwrap_or_default() })
    }

    pub(super) fn scrolled(&self) -> Plan {
        let ways = [(Class::Top, Scroll::Top), (Class::Bottom, Scroll::Bottom), (Class::Up, Scroll::Up)];
        let way = ways.into_iter().find(|(class, _)| self.language.find(&self.claim.object, &[*class]).is_some());
        self.check(Test::Scrolled { to: way.map_or(Scroll::Down, |(_, way)| way) })
    }
}
