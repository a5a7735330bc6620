//! "X is Y": a field's value, a labelled value, a cell, a row's place.

use super::Case;
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Query, Scene, Want, selector};
use crate::judge::labelled;
use crate::words::Class::{self, Determiner, Filler, Kind, Near, Of, Row};
use crate::words::{Language, Token, text_of};
use sayso_page::{Bound, Countable, Place, Role, Scope, Test, UrlPart};

/// Where the value stands that the words name: "the order total", "the status of order 7", "the Name field".
pub fn value_place(scene: Scene, words: &[Token], language: &'static Language) -> Option<Place> {
    let page = scene.page;
    let its_row = scene
        .memory
        .last_scope
        .iter()
        .find(|scope| scope.anchor().is_some())
        .filter(|_| scene.memory.pointed && language.starts(words, Class::Own).is_some());
    let words = language.skip(words, &[Determiner, Class::Own, Filler]);
    let words = language
        .starts(words, Class::Text)
        .filter(|len| language.starts_any(&words[*len..], &[Of, Near]).is_some())
        .map_or(words, |len| language.skip(&words[len..], &[Of, Near, Determiner]));
    let element = |found: crate::find::Found| Place::Element(Box::new(found.target(page)));
    if selector(words, language).is_some() {
        return scene.find(Query::new(language, words, Want::Point)).ok().map(element);
    }
    let field = scene.find(Query::new(language, words, Want::Value)).ok().filter(|found| {
        page[found.node].role.is_field()
            && (found.is_whole()
                || language.find(words, &[Class::Field, Class::AnyBox, Class::Editor, Class::Dropdown]).is_some())
    });
    if let Some(found) = field.clone().filter(|found| found.score >= 75 || found.name.is_none()) {
        return Some(element(found));
    }
    let scoped = (1..words.len()).filter_map(|at| {
        let (label, item) = match language.starts_any(&words[at..], &[Of, Near]) {
            Some((_, len)) => (&words[..at], &words[at + len..]),
            None if words[at - 1].is_possessive() => (&words[at..], &words[..at]),
            None => return None,
        };
        let here = language.only(item, &[Determiner, Class::Page, Kind, Class::Display, Class::Section]);
        Some((label, if here { None } else { Some(item_scope(scene, item, language)?) }))
    });
    let by_label = std::iter::once((words, its_row.cloned())).chain(scoped).find_map(|(label, item)| {
        let label = language.skip_end(label, &[Class::Column, Class::Field, Class::Text]);
        // "The line total" and "the order status" may be headed "Total" and "Status".
        let forms = (0..label.len()).take_while(|start| {
            language.only(&label[..*start], &[Kind, Row, Class::Same]) && !label[..*start].iter().any(Token::is_proper)
        });
        forms
            .filter(|start| language.starts_any(&label[*start..], &[Of, Near]).is_none())
            .map(|start| text_of(&label[start..]))
            .find(|label| !labelled(page, label, item.as_ref()).is_empty())
            .map(|label| Place::Labelled { label, item })
    });
    by_label.or(field.map(element))
}

fn item_scope(scene: Scene, words: &[Token], language: &Language) -> Option<Scope> {
    let page = scene.page;
    let words = language.skip_end(language.skip(words, &[Determiner]), &[Row]);
    if let Some(nth) =
        words.first().and_then(|first| language.ordinal(first)).filter(|_| !words.iter().any(Token::is_proper))
    {
        return Some(Scope::Row(nth));
    }
    if language.only(words, &[Class::Same, Class::It, Row]) {
        return scene.memory.last_scope.iter().find(|scope| scope.anchor().is_some()).cloned();
    }
    let forms = (0..words.len())
        .take_while(|start| language.only(&words[..*start], &[Kind, Row, Of, Determiner, Class::Naming]));
    let texts: Vec<String> = forms.map(|start| text_of(&words[start..]).trim_end_matches("'s").to_string()).collect();
    let anchors = |text: &String| page.anchors(&page.vocabulary.wording(text));
    let whole = texts.iter().find_map(|text| {
        anchors(text).iter().find(|anchor| anchor.is_whole()).map(|anchor| Scope::With(anchor.piece.text.clone()))
    });
    whole.or_else(|| {
        texts
            .into_iter()
            .find(|text| !words.iter().any(|token| token.quoted) && !anchors(text).is_empty())
            .map(Scope::Mentioning)
    })
}

