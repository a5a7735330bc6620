//! The text that stands by a control as its label, though the markup does not tie the two.

use crate::facts::Node;
use crate::view::View;
use crate::words::text::collapse;
use sayso_page::Role;

const LONGEST: usize = 100;

impl View<'_> {
    pub fn caption(&self, node: Node) -> Option<String> {
        let after_first = self[node].role.is_tickable() && self[node].role != Role::Switch;
        let others = |outer: Node| {
            self.subtree(outer).any(|inner| {
                !self.holds(node, inner)
                    && !self.holds(inner, node)
                    && self[inner].role.is_input()
                    && self.reachable(inner)
            })
        };
        for branch in self.upward(node).take(7) {
            let parent = self.parent(branch)?;
            if branch != node
                && (others(branch) || matches!(self[branch].role, Role::Row | Role::Listitem | Role::Form))
            {
                return None;
            }
            let siblings: Vec<Node> = self.children(parent).collect();
            let at = siblings.partition_point(|sibling| *sibling < branch);
            let before = || self.nearest_text(node, siblings[..at].iter().rev().copied(), true);
            let after = || self.nearest_text(node, siblings[at + 1..].iter().copied(), false);
            let found = match self[node].role {
                _ if after_first && self[branch].role == Role::Cell => before().or_else(after),
                _ if after_first => after().or_else(before),
                Role::Switch => before().or_else(after),
                _ => before(),
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// The one label over a few fields that belong together, as an amount and its unit do.
    pub fn shared_label(&self, node: Node) -> Option<String> {
        let labels = |outer: Node| {
            self.subtree(outer).filter(|inner| {
                self[*inner].role == Role::Label && self.visible(*inner) && !self.text_of(*inner).is_empty()
            })
        };
        let group = self
            .upward(node)
            .take(8)
            .take_while(|outer| self.subtree(*outer).len() < 80)
            .find(|outer| labels(*outer).next().is_some())?;
        let mut labels = labels(group);
        let label = labels.next().filter(|label| *label < node && labels.next().is_none())?;
        let is_taken = self[label].controls.is_some_and(|control| {
            self.nodes().contains(&control) && self.visible(control) && self[control].role.is_input()
        });
        (self[node].role.is_field() && !is_taken).then(|| collapse(self.text_of(label)))
    }

    /// The first line of text among `siblings`, unless another field comes first or owns it.
    fn nearest_text(&self, node: Node, siblings: impl Iterator<Item = Node>, backward: bool) -> Option<String> {
        let mut run: Vec<Node> = Vec::new();
        for sibling in siblings.filter(|sibling| self.visible(*sibling) || self[*sibling].role.is_input()) {
            let owned = |inner: Node| {
                self[inner].role == Role::Label
                    && self[inner].controls.is_some_and(|control| {
                        control != node
                            && self.nodes().contains(&control)
                            && self.visible(control)
                            && !self.holds(node, control)
                    })
            };
            if self.subtree(sibling).any(|inner| (self[inner].role.is_input() && self.reachable(inner)) || owned(inner))
            {
                break;
            }
            let flows = self[sibling].role == Role::Text || self[sibling].inline;
            if !run.is_empty() && !flows {
                break;
            }
            let text = self.text_of(sibling);
            let a_button =
                self.subtree(sibling).any(|inner| self[inner].role == Role::Button && self.text_of(inner) == text);
            // A placeholder or chosen value that is drawn over the control is no caption.
            if text.chars().any(char::is_alphanumeric) && !a_button && !self.overlaps(sibling, node) {
                run.push(sibling);
                if !flows || self[sibling].role == Role::Label {
                    break;
                }
            }
        }
        let (first, last) = (*run.iter().min()?, *run.iter().max()?);
        let text = self.text_in(&(first..self.subtree(last).end));
        let label = self.subtree(first).find(|inner| self[*inner].role == Role::Label).map(|label| self.text_of(label));
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let line = label.or(if backward && lines.len() > 3 { None } else { lines.first().copied() })?;
        let page_title = self.subtree(first).any(|inner| self[inner].level == 1);
        (line.len() <= LONGEST
            && !page_title
            && (label.is_some() || self.adjoins(if backward { last } else { first }, node)))
        .then(|| collapse(line))
    }

    /// The text is on the control's line, or just above it.
    fn adjoins(&self, text: Node, control: Node) -> bool {
        let Some(shown) = self.upward(control).find(|outer| self.visible(*outer)) else { return true };
        let (own, rect) = (
            self[shown].rect,
            self.subtree(text)
                .rfind(|inner| !self[*inner].text.trim().is_empty() && self.visible(*inner))
                .map_or(self[text].rect, |inner| self[inner].rect),
        );
        let gap = i64::from(own.1) - i64::from(rect.1) - i64::from(rect.3);
        let lined_up = i64::from(rect.0) < i64::from(own.0) + i64::from(own.2)
            && i64::from(own.0) < i64::from(rect.0) + i64::from(rect.2) + 40;
        let same_line = gap < -3 && i64::from(rect.1) < i64::from(own.1) + i64::from(own.3);
        same_line
            || ((-3..60).contains(&gap) && lined_up && self[control].placeholder.is_empty())
            || ((-3..16).contains(&gap) && lined_up && own.0.abs_diff(rect.0) < 20)
    }

    pub fn overlaps(&self, one: Node, other: Node) -> bool {
        let (a, b) = (self[one].rect, self[other].rect);
        let shared = |start: i32, len: i32, other: i32, other_len: i32| {
            start.saturating_add(len).min(other.saturating_add(other_len)).saturating_sub(start.max(other))
        };
        let floats = self.upward(one).take(2).chain(self.upward(other).take(2)).any(|node| self[node].floating);
        floats && self[other].role == Role::Combobox && shared(a.0, a.2, b.0, b.2) > 1 && shared(a.1, a.3, b.1, b.3) > 4
    }
}
