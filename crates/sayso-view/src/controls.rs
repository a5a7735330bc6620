//! What controls are for, as far as their names and places tell.

use crate::facts::Node;
use crate::view::View;
use crate::words::{Markup, WordList};
use sayso_page::Role;

/// A button with one of these in its name does not send the form's values.
const LEAVING: [&str; 8] = ["cancel", "back", "delete", "close", "previous", "reset", "preview", "view"];
const SENDING: [&str; 10] =
    ["submit", "save", "add", "update", "login", "register", "continue", "ok", "search", "next"];

impl View<'_> {
    /// The button that sends `form`; `field` is the one last filled in it.
    pub fn submit_button(&self, form: Node, field: Node) -> Option<Node> {
        let own = |node: &Node| {
            self[*node].role == Role::Button
                && self.visible(*node)
                && !self[*node].covered
                && (self[*node].form == Some(form) || self.holds(form, *node))
        };
        let says = |node: Node, concepts: &[&str]| {
            self.main_name(node).is_some_and(|name| concepts.iter().any(|concept| name.wording.has(concept)))
        };
        let mut buttons: Vec<Node> = self
            .nodes()
            .filter(own)
            .filter(|node| {
                !says(*node, &LEAVING) && !self[*node].has_popup && (self[*node].submits || says(*node, &SENDING))
            })
            .collect();
        // A plain button that stands with only some of the fields is for those alone.
        let is_part = |node: &Node| {
            !self[*node].submits
                && self.upward(*node).take_while(|outer| *outer > form).any(|outer| {
                    self.fields_in(outer).next().is_some()
                        && self.fields_in(form).any(|other| !self.holds(outer, other))
                })
        };
        buttons.retain(|node| !is_part(node));
        let row = self.records_of(field).next();
        let tests: [&dyn Fn(Node) -> bool; 6] = [
            &|node| self[node].submits,
            &|node| row.is_some_and(|row| self.holds(row, node)),
            &|node| {
                self.main_name(node)
                    .is_some_and(|name| name.is_shown() && !self.vocabulary.mentions(&name.text, WordList::ChangesAct))
            },
            &|node| node > field,
            &|node| says(node, &SENDING),
            &|node| self.means(node, &SENDING),
        ];
        for test in tests {
            if buttons.iter().any(|node| test(*node)) {
                buttons.retain(|node| test(*node));
            }
        }
        let first = *buttons.first()?;
        buttons
            .iter()
            .all(|node| {
                self[*node].name == self[first].name
                    && (row.is_none() || self.records_of(*node).next() == self.records_of(first).next())
            })
            .then_some(first)
    }

    pub fn is_search_box(&self, field: Node) -> bool {
        let named = self
            .names(field)
            .iter()
            .any(|name| name.wording.has("search") || ["q", "query"].contains(&name.text.as_str()));
        self[field].tag == "input"
            && self[field].role.is_field()
            && (named || self.enclosing(field, Role::Search).is_some())
    }

    /// The password field of a log-in form; a sign-up form has two.
    pub fn password_field(&self) -> Option<Node> {
        let is_password =
            |node: &Node| self[*node].input_type == "password" && self.reachable(*node) && !self[*node].covered;
        let logs_in = |field: &Node| {
            let Some(form) = self.form_of(*field) else { return true };
            let registers = self.submit_button(form, *field).is_some_and(|button| {
                self.means(button, &["register", "save", "add", "update"])
                    || self
                        .main_name(button)
                        .is_some_and(|name| name.wording.has("register") && !name.wording.has("login"))
            });
            self.subtree(form).filter(is_password).count() == 1 && !registers
        };
        self.nodes().filter(is_password).find(logs_in)
    }

    /// A click on it only shows more; it commits nothing.
    pub fn discloses(&self, node: Node) -> bool {
        let element = &self[node];
        let toggles = || {
            !element.submits
                && element.href.is_empty()
                && (self.marked(node, Markup::Dropdown) || self.means(node, &["menu", "more", "actions"]))
        };
        element.has_popup || element.expanded.is_some() || element.role == Role::Tab || toggles()
    }

    /// The control on show that would bring a hidden element up.
    pub fn opener(&self, node: Node) -> Option<Node> {
        if self
            .upward(node)
            .any(|outer| self[outer].role == Role::Dialog || self.marked(outer, Markup::Dialog) && outer > 0)
        {
            return None;
        }
        let hidden = self.upward(node).take_while(|outer| !self.visible(*outer)).last()?;
        let usable = |control: &Node| {
            self.is_control(*control) && self.reachable(*control) && !self[*control].covered && self.discloses(*control)
        };
        let declared = self.nodes().filter(usable).find(|control| {
            self[*control]
                .controls
                .is_some_and(|shown| shown >= hidden && self.nodes().contains(&shown) && self.holds(shown, node))
        });
        let beside = || {
            let before = self.children(self.parent(hidden)?).take_while(|sibling| *sibling < hidden);
            before.flat_map(|sibling| self.subtree(sibling).take(6)).filter(usable).last()
        };
        declared.or_else(beside).or_else(|| self.upward(hidden).skip(1).take(2).find(usable))
    }

    /// Whether a click on one does what a click on the other would.
    pub fn same_outcome(&self, one: Node, other: Node) -> bool {
        let (left, right) = (&self[one], &self[other]);
        let rows = self.records_of(one).next().zip(self.records_of(other).next());
        let other_rows = rows.is_some_and(|(one, other)| {
            one != other
                && self.parent(one) == self.parent(other)
                && self.alike(one, other)
                && (self[one].role != Role::Generic || self.has_own_words(one))
        });
        let same_link = !left.href.is_empty() && left.href == right.href;
        // A long form often has its submit button at both ends.
        let same_submit = left.submits
            && right.submits
            && left.form.is_some()
            && (left.form, &left.name, &left.field_name, &left.value)
                == (right.form, &right.name, &right.field_name, &right.value);
        let nested = self.holds(one, other) || self.holds(other, one);
        nested || (!other_rows && (same_link || same_submit && rows.is_none()))
    }
}
