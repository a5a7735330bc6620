//! An element's identity: made when a step is resolved, and looked for when it is replayed.

use crate::facts::{Name, Node, TextRun};
use crate::scope::pick;
use crate::view::View;
use crate::words::text::{fold, path_of};
use sayso_page::{Area, Identity, NameSource, Role, Scope, Selector, Stop, Target};
use std::collections::HashMap;

/// Where more controls than this have one address and still differ, they are those of a list's rows.
const MOST_ALIKE: usize = 8;

impl View<'_> {
    /// The target's element on this page: the same node if it is still there, else the one with its identity.
    pub fn current(&self, target: &Target) -> Result<Node, Stop> {
        target.handle.and_then(|handle| self.node(handle)).map_or_else(|| self.locate(&target.identity), Ok)
    }

    /// What the browser found for a selector.
    pub fn selected(&self, selector: &Selector) -> Vec<Node> {
        self.selections.get(selector).into_iter().flatten().filter_map(|handle| self.node(*handle)).collect()
    }

    pub fn target(&self, node: Node) -> Target {
        self.target_as(node, None, Vec::new(), None)
    }

    /// A target by this name if that is a lasting one, and in these scopes and whatever more it takes.
    pub fn target_as(&self, node: Node, name: Option<&Name>, scope: Vec<Scope>, selector: Option<Selector>) -> Target {
        let mut identity = Identity { role: self[node].role, scope, selector, ..Identity::default() };
        if identity.selector.is_none() {
            let lasting = name.filter(|name| name.source <= NameSource::Icon && !name.trimmed);
            if let Some(name) = lasting.or(self.main_name(node).filter(|name| name.source < NameSource::Class)).or(name)
            {
                (identity.name, identity.named_by) = (name.text.clone(), name.source);
            }
            // An item of an open list is not the link elsewhere that has its name and address.
            let in_open_list = self.area_of(node, Area::Popup).is_some_and(|popup| {
                let mut inside = self.upward(node).take_while(|outer| *outer >= popup);
                inside.any(|outer| matches!(self[outer].role, Role::Listbox | Role::Menu))
            });
            let layers = [(self.area_of(node, Area::Dialog).is_some(), Area::Dialog), (in_open_list, Area::Popup)];
            for (_, area) in layers.into_iter().filter(|(is_in, _)| *is_in) {
                identity.scope.retain(|scope| *scope != Scope::In(area));
                identity.scope.push(Scope::In(area));
            }
        }
        identity.scope.dedup();
        self.single_out(node, &mut identity);
        Target { identity, handle: Some(self[node].handle), ..Target::default() }
    }

    /// The elements on show with that role, name and scope, positions aside.
    pub fn bearers(&self, identity: &Identity) -> Vec<Node> {
        let name = fold(&identity.name);
        // A label that comes to be tied to its field, or ceases to be, is the same label.
        let strong = |source: NameSource| source.max(NameSource::Caption);
        let named = |node: &Node| {
            self[*node].role == identity.role
                && (identity.role == Role::Text
                    || self.is_control(*node)
                    || self[*node].draggable
                    || identity.named_by > NameSource::Icon
                    || identity.role != Role::Generic
                    || self.text_of(*node) == identity.name)
                && self.reachable(*node)
                && if name.is_empty() {
                    self.main_name(*node).is_none_or(|own| own.source > NameSource::Attribute)
                } else {
                    self.names(*node).iter().any(|own| {
                        !own.trimmed
                            && strong(own.source) == strong(identity.named_by)
                            && (own.source != NameSource::Line || identity.named_by == NameSource::Line)
                            && own.wording.plain == name
                    })
                }
        };
        let nodes: Vec<Node> = match &identity.selector {
            Some(selector) => self.selected(selector).into_iter().filter(|node| self.reachable(*node)).collect(),
            None => self.nodes().filter(named).collect(),
        };
        self.within(nodes, &identity.scope)
    }

    /// One for each outcome, in the order given. `is_better` says whether a later one replaces the one kept.
    pub fn distinct<T>(&self, all: Vec<T>, node: impl Fn(&T) -> Node, is_better: impl Fn(&T, &T) -> bool) -> Vec<T> {
        let (mut kept, mut by_effect) = (Vec::<T>::new(), HashMap::<_, Vec<usize>>::new());
        for own in all {
            let element = &self[node(&own)];
            let has_effect = !element.href.is_empty() || element.submits;
            let alike = by_effect.entry((&element.href, element.form.filter(|_| element.submits))).or_default();
            let rivals = alike.iter().copied().take(MOST_ALIKE).filter(|_| has_effect);
            let mut rivals = kept.len().checked_sub(1).into_iter().chain(rivals);
            match rivals.find(|at| self.same_outcome(node(&kept[*at]), node(&own))) {
                Some(at) if is_better(&kept[at], &own) => kept[at] = own,
                Some(_) => {}
                None => {
                    alike.push(kept.len());
                    kept.push(own);
                }
            }
        }
        kept
    }

    /// Finds the one element that has a locked identity.
    pub fn locate(&self, identity: &Identity) -> Result<Node, Stop> {
        let all = self.bearers(identity);
        let open: Vec<Node> = all.iter().copied().filter(|node| !self[*node].covered).collect();
        match self.counted(open, identity).as_slice() {
            [node] => Ok(*node),
            [] if all.iter().any(|node| self[*node].covered) => {
                Err(Stop::failed(format!("{identity} is covered by a dialog")))
            }
            [] => Err(Stop::absent(format!("{identity} is not on the page")).failed_if(true)),
            several => Err(Stop::tie(format!("{} elements are now {identity}", several.len()))),
        }
    }

    /// One for each outcome, then the one at the identity's position if it has one.
    fn counted(&self, nodes: Vec<Node>, identity: &Identity) -> Vec<Node> {
        let distinct = self.distinct(nodes, |node| *node, |old, new| self.holds(*old, *new) || !self.visible(*old));
        let position = identity.scope.iter().find_map(|scope| match scope {
            Scope::Nth(nth) => Some(pick(&distinct, *nth)),
            Scope::Among { nth, of } => Some(distinct.get(nth.wrapping_sub(1)).filter(|_| distinct.len() == *of)),
            _ => None,
        });
        position.map_or_else(|| distinct.clone(), |node| node.copied().into_iter().collect())
    }

    /// Adds to the scope until the element alone has the identity, by position only if nothing else will do.
    fn single_out(&self, node: Node, identity: &mut Identity) {
        let rivals = |identity: &Identity| {
            let open = self.bearers(identity).into_iter().filter(|other| !self[*other].covered).collect();
            self.counted(open, identity)
        };
        let includes = |rivals: &[Node]| rivals.iter().any(|rival| self.same_outcome(*rival, node));
        let mut left = rivals(identity);
        if !includes(&left) {
            identity.scope.retain(|scope| !matches!(scope, Scope::Nth(_)));
            left = rivals(identity);
        }
        if left.len() < 2 {
            return;
        }
        let areas =
            [Area::Popup, Area::Frame, Area::Form, Area::Sidebar, Area::Footer, Area::Header, Area::Menu, Area::Main];
        let by_content = self.distinguishing_texts(node).into_iter().map(Scope::With);
        let by_markup = [
            Scope::Submits,
            Scope::Field(self[node].field_name.clone()),
            Scope::LeadsTo(path_of(&self[node].href).into()),
        ];
        let in_rows = self.records_of(node).next().is_some();
        let (first, last): (Vec<Scope>, Vec<Scope>) = if in_rows {
            (by_content.collect(), areas.map(Scope::In).into())
        } else {
            (areas.map(Scope::In).into(), by_content.collect())
        };
        // Outside a row, a link's address is steadier than its neighbours, unless it holds an id.
        let in_table = self.enclosing(node, Role::Row).is_some();
        let by_address = by_markup
            .last()
            .filter(|_| {
                !in_table && !self[node].href.is_empty() && !path_of(&self[node].href).contains(char::is_numeric)
            })
            .cloned();
        for scope in by_address.into_iter().chain(first).chain(last).chain(by_markup) {
            identity.scope.push(scope);
            let now = rivals(identity);
            if includes(&now) && now.len() < left.len() {
                left = now;
            } else {
                identity.scope.pop();
            }
            if left.len() == 1 {
                return;
            }
        }
        let nth = left.iter().position(|rival| self.same_outcome(*rival, node)).unwrap_or(0) + 1;
        identity.scope.push(Scope::Among { nth, of: left.len() });
    }

    /// Texts that name the element's row or section and stand nowhere else in another like it, likeliest first.
    pub fn distinguishing_texts(&self, node: Node) -> Vec<String> {
        let rare = |text: &str| self.runs().iter().filter(|run| run.text == text).nth(2).is_none();
        let mut in_row: Vec<_> = self
            .records_of(node)
            .take(2)
            .flat_map(|row| self.runs_in(row).take(40))
            .filter(|run| !self.holds(node, run.node) && self[run.node].role != Role::Textbox)
            .collect();
        in_row.sort_by_key(|run| (self.heading_of(run.node).is_none(), !run.text.contains(char::is_alphabetic)));
        let titles = |run: &&TextRun| {
            run.node < node && self.heading_of(run.node).is_some_and(|heading| self.section_of(heading).contains(&node))
        };
        let headings = self
            .runs()
            .iter()
            .rev()
            .filter(|run| self.data_row_of(run.node).is_none_or(|row| self.holds(row, node)))
            .filter(titles)
            .take(2);
        in_row
            .into_iter()
            .filter(|run| run.text.len() < 80 && rare(&run.text))
            .take(3)
            .chain(headings)
            .map(|run| run.text.clone())
            .collect()
    }
}
