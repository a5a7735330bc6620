//! "I see X", "X is listed", "the footer says X".

use super::Case;
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{COLOURS, Miss, PLACES, ROLE_WORDS, Want, selector};
use crate::judge::{holds, rows};
use crate::read::{Claim, Predicate};
use crate::words::Class::{self, Determiner, Filler, Kind, Near, Of, Row};
use crate::words::text::contains;
use crate::words::{Token, text_of};
use sayso_page::{Area, Bound, ControlKind, Controls, Countable, Place, Role, Test, Tone, UrlPart};

const BOUNDS: [(Class, Bound); 5] = [
    (Class::AtLeast, Bound::AtLeast),
    (Class::AtMost, Bound::AtMost),
    (Class::MoreThan, Bound::MoreThan),
    (Class::FewerThan, Bound::FewerThan),
    (Class::Exactly, Bound::Exactly),
];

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

    pub(super) fn shows(&self) -> Plan {
        let (claim, language) = (self.claim, self.language);
        let (subject, object) = (&claim.subject[..], &claim.object[..]);
        let text = self.value_text(object);
        if self.is_just(subject, &[Class::Url, Class::Page, Of]) {
            let part = match claim.predicate {
                Predicate::Starts => UrlPart::Starts,
                Predicate::Ends => UrlPart::Ends,
                _ => UrlPart::Contains,
            };
            return self.check(Test::Url { text, part });
        }
        if claim.predicate != Predicate::Shows {
            return Err(Stop::unread("only a URL can be checked for how it starts or ends")
                .help("say that it contains the text"));
        }
        if self.is_just(subject, &[Class::Title, Class::Page, Of, Class::BrowserTab]) {
            return self.title(subject, text, false);
        }
        if self.is_just(object, &[Class::Focused]) {
            return self.state(sayso_page::State::Focused);
        }
        let is_quoted = object.iter().any(|token| token.quoted);
        if object.is_empty() || self.is_just(object, &[Class::Shown]) {
            return self.thing(subject, Place::Page);
        }
        if language.starts(object, Class::That).is_some()
            && !is_quoted
            && !matches!(self.holder(subject), Some(Place::Message(_)))
        {
            return self.described(object, Tone::Any);
        }
        let says_field =
            language.find(subject, &[Class::Field, Class::AnyBox, Class::Editor, Class::Dropdown]).is_some();
        let place = self.holder(subject);
        let field = self.scene.find(self.query(subject, Want::Fill));
        match field {
            Ok(found)
                if (says_field || place.is_none() && found.is_whole())
                    && self.scene.page[found.node].role.is_field() =>
            {
                let (page, target) = (self.scene.page, found.target(self.scene.page));
                let of_options = language.find(object, &[Class::Choice]).is_some()
                    || claim.complement.iter().any(|token| {
                        ["offer", "list", "includ", "contain"].iter().any(|verb| token.key.starts_with(verb))
                    });
                let in_part = claim.complement.iter().any(|token| {
                    ["contain", "includ", "mention", "enthä", "conté", "conte"]
                        .iter()
                        .any(|verb| token.key.starts_with(verb))
                });
                return self.check(if page[found.node].tag == "select" && of_options {
                    Test::Offers { target, option: text }
                } else {
                    Test::Value { target, value: text, whole: !in_part }
                });
            }
            Err(miss) if says_field && place.is_none() => {
                return Err(self.scene.stop(self.query(subject, Want::Fill), miss, &|field| {
                    format!("{field} should have the value \"{text}\"")
                }));
            }
            _ => {}
        }
        if let Ok(found) = self.scene.find(self.query(subject, Want::Command))
            && language.ends_any(subject, &[Class::Button, Class::Link, Class::Tab]).is_some()
        {
            return self.text(text, Place::Element(Box::new(found.target(self.scene.page))), false);
        }
        let labelled = super::value_place(self.scene, subject, language).filter(|_| {
            matches!(place, None | Some(Place::Page | Place::Content))
                && !self.is_just(subject, &[Class::Page, Class::It])
                && !subject.is_empty()
                && !(place == Some(Place::Page) && subject.iter().all(Token::is_proper))
        });
        let place = labelled
            .filter(|_| {
                language.find(object, &[Class::That]).is_none()
                    && (place.is_none() || language.ends_any(subject, &[Class::Display]).is_none())
            })
            .or(place)
            .or_else(|| self.anywhere(subject, object))
            .ok_or_else(|| self.lost(subject))?;
        match place {
            Place::Item(item) if let Some(plan) = self.cell_of(&item, object) => plan,
            Place::Message(tone) if !object.iter().any(|token| token.quoted) => self.described(object, tone),
            // A quoted message is checked by its words; how the page marks it is the page's affair.
            Place::Message(_) => self.thing(object, Place::Page),
            // "The list says 2 open" is about the list's own counters too.
            Place::Rows if claim.complement.iter().any(|token| token.key.starts_with("sa")) => {
                self.thing(object, Place::Content)
            }

            place => {
                // "The page says the item has been updated" tells what it says, not in which words.
                let tells = object.len() > 2
                    && !is_quoted
                    && language.find(object, &[Class::Is, Class::Modal]).is_some()
                    && !self.sees(&text_of(object), &place);
                if tells {
                    self.described(object, Tone::Any)
                } else {
                    self.thing(language.skip(object, &[Class::That]), place)
                }
            }
        }
    }

    /// Common words for a part that the page does not mark stand for the whole page, where that cannot pass wrongly:
    /// for a text that must be absent, or one that only the last action brought up.
    fn anywhere(&self, subject: &[Token], object: &[Token]) -> Option<Place> {
        let text = self.value_text(self.core(object));
        let is_new = !contains(&self.scene.memory.before.text, &text) || self.scene.memory.activity.navigated;
        (!subject.iter().any(|token| self.language.is_name(token)) && (self.claim.negated || is_new))
            .then_some(Place::Page)
    }

    /// A lone "title" may be the tab's or the page's heading.
    pub(super) fn title(&self, subject: &[Token], text: String, whole: bool) -> Plan {
        let title = Test::Title { text: text.clone(), whole };
        let heading = Test::Text { text, place: Place::Heading, whole };
        let of_the_tab =
            subject.iter().any(|token| ["tab", "browser", "window", "document"].contains(&token.key.as_str()));
        self.check(
            if !of_the_tab
                && !self.claim.negated
                && !holds(self.scene, &title)
                && holds(self.scene, &heading)
                && subject.len() < 3
            {
                heading
            } else {
                title
            },
        )
    }

    /// The quoted text among the words, or the words themselves.
    pub(super) fn value_text(&self, words: &[Token]) -> String {
        let words = self.language.skip(words, &[Class::Exactly]);
        let mut quoted = words.iter().filter(|token| token.quoted);
        match (quoted.next(), quoted.next()) {
            (Some(only), None) => only.text.clone(),
            _ => text_of(words),
        }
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
        if let Some(plan) = self.counted(words, &place).or_else(|| self.control(words)) {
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
    fn by_field(&self, thing: &[Token], field: &[Token], place: Place) -> Plan {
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

    fn in_field(&self, thing: &[Token], field: &[Token]) -> Option<Plan> {
        let found = self.scene.find(crate::find::Query::new(self.language, field, Want::Fill)).ok()?;
        Some(self.check(Test::Value {
            target: found.target(self.scene.page),
            value: self.value_text(thing),
            whole: false,
        }))
    }

    fn quotation(&self, before: &[Token], text: &str, after: &[Token], place: Place) -> Plan {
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

    fn unquoted(&self, words: &[Token], place: Place) -> Plan {
        let (language, page) = (self.language, self.scene.page);
        let plain = language.skip(words, &[Determiner]);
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
    fn by_its_names(&self, words: &[Token], place: &Place) -> Option<Plan> {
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
        let row = if self.is_just(&words[..1], &[It]) { self.holder(&words[..1])? } else { place.clone() };
        match names.as_slice() {
            _ if says_more || common.is_empty() || common.len() > 3 => None,
            [name] => self.sees(name, &row).then(|| self.text(name.clone(), row, false)),
            [item, name] => self
                .sees(name, &Place::Item(item.clone()))
                .then(|| self.text(name.clone(), Place::Item(item.clone()), false)),
            _ => None,
        }
    }

    fn query_for<'w>(&self, words: &'w [Token], want: Want) -> crate::find::Query<'w> {
        crate::find::Query::new(self.language, words, want)
    }

    /// "3 rows", "at least one result", "2 items left".
    pub(super) fn counted(&self, words: &[Token], place: &Place) -> Option<Plan> {
        let (language, page) = (self.language, self.scene.page);
        let words = language.skip(words, &[Filler]);
        let bound = language.starts_any(words, &BOUNDS.map(|(class, _)| class));
        let rest = &words[bound.map_or(0, |(_, len)| len)..];
        let (first, things) = rest.split_first()?;
        let number = language
            .number(first)
            .filter(|_| !things.is_empty() && (!first.quoted || !things[0].is_proper()))?
            .to_string();
        let bound =
            BOUNDS.into_iter().find(|(class, _)| bound.is_some_and(|(own, _)| own == *class)).map(|(_, bound)| bound);
        let literal = text_of(&[&[Token::word(&number)], things].concat());
        if bound.is_none() && self.sees(&literal, place) {
            return Some(self.text(literal, place.clone(), false));
        }
        let end = language.find(things, &[Near]).map_or(things.len(), |(at, _)| at);
        let (noun, there) = (&things[..end], language.skip(&things[end..], &[Near, Determiner]));
        let of = if let Some((_, selector)) = selector(things, language) {
            Countable::Matches(selector)
        } else if language.is(noun, Class::Tab) && page.snapshot.tabs.len() > 1 {
            Countable::Tabs
        } else if let Some((kind, name)) = self.kind_and_name(noun) {
            Countable::Controls(Controls { kind, name: text_of(name), scope: Vec::new() })
        } else if noun.len() <= 2
            && !noun.iter().any(Token::is_proper)
            && noun.last().is_some_and(|last| {
                last.key.ends_with('s')
                    || language.has(last, Kind)
                    || language.has(last, Row)
                    || language.decimal_comma()
            })
        {
            // If the page states such a number itself, that is what the step is about.
            let states = page.text().lines().any(|line| {
                line.split(' ')
                    .collect::<Vec<_>>()
                    .windows(2)
                    .any(|pair| pair[0].parse::<u32>().is_ok() && contains(pair[1], &noun[0].text))
            });
            let named = match place {
                Place::Section(name) => name.clone(),
                _ if there
                    .iter()
                    .any(|token| !language.has(token, Class::List) && !language.has(token, Class::Page)) =>
                {
                    text_of(language.skip_end(there, &[Class::List, Class::Section]))
                }
                _ if language.only(noun, &[Row]) => String::new(),
                _ => text_of(noun),
            };
            if states && bound.is_none() && *place == Place::Page && rows(page, &named).is_err() {
                return Some(self.text(literal, place.clone(), false));
            }
            if noun.len() == 2 && !language.only(noun, &[Kind, Row, Class::List]) {
                return None;
            }
            Countable::Rows(named)
        } else {
            return None;
        };
        Some(self.check(Test::Count { of, bound: bound.unwrap_or_default(), number }))
    }

    /// `"Save" button` as its kind of control and its name.
    fn kind_and_name<'w>(&self, words: &'w [Token]) -> Option<(ControlKind, &'w [Token])> {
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

    /// "A Reopen button", "the link to the guide in the footer", or a selector.
    fn control(&self, words: &[Token]) -> Option<Plan> {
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
            .last()?;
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
        let want = if kind == ControlKind::Image { Want::Point } else { Want::Click };
        let query = self.query_for(words, want).within(&self.claim.lead);
        let shown = |found: &crate::find::Found| {
            page[found.node].role != Role::Text && (page.visible(found.node) || page[found.node].role.is_input())
        };
        Some(match self.scene.find_where(query, shown) {
            Ok(found) => self.control_found(&found),
            Err(Miss::Tie(rivals)) => self.control_found(&rivals[0]),
            Err(Miss::Covered(found)) => self.control_found(&found),
            Err(Miss::Absent) if self.claim.negated && !name.is_empty() => {
                let there = language.skip(&words[head..], &[Near, Of, Determiner, Row]);
                let scope = match self.holder(there) {
                    _ if language.only(there, &[&PLACES[..], &[Class::Page, Filler]].concat()) => Vec::new(),
                    Some(Place::Item(text) | Place::Section(text))
                        if self.exists(&Place::Item(text.clone())) || self.exists(&Place::Section(text.clone())) =>
                    {
                        vec![sayso_page::Scope::Mentioning(text)]
                    }
                    Some(Place::Area(area)) => vec![sayso_page::Scope::In(area)],
                    _ => return Some(Err(self.lost(there))),
                };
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

    fn control_found(&self, found: &crate::find::Found) -> Plan {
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
