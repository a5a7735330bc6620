//! A row's key: the texts that name it, and do not merely say something about it.

use crate::facts::{Anchor, Node, TextRun};
use crate::view::View;
use crate::words::WordList;
use sayso_page::Role;
use std::collections::HashSet;

/// So many rows show which column tells them apart.
const SAMPLE: usize = 40;

impl View<'_> {
    /// Whether the text, which is in the row, is its key.
    pub fn is_key(&self, row: Node, run: &TextRun) -> bool {
        if run.is_detail || !self.holds(row, run.node) {
            return false;
        }
        if self[row].role != Role::Row
            && let Some(title) = self.runs_in(row).find_map(|own| {
                self.heading_of(own.node)
                    .filter(|own| self.holds(row, *own) && self.text_of(*own).contains(char::is_alphabetic))
            })
        {
            return run.node < self.subtree(title).end;
        }
        let position =
            self.parts_of(row).iter().position(|part| self.holds(*part, run.node) || self.holds(run.node, *part));
        position.is_some_and(|position| self.key_positions(row).contains(&position))
    }

    /// The text to call a row by: its first key that has letters, or else its first.
    pub fn key_of(&self, row: Node) -> Option<&TextRun> {
        let keys = || {
            self.runs_in(row)
                .filter(|run| run.node != row && self.subtree(run.node).len() == 1 && self.is_key(row, run))
        };
        keys().find(|run| run.text.contains(char::is_alphabetic)).or_else(|| keys().next())
    }

    /// The row that the text is the key of.
    pub fn row_keyed_by(&self, anchor: &Anchor) -> Option<Node> {
        let node = anchor.run.node;
        let is_title = self.heading_of(node).is_some_and(|own| self.is_table_title(own));
        let is_listed =
            !is_title && self.message_at(node).is_none() && self.area_of(node, sayso_page::Area::Menu).is_none();
        self.item_of(node).filter(|row| is_listed && self.is_key(*row, anchor.run))
    }

    /// A table row's cells, or a card's texts outside its buttons.
    fn parts_of(&self, row: Node) -> Vec<Node> {
        let cells: Vec<Node> = self.cells(row).collect();
        if !cells.is_empty() {
            return cells;
        }
        let in_button = |node: Node| {
            self.upward(node).take_while(|outer| *outer > row).any(|outer| self[outer].role == Role::Button)
        };
        let speaks = |node: &Node| {
            self.visible(*node)
                && (self[*node].text.contains(char::is_alphanumeric) || self[*node].role == Role::Textbox)
        };
        let texts: Vec<Node> = self.subtree(row).filter(speaks).take(SAMPLE).collect();
        let own: Vec<Node> = texts.iter().copied().filter(|node| !in_button(*node)).collect();
        if own.is_empty() { texts } else { own }
    }

    fn key_positions(&self, row: Node) -> Vec<usize> {
        let list = self.list_of(row);
        match list.first() {
            Some(first) => {
                self.derived[*first].keys.get_or_init(|| self.find_keys(&list[..list.len().min(SAMPLE)])).clone()
            }
            None => self.find_keys(&[row]),
        }
    }

    /// Columns that a header calls a name or an id; the first that says anything; and unless one is called a name,
    /// those with words up to the first that tells the rows apart.
    fn find_keys(&self, rows: &[Node]) -> Vec<usize> {
        let rows: Vec<Vec<Node>> = rows.iter().map(|row| self.parts_of(*row)).collect();
        let text = |part: &Node| match self.fields_in(*part).next() {
            Some(field) if self.text_of(*part).is_empty() => self[field].value.as_str(),
            _ if self.subtree(*part).len() > 1 && !self.names_itself(*part) => "",
            _ => self.text_of(*part),
        };
        let column = |at: usize| rows.iter().filter_map(move |parts| parts.get(at));
        let has_words = |at: &usize| column(*at).any(|part| text(part).contains(char::is_alphabetic));
        let is_named = |at: &usize| {
            column(*at).next().is_some_and(|part| {
                let header = self.column_header(*part).map(|header| self.content(header)).unwrap_or_default();
                let words: Vec<&str> =
                    header.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).collect();
                let names = |text: &&str| self.vocabulary.is(text, WordList::Naming);
                let is_naming =
                    !words.is_empty() && words.iter().all(names) || self.vocabulary.wording(&header).means("email");
                self[*part].role == Role::Rowheader || is_naming
            })
        };
        let all = 0..rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut keys: Vec<usize> = all.clone().filter(is_named).collect();
        // People call a row by the name beside its code as well.
        let is_code = |at: usize| {
            column(at).all(|part| text(part).contains(char::is_numeric) && !text(part).contains([' ', '@']))
        };
        let first_named = keys.iter().copied().find(|at| has_words(at) && !is_code(*at));
        keys.extend(all.clone().find(|at| column(*at).any(|part| text(part).contains(char::is_alphanumeric))));
        for at in all.filter(has_words).filter(|_| first_named.is_none()) {
            keys.push(at);
            if !is_code(at) && column(at).map(text).collect::<HashSet<_>>().len() == column(at).count() {
                break;
            }
        }
        keys
    }
}
