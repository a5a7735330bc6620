//! The tree of a snapshot, and its running text.

use crate::budget::Budget;
use crate::facts::{Message, Name, Node, TextRun};
use crate::words::text::collapse;
use crate::words::{Fit, Markup, Vocabulary, markup_words};
use sayso_page::{Element, Handle, Role, Selector, Snapshot, Visibility};
use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::ops::{Index, Range};
use std::rc::Rc;
use std::time::Duration;

/// What the browser found for the selectors that a step gives.
pub type Selections = HashMap<Selector, Vec<Handle>>;

#[derive(Default)]
pub(crate) struct Derived {
    pub names: OnceCell<Vec<Name>>,
    markup: OnceCell<Vec<String>>,
    pub repeats: OnceCell<bool>,
    /// By the position of the `Area`.
    pub areas: [OnceCell<bool>; 10],
    /// The rows that begin with this one.
    pub list: OnceCell<Rc<[Node]>>,
    /// Of the list that begins with this row: the positions of the cells or texts that name a row.
    pub keys: OnceCell<Vec<usize>>,
}

/// Answers that are kept, since many elements ask the same question.
pub(crate) struct Cache<K, V: ?Sized>(RefCell<HashMap<K, Rc<V>>>);

impl<K, V: ?Sized> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + std::hash::Hash, V: ?Sized> Cache<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> Rc<V>) -> Rc<V> {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let made = make();
            self.0.borrow_mut().insert(key, made.clone());
            made
        })
    }
}

#[derive(Default)]
pub(crate) struct Caches {
    pub headings: OnceCell<Vec<Node>>,
    pub runs: OnceCell<Vec<TextRun>>,
    pub messages: OnceCell<Vec<Message>>,
    pub lists: OnceCell<Vec<Rc<[Node]>>>,
    /// Indexes into the runs.
    pub anchors: Cache<String, [(usize, Fit)]>,
    pub sections: Cache<String, [Range<Node>]>,
    /// By the identity, as text.
    pub landmarks: Cache<String, [Node]>,
    pub header_rows: OnceCell<Vec<Node>>,
    pub covers_controls: OnceCell<bool>,
    /// Where the page's content ends.
    pub bottom: OnceCell<i32>,
    nodes: OnceCell<HashMap<Handle, Node>>,
    /// The controls that have a label on show.
    labelled: OnceCell<HashSet<Node>>,
}

/// A snapshot, and all that is worked out from it on demand.
pub struct View<'a> {
    pub snapshot: &'a Snapshot,
    pub vocabulary: &'a Vocabulary,
    pub selections: &'a Selections,
    /// Where each element's descendants end.
    ends: Vec<Node>,
    /// All visible text, with a line for each block.
    text: String,
    /// Where each element's text starts and ends in `text`.
    spans: Vec<Range<usize>>,
    /// Each element's sibling before it.
    previous: Vec<Option<Node>>,
    pub(crate) derived: Vec<Derived>,
    pub(crate) caches: Caches,
    budget: Budget,
}

impl Index<Node> for View<'_> {
    type Output = Element;

    fn index(&self, node: Node) -> &Element {
        self.budget.count_read();
        &self.snapshot.elements[node]
    }
}

impl<'a> View<'a> {
    pub fn new(snapshot: &'a Snapshot, vocabulary: &'a Vocabulary, selections: &'a Selections) -> Self {
        let count = snapshot.elements.len();
        let mut ends: Vec<Node> = (1..=count).collect();
        for (node, element) in snapshot.elements.iter().enumerate().rev() {
            if let Some(parent) = element.parent.filter(|parent| *parent < node) {
                ends[parent] = ends[parent].max(ends[node]);
            }
        }
        let (text, spans) = running_text(&snapshot.elements, &ends);
        let mut previous = vec![None; count];
        for (node, next) in ends.iter().copied().enumerate().filter(|(_, next)| *next < count) {
            if snapshot.elements[next].parent == snapshot.elements[node].parent {
                previous[next] = Some(node);
            }
        }
        let derived = std::iter::repeat_with(Derived::default).take(count).collect();
        Self {
            snapshot,
            vocabulary,
            selections,
            ends,
            text,
            spans,
            derived,
            previous,
            caches: Caches::default(),
            budget: Budget::new(Duration::MAX),
        }
    }

