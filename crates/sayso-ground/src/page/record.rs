//! Rows and cards: the things of which a page has several alike.

use super::{Node, Page};
use sayso_page::{Area, Role};
use std::collections::HashMap;

/// How many siblings on either side are looked at for a twin.
const NEIGHBOURS: usize = 3;

impl Page<'_> {
    /// A table row, a list item, an article, or a box with a sibling built like it.
    pub(crate) fn is_record(&self, node: Node) -> bool {
        *self.derived[node].repeats.get_or_init(|| match self[node].role {
            Role::Row | Role::Listitem | Role::Article => true,
            Role::Generic
            | Role::Group
            | Role::Region
            | Role::Form
            | Role::Link
            | Role::Label
            | Role::Option
            | Role::Treeitem => {
                let Some(parent) = self.parent(node).filter(|_| !self[node].inline || self[node].role != Role::Generic)
                else {
                    return false;
                };
                let siblings: Vec<Node> =
                    self.children(parent).filter(|child| self[*child].role != Role::Text).collect();
                let at = siblings.partition_point(|sibling| *sibling < node);
                let near = &siblings[at.saturating_sub(NEIGHBOURS)..siblings.len().min(at + NEIGHBOURS + 1)];
                near.iter().any(|&sibling| {
                    sibling != node && self.visible(sibling) == self.visible(node) && self.alike(node, sibling)
                })
            }
            _ => false,
        })
    }

    pub(crate) fn alike(&self, one: Node, other: Node) -> bool {
        if self[one].tag != self[other].tag || self[one].role != self[other].role {
            return false;
        }
        if matches!(self[one].role, Role::Row | Role::Listitem | Role::Article) {
            return true;
        }
        let shape = |node: Node| {
            let mut counts: HashMap<(&str, Role), usize> = HashMap::new();
            let below = self.subtree(node).skip(1).filter(|inner| self[*inner].text != " ").take(300);
            below.for_each(|inner| *counts.entry((&self[inner].tag, self[inner].role)).or_default() += 1);
            counts
        };
        let classes = |node: Node| self[node].class.split_whitespace();
        let share_class = classes(one).any(|class| classes(other).any(|own| own == class));
        let (left, right) = (shape(one), shape(other));
        let shared: usize = left.iter().map(|(kind, count)| right.get(kind).map_or(0, |own| *own.min(count))).sum();
        let larger = left.values().sum::<usize>().max(right.values().sum());
        shared >= 2 && shared * 100 >= larger * if share_class { 55 } else { 75 }
    }

    /// The records that hold the element and say more than it does, innermost first.
    pub(crate) fn records_of(&self, node: Node) -> impl Iterator<Item = Node> {
        let own = self.text_of(node).len();
        self.upward(node).filter(move |outer| {
            (self.text_of(*outer).len() > own || self[*outer].role == Role::Row) && self.is_record(*outer)
        })
    }

    /// It has text that is in no control.
    pub(crate) fn has_own_words(&self, record: Node) -> bool {
        self.has_text_outside(record, |outer| self.is_control(outer))
    }

    /// It has text besides that of its buttons and fields.
    pub(crate) fn names_itself(&self, record: Node) -> bool {
        self.has_text_outside(record, |outer| self.is_control(outer) && self[outer].role != Role::Link)
    }

    fn has_text_outside(&self, record: Node, excludes: impl Fn(Node) -> bool) -> bool {
        let mut texts = self
            .subtree(record)
            .filter(|inner| self.visible(*inner) && self[*inner].text.contains(char::is_alphanumeric));
        texts.any(|text| !self.upward(text).take_while(|outer| *outer > record).any(&excludes))
    }

    /// The row or card that a text is part of, however little else it says.
    pub(crate) fn item_of(&self, node: Node) -> Option<Node> {
        let records: Vec<Node> = self.upward(node).filter(|outer| self.is_record(*outer)).collect();
        let by_role =
            records.iter().find(|record| matches!(self[**record].role, Role::Row | Role::Listitem | Role::Article));
        let own = self.text_of(node).len();
        let inner = records.iter().find(|record| self.text_of(**record).len() > own);
        match (by_role, inner) {
            (Some(row), Some(inner)) if self.text_of(*row).len() > 600 => Some(*inner),
            _ => by_role.or(inner).or(records.first()).copied(),
        }
    }

    /// A visible record with content of its own, and not a header row.
    fn is_entry(&self, node: Node) -> bool {
        let cells = || self.children(node).map(|cell| self[cell].role);
        let in_head = || self.upward(node).take(2).any(|outer| matches!(self[outer].tag.as_str(), "thead" | "tfoot"));
        let heads = self[node].role == Role::Row && (in_head() || !cells().any(|role| role == Role::Cell));
        // One cell across the whole table is a note, such as "No results".
        let note =
            self[node].role == Role::Row && cells().count() == 1 && self.children(node).any(|cell| self[cell].span > 1);
        let says_something = || {
            !self.text_of(node).is_empty()
                || self.subtree(node).any(|inner| !self[inner].value.is_empty() || self[inner].role == Role::Img)
        };
        self.visible(node) && self.is_record(node) && !heads && !note && says_something()
    }

    /// The record and the visible ones like it beside it.
    pub(crate) fn list_of(&self, record: Node) -> Vec<Node> {
        let Some(parent) = self.parent(record) else { return vec![record] };
        self.children(parent)
            .filter(|&sibling| self.is_entry(sibling) && (sibling == record || self.alike(record, sibling)))
            .collect()
    }

    /// Every list of records that is content and not navigation.
    pub(crate) fn lists(&self) -> Vec<Vec<Node>> {
        let chrome = [Area::Menu, Area::Header, Area::Footer, Area::Sidebar];
        let mut lists: Vec<Vec<Node>> = Vec::new();
        for parent in self.nodes().filter(|node| self.visible(*node) && !self[*node].covered) {
            let Some(first) = self.children(parent).find(|child| self.is_entry(*child)) else { continue };
            if !chrome.iter().any(|area| self.area_of(first, *area).is_some()) && self.message_at(first).is_none() {
                lists.push(self.list_of(first));
            }
        }
        lists
    }
}
