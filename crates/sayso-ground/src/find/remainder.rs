//! Accounts for the words around a name: each must be grammar, a hint, or evidence that the page bears out.

use super::hint::{COLOURS, PLACES};
use super::identity::{in_area, row_of, satisfies};
use super::want::{ROLE_WORDS, role_cost};
use super::{Found, Query, Scene, Want};
use crate::page::{Anchor, Node};
use crate::words::Class::{
    And, AnyBox, Beside, Column, Commits, Containing, Determiner, Dialog, Down, Dropdown, Element, Field, Filler,
    Footer, Form, Frame, Header, It, Kind, List, Look, MadeUp, Menu, Naming, Near, Not, Of, Own, Page, Purpose, Row,
    Same, Section, Sidebar, Tab, Text, Up,
};
use crate::words::{Class, Fit, Token, Wording, text_of};
use sayso_page::{Area, Role, Scope};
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
                    || head.iter().any(|token| language.ordinal(token).is_some())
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

    fn walk(&self, reading: &mut Reading, mut words: &[Token]) -> Option<()> {
        while let Some(first) = words.first() {
            let len = if first.aside {
                let len = words.iter().take_while(|token| token.aside).count();
                self.aside(reading, &words[..len]);
                len
            } else if let Some(len) = self.anchor(reading, words) {
                len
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

    /// An aside need not be borne out, but speaks for the element where it is.
    fn aside(&self, reading: &mut Reading, words: &[Token]) {
        let borne_out = |at: usize| {
            let mut trial = Reading { link: Some(Near), ..reading.clone() };
            words[at].is_proper() && self.anchor(&mut trial, &words[at..]).is_some()
        };
        reading.found.score += 7 * i32::from((0..words.len()).any(borne_out));
    }

    fn anchors(&self, words: &[Token]) -> Anchors<'s> {
        let page = self.scene.page;
        let find = |text: &String| {
            let wording = page.vocabulary.wording(text);
            let anchors = page.anchors(&wording);
            Rc::new((wording, anchors))
        };
        self.anchors.borrow_mut().entry(text_of(words)).or_insert_with_key(find).clone()
    }

    /// Takes the longest run at the start that is a text which names where the element is.
    fn anchor(&self, reading: &mut Reading, words: &[Token]) -> Option<usize> {
        let (page, language, node) = (self.scene.page, self.query.language, reading.found.node);
        let is_grammar = |run: &[Token]| {
            !run.iter().any(|token| token.quoted)
                && language.only(run, &[Determiner, Near, Of, Naming, And, Filler, Same, It])
        };
        let loose = reading.link.is_none();
        let nameless_click =
            reading.found.name.is_none() && !page[node].role.is_tickable() && page[node].role != Role::File;
        let unnamed_field = page[node].role.is_field()
            && page.main_name(node).is_none_or(|name| name.source >= sayso_page::NameSource::Placeholder);
        let is_command = !words[0].quoted && page.vocabulary.mentions(&words[0].text, Commits);
        if (is_grammar(&words[..1]) && !words[0].is_capitalised())
            || (loose && (is_command || (nameless_click && !unnamed_field)))
        {
            return None;
        }
        let reach = words.iter().take(LONGEST_ANCHOR).take_while(|token| token.aside == words[0].aside).count();
        (1..=reach).rev().find_map(|len| {
            let run = &words[..len];
            let common = !run.iter().any(|token| language.is_name(token));
            let dangles =
                len > 1 && !run[len - 1].is_capitalised() && (is_grammar(&run[len - 1..]) || run[len - 1].is_mark());
            let structural = common
                && (language.only(run, &[&HOLDERS[..], &ROLE_WORDS, &PLACES, &[Look, Kind]].concat())
                    || language.ordinal(&run[0]).is_some() && len == 1);
            if dangles || structural || is_grammar(run) && common {
                return None;
            }
            let anchors = self.anchors(run);
            let (wording, anchors) = (&anchors.0, &anchors.1);
            let quoted = run.iter().any(|token| token.quoted);
            let usable: Vec<Anchor> = anchors
                .iter()
                .filter(|anchor| {
                    !quoted || anchor.fit >= Fit::Stem || (reading.link == Some(Containing) && anchor.fit == Fit::Part)
                })
                .copied()
                .collect();
            let in_column = || {
                page.column_header(node).is_some_and(|header| {
                    usable.iter().any(|anchor| anchor.is_whole() && page.holds(header, anchor.piece.node))
                })
            };
            let Some((anchor, place)) = page.best_anchor(&usable, node) else {
                if !loose && in_column() {
                    return Some(len);
                }
                let outer = page.inside(node, wording).filter(|_| {
                    !anchors.iter().any(|anchor| anchor.is_whole() && page.heading_of(anchor.piece.node).is_some())
                })?;
                reading.found.scope.extend((!loose && !common).then(|| Scope::Inside(text_of(run))));
                reading.found.places.push(page.subtree(outer));
                reading.found.score -= 3;
                return Some(len);
            };
            let in_row = page.upward(place.start).any(|outer| page.is_record(outer) && page.holds(outer, node));
            let own_label = page
                .main_name(node)
                .is_some_and(|name| name.source == sayso_page::NameSource::Name && name.wording.len() > 3);
            let ticks_by_row = loose && reading.found.name.is_none() && page[node].role.is_tickable();
            let says_row = reading.wants_row || language.starts(&words[len..], Row).is_some();
            let by_heading = page.heading_of(anchor.piece.node).is_some();
            if reading.after_anchor.is_some_and(|whole| !whole || !anchor.is_whole())
                || (ticks_by_row && (!in_row || own_label))
                || (says_row && !in_row && !by_heading && place.start == 0)
                || (loose && page.holds(node, anchor.piece.node) && reading.found.name.is_some())
            {
                return None;
            }
            let may_change = anchor.piece.text.len() > 60
                || (anchor.piece.text.contains(char::is_numeric) && anchor.fit == Fit::Part);
            reading.found.scope.push(if anchor.is_whole() || !may_change {
                Scope::With(anchor.piece.text.clone())
            } else {
                Scope::Mentioning(text_of(run))
            });
            reading.found.places.push(place);
            reading.found.beside = reading.found.beside.or((reading.link == Some(Beside)).then_some(anchor.piece.node));
            reading.found.loose |= !anchor.is_whole();
            reading.found.spare += usize::from(loose && reading.found.name.is_some());
            reading.found.score -=
                9 * i32::from(!anchor.is_whole()) + 9 * i32::from(loose && reading.found.name.is_some());
            (reading.after_anchor, reading.wants_row) = (Some(anchor.is_whole()), false);
            Some(len)
        })
    }

    fn grammar(&self, reading: &mut Reading, words: &[Token]) -> Option<usize> {
        let (page, language, node) = (self.scene.page, self.query.language, reading.found.node);
        let first = &words[0];
        if first.is_mark() {
            return Some(1);
        }
        let in_head = reading.link.is_none();
        if let Some(len) = language.starts(words, Purpose).filter(|_| !reading.before_name)
            && language
                .verb(&words[len..])
                .is_some_and(|found| words.len() > len + found.len && !words[len].is_capitalised())
            && (reading.found.name.is_some() || !reading.found.hints.is_empty())
        {
            return Some(words.len());
        }
        if let Some(nth) = language.ordinal(first) {
            reading.ordinal = Some(nth);
            return Some(1);
        }
        let classes = [
            &[Own, Same, It, Determiner, Filler, Look, Element, And][..],
            &LINKS,
            if in_head { &ROLE_WORDS[..] } else { &[] },
            &HOLDERS,
            &ROLE_WORDS,
            &PLACES,
            &COLOURS,
            &[Up, Down, Text],
        ]
        .concat();
        let (class, len) = language.starts_any(words, &classes)?;
        // A capital makes it a name, which only the page can account for; "Header" and "Button" pass all the same.
        if language.is_name(first)
            && !ROLE_WORDS.contains(&class)
            && !HOLDERS.contains(&class)
            && !self.query.lead.starts_with(&words[..1])
        {
            return None;
        }
        match class {
            Own => reading.found.score += 7 * i32::from(self.leads_deeper(node)),
            Same => reading.points_back = true,
            Look if in_head && language.has(first, Class::Large) => reading.found.hints.push(Class::Large),
            And => return reading.after_anchor.map(|_| len),
            _ if LINKS.contains(&class) => {
                let loose_words = reading.before_name
                    && reading.found.scope.iter().any(|scope| scope.anchor().is_some())
                    && !matches!(class, Naming | Containing);
                if loose_words {
                    return None;
                }
                // "Above the table" and "below the ticket" choose the higher or lower of two.
                if words.len() > len
                    && language.only(&words[len..], &[Determiner, Kind, List, Form])
                    && !reading.before_name
                    && (first.is("above") || first.is("below"))
                {
                    reading.found.hints.push(if first.is("above") { Class::Up } else { Class::Down });
                    return Some(words.len());
                }
                reading.link = Some(if reading.link == Some(Near) && reading.before_name { Near } else { class });
            }
            _ if COLOURS.contains(&class) && !in_head => return None,
            _ if COLOURS.contains(&class) || PLACES.contains(&class) => reading.found.hints.push(class),
            _ if in_head && ROLE_WORDS.contains(&class) => {
                // A "box" may be a part of the page that the control unfolds.
                let cost = role_cost(page, node, class)
                    .or((class == AnyBox && self.query.want != Want::Tick && reading.found.is_whole()).then_some(20))?;
                let as_tab = class == Tab && cost > 0 && self.leads_deeper(node);
                reading.role = Some(reading.role.map_or(cost, |other| other.min(cost)) * i32::from(!as_tab));
            }
            Menu | Dropdown => {
                page.area_of(node, Area::Menu)
                    .or_else(|| page.area_of(node, Area::Popup))
                    .or_else(|| page.area_of(node, Area::Sidebar))
                    .or_else(|| page.enclosing(node, Role::Listitem))?;
            }
            Field | AnyBox if reading.link == Some(Beside) => {
                let field = page
                    .nodes()
                    .filter(|other| page[*other].role.is_field() && page.visible(*other))
                    .map(|field| page.common_ancestor(field, node))
                    .max()?;
                reading.found.places.push(page.subtree(field));
            }
            _ if HOLDERS.contains(&class) => self.holder(reading, class)?,
            _ => {}
        }
        Some(len)
    }

    fn holder(&self, reading: &mut Reading, class: Class) -> Option<()> {
        let (page, node) = (self.scene.page, reading.found.node);
        let area = match class {
            Dialog => Area::Dialog,
            Sidebar => Area::Sidebar,
            Header => Area::Header,
            Footer => Area::Footer,
            Frame => Area::Frame,
            Row => return self.row(reading),
            _ => {
                let expected = match class {
                    Form => page.area_of(node, Area::Form).is_some(),
                    List => page.item_of(node).is_some() && page.area_of(node, Area::Menu).is_none(),
                    _ => true,
                };
                reading.found.score -= if expected || reading.link.is_none() { 0 } else { 9 };
                reading.found.nth = reading.found.nth.or(reading.ordinal.take());
                return Some(());
            }
        };
        if reading.link.is_none() && reading.found.name.is_some() && !reading.before_name && !in_area(page, node, area)
        {
            // "The Rename dialog" is what the control opens.
            reading.found.score -= 9;
        } else if in_area(page, node, area) {
            reading.found.scope.push(Scope::In(area));
        } else {
            // Where the page has no such part to be found, the words are a hint that it cannot contradict.
            let unmarked = matches!(area, Area::Sidebar | Area::Footer)
                && page.areas(area).is_empty()
                && page.enclosing(node, Role::Row).is_none();
            (unmarked || area == Area::Dialog && page.area_of(node, Area::Popup).is_some()).then_some(())?;
            reading.found.score -= 9 * i32::from(unmarked && page.area_of(node, Area::Menu).is_none());
        }
        Some(())
    }

    /// "The second row", "that row", or a row whose text is yet to come.
    fn row(&self, reading: &mut Reading) -> Option<()> {
        let (page, memory, node) = (self.scene.page, self.scene.memory, reading.found.node);
        let scopes = match (reading.ordinal.take(), std::mem::take(&mut reading.points_back)) {
            (Some(nth), _) => vec![Scope::Row(nth)],
            (None, true) => {
                let named =
                    memory.last_scope.iter().filter(|scope| scope.anchor().is_some() || matches!(scope, Scope::Row(_)));
                Some(named.cloned().collect::<Vec<_>>()).filter(|scopes| !scopes.is_empty())?
            }
            (None, false) => {
                reading.wants_row = reading.found.scope.is_empty();
                return Some(());
            }
        };
        for scope in scopes {
            reading.found.places.push(satisfies(page, node, &scope)?);
            reading.found.scope.push(scope);
        }
        Some(())
    }

    /// A word such as "order" in "order 1042" or "category" in "the Books category".
    fn common_word(&self, reading: &mut Reading, words: &[Token]) -> Option<usize> {
        let (page, language, node) = (self.scene.page, self.query.language, reading.found.node);
        let word = Token::word(words[0].key.strip_suffix("'s").unwrap_or(&words[0].key));
        // A word for its picture is a hint like any other.
        let by_its_neighbour = language.find(self.query.words, &[Beside]).is_some()
            && page.main_name(node).is_some()
            && page.text_of(node).is_empty()
            && !page.names(node).iter().any(|name| name.source == sayso_page::NameSource::Icon);
        if reading.link.is_none()
            && (reading.found.name.is_some() || by_its_neighbour)
            && !words[0].is_proper()
            && language.has(&word, Class::Shape)
            && (by_its_neighbour || !page.vocabulary.wording(&word.text).means("delete"))
        {
            reading.found.score -= 2;
            return Some(1);
        }
        // "The user manager" is not "Media manager", and "add an issue" is not "Add file".
        let commands = reading
            .found
            .name
            .as_ref()
            .is_some_and(|(name, _)| language.verb(&crate::words::tokenize(&name.text)).is_some());
        if (reading.before_name && words.len() == 1 || !reading.before_name && commands)
            && reading.link.is_none()
            && reading.found.name.is_some()
            && !reading.found.is_whole()
            && !words[0].is_possessive()
        {
            return None;
        }
        let known = language.has(&word, Kind) || language.has(&Token::word(word.key.trim_end_matches('s')), Kind);
        if words[0].quoted
            || (language.is_name(&words[0]) && !known)
            || page.vocabulary.mentions(&word.text, Commits) && !known
            || language.has(&word, Not)
        {
            return None;
        }
        let anchors = self.anchors(std::slice::from_ref(&word));
        let (wording, anchors) = (&anchors.0, &anchors.1);
        let names_next =
            words.get(1).is_some_and(|next| next.is_proper()) || language.starts(&words[1..], Naming).is_some();
        if reading.ordinal.is_some()
            && known
            && !names_next
            && language.starts(&words[1..], Row).is_none()
            && (reading.link.is_some() || reading.found.name.is_none())
            && language.starts_any(&words[1..], &ROLE_WORDS).is_none()
        {
            return self.row(reading).map(|()| 1);
        }
        let headings: Vec<Anchor> =
            anchors.iter().filter(|anchor| page.heading_of(anchor.piece.node).is_some()).copied().collect();
        let on_topic = || wording.fit(self.topic.get_or_init(|| page.vocabulary.wording(&page.topic()))).is_some();
        let to_there =
            || wording.fit(&page.vocabulary.wording(&crate::words::markup_words(&page[node].href).join(" "))).is_some();
        reading.found.spare += usize::from(reading.link.is_none());
        let named = reading.found.name.as_ref().map(|(name, _)| &name.wording);
        let risky = named.is_none() && reading.link.is_none() && !page[node].role.is_tickable()
            || named.is_some_and(|name| name.has("delete"))
            || page[node].role.is_field();
        reading.found.score -= if known && names_next && reading.link.is_some() {
            0
        } else if let Some((anchor, place)) = page
            .best_anchor(&headings, node)
            .filter(|_| named.is_some() || reading.link.is_some() || page[node].role == Role::File)
        {
            reading.found.scope.extend(
                (anchor.is_whole() && page[node].role != Role::Link).then(|| Scope::With(anchor.piece.text.clone())),
            );
            reading.found.places.extend(reading.link.map(|_| place));
            2
        } else if page.inside(node, wording).is_some() || page.is_called(node, wording) || to_there() {
            2
        } else if headings.iter().any(Anchor::is_whole) && (risky || reading.link.is_some()) {
            return None;
        } else if reading.link.is_none()
            && reading.found.is_whole()
            && self.query.words.iter().any(|token| token.quoted)
            && reading.found.scope.is_empty()
        {
            // Beside a name in quotes, other words only describe the thing.
            11
        } else if on_topic() && (named.is_some() || reading.link.is_some() || page[node].role.is_tickable()) {
            9
        } else if known && (!risky || reading.link.is_some() || language.has(&word, MadeUp)) {
            11
        } else if self.may_pass_over(reading, &word, words.len() == 1) {
            14
        } else {
            return None;
        };
        Some(1)
    }

    /// Whether a common word that the page does not bear out only describes an element that the step names in full.
    /// It does not where it might name another row, another field, or another thing to commit.
    fn may_pass_over(&self, reading: &Reading, word: &Token, is_last: bool) -> bool {
        let (page, node) = (self.scene.page, reading.found.node);
        let Some((name, _)) = reading
            .found
            .name
            .as_ref()
            .filter(|(name, _)| reading.found.is_whole() && name.source <= sayso_page::NameSource::Icon)
        else {
            return false;
        };
        let commits = page.vocabulary.mentions(&name.text, Commits);
        let in_a_list = row_of(page, node).is_some_and(|row| page.names_itself(row) && !page[node].role.is_field())
            || page.column_header(node).is_some();
        let qualifies = reading.link.is_none()
            && (page[node].role.is_input() && (!reading.before_name || is_last)
                || name.wording.has("delete")
                || !reading.before_name && (commits || page[node].role == Role::Button));
        let scopes = reading.link.is_some()
            && !reading.before_name
            && (in_a_list && reading.found.scope.is_empty() || commits && reading.link == Some(Of));
        !qualifies && !scopes && !page.vocabulary.mentions(&word.text, Class::ChangesAct)
    }

    /// A link to a part of what this page is about.
    fn leads_deeper(&self, node: Node) -> bool {
        let page = self.scene.page;
        let here: Vec<&str> = page
            .snapshot
            .url
            .split(['?', '#'])
            .next()
            .unwrap_or_default()
            .split('/')
            .take(5)
            .filter(|part| !part.is_empty())
            .collect();
        let there: Vec<&str> = page[node].href.split('/').filter(|part| !part.is_empty()).collect();
        here.len() > 2 && there.starts_with(&here)
    }
}