    /// Once it has computed for this long in all, it unwinds with an [`Interrupt`](crate::Interrupt).
    pub fn limited_to(self, limit: Duration) -> Self {
        Self { budget: Budget::new(limit), ..self }
    }

    /// How often an element has been looked at: a measure of work that no machine changes.
    pub fn reads(&self) -> u32 {
        self.budget.reads()
    }

    pub fn nodes(&self) -> Range<Node> {
        0..self.ends.len()
    }

    pub fn node(&self, handle: Handle) -> Option<Node> {
        let nodes =
            self.caches.nodes.get_or_init(|| self.nodes().rev().map(|node| (self[node].handle, node)).collect());
        nodes.get(&handle).copied()
    }

    /// The element that a handle names, if it is still on the page.
    pub fn element(&self, handle: Handle) -> Option<&Element> {
        self.node(handle).map(|node| &self[node])
    }

    /// The address of the frame that holds the element, or of the page.
    pub fn address_of(&self, handle: Handle) -> &str {
        let is_root = |node: &Node| self.parent(*node).is_some_and(|parent| self[parent].role == Role::Frame);
        let roots = self.node(handle).into_iter().flat_map(|node| self.upward(node)).filter(is_root);
        roots.map(|root| self[root].href.as_str()).find(|address| !address.is_empty()).unwrap_or(&self.snapshot.url)
    }

    /// The element and all below it.
    pub fn subtree(&self, node: Node) -> Range<Node> {
        node..self.ends[node]
    }

    pub fn holds(&self, outer: Node, inner: Node) -> bool {
        self.subtree(outer).contains(&inner)
    }

    pub fn parent(&self, node: Node) -> Option<Node> {
        self[node].parent.filter(|parent| *parent < node)
    }

