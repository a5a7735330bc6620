//! Accounts for the words around a name: each must be grammar, a hint, or evidence that the page bears out.

mod anchor;
mod column;
mod common;
mod grammar;

use super::hint::PLACES;
use super::identity::row_of;
use super::want::{ROLE_WORDS, role_cost};
use super::{Found, Query, Scene, Want};
use crate::page::{Anchor, Node};
use crate::words::Class::{
    And, Beside, Column, Commits, Containing, Determiner, Dialog, Footer, Form, Frame, Header, Kind, List, Look, Menu,
    Naming, Near, Of, Page, Row, Section, Sidebar,
};
use crate::words::{Class, Token, Wording, text_of};
use sayso_page::{NameSource, Role, Scope};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

const LINKS: [Class; 5] = [Containing, Naming, Beside, Near, Of];
const HOLDERS: [Class; 11] = [Dialog, Sidebar, Header, Footer, Frame, Form, Row, Column, List, Section, Page];
const LONGEST_ANCHOR: usize = 14;

type Anchors<'s> = Rc<(Wording, Vec<Anchor<'s>>)>;

pub(super) struct Explainer<'s, 't> {
    scene: Scene<'s>,
    query: Query<'t>,
    anchors: RefCell<HashMap<String, Anchors<'s>>>,
    topic: OnceCell<Wording>,
}

/// A reading while its words are being accounted for.
#[derive(Clone)]
struct Reading {
    found: Found,
    /// The last preposition; before any, the words are about the element itself.
    link: Option<Class>,
    /// What the best word for its role costs.
    role: Option<i32>,
    ordinal: Option<i32>,
    points_back: bool,
    /// Whether the words just before were a whole text of the page, if they were one at all.
    after_anchor: Option<bool>,
    /// A word such as "row" awaits the text that names the row.
    wants_row: bool,
    /// That text is said to be above or below the row, and so not in it.
    wants_neighbour: bool,
    before_name: bool,
}

impl<'s, 't> Explainer<'s, 't> {
    pub fn new(scene: Scene<'s>, query: Query<'t>) -> Self {
        Self { scene, query, anchors: RefCell::default(), topic: OnceCell::new() }
    }

    /// `name` is where the name stands among the words; `cost` is how unlikely the element is for the act.
    pub fn explain(&self, found: Found, name: Range<usize>, cost: i32) -> Option<Found> {
        let (words, page) = (self.query.words, self.scene.page);
        let node = found.node;
        if name.is_empty() && !self.may_go_nameless(node) {
            return None;
        }
        let mut reading = Reading {
            found,
            link: None,
            role: None,
            ordinal: None,
            points_back: false,
            after_anchor: None,
            wants_row: false,
            wants_neighbour: false,
            before_name: true,
        };
        self.walk(&mut reading, &words[..name.start])?;
        let beside_own_label = page[node].role.is_input();
        let only_hints = reading.link == Some(Near)
            && self.query.language.only(&words[..name.start], &[&PLACES[..], &[Near, Look, Determiner]].concat());
        if matches!(reading.link, Some(Near | Beside)) && !beside_own_label && !only_hints {
            return None;
        }
        reading.found.nth = reading.ordinal.take().inspect(|_| reading.found.score -= 9);
        (reading.link, reading.after_anchor, reading.before_name, reading.wants_row) = (None, None, false, false);
        self.walk(&mut reading, &words[name.end..])?;
        reading.found.nth = reading.found.nth.or(reading.ordinal.take());
        let without_lead = reading.clone();
        if self.walk(&mut reading, self.query.lead).is_none() {
            // A menu that a row's button opened is often drawn outside the row.
            reading = self.scene.memory.in_fresh_layer(page, node).then_some(without_lead)?;
        }
        let Reading { mut found, role, .. } = reading;
        found.score -= role.unwrap_or(cost);
        let scoped = !found.scope.is_empty();
        let nameless_is_enough = match (role, self.query.want) {
            (Some(cost), _) => cost == 0,
            (None, Want::Tick | Want::Upload) => {
                scoped || self.query.want == Want::Upload && page[node].role == Role::File
            }
            (None, Want::Click | Want::Command | Want::Point) => {
                found.scope.iter().any(|scope| matches!(scope, Scope::Row(_))) && self.is_main_link(node)
            }
            (None, _) => false,
        };
        (found.name.is_some() || nameless_is_enough).then_some(found)
    }

