//! "There is an Undo button".

use super::Case;
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::identity::satisfies;
use crate::find::{COLOURS, Found, Miss, PLACES, ROLE_WORDS, Want, selector};
use crate::judge::regions;
use crate::read::Claim;
use crate::words::Class::{self, Determiner, Filler, Near, Of, Row};
use crate::words::{Token, text_of};
use sayso_page::{Bound, ControlKind, Controls, Countable, Place, Role, Scope, Test};

impl Case<'_> {
    /// `"Save" button` as its kind of control and its name.
    pub(super) fn kind_and_name<'w>(&self, words: &'w [Token]) -> Option<(ControlKind, &'w [Token])> {
        let language = self.language;
        let words = language.skip(words, &[&COLOURS[..], &[Determiner, Class::Look]].concat());
        let roles = [
            Class::Button,
            Class::Link,
            Class::Tab,
            Class::Icon,
            Class::Choice,
            Class::Checkbox,
            Class::Radio,
            Class::Dropdown,
            Class::Field,
            Class::Editor,
            Class::Image,
        ];
        let at_end = language
            .ends_any(words, &roles)
            .filter(|(_, len)| !language.is_name(&words[words.len() - len]))
            .map(|(class, len)| (class, &words[..words.len() - len]));
        let at_start = || {
            language
                .starts_any(words, &roles)
                .filter(|(_, len)| {
                    words.get(*len).is_some_and(|next| {
                        next.is_proper() || language.starts_any(&words[*len..], &[Of, Class::Naming]).is_some()
                    })
                })
                .map(|(class, len)| (class, language.skip(&words[len..], &[Of, Class::Naming, Determiner])))
        };
        let (class, name) = at_end.or_else(at_start)?;
        Some((
            match class {
                Class::Checkbox | Class::Radio => ControlKind::Checkbox,
                Class::Dropdown | Class::Field | Class::Editor => ControlKind::Field,
                Class::Image => ControlKind::Image,
                _ => ControlKind::Clickable,
            },
            name,
        ))
    }

    /// "An Undo button", "the link to the guide in the footer", or a selector.
    pub(super) fn control(&self, words: &[Token], place: &Place) -> Option<Plan> {
        let (language, page) = (self.language, self.scene.page);
        if let Some((_, selector)) = selector(words, language) {
            return Some(self.check(Test::Count {
                of: Countable::Matches(selector),
                bound: Bound::AtLeast,
                number: "1".into(),
            }));
        }
        let (head, (kind, name)) = (1..=words.len())
            .rev()
            .filter(|end| *end == words.len() || language.starts_any(&words[*end..], &[Near, Of]).is_some())
            .filter_map(|end| Some((end, self.kind_and_name(&words[..end])?)))
            .next_back()?;
        let states = [Class::Disabled, Class::Enabled, Class::Checked, Class::Unchecked];
        if let Some((at, len)) = language
            .find(&words[..head], &states)
            .filter(|(at, _)| !words[*at].is_capitalised() && !words[*at].is("on") && !words[*at].is("off"))
        {
            let said = [&words[..at], &words[at + len..], &[Token::word("is")], &words[at..at + len]].concat();
            let inner = crate::read::claims(&said, language)
                .into_iter()
                .map(|claim| super::plan(self.scene, &Claim { negated: claim.negated ^ self.claim.negated, ..claim }));
            return Some(inner.collect::<Result<Vec<_>, _>>().map(|plans| plans.concat()));
        }
        let within = match self.scope_of(place) {
            Ok(scope) => scope,
            Err(stop) => return Some(Err(stop)),
        };
        let want = if kind == ControlKind::Image { Want::Point } else { Want::Click };
        let query = self.query_for(words, want).within(&self.claim.lead);
        let shown = |found: &Found| {
            page[found.node].role != Role::Text
                && (page.visible(found.node) || page[found.node].role.is_input())
                && within.iter().all(|scope| satisfies(page, found.node, scope).is_some())
        };
        let placed = |mut found: Found| {
            found.scope.extend(within.clone());
            self.control_found(&found)
        };
        Some(match self.scene.find_where(query, shown) {
            Ok(found) => placed(found),
            Err(Miss::Tie(rivals)) => placed(rivals[0].clone()),
            Err(Miss::Covered(found)) => placed(*found),
            Err(Miss::Absent) if self.claim.negated && !name.is_empty() => {
                let there = language.skip(&words[head..], &[Near, Of, Determiner, Row]);
                let scope = match self.holder(there) {
                    _ if language.only(there, &[&PLACES[..], &[Class::Page, Filler]].concat()) => Vec::new(),
                    Some(Place::Item(text) | Place::Section(text))
                        if self.exists(&Place::Item(text.clone())) || self.exists(&Place::Section(text.clone())) =>
                    {
                        vec![Scope::Mentioning(text)]
                    }
                    Some(Place::Area(area)) => vec![Scope::In(area)],
                    _ => return Some(Err(self.lost(there))),
                };
                let scope = scope.into_iter().chain(within.clone()).collect();
                self.check(Test::Control { control: Controls { kind, name: text_of(name), scope } })
            }
            Err(_)
                if !words.iter().any(|token| token.quoted)
                    && self.sees(&text_of(words), &Place::Page)
                    && language.find(words, &ROLE_WORDS).is_some() =>
            {
                return None;
            }
            Err(miss) => {
                let stop = self.scene.stop(query, miss, &|words| format!("I should see {words}"));
                Err(Stop { failed: name.iter().any(Token::is_proper), ..stop })
            }
        })
    }

    /// What "the Bob row has…" says of where a control is.
    fn scope_of(&self, place: &Place) -> Result<Option<Scope>, Stop> {
        let scope = match place {
            Place::Page | Place::Content | Place::Rows | Place::Message(_) => return Ok(None),
            Place::Item(text) | Place::Section(text) => Scope::Mentioning(text.clone()),
            Place::Area(area) => Scope::In(*area),
            Place::Row { nth, .. } => Scope::Row(*nth),
            _ => return Err(Stop::unread(format!("sayso cannot look for a control in {place}"))),
        };
        match regions(self.scene, place)?.len() {
            0 => Err(Stop::failed(format!("{place} is not on the page"))),
            many @ 2.. if matches!(place, Place::Item(_)) => {
                Err(Stop::tie(format!("{many} things fit {place}")).help("name it by a text that it alone has"))
            }
            _ => Ok(Some(scope)),
        }
    }

    pub(super) fn control_found(&self, found: &Found) -> Plan {
        let page = self.scene.page;
        let kind = match page[found.node].role {
            role if role.is_tickable() => ControlKind::Checkbox,
            role if role.is_input() => ControlKind::Field,
            Role::Img if !page[found.node].clickable => ControlKind::Image,
            _ => ControlKind::Clickable,
        };
        let name = found.name.as_ref().map(|(name, _)| name.text.clone()).unwrap_or_default();
        Ok(vec![Task::check(
            Test::Control { control: Controls { kind, name, scope: found.scope.clone() } },
            self.claim.negated,
        )])
    }
}
