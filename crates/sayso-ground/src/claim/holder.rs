//! The place that a check's words name: "the footer", "the Orders section", "the row for Ben".

use super::Case;
use crate::find::{Found, PLACES, Want, selector};
use crate::judge::regions;
use crate::page::{Anchor, Node};
use crate::words::Class::*;
use crate::words::{Token, text_of};
use sayso_page::{Area, Place, Tone};

impl Case<'_> {
    pub(super) fn exists(&self, place: &Place) -> bool {
        regions(self.scene, place).is_ok_and(|regions| !regions.is_empty())
    }

    pub(super) fn holder(&self, words: &[Token]) -> Option<Place> {
        let (language, page) = (self.language, self.scene.page);
        if selector(words, language).is_some() {
            let found: Found = self.scene.find(crate::find::Query::new(language, words, Want::Point)).ok()?;
            return Some(Place::Element(Box::new(found.target(page))));
        }
        let words = language.skip_end(words, &[&PLACES[..], &[Near, Determiner, Filler, Look]].concat());
        let words = language.skip(words, &[Determiner, Own, Filler]);
        let pointed_row = self
            .scene
            .memory
            .last_scope
            .iter()
            .find_map(|scope| scope.anchor())
            .filter(|_| self.scene.memory.pointed && self.is_just(words, &[It]));
        if let Some(text) = pointed_row {
            return Some(Place::Item(text.into()));
        }
        let words = match language.find(words, &[Of, Near]) {
            Some((at, len))
                if at > 0 && language.only(&words[at + len..], &[Determiner, Page, Sidebar, Header, Footer]) =>
            {
                &words[..at]
            }
            _ => words,
        };
        if language.only(words, &[&PLACES[..], &[Page, It, Same, Pronoun, Of, Determiner]].concat()) {
            return Some(Place::Page);
        }
        let classes = [
            Heading, Dialog, Error, Success, Message, Footer, Header, Sidebar, Menu, Form, Row, List, Section, Page,
            Column, Tab, Display, Kind,
        ];
        let (class, len) = language
            .ends_any(words, &classes)
            .filter(|(_, len)| {
                *len == words.len() || !words[words.len() - len].is_capitalised() || language.verb_may_come_last()
            })
            .unzip();
        let name = &words[..words.len() - len.unwrap_or(0)];
        let common = !name.iter().any(Token::is_proper);
        let section =
            |name: &[Token]| Some(Place::Section(text_of(name))).filter(|place| !name.is_empty() && self.exists(place));
        let area = |area| Some(Place::Area(area));
        if let Some(nth) = words
            .first()
            .and_then(|first| language.ordinal(first))
            .filter(|_| common && words.len() > 1 && section(words).is_none())
        {
            let of = words[1..]
                .iter()
                .find(|token| !language.only(std::slice::from_ref(token), &[Row, List, Determiner, Near, Of]));
            return Some(Place::Row { nth, of: of.map(|token| token.text.clone()).unwrap_or_default() });
        }
        if let Some(len) = language.starts(words, Row).filter(|len| *len < words.len()) {
            let item = language.skip(&words[len..], &[Of, Naming, Containing, Determiner]);
            return Some(Place::Item(text_of(self.core(item))));
        }
        match class {
            Some(Heading) if common => Some(Place::Heading),
            _ if words.iter().any(|token| token.quoted) && class.is_none() && words.len() > 1 => None,
            Some(Dialog) if !page.areas(Area::Dialog).is_empty() => area(Area::Dialog),
            Some(Dialog) if language.ends_any(words, &[Message, Success]).is_none() => {
                area(if page.areas(Area::Popup).is_empty() { Area::Dialog } else { Area::Popup })
            }
            Some(Error) if common => Some(Place::Message(Tone::Error)),
            Some(Success) if common => Some(Place::Message(Tone::Success)),
            Some(Message | Dialog) if common => Some(Place::Message(Tone::Any)),
            // A page that marks no footer or sidebar cannot contradict the word.
            Some(Footer) if name.is_empty() => {
                area(Area::Footer).filter(|place| self.exists(place)).or(Some(Place::Page))
            }
            Some(Header) if name.is_empty() => {
                [Place::Area(Area::Header), Place::Heading].into_iter().find(|place| self.exists(place))
            }
            Some(Sidebar) if common => area(Area::Sidebar).filter(|place| self.exists(place)).or(Some(Place::Content)),
            Some(Menu) => section(name).filter(|_| !common).or(area(Area::Menu)),
            Some(Form) => section(name).or(area(Area::Form).filter(|_| common)),
            Some(Row) if name.is_empty() => {
                let last = self.scene.memory.last_scope.iter().find_map(|scope| scope.anchor());
                Some(last.map_or(Place::Rows, |text| Place::Item(text.into())))
            }
            Some(Row) => {
                Some(Place::Item(text_of(self.core(name)).trim_end_matches("'s").trim_end_matches("’s").into()))
            }
            Some(List) if common => section(words)
                .filter(|_| !name.is_empty() && self.has_heading(words))
                .or_else(|| section(name).filter(|_| self.has_heading(name)))
                .or(Some(Place::Rows)),
            Some(Section | Column | Tab | List) => {
                section(words).or_else(|| section(name)).or_else(|| self.on_topic(name))
            }
            Some(Page) => self.on_topic(name),
            _ if self.headings(words).any(|heading| page.is_table_title(heading)) => section(words),
            _ => {
                let item = Some(Place::Item(text_of(self.core(words))))
                    .filter(|place| words.iter().any(Token::is_proper) && self.exists(place));
                // "The Blue Line train": the name, and any common word for what it names.
                let names: Vec<Token> = words.iter().filter(|token| language.is_name(token)).cloned().collect();
                let item = item.or_else(|| {
                    Some(Place::Item(text_of(&names))).filter(|place| {
                        words.starts_with(&names)
                            && !names.is_empty()
                            && names.len() + 1 == words.len()
                            && self.exists(place)
                    })
                });
                let headed = section(words).filter(|_| self.has_heading(words));
                let shows_text = (class == Some(Display) || language.ends_any(words, &[Display]).is_some())
                    && (words.len() == 1 || !words[1..].iter().any(Token::is_proper));
                let just_typed = class == Some(Kind)
                    && name.is_empty()
                    && self.scene.memory.values.iter().any(|value| !value.is_empty());
                item.or(headed)
                    .or_else(|| self.on_topic(words))
                    .or(shows_text.then_some(Place::Page))
                    .or_else(|| section(words))
                    .or(just_typed.then_some(Place::Content))
            }
        }
    }

    fn headings(&self, words: &[Token]) -> impl Iterator<Item = Node> {
        let page = self.scene.page;
        let anchors = page.anchors(&page.vocabulary.wording(&text_of(words)));
        anchors.into_iter().filter(Anchor::is_whole).filter_map(|anchor| page.heading_of(anchor.piece.node))
    }

    fn has_heading(&self, words: &[Token]) -> bool {
        self.headings(words).any(|heading| self.scene.page[heading].level != 1)
    }

    /// The whole page, if the words are what it is about.
    fn on_topic(&self, words: &[Token]) -> Option<Place> {
        let vocabulary = self.scene.page.vocabulary;
        let wording = vocabulary.wording(&text_of(words));
        self.scene
            .page
            .topic()
            .lines()
            .any(|line| wording.fit(&vocabulary.wording(line)).is_some())
            .then_some(Place::Page)
    }

    /// "Order 1042" and "the lamp product" without the word for their kind.
    pub(super) fn core<'w>(&self, words: &'w [Token]) -> &'w [Token] {
        let language = self.language;
        let is_kind = |token: &Token| {
            !language.is_name(token)
                && language.only(
                    std::slice::from_ref(token),
                    &[Determiner, Kind, Row, Naming, Filler, Text, Following, Section],
                )
        };
        let words = if words.len() > 1 { language.skip(words, &[Determiner]) } else { words };
        let start = words.iter().position(|token| !is_kind(token) && !token.is_mark());
        let end = words.iter().rposition(|token| !is_kind(token) && !token.is_mark());
        start.zip(end).map_or(words, |(start, end)| &words[start..=end])
    }
}