impl Case<'_> {
    pub(super) fn is(&self, subject: &[Token], object: &[Token]) -> Plan {
        let (language, page) = (self.language, self.scene.page);
        let subject = &[subject, &self.claim.lead].concat()[..];
        let object = if object.len() > 1 && language.has(&object[0], Class::Indefinite) && !object[0].is_capitalised() {
            &object[1..]
        } else {
            object
        };
        let text = self.value_text(object);
        let unarticled = text_of(language.skip(object, &[Determiner]));
        if object.is_empty() {
            return Err(Stop::unread("the check does not say what it should be"));
        }
        if ["left", "remaining"].contains(&object[0].key.as_str())
            && !self.sees(&text_of(&[subject, &object[..1]].concat()), &Place::Page)
            && !page.text().contains(&format!(" {}", object[0].key))
            && let Some(plan) = self.counted(&[subject, &object[1..]].concat(), &Place::Page)
        {
            return plan;
        }
        let is_address = crate::read::address(object).is_some()
            && subject.last().is_some_and(|last| last.is("address") || last.is("location"))
            && subject.len() < 3;
        if is_address && value_place(self.scene, subject, language).is_none() {
            return self.check(Test::Url { text, part: UrlPart::Is });
        }
        // "1 item is left" is on the page as "1 item left".
        if subject.len() > 1
            && subject[0].text.parse::<u32>().is_ok()
            && !subject[0].quoted
            && !object.iter().any(Token::is_proper)
        {
            return self.text(text_of(&[subject, object].concat()), Place::Page, false);
        }
        if self.is_just(subject, &[Class::Url, Class::Page, Of]) {
            return self.check(Test::Url { text, part: UrlPart::Is });
        }
        if let Some(len) = language.starts(object, Class::Naming).filter(|_| {
            self.is_just(subject, &[Class::Page, Class::It])
                || self.is_just(subject, &[Class::BrowserTab, Class::Page])
                || subject.len() == 1 && language.has(&subject[0], Class::It)
        }) {
            let test = |place| Test::Text { text: self.value_text(&object[len..]), place, whole: false };
            let title = Test::Title { text: self.value_text(&object[len..]), whole: false };
            return self.check(if !object[0].is("headed") && crate::judge::holds(self.scene, &title) {
                title
            } else {
                test(Place::Heading)
            });
        }
        // "The link changes to Unfollow".
        if self.is_just(subject, &[Class::Button]) || self.is_just(subject, &[Class::Link]) {
            return self.thing(&[&[Token::quotation(&text)], &subject[subject.len() - 1..]].concat(), Place::Page);
        }
        let of_the_page =
            subject.iter().any(|token| language.has(token, Class::Page) || language.has(token, Class::BrowserTab));
        let place = value_place(self.scene, subject, language);
        if self.is_just(subject, &[Class::Title, Class::Page, Of, Class::BrowserTab])
            && (of_the_page || place.is_none())
        {
            return self.title(subject, text, true);
        }
        let counts = language.skip(subject, &[Determiner]);
        if let [first, of, things @ ..] = counts
            && ["number", "count", "anzahl", "número"].contains(&first.key.as_str())
            && language.has(of, Of)
            && place.is_none()
        {
            let plan = self.counted(&[object, things].concat(), &Place::Page);
            return plan.unwrap_or_else(|| Err(self.lost(subject)));
        }
        let holder = self.holder(subject);
        match (place, holder) {
            (_, Some(place @ Place::Row { .. }))
                if language.find(subject, &[Of]).is_none()
                    && !page.nodes().any(|node| {
                        page[node].role.is_field()
                            && page.names(node).iter().any(|name| name.wording.plain == text_of(counts).to_lowercase())
                    }) =>
            {
                self.text(if object.iter().any(|token| token.quoted) { text } else { unarticled }, place, true)
            }
            (Some(Place::Element(target)), _) if target.identity.role.is_field() => {
                self.check(Test::Value { target: *target, value: text, whole: true })
            }
            (_, Some(Place::Heading)) => self.text(text, Place::Heading, true),
            (Some(place), _) => self.text(text, place, true),
            (None, Some(Place::Item(item))) => {
                // "Should depart at 13:05": the verb names the column, if anything does.
                let told = object.iter().position(Token::is_proper).filter(|at| {
                    (1..=3).contains(at)
                        && language
                            .find(
                                &object[..*at],
                                &[
                                    Class::Not,
                                    Class::Before,
                                    Class::After,
                                    Class::MoreThan,
                                    Class::FewerThan,
                                    Class::AtLeast,
                                    Class::AtMost,
                                ],
                            )
                            .is_none()
                });
                self.cell_of(&item, object).unwrap_or_else(|| {
                    self.text(told.map_or(text, |at| self.value_text(&object[at..])), Place::Item(item), true)
                })
            }
            (None, Some(Place::Message(_))) => self.thing(object, Place::Page),
            (None, Some(place @ Place::Section(_))) => self.text(text, place, true),
            _ => {
                let run_on = text_of(&[counts, object].concat());
                if self.sees(&run_on, &Place::Page) {
                    self.text(run_on, Place::Page, false)
                } else {
                    self.chosen(subject, object).unwrap_or_else(|| Err(self.lost(subject)))
                }
            }
        }
    }

    /// "The size is Large", where that is a radio button under the caption "Size".
    fn chosen(&self, caption: &[Token], option: &[Token]) -> Option<Plan> {
        let group = crate::act::group(self.scene, caption, self.language)?;
        let found = self
            .scene
            .find_where(Query::new(self.language, option, Want::Tick), |found| {
                group.contains(&found.node) && found.is_whole()
            })
            .ok()?;
        Some(self.check(Test::State { target: found.target(self.scene.page), state: sayso_page::State::Checked }))
    }

    /// "A stock of 11", "Ann as its author", "20 under stock": a value and its column, in the row for `item`.
    pub(super) fn cell_of(&self, item: &str, words: &[Token]) -> Option<Plan> {
        let (language, page) = (self.language, self.scene.page);
        let scope = item_scope(self.scene, &[Token::loose(item)], language)?;
        let check = |label: &[Token], value: &[Token]| {
            let label = text_of(
                language
                    .skip_end(language.skip(label, &[Determiner, Class::Own]), &[Class::Column, Class::Field, Near]),
            );
            let is_label = !value.is_empty()
                && !label.contains(char::is_numeric)
                && page.anchors(&page.vocabulary.wording(&label)).iter().any(|anchor| anchor.is_whole())
                && !labelled(page, &label, Some(&scope)).is_empty();
            is_label
                .then(|| self.text(self.value_text(value), Place::Labelled { label, item: Some(scope.clone()) }, true))
        };
        (1..words.len()).find_map(|at| {
            let (before, after) = words.split_at(at);
            let value_first =
                language.starts_any(after, &[Class::As, Near]).and_then(|(_, len)| check(&after[len..], before));
            let after = if after.len() > 1 { language.skip(after, &[Near]) } else { after };
            value_first
                .or_else(|| check(before, language.skip(after, &[Class::With])))
                .or_else(|| check(after, language.skip(before, &[Class::Indefinite])))
        })
    }

    /// "A row for Ann with the city Oslo".
    pub(super) fn row_with(&self, words: &[Token]) -> Option<Plan> {
        let language = self.language;
        let words = language.skip(words, &[Determiner, Class::MadeUp]);
        let about = language.skip(&words[language.starts(words, Row)?..], &[Of, Class::Naming, Class::Containing]);
        let at = (1..about.len()).find(|at| {
            language.starts_any(&about[*at..], &[Class::Using, Class::Shows, Class::Relative]).is_some()
                && !about[*at].is_capitalised()
        })?;
        let (item, rest) = (
            text_of(self.core(&about[..at])),
            language.skip(&about[at..], &[Class::Using, Class::Shows, Class::Relative]),
        );
        if self.claim.negated {
            return Some(Err(Stop::unread("it is not plain whether the row or its value should be missing")
                .help("check one of them")));
        }
        Some(
            self.cell_of(&item, rest)
                .unwrap_or_else(|| self.text(self.value_text(self.core(rest)), Place::Item(item), false)),
        )
    }

    pub(super) fn costs(&self) -> Plan {
        let subject = &self.claim.subject;
        let of_item = if self.language.only(subject, &[Determiner, Kind, Class::It]) {
            Vec::new()
        } else {
            [&[Token::word(",")], &subject[..]].concat()
        };
        let item = if of_item.is_empty() {
            None
        } else {
            Some(item_scope(self.scene, subject, self.language).ok_or_else(|| self.lost(subject))?)
        };
        self.text(self.value_text(&self.claim.object), Place::Labelled { label: "price".into(), item }, true)
    }

    pub(super) fn empty(&self) -> Plan {
        let (subject, page) = (&self.claim.subject, self.scene.page);
        match value_place(self.scene, subject, self.language) {
            Some(Place::Element(target)) if target.identity.role.is_field() => {
                self.check(Test::Value { target: *target, value: String::new(), whole: true })
            }
            _ if self.language.ends_any(subject, &[Class::List]).is_some() => {
                let name = text_of(self.language.skip_end(self.language.skip(subject, &[Determiner]), &[Class::List]));
                self.check(Test::Count { of: Countable::Rows(name), bound: Bound::Exactly, number: "0".into() })
            }
            Some(place @ Place::Labelled { .. })
                if page.nodes().any(|node| matches!(page[node].role, Role::Cell | Role::Definition)) =>
            {
                self.text(String::new(), place, true)
            }
            // "The basket is empty" is what such a page says, in its own words.
            _ if !self.claim.negated => self
                .described(&[&subject[..], &self.claim.complement].concat(), sayso_page::Tone::Any)
                .map_err(|_| self.lost(subject)),
            _ => Err(self.lost(subject)),
        }
    }

    pub(super) fn at_place(&self, nth: i32) -> Plan {
        let of = self
            .claim
            .object
            .iter()
            .find(|token| self.language.has(token, Kind))
            .map(|token| token.text.clone())
            .unwrap_or_default();
        self.text(text_of(self.core(&self.claim.subject)), Place::Row { nth, of }, true)
    }

    pub(super) fn ordered(&self) -> Plan {
        let object = self.language.skip_end(&self.claim.object, &[Class::List, Determiner, Near]);
        let mut texts = vec![text_of(self.core(&self.claim.subject)), text_of(self.core(object))];
        if self.claim.predicate == crate::read::Predicate::After {
            texts.reverse();
        }
        self.check(Test::Order { texts })
    }

    pub(super) fn sorted(&self) -> Plan {
        let (language, object) = (self.language, &self.claim.object);
        let by = language.skip(object, &[Class::With, Determiner]);
        let end = by.iter().position(|token| {
            token.is_mark()
                || language.starts_any(std::slice::from_ref(token), &[Near, Class::Descending]).is_some()
                || ["ascending", "low", "high", "lowest", "highest", "oldest", "newest"].contains(&token.key.as_str())
        });
        let by = text_of(&by[..end.unwrap_or(by.len())]);
        if by.is_empty() {
            return Err(Stop::unread("the check does not say by what the list is sorted"));
        }
        Ok(vec![Task::check(
            Test::Sorted { by, descending: language.find(object, &[Class::Descending]).is_some() },
            self.claim.negated,
        )])
    }
}