    /// The element itself, then its ancestors.
    pub fn upward(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |node| self.parent(*node))
    }

    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        let inside = move |child: Node| (child < self.ends[node]).then_some(child);
        std::iter::successors(inside(node + 1), move |child| inside(self.ends[*child]))
    }

    /// Nearest first.
    pub fn siblings_before(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(self.previous[node], |sibling| self.previous[*sibling])
    }

    pub fn siblings_after(&self, node: Node) -> impl Iterator<Item = Node> {
        let end = self.parent(node).map_or(node, |parent| self.ends[parent]);
        let next = move |sibling: &Node| Some(self.ends[*sibling]).filter(|next| *next < end);
        std::iter::successors(next(&node), next)
    }

    pub fn common_ancestor(&self, one: Node, other: Node) -> Node {
        self.upward(one).find(|outer| self.holds(*outer, other)).unwrap_or(0)
    }

    pub fn enclosing(&self, node: Node, role: Role) -> Option<Node> {
        self.upward(node).find(|outer| self[*outer].role == role)
    }

    pub fn visible(&self, node: Node) -> bool {
        self[node].visibility == Visibility::Visible
    }

    /// All the visible text, with a line for each block.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn text_in(&self, nodes: &Range<Node>) -> &str {
        let Some(start) = self.spans.get(nodes.start).map(|span| span.start) else { return "" };
        let end = self.spans.get(nodes.end).map_or(self.text.len(), |span| span.start);
        self.text[start..end.max(start)].trim()
    }

    pub fn text_of(&self, node: Node) -> &str {
        self.text[self.spans[node].clone()].trim()
    }

    /// The text on one line, hidden parts too if the element itself is not on show.
    pub fn content(&self, node: Node) -> String {
        if self.visible(node) {
            return collapse(self.text_of(node));
        }
        collapse(&self.subtree(node).map(|inner| self[inner].text.as_str()).collect::<Vec<_>>().join(" "))
    }

    /// The words of the element's classes, id and test id.
    pub fn markup(&self, node: Node) -> &[String] {
        self.derived[node].markup.get_or_init(|| {
            let element = &self[node];
            // Utility classes for a state, such as `disabled:opacity-50`, say nothing of the element.
            let classes = element.class.split_whitespace().filter(|class| !class.contains(':'));
            classes.chain([element.id.as_str(), &element.test_id]).flat_map(markup_words).collect()
        })
    }

    pub fn marked(&self, node: Node, markup: Markup) -> bool {
        self.markup(node).iter().any(|word| Markup::of(word).contains(&markup))
    }

    /// A person could work it now, or after pointing at its row.
    pub fn reachable(&self, node: Node) -> bool {
        let element = &self[node];
        let label_shows = || {
            let labels = self.nodes().filter(|label| self[*label].role == Role::Label && self.visible(*label));
            self.caches
                .labelled
                .get_or_init(|| labels.filter_map(|label| self[label].controls).collect())
                .contains(&node)
        };
        match element.visibility {
            Visibility::Visible | Visibility::OnHover => true,
            _ if element.role == Role::File => self.upward(node).take(4).any(|outer| self.visible(outer)),
            Visibility::Transparent => {
                (element.role.is_input() || element.input_type == "checkbox")
                    && self.widget_for(node).is_none()
                    && self.upward(node).take(4).any(|outer| self.visible(outer))
            }
            Visibility::Hidden => element.role.is_tickable() && label_shows(),
        }
    }

    /// The dropdown that keeps this unseen field only for its label and its value.
    pub(crate) fn widget_for(&self, field: Node) -> Option<Node> {
        let element = &self[field];
        let is_kept = element.visibility == Visibility::Transparent
            && (element.tag == "select" && element.choices.len() < 3
                || element.tag == "input" && element.readonly && element.role != Role::Combobox
                || element.role.is_field() && self.parent(field).is_some_and(|own| self[own].rect.2 <= 1));
        let is_widget = |own: &Node| {
            self[*own].role == Role::Generic
                && self[*own].clickable
                && self.visible(*own)
                && self.marked(*own, Markup::Dropdown)
        };
        is_kept.then(|| self.upward(field).skip(2).take(1).find(is_widget)).flatten()
    }

    /// It can be reached, and no modal lies over it.
    pub fn is_open_to_use(&self, node: Node) -> bool {
        self.reachable(node) && !self[node].covered
    }

    pub fn is_control(&self, node: Node) -> bool {
        let element = &self[node];
        (element.role.is_input() && (element.role != Role::Listbox || element.tag == "select"))
            || element.role.is_pressable()
            || element.clickable
    }

    pub fn is_disabled(&self, node: Node) -> bool {
        let says_so = |outer: Node| {
            self[outer].class.split_whitespace().any(|class| class == "disabled" || class.ends_with("-disabled"))
        };
        self[node].disabled || (!self[node].role.is_input() && self.upward(node).take(2).any(says_so))
    }
}

fn running_text(elements: &[Element], ends: &[Node]) -> (String, Vec<Range<usize>>) {
    fn part(text: &mut String, separator: char) {
        if !text.is_empty() && !text.ends_with(['\n', separator]) {
            text.push(separator);
        }
    }
    let breaks =
        |element: &Element| !element.inline && element.role != Role::Text && element.visibility == Visibility::Visible;
    let (mut text, mut spans) = (String::new(), vec![0..0; elements.len()]);
    let (mut open, mut right_edge) = (Vec::<Node>::new(), None);
    for node in 0..=elements.len() {
        while let Some(closed) = open.pop_if(|outer| ends[*outer] <= node) {
            spans[closed].end = text.len();
            if breaks(&elements[closed]) {
                part(&mut text, '\n');
            }
        }
        let Some(element) = elements.get(node) else { break };
        let shown = if element.tag == "input" && element.role == Role::Button { &element.value } else { &element.text };
        let shown = if shown.is_empty() && element.tag == "input" && element.submits { &element.name } else { shown };
        let shows = element.visibility == Visibility::Visible && !shown.is_empty();
        if breaks(element) || element.tag == "br" {
            part(&mut text, '\n');
        } else if shown == " " || (shows && right_edge.is_some_and(|edge: i32| element.rect.0.abs_diff(edge) > 2)) {
            // A margin parts words as a space does.
            part(&mut text, ' ');
        }
        spans[node].start = text.len();
        if shows && shown != " " {
            text.push_str(shown);
            right_edge = Some(element.rect.0.saturating_add(element.rect.2));
        }
        open.push(node);
    }
    (text, spans)
}
