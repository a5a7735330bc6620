//! Whether an element is in a scope. The same code serves a first run and a replay.

use crate::facts::{Anchor, Node};
use crate::view::View;
use crate::words::Fit;
use crate::words::text::{path_of, same};
use sayso_page::{Area, Identity, Role, Scope};
use std::ops::Range;
use std::rc::Rc;

/// 1 is the first, -1 the last.
pub fn pick<T>(among: &[T], nth: i32) -> Option<&T> {
    let steps = usize::try_from(nth.unsigned_abs()).ok()?;
    among.get(if nth > 0 { steps - 1 } else { among.len().checked_sub(steps)? })
}

impl View<'_> {
    /// Those of the nodes that are in all the scopes, and of those the ones in the innermost and nearest places.
    pub fn within(&self, nodes: Vec<Node>, scopes: &[Scope]) -> Vec<Node> {
        let mut nodes = nodes;
        for scope in scopes {
            let placed: Vec<_> = nodes.iter().filter_map(|node| Some((*node, self.satisfies(*node, scope)?))).collect();
            let mut places: Vec<&Range<Node>> = placed.iter().map(|(_, place)| place).collect();
            places.sort_by_key(|place| (place.start, std::cmp::Reverse(place.end)));
            places.dedup();
            let is_outer = |own: &Range<Node>| {
                let next = places.partition_point(|place| {
                    (place.start, std::cmp::Reverse(place.end)) <= (own.start, std::cmp::Reverse(own.end))
                });
                places.get(next).is_some_and(|place| place.end <= own.end)
            };
            nodes = placed.iter().filter(|(_, place)| !is_outer(place)).map(|(node, _)| *node).collect();
        }
        for scope in scopes {
            let nearest = nodes.iter().filter_map(|node| self.distance_in(*node, scope)).min();
            nodes.retain(|node| {
                self.distance_in(*node, scope).zip(nearest).is_none_or(|(own, nearest)| own <= nearest * 2 + 10)
            });
        }
        nodes
    }

    pub fn is_within(&self, node: Node, scopes: &[Scope]) -> bool {
        scopes.iter().all(|scope| self.satisfies(node, scope).is_some())
    }

    /// If the element is in that scope: the extent of the place that it names.
    pub fn satisfies(&self, node: Node, scope: &Scope) -> Option<Range<Node>> {
        let by_text = |text: &str, least: Fit, is_key: bool| {
            let mut anchors = self.anchors(&self.vocabulary.wording(text));
            anchors.retain(|anchor| anchor.fit >= least && matches!(anchor.fit, Fit::Exact | Fit::Part));
            anchors.retain(|anchor| !is_key || self.names_place_of(anchor, node));
            if self.is_record(node)
                && let Some(own) = anchors.iter().find(|anchor| self.holds(node, anchor.run.node))
            {
                return self.item_of(own.run.node).map(|row| self.subtree(row));
            }
            self.best_anchor(&anchors, node).map(|(_, place)| place)
        };
        let holds = match scope {
            Scope::Key(text) => return by_text(text, Fit::Exact, true),
            Scope::With(text) => return by_text(text, Fit::Exact, false),
            Scope::Mentioning(text) => return by_text(text, Fit::Part, false),
            Scope::Section(name) => {
                return self
                    .sections(name)
                    .iter()
                    .filter(|own| own.contains(&node))
                    .min_by_key(|own| own.len())
                    .cloned();
            }
            Scope::Inside(name) => {
                return self.inside(node, &self.vocabulary.wording(name)).map(|own| self.subtree(own));
            }
            Scope::Row(nth) => {
                let row = if self.is_record(node) { Some(node) } else { self.row_of(node) };
                return row.filter(|row| pick(&self.list_of(*row), *nth) == Some(row)).map(|row| self.subtree(row));
            }
            Scope::Cell { column, text } => {
                let mut rows = self.upward(node).filter(|outer| self.is_record(*outer)).take(2);
                let has_it =
                    |row: &Node| self.runs_in(*row).any(|run| same(&run.text, text) && self.is_under(run.node, column));
                return rows.find(has_it).map(|row| self.subtree(row));
            }
            Scope::Column(header) => {
                self.column_header(node).is_some_and(|own| self.vocabulary.means_the_same(header, &self.content(own)))
            }
            Scope::Beside { .. } => self.distance_in(node, scope).is_some(),
            Scope::Of(field) => self.landmarks(field).iter().any(|field| self.belongs_to(node, *field)),
            Scope::Looks(look) => self.has_look(node, *look),
            Scope::Is(state) => self.has_state(node, *state),
            Scope::Not(scope) => self.satisfies(node, scope).is_none(),
            Scope::In(area) => self.in_area(node, *area),
            Scope::Submits => self[node].submits,
            Scope::Field(name) => self[node].field_name == *name,
            Scope::LeadsTo(path) => path_of(&self[node].href) == path,
            Scope::Nth(_) | Scope::Among { .. } => true,
        };
        holds.then(|| self.nodes())
    }

    /// Whether the page has the place at all. Nothing can be said of what a missing place lacks.
    pub fn has_scope(&self, scope: &Scope) -> bool {
        let anchors = |text: &str| self.anchors(&self.vocabulary.wording(text));
        match scope {
            Scope::Key(text) => {
                anchors(text).iter().any(|own| own.fit == Fit::Exact && self.names_place_of(own, own.run.node))
            }
            Scope::With(text) | Scope::Cell { text, .. } | Scope::Column(text) => {
                anchors(text).iter().any(Anchor::is_whole)
            }
            Scope::Mentioning(text) => !anchors(text).is_empty(),
            Scope::Section(name) => !self.sections(name).is_empty(),
            Scope::Row(nth) => self.lists().iter().any(|list| pick(list, *nth).is_some()),
            Scope::Beside { of, .. } | Scope::Of(of) => !self.landmarks(of).is_empty(),
            Scope::In(Area::Sidebar) if self.areas(Area::Sidebar).is_empty() => self
                .nodes()
                .filter(|own| self[*own].role == Role::Link && self.visible(*own) && self.in_area(*own, Area::Sidebar))
                .nth(2)
                .is_some(),
            Scope::In(area) => *area == Area::Header || !self.areas(*area).is_empty(),
            _ => true,
        }
    }

    /// Whether the text is a heading, a caption or a row's key, and not just something that a row or a menu says.
    pub fn names_place_of(&self, anchor: &Anchor, node: Node) -> bool {
        let own = anchor.run.node;
        if self.heading_of(own).is_some_and(|heading| self.section_of(heading).contains(&node)) {
            return true;
        }
        let common = self.common_ancestor(own, node);
        match self
            .item_of(own)
            .filter(|row| self.holds(*row, node))
            .or(self.upward(common).find(|outer| self.is_record(*outer)))
        {
            Some(row) => self.is_key(row, anchor.run),
            None => {
                let is_parted = || {
                    let headings = self
                        .caches
                        .headings
                        .get_or_init(|| self.nodes().filter(|at| self[*at].level > 0 && self.visible(*at)).collect());
                    let later = &headings[headings.partition_point(|at| *at < own.min(node))..];
                    later.iter().take_while(|at| **at < own.max(node)).any(|at| !self.holds(*at, own))
                };
                self.area_of(own, Area::Menu).is_none_or(|menu| self.holds(menu, node))
                    && !anchor.run.is_detail
                    && !is_parted()
            }
        }
    }

    /// Whether the text stands under that header, after that label, or in markup of that name.
    pub fn is_under(&self, node: Node, column: &str) -> bool {
        let wording = self.vocabulary.wording(column);
        let fits = |text: &str| wording.fit(&self.vocabulary.wording(text)).is_some_and(|fit| fit >= Fit::Part);
        match self.column_header(node) {
            Some(header) => fits(&self.content(header)),
            None => {
                let line =
                    self.upward(node).find(|own| self[*own].role != Role::Text && !self[*own].inline).unwrap_or(node);
                let label = self.text_of(line).split_once(':').map(|(label, _)| label);
                let abbreviates = |word: &String| word.len() > 2 && wording.plain.starts_with(word.as_str());
                label.is_some_and(fits) || self.upward(node).take(3).any(|own| self.markup(own).iter().any(abbreviates))
            }
        }
    }

    pub fn landmarks(&self, identity: &Identity) -> Rc<[Node]> {
        self.caches.landmarks.get(format!("{identity:?}"), || self.bearers(identity).into())
    }

    fn distance_in(&self, node: Node, scope: &Scope) -> Option<i64> {
        let Scope::Beside { side, of } = scope else { return None };
        self.landmarks(of).iter().filter_map(|other| self.distance(node, *side, *other)).min()
    }
}
