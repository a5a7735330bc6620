//! Words for roles, rows, areas, order and position.

use super::{Explainer, HOLDERS, LINKS, Reading};
use crate::find::Want;
use crate::find::hint::{COLOURS, PLACES};
use crate::find::identity::{in_area, row_of, satisfies};
use crate::find::want::{ROLE_WORDS, role_cost};
use crate::page::Node;
use crate::words::Class::{
    And, AnyBox, Beside, Containing, Determiner, Dialog, Down, Dropdown, Element, Field, Filler, Footer, Form, Frame,
    Header, It, Kind, List, Look, Menu, Naming, Near, Own, Purpose, Row, Same, Sidebar, Tab, Text, Up,
};
use crate::words::{Class, Token};
use sayso_page::{Area, Role, Scope};

impl Explainer<'_, '_> {
    pub(super) fn grammar(&self, reading: &mut Reading, words: &[Token]) -> Option<usize> {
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
        if language.has(first, Class::Only) && language.starts(&words[1..], Row).is_some() {
            row_of(page, node).filter(|row| page.list_of(*row).len() == 1)?;
            reading.ordinal = Some(1);
            return Some(1);
        }
        if let Some((nth, len)) = language.rank(words) {
            reading.ordinal = Some(nth);
            return Some(len);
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
            // "Where the owner is Ann and the priority is High"; but "Ann and Bob" are two rows.
            And => {
                return (!reading.found.scope.is_empty() && language.find(&words[len..], &[Class::Is]).is_some())
                    .then_some(len);
            }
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
                reading.wants_neighbour |= reading.wants_row && language.has(first, Class::Neighbouring);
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

    pub(super) fn holder(&self, reading: &mut Reading, class: Class) -> Option<()> {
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
                (expected || class != List || reading.found.name.is_some() || reading.link.is_none()).then_some(())?;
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
    pub(super) fn row(&self, reading: &mut Reading) -> Option<()> {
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

    /// A link to a part of what this page is about.
    pub(super) fn leads_deeper(&self, node: Node) -> bool {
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