    /// A quick test, before the page is searched for the words.
    fn may_go_nameless(&self, node: Node) -> bool {
        let (words, language) = (self.query.words, self.query.language);
        let head = &words[..language.find(words, &LINKS).map_or(words.len(), |(at, _)| at)];
        let role = (0..head.len()).find_map(|at| language.starts_any(&head[at..], &ROLE_WORDS));
        match role {
            Some((word, _)) => word != Class::Choice && role_cost(self.scene.page, node, word) == Some(0),
            None => {
                matches!(self.query.want, Want::Tick | Want::Upload)
                    || head.iter().any(|token| language.ordinal(token).is_some() || language.has(token, Class::Only))
            }
        }
    }

    /// The link that opens a row or card: its title, or its first link with words.
    fn is_main_link(&self, node: Node) -> bool {
        let page = self.scene.page;
        let Some(row) = row_of(page, node) else { return false };
        let opens = |link: &Node| {
            (page[*link].role == Role::Link || page[*link].clickable)
                && page.visible(*link)
                && !page.text_of(*link).is_empty()
        };
        let links = || {
            page.subtree(row).filter(opens).filter(|link| {
                !page.vocabulary.mentions(page.text_of(*link), Commits) || page.text_of(*link).len() > 25
            })
        };
        links().find(|link| page.heading_of(*link).is_some()).or_else(|| links().next()) == Some(node)
    }

    /// The "first" of "first name" counts nothing, and the "current" of "current password" points nowhere.
    fn opens_a_term(&self, reading: &Reading, words: &[Token]) -> bool {
        let (language, page) = (self.query.language, self.scene.page);
        let [first, second, ..] = words else { return false };
        let is_term = || page.vocabulary.wording(&text_of(&words[..2])).concepts().len() == 1;
        let is_for_a_name = || {
            reading.found.name.is_none()
                && reading.link.is_none()
                && page[reading.found.node].role.is_field()
                && page.main_name(reading.found.node).is_some_and(|name| name.source == NameSource::Name)
                && language.starts_any(&words[1..], &ROLE_WORDS).is_none()
        };
        language.ordinal(first).is_some() && language.has(second, Kind) && is_term()
            || language.has(first, Class::Contrasts) && is_for_a_name()
    }

    fn walk(&self, reading: &mut Reading, mut words: &[Token]) -> Option<()> {
        while let Some(first) = words.first() {
            let len = if first.aside {
                let len = words.iter().take_while(|token| token.aside).count();
                self.aside(reading, &words[..len]);
                len
            } else if let Some(told) = self.in_column(words) {
                self.by_column(reading, &told)?
            } else if let Some(len) = self.anchor(reading, words) {
                len
            } else if self.opens_a_term(reading, words) {
                return None;
            } else {
                reading.after_anchor = None;
                // A word such as "row" that the page contradicts is not let through as a common word.
                let structural = !first.is_capitalised()
                    && self.query.language.starts_any(words, &[&HOLDERS[..], &LINKS, &[Menu, And]].concat()).is_some();
                let a_kind = self.query.language.has(first, Kind) && reading.ordinal.is_none() && !reading.points_back;
                let a_role = self.query.language.starts_any(words, &ROLE_WORDS).is_some();
                match self.grammar(reading, words) {
                    Some(len) => len,
                    None if (structural || a_role) && !a_kind => return None,
                    None => self.common_word(reading, words)?,
                }
            };
            words = &words[len..];
        }
        Some(())
    }
}
