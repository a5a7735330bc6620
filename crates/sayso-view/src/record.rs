//! Rows and cards: the things of which a page has several alike.

use crate::facts::Node;
use crate::view::View;
use sayso_page::{Area, Role};
use std::collections::HashMap;
use std::rc::Rc;

/// How many siblings on either side are looked at for a twin.
const NEIGHBOURS: usize = 3;

impl View<'_> {
    /// A table row, a list item, an article, or a box with a sibling built like it.
    pub fn is_record(&self, node: Node) -> bool {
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
                let is_box = |sibling: &Node| self[*sibling].role != Role::Text;
                let before = self.siblings_before(node).filter(is_box).take(NEIGHBOURS);
                let mut near = before.chain(self.siblings_after(node).filter(is_box).take(NEIGHBOURS));
                (!self[node].inline || self[node].role != Role::Generic)
                    && (near.any(|sibling| self.visible(sibling) == self.visible(node) && self.alike(node, sibling))
                        || self.is_marked_item(node))
            }
            _ => false,
        })
    }

    /// The only item of a list is known by its class: `list-item` in a `list`.
    fn is_marked_item(&self, node: Node) -> bool {
        let has = |node: Node, word: &str| self.markup(node).iter().any(|own| own == word);
        has(node, "item")
            && has(node, "list")
            && self.parent(node).is_some_and(|own| has(own, "list") && !has(own, "item"))
    }

    pub fn alike(&self, one: Node, other: Node) -> bool {
        if self[one].tag != self[other].tag || self[one].role != self[other].role {
            return false;
        }
        if matches!(self[one].role, Role::Row | Role::Listitem | Role::Article) {
            return true;
        }
        // A sidebar and the content beside it.
        let (narrow, wide) = if self[one].rect.2 < self[other].rect.2 {
            (self[one].rect, self[other].rect)
        } else {
            (self[other].rect, self[one].rect)
        };
        if narrow.1 == wide.1 && narrow.3 > 200 && narrow.2.saturating_mul(2) < wide.2 {
            return false;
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
    pub fn records_of(&self, node: Node) -> impl Iterator<Item = Node> {
        let own = self.text_of(node).len();
        self.upward(node).filter(move |outer| {
            (self.text_of(*outer).len() > own || self[*outer].role == Role::Row) && self.is_record(*outer)
        })
    }

    /// It has text that is in no control.
    pub fn has_own_words(&self, record: Node) -> bool {
        self.has_text_outside(record, |outer| self.is_control(outer))
    }

    /// It has text besides that of its buttons and fields.
    pub fn names_itself(&self, record: Node) -> bool {
        self.has_text_outside(record, |outer| self.is_control(outer) && self[outer].role != Role::Link)
    }

    fn has_text_outside(&self, record: Node, excludes: impl Fn(Node) -> bool) -> bool {
        let mut texts = self
            .subtree(record)
            .filter(|inner| self.visible(*inner) && self[*inner].text.contains(char::is_alphanumeric));
        texts.any(|text| !self.upward(text).take_while(|outer| *outer > record).any(&excludes))
    }

    /// The row or card that a text is part of, however little else it says.
    pub fn item_of(&self, node: Node) -> Option<Node> {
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
        let is_part_of_link =
            self[node].role == Role::Generic && self.upward(node).take(4).any(|own| self[own].role == Role::Link);
        self.visible(node) && self.is_record(node) && !is_part_of_link && !heads && !note && says_something()
    }

    /// The record and the visible ones like it beside it.
    pub fn list_of(&self, record: Node) -> Rc<[Node]> {
        let Some(parent) = self.parent(record) else { return [record].into() };
        let is_member =
            |sibling: &Node| self.is_entry(*sibling) && (*sibling == record || self.alike(record, *sibling));
        let Some(first) = self.children(parent).find(is_member) else { return [].into() };
        let list = self.derived[first].list.get_or_init(|| self.children(parent).filter(is_member).collect());
        if list.binary_search(&record).is_ok() {
            list.clone()
        } else {
            self.children(parent).filter(is_member).collect()
        }
    }

    /// Every list of records that is content and not navigation.
    pub fn lists(&self) -> &[Rc<[Node]>] {
        self.caches.lists.get_or_init(|| {
            let parents = self.nodes().filter(|node| self.visible(*node) && !self[*node].covered);
            let firsts = parents.filter_map(|parent| self.children(parent).find(|child| self.is_entry(*child)));
            let is_content = |first: &Node| {
                // A table is content wherever it stands.
                (self[*first].role == Role::Row || !self.in_chrome(*first)) && self.message_at(*first).is_none()
            };
            // A bar that stands both above and below a list is none itself.
            let is_repeated = |list: &Rc<[Node]>| {
                matches!(list[..], [one, other] if self[one].role == Role::Generic && self.text_of(one) == self.text_of(other) && !self.text_in(&(self.subtree(one).end..other)).is_empty())
            };
            firsts.filter(is_content).map(|first| self.list_of(first)).filter(|list| !is_repeated(list)).collect()
        })
    }

    /// The last row that is drawn of a list that draws only those that it is scrolled to.
    pub fn partly_drawn_list(&self) -> Option<Node> {
        let is_partly_drawn = |list: &&Rc<[Node]>| {
            let drawn: i64 = list.iter().map(|row| i64::from(self[*row].rect.3)).sum();
            let window = list.get(4).and_then(|row| self.upward(*row).find(|outer| self[*outer].scrolls));
            let length = || list.iter().map(|row| self.text_of(*row).len() + 1).sum::<usize>();
            let is_spacer = |inner: Node| {
                i64::from(self[inner].rect.3) * 4 > drawn * 5 + 400
                    && self.text_of(inner).len() * 4 <= length() * 5 + 200
            };
            let is_declared = list.first().and_then(|row| self.declared_rows(*row)).is_some_and(|all| all > list.len());
            window.is_some_and(|window| is_declared || self.subtree(window).skip(1).any(is_spacer))
        };
        self.lists().iter().find(is_partly_drawn)?.last().copied()
    }

    /// How many rows of data the row's table says that it has.
    pub fn declared_rows(&self, row: Node) -> Option<usize> {
        let table = self.enclosing(row, Role::Table)?;
        let is_header = |own: &Node| {
            self[*own].role == Role::Row && self.cells(*own).any(|cell| self[cell].role == Role::Columnheader)
        };
        self[table].row_count?.checked_sub(self.subtree(table).filter(is_header).count())
    }

    /// Links or buttons lead to more pages of a list.
    pub fn has_pager(&self) -> bool {
        let leads_on = |node: Node| {
            self.is_control(node) && self.visible(node) && !self.is_disabled(node) && self.text_of(node) != "1"
        };
        self.nodes().any(|node| {
            self.visible(node) && self.marked(node, crate::Markup::Pager) && self.subtree(node).any(leads_on)
        })
    }

    /// The row or card that a control is counted by.
    pub fn row_of(&self, node: Node) -> Option<Node> {
        self.records_of(node)
            .find(|row| matches!(self[*row].role, Role::Row | Role::Listitem))
            .or_else(|| self.records_of(node).next())
            .or_else(|| self.item_of(node))
            .filter(|row| self.area_of(*row, Area::Menu).is_none() && self[*row].role != Role::Label)
    }

    /// The row of data that the element is in. A field with its label is none, and nor is an item of a menu.
    pub fn data_row_of(&self, node: Node) -> Option<Node> {
        let is_data = |row: &Node| match self[*row].role {
            Role::Row => self.is_entry(*row),
            Role::Listitem | Role::Article => self.area_of(*row, Area::Menu).is_none(),
            _ => {
                self.is_entry(*row)
                    && self.list_of(*row).len() > 1
                    && self.text_of(*row).len() < 600
                    && self.fields_in(*row).next().is_none()
            }
        };
        self.upward(node).find(is_data)
    }
}
