//! The text that a check is about, quoted or not, among the words that describe it.

use super::Case;
use crate::Stop;
use crate::agenda::Plan;
use crate::find::Want;
use crate::read::Predicate;
use crate::words::Class::{self, Determiner, Near, Of, Row};
use crate::words::text::contains;
use crate::words::{Token, text_of};
use sayso_page::{Area, Bound, ControlKind, Controls, Countable, Place, Test, Tone};

impl Case<'_> {
    /// The quoted text among the words, or the words themselves.
    pub(super) fn value_text(&self, words: &[Token]) -> String {
        let words = self.language.skip(words, &[Class::Exactly]);
        let mut quoted = words.iter().filter(|token| token.quoted);
        match (quoted.next(), quoted.next()) {
            (Some(only), None) => only.text.clone(),
            _ => text_of(words),
        }
    }

    pub(super) fn quotation(&self, before: &[Token], text: &str, after: &[Token], place: Place) -> Plan {
        let language = self.language;
        let around = [before, after].concat();
        let says = |class| language.find(&around, &[class]).is_some();
        if let [number, times] = after
            && language.has(times, Class::Times)
            && let Some(number) = language.number(number)
        {
            return self.check(Test::Count {
                of: Countable::Text(text.into()),
                bound: Bound::Exactly,
                number: number.to_string(),
            });
        }
        if let Some(times) = ["once", "twice"].iter().position(|word| after.iter().any(|token| token.is(word))) {
            return self.check(Test::Count {
                of: Countable::Text(text.into()),
                bound: Bound::Exactly,
                number: (times + 1).to_string(),
            });
        }
        let more: Vec<Token> = around
            .iter()
            .filter(|token| {
                !token.aside
                    && language.is_name(token)
                    && !(before.first() == Some(token) && !token.quoted && !token.text.contains(char::is_numeric))
            })
            .cloned()
            .collect();
        if !more.is_empty() && !self.claim.negated && (says(Row) || says(Class::Using)) {
            // "A row for Ben with "Paid"".
            let item = if before.iter().any(|token| more.contains(token)) {
                (text_of(&more), text.to_string())
            } else {
                (text.to_string(), self.value_text(&more))
            };
            return self.text(item.1, Place::Item(item.0), false);
        }
        if !more.is_empty() || says(Class::Not) {
            return Err(Stop::unread(format!(
                "it is not plain what {} adds to the check",
                crate::words::source_of(if more.is_empty() { &around } else { &more })
            ))
            .about(&more)
            .help("check one text in each step"));
        }
        let place = match () {
            _ if before.iter().any(|token| token.is(",")) => place,
            _ if says(Class::Page)
                && !says(Class::Text)
                && !says(Class::Title)
                && !says(Class::Heading)
                && !says(Class::Message) =>
            {
                return self.arrives(&[Token::quotation(text)]);
            }
            _ if says(Class::Heading) && place == Place::Page => Place::Heading,
            _ if says(Class::Title) && says(Class::Page) => return self.title(&around, text.into(), false),
            _ if language
                .find(&around, &[Class::Dialog])
                .is_some_and(|(at, _)| !["question", "prompt", "confirm"].contains(&around[at].key.as_str()))
                && !says(Class::Message)
                && !says(Class::Success) =>
            {
                self.holder(&[Token::word("dialog")]).unwrap_or(place)
            }
            _ if says(Row) && !says(Class::Text) && place == Place::Page => Place::Content,
            _ => place,
        };
        self.text(text.into(), place, false)
    }

    pub(super) fn unquoted(&self, words: &[Token], place: Place) -> Plan {
        let (language, page) = (self.language, self.scene.page);
        let plain = Some(language.skip(words, &[Determiner])).filter(|plain| !plain.is_empty()).unwrap_or(words);
        if self.is_just(plain, &[Class::PageErrors])
            || (self.claim.negated
                && place == Place::Page
                && self.claim.predicate == Predicate::Shows
                && plain.len() == 1
                && plain[0].key.starts_with("error"))
        {
            return self.check(Test::Errors);
        }
        let lowercase = |at: usize| !language.is_name(&plain[at]);
        let tones = [Class::Error, Class::Success, Class::Message];
        if let Some((at, len)) = language.find(plain, &tones).filter(|(at, _)| {
            *at < 4 && lowercase(*at) && !self.sees(&text_of(plain), &place) || plain.len() <= 2 && lowercase(*at)
        }) {
            let tone = match language.starts_any(&plain[at..], &tones) {
                Some((Class::Error, _)) => Tone::Error,
                Some((Class::Success, _)) => Tone::Success,
                _ => Tone::Any,
            };
            return self.described(&[&plain[..at], &plain[at + len..]].concat(), tone);
        }
        let (kind, len) = language
            .ends_any(
                plain,
                &[
                    Class::Home,
                    Class::Page,
                    Class::Heading,
                    Class::Dialog,
                    Class::Form,
                    Class::List,
                    Class::Section,
                    Class::Footer,
                    Class::Header,
                    Class::Sidebar,
                    Class::Menu,
                ],
            )
            .filter(|(_, len)| lowercase(plain.len() - len) || plain.len() == *len)
            .unzip();
        let name = &plain[..plain.len() - len.unwrap_or(0)];
        let shown = |place: Place| self.check(Test::Shown { place });
        match kind {
            Some(Class::Home | Class::Page) => return self.arrives(plain),
            Some(Class::Heading) if !name.is_empty() => return self.text(text_of(name), Place::Heading, false),
            Some(Class::Dialog) if !name.iter().any(Token::is_proper) => {
                return shown(
                    if page.areas(Area::Dialog).is_empty()
                        && !self.claim.negated
                        && crate::act::open_dialog(self.scene).is_some()
                    {
                        Place::Area(Area::Popup)
                    } else {
                        Place::Area(Area::Dialog)
                    },
                );
            }
            Some(Class::Dialog) => return self.text(text_of(name), Place::Area(Area::Dialog), false),
            Some(Class::Form) if page.vocabulary.wording(&text_of(name)).means("login") => {
                let name = crate::act::password_field(page)
                    .and_then(|field| page.main_name(field))
                    .map_or("Password".into(), |name| name.text.clone());
                return self
                    .check(Test::Control { control: Controls { kind: ControlKind::Field, name, scope: Vec::new() } });
            }
            Some(Class::List) if name.is_empty() || self.claim.negated && language.only(plain, &[Class::List]) => {
                return self.check(Test::Count {
                    of: Countable::Rows(String::new()),
                    bound: Bound::AtLeast,
                    number: "1".into(),
                });
            }
            Some(Class::Section | Class::Form | Class::List)
                if !name.is_empty()
                    && let Some(place @ Place::Section(_)) = self.holder(plain) =>
            {
                return shown(place);
            }
            None if !self.claim.negated
                && language
                    .starts(plain, Class::List)
                    .is_some_and(|len| language.starts(&plain[len..], Of).is_some())
                && !plain.iter().any(Token::is_proper) =>
            {
                return self.arrives(plain);
            }
            Some(_) if name.is_empty() => return self.holder(plain).map_or_else(|| Err(self.lost(words)), shown),
            _ => {}
        }
        let rowless = language
            .starts(plain, Row)
            .map(|len| language.skip(&plain[len..], &[Of, Class::Naming, Class::Containing]))
            .filter(|rest| !rest.is_empty() && rest.len() + 1 < plain.len());
        let place = if rowless.is_some() && place == Place::Page { Place::Content } else { place };
        if let Some(text) = self
            .scene
            .memory
            .last_scope
            .iter()
            .find_map(|scope| scope.anchor())
            .filter(|_| self.is_just(plain, &[Class::It]))
        {
            return self.text(text.into(), if place == Place::Page { Place::Content } else { place }, false);
        }
        let core = self.core(rowless.unwrap_or(if kind.is_some() { name } else { plain }));
        let has_name = core.iter().any(|token| token.is_proper() || token.text.contains('-'));
        if self.claim.negated {
            // Words that were never on the page are absent from any page.
            let known = |text: &String| {
                self.scene
                    .memory
                    .seen
                    .iter()
                    .map(|seen| &**seen)
                    .chain(self.scene.memory.values.iter().map(String::as_str))
                    .any(|seen| contains(seen, text))
                    || self.sees(text, &place)
            };
            let text = text_of(core);
            let only_names = core.len() == 1
                || core.iter().all(|token| token.is_proper())
                || core[0].is_proper() && language.find(core, &[Near, Of, Class::Relative, Determiner]).is_none();
            return if (has_name && only_names) || known(&text) {
                self.text(text, place, false)
            } else {
                Err(self.lost(words).help("quote the text that should not be there"))
            };
        }
        let mut texts = [words, plain, core].into_iter().map(text_of);
        if let Some(text) = texts.find(|text| self.sees(text, &place)) {
            return self.text(text, place, false);
        }
        if let Ok(found) = self.scene.find(self.query_for(core, Want::Command))
            && found.is_whole()
            && page.text_of(found.node).is_empty()
            && place == Place::Page
        {
            return self.control_found(&found);
        }
        if let Some(plan) = self.by_its_names(plain, &place) {
            return plan;
        }
        if has_name { self.text(text_of(core), place, false) } else { Err(self.lost(words)) }
    }

    /// "An edit by Ann", "Ann's name": a few common words that only say what the names in them are.
    pub(super) fn by_its_names(&self, words: &[Token], place: &Place) -> Option<Plan> {
        use Class::*;
        let language = self.language;
        let runs = words.split(|token| !language.is_name(token) || token.aside).filter(|run| !run.is_empty());
        let names: Vec<String> =
            runs.map(|run| text_of(run).trim_end_matches("'s").trim_end_matches("’s").to_string()).collect();
        let common: Vec<&Token> = words
            .iter()
            .filter(|token| {
                !language.is_name(token)
                    && !token.is_mark()
                    && !language.only(std::slice::from_ref(*token), &[Determiner, Near, Of, Naming, It, Own, Filler])
            })
            .collect();
        let says_more = language
            .find(words, &[Not, Is, Modal, Checked, Unchecked, Disabled, Fails, Removed, Before, After])
            .is_some_and(|(at, _)| !words[at].is_capitalised() && !words[at].is("on"));
        let row = if self.is_just(words.get(..1)?, &[It]) {
            self.holder(&words[..1])?
        } else if matches!(place, Place::Page | Place::Content) && !words.iter().any(Token::is_possessive) {
            // The page's frame often names the user, whatever the list holds.
            Place::Rows
        } else {
            place.clone()
        };
        match names.as_slice() {
            _ if says_more || common.is_empty() || common.len() > 3 => None,
            [name] => self.sees(name, &row).then(|| self.text(name.clone(), row, false)),
            [item, name] => self
                .sees(name, &Place::Item(item.clone()))
                .then(|| self.text(name.clone(), Place::Item(item.clone()), false)),
            _ => None,
        }
    }
}
