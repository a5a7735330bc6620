//! Whether a text names the row, card or section that an element is in.

use crate::facts::{Anchor, Node};
use crate::view::View;
use crate::words::{Wording, markup_words};
use sayso_page::Role;
use std::ops::Range;

/// Beyond this much text, a box that is no record and has no heading is not "about" any one of its lines.
const SMALL_BOX: usize = 400;

impl View<'_> {
    /// The heading, legend or caption that a text is part of.
    pub fn heading_of(&self, node: Node) -> Option<Node> {
        let titles = |outer: Node| {
            let element = &self[outer];
            let by_class = || {
                self.markup(outer).iter().any(|word| ["title", "heading", "header"].contains(&word.as_str()))
                    && self.text_of(outer).len() < 80
                    && !self.text_of(outer).contains('\n')
            };
            element.role == Role::Heading
                || matches!(element.tag.as_str(), "legend" | "caption" | "summary")
                || self.is_table_title(outer)
                || (element.role == Role::Generic && by_class())
        };
        let near = || self.upward(node).take(4);
        near().find(|outer| self[*outer].role == Role::Heading).or_else(|| near().find(|outer| titles(*outer)))
    }

    /// What a heading is the heading of: up to the next of its rank, within the box that it opens.
    pub fn section_of(&self, heading: Node) -> Range<Node> {
        if let Some(table) = self.enclosing(heading, Role::Table).filter(|_| self.is_table_title(heading)) {
            let end = self.subtree(table).end;
            return heading..(heading + 1..end).find(|other| self.is_table_title(*other)).unwrap_or(end);
        }
        let level = self[heading].level;
        let says_more = |outer: Node| {
            self.subtree(outer).any(|inner| {
                inner >= self.subtree(heading).end
                    && self.reachable(inner)
                    && (self.is_control(inner) || !self[inner].text.trim().is_empty())
            })
        };
        let is_title_bar = |outer: Node| {
            let named = self[outer].tag == "header"
                || self.markup(outer).iter().any(|word| word.contains("head") || word == "title");
            let one_line = self[outer].rect.3 > 0 && self[outer].rect.3 < self[heading].rect.3.saturating_add(30);
            (named || one_line) && !self.is_record(outer)
        };
        let header = self.upward(heading).find(|outer| self[*outer].tag == "header").unwrap_or(heading);
        let bounds = self.upward(header).skip(1).find(|outer| says_more(*outer) && !is_title_bar(*outer)).unwrap_or(0);
        let bounds =
            self.records_of(heading).next().filter(|record| self.text_of(*record).len() < SMALL_BOX).unwrap_or(bounds);
        let peer = |other: &Node| {
            let ranks = if level > 0 {
                (1..=level).contains(&self[*other].level)
            } else {
                self[*other].tag == self[heading].tag
                    && self[*other].class == self[heading].class
                    && self[*other].role == self[heading].role
            };
            // A card's own title does not end the section that lists the cards.
            ranks
                && self.visible(*other)
                && !self
                    .upward(*other)
                    .take_while(|outer| *outer != bounds)
                    .any(|outer| matches!(self[outer].role, Role::Row | Role::Listitem | Role::Article))
        };
        let mut peers = (self.subtree(heading).end..self.subtree(bounds).end).filter(peer).peekable();
        // Nor do the titles of the entries that stand right below it, in boxes of their own.
        let entry = peers.peek().copied().filter(|first| {
            self[*first].class != self[heading].class
                && self.upward(*first).count() > self.upward(heading).count() + 1
                && self.text_in(&(self.subtree(heading).end..*first)).trim().is_empty()
        });
        let end = peers
            .find(|own| entry.is_none_or(|entry| self[*own].class != self[entry].class))
            .unwrap_or(self.subtree(bounds).end);
        heading..end
    }

    /// If the text at `anchor` names where `node` is: the extent of that place.
    pub fn place_named(&self, anchor: Node, node: Node) -> Option<Range<Node>> {
        if self.holds(node, anchor) {
            return Some(self.subtree(node));
        }
        if self.message_at(anchor).is_some_and(|message| !self.holds(message.node, node)) {
            return None;
        }
        let common = self.common_ancestor(anchor, node);
        let heading = self.heading_of(anchor);
        if let Some(section) = heading.map(|heading| self.section_of(heading)) {
            if section.contains(&node) {
                return Some(section);
            }
            // Before its heading, a control belongs to it only in the same card or title bar.
            let titles =
                self.subtree(common).filter(|inner| self[*inner].role == Role::Heading && self.visible(*inner));
            if titles.count() > 1 && !self.is_record(common) {
                return None;
            }
        }
        let below = |record: &Node| *record > common;
        let in_record = self.upward(common).any(|outer| self.is_record(outer));
        let branch = |from: Node| self.upward(from).take_while(below).last();
        let twins = branch(anchor).zip(branch(node)).is_some_and(|(one, other)| {
            self.is_record(one) && self.alike(one, other) && self.text_of(other) != self.text_of(node)
        });
        let elsewhere = self.records_of(node).take_while(below).any(|record| {
            self[record].role == Role::Row
                || (self.names_itself(record) && !(in_record && self.list_of(record).len() < 2))
        });
        let anchor_elsewhere =
            self.records_of(anchor).take_while(below).any(|record| !in_record || self[record].role == Role::Row);
        let near = self.is_record(common) || self[common].role == Role::Form || self.text_of(common).len() < SMALL_BOX;
        let in_form = |from: Node| self.enclosing(from, Role::Form).is_some_and(|form| form > common);
        let other_form = !in_record && in_form(anchor) && in_form(node);
        (near && !other_form && !twins && !elsewhere && !anchor_elsewhere).then(|| self.subtree(common))
    }

    /// The best of `anchors` that names where `node` is.
    pub fn best_anchor<'p>(&self, anchors: &[Anchor<'p>], node: Node) -> Option<(Anchor<'p>, Range<Node>)> {
        let placed = anchors.iter().filter_map(|anchor| Some((*anchor, self.place_named(anchor.run.node, node)?)));
        let (best, place) =
            placed.max_by_key(|(anchor, place)| (anchor.is_whole(), std::cmp::Reverse(place.len()), anchor.fit))?;
        // Where one row is called just so, the words do not mean another that merely has them.
        let outdone = |other: &Anchor| {
            let rows = self.item_of(other.run.node).zip(self.item_of(best.run.node));
            other.fit > best.fit
                && other.is_whole()
                && rows.is_some_and(|(one, own)| one != own && self.parent(one) == self.parent(own))
        };
        (!anchors.iter().any(outdone)).then_some((best, place))
    }

    /// The nearest ancestor whose name or markup has all the words.
    pub fn inside(&self, node: Node, words: &Wording) -> Option<Node> {
        self.upward(node).skip(1).find(|outer| self.is_called(*outer, words))
    }

    pub fn is_called(&self, node: Node, words: &Wording) -> bool {
        let element = &self[node];
        let fits = |text: &str| !text.is_empty() && words.fit(&self.vocabulary.wording(text)).is_some();
        let identifiers =
            element.class.split_whitespace().chain([element.id.as_str(), &element.test_id, &element.field_name]);
        (!self.is_control(node) && (fits(&element.name) || fits(&element.title)))
            || identifiers.map(|name| markup_words(name).join(" ")).any(|name| {
                fits(&name) || name.replace(' ', "").ends_with(&words.plain.replace(' ', "")) && words.len() > 1
            })
    }
}
