//! What a page, and each part of it, says that it is about.

use crate::facts::Node;
use crate::view::View;
use crate::words::text::path_of;
use crate::words::{Fit, WordList, Wording, markup_words};
use sayso_page::{Area, Role, Visibility};
use std::ops::Range;
use std::rc::Rc;

impl View<'_> {
    /// The headings of the highest rank. A site's name in its header counts only where there is no other.
    pub fn main_headings(&self) -> Vec<Node> {
        let is_heading = |node: &Node| self[*node].level > 0 && self.visible(*node) && !self[*node].covered;
        let titles_card =
            |node: Node| self[node].level > 1 && self.data_row_of(node).is_some_and(|row| self.list_of(row).len() > 1);
        let mut headings: Vec<Node> = self
            .nodes()
            .filter(is_heading)
            .filter(|own| !self.text_of(*own).is_empty() && !titles_card(*own))
            .collect();
        let is_framing = |node: &Node| {
            let is_logo = self.area_of(*node, Area::Header).is_some()
                && self.subtree(*node).chain(self.upward(*node)).any(|own| !self[own].href.is_empty());
            is_logo
                || self
                    .upward(*node)
                    .any(|own| matches!(self[own].role, Role::Navigation | Role::Complementary | Role::Contentinfo))
                || self.enclosing(*node, Role::Banner).is_some()
                    && headings.iter().any(|own| own > node && self[*own].level == 1)
        };
        let own: Vec<Node> = headings.iter().copied().filter(|node| !is_framing(node)).collect();
        if !own.is_empty() {
            headings = own;
        }
        let highest = headings.iter().map(|heading| self[*heading].level).min();
        headings.retain(|heading| Some(self[*heading].level) == highest);
        headings
    }

    /// The title, the address and the main heading, each on a line.
    pub fn topic(&self) -> String {
        let mut lines = vec![self.snapshot.title.clone(), markup_words(path_of(&self.snapshot.url)).join(" ")];
        lines.extend(self.main_headings().first().map(|heading| self.content(*heading)));
        lines.join("\n")
    }

    /// The same, with the headings of the dialog or section that the element is in.
    pub fn topic_at(&self, node: Node) -> String {
        let titles = |own: &Node| self[*own].level > 0 || self[*own].tag == "legend";
        let above =
            (0..node).rev().filter(titles).filter(|own| self.visible(*own) && self.section_of(*own).contains(&node));
        let dialog = self.area_of(node, Area::Dialog).map(|own| self[own].name.clone());
        above
            .take(2)
            .map(|own| self.content(own))
            .chain(dialog)
            .fold(self.topic(), |text, own| format!("{text}\n{own}"))
    }

    /// The parts of the page that are called so: by a heading if one fits, else by a caption, a name or markup.
    pub fn sections(&self, name: &str) -> Rc<[Range<Node>]> {
        self.caches.sections.get(name.into(), || {
            let wording = self.vocabulary.wording(name);
            let mut found = self.headed(&wording, true);
            // A page's title may be for screen readers alone.
            let is_unseen_title = |own: &Node| {
                self[*own].level == 1
                    && self[*own].visibility == Visibility::Transparent
                    && wording.fit(&self.vocabulary.wording(&self[*own].name)) >= Some(Fit::Synonym)
            };
            found.extend(
                self.nodes().find(is_unseen_title).filter(|_| found.is_empty()).map(|own| self.section_of(own)),
            );
            if found.is_empty() {
                let captioned = self.captioned(&wording);
                // Markup is no surer a sign than a heading that has the word.
                let partly = if captioned.is_empty() { self.headed(&wording, false) } else { Vec::new() };
                found = [captioned, self.called(&wording), partly, self.tabbed(&wording)].concat();
            }
            found.into()
        })
    }

    fn headed(&self, name: &Wording, whole: bool) -> Vec<Range<Node>> {
        let is_it = |fit: Fit, text: &Wording| {
            let lacks = |list| name.lacks(text, list, self.vocabulary);
            if whole {
                fit >= Fit::Synonym
            } else {
                fit == Fit::Part && ![WordList::Qualifiers, WordList::ChangesAct].into_iter().any(lacks)
            }
        };
        let anchors = self.anchors(name).into_iter().filter(|anchor| is_it(anchor.fit, &anchor.run.wording));
        let mut headings: Vec<Node> = anchors.filter_map(|anchor| self.heading_of(anchor.run.node)).collect();
        headings.dedup();
        // A card is named by its whole title.
        headings.retain(|heading| whole || self.data_row_of(*heading).is_none());
        // "Orders" is part of both "Open orders" and "Closed orders", and names neither.
        if !whole && headings.len() > 1 {
            headings.retain(|heading| self.main_headings().contains(heading));
        }
        headings.into_iter().map(|heading| self.section_of(heading)).collect()
    }

    /// A caption that is no heading opens the smallest box that says more than it does.
    fn captioned(&self, name: &Wording) -> Vec<Range<Node>> {
        let is_caption = |node: &Node| {
            let is_command =
                |own: Node| self[own].role.is_pressable() && !self.discloses(own) && self.opens_nothing(own);
            !self.upward(*node).take(4).any(is_command)
                && self.enclosing(*node, Role::Tab).is_none()
                && self.enclosing(*node, Role::Row).is_none()
                && self.message_at(*node).is_none()
        };
        let anchors = self.anchors(name).into_iter().filter(|anchor| anchor.is_whole() && !anchor.run.is_detail);
        let bounds = |caption: Node| {
            let says_more = |outer: &Node| {
                let rest = self.subtree(caption).end..self.subtree(*outer).end;
                !self.text_in(&rest).is_empty()
                    || rest.into_iter().any(|inner| self.is_control(inner) && self.reachable(inner))
            };
            let outer = self.upward(caption).find(says_more)?;
            let branch = self.upward(caption).find(|inner| self.parent(*inner) == Some(outer)).unwrap_or(caption);
            let look = |node: Node| (&self[node].tag, self[node].class.split(' ').next_back());
            let ends_it = |other: &Node| {
                self[*other].tag == "hr"
                    || self.subtree(*other).take(3).any(|inner| self[inner].level > 0 && self.visible(inner))
                    || look(*other) == look(branch) && (!self[branch].class.is_empty() || self.is_record(branch))
            };
            let end = self.siblings_after(branch).find(ends_it).unwrap_or(self.subtree(outer).end);
            // An item of a list, with nothing below it, is the caption of nothing.
            (end > self.subtree(branch).end && self[branch].role != Role::Listitem).then_some(caption..end)
        };
        anchors.map(|anchor| anchor.run.node).filter(is_caption).filter_map(bounds).collect()
    }

    /// The panel of the selected tab.
    fn tabbed(&self, name: &Wording) -> Vec<Range<Node>> {
        let tabs = self
            .anchors(name)
            .into_iter()
            .filter(|own| own.is_whole())
            .filter_map(|own| self.enclosing(own.run.node, Role::Tab));
        let is_panel =
            |own: &Node| self[*own].role == Role::Tabpanel && self.visible(*own) && !self.is_called(*own, name);
        let panels = tabs.filter(|tab| self.is_checked(*tab)).filter_map(|tab| (tab..self.nodes().end).find(is_panel));
        panels.take(1).map(|own| self.subtree(own)).collect()
    }

    /// Some dropdowns show their caption as a link that leads nowhere.
    fn opens_nothing(&self, control: Node) -> bool {
        !self.upward(control).take(3).any(|outer| self.is_scripted_select(outer))
    }

    fn called(&self, name: &Wording) -> Vec<Range<Node>> {
        let is_box = |node: &Node| {
            self.visible(*node) && !self.is_control(*node) && !matches!(self[*node].role, Role::Text | Role::Heading)
        };
        let is_sent_by = |form: Node| {
            let button = (self[form].role == Role::Form).then(|| self.submit_button(form, form)).flatten();
            button.and_then(|own| self.main_name(own)).is_some_and(|own| name.fit(&own.wording) >= Some(Fit::Synonym))
        };
        self.nodes()
            .skip(1)
            .filter(is_box)
            .filter(|node| self.is_called(*node, name) || is_sent_by(*node))
            .map(|node| self.subtree(node))
            .collect()
    }

    /// The noun is one for a kind of record, and the page has no word of its own against it: it neither gives that noun
    /// to something else, nor another such noun to its list.
    fn may_list(&self, noun: &Wording, node: Option<Node>) -> bool {
        let is_record = |text: &str| self.vocabulary.is(text, WordList::Records);
        let names_other = |text: &str| text.ends_with('s') && text.rsplit(' ').next().is_some_and(is_record);
        let is_used = |own: &crate::Anchor| own.run.wording.len() <= 3 && self.data_row_of(own.run.node).is_none();
        let is_listed = node.map_or(!self.lists().is_empty(), |node| {
            !self[node].role.is_field() && (self.item_of(node).is_some() || self.heading_of(node).is_some())
        });
        is_record(&noun.plain)
            && is_listed
            && !self.anchors(noun).iter().any(is_used)
            && !self.topic_at(node.unwrap_or(0)).lines().skip(2).any(names_other)
    }

    /// Whether the page uses a common noun for what it shows, or for the element: in its title, address, headings,
    /// labels or markup. What other rows say does not count.
    pub fn uses_noun(&self, noun: &str, node: Option<Node>) -> bool {
        let noun = self.vocabulary.wording(noun);
        let says = |text: &str| {
            let words = self.vocabulary.wording(&markup_words(text).join(" "));
            noun.concepts().iter().all(|concept| words.has(concept)) || noun.fit(&words).is_some()
        };
        let row = node.and_then(|node| self.data_row_of(node));
        let is_own = |own: Node| self.is_called(own, &noun) || says(path_of(&self[own].href));
        if node.is_some_and(|node| self.upward(node).any(is_own)) || row.is_some_and(|row| says(self.text_of(row))) {
            return true;
        }
        let anchors = self.anchors(&noun);
        // "The draft X", where other rows say Draft and this one does not.
        let marks_others = row.is_some_and(|row| {
            let is_sibling = |other: Node| other != row && self.parent(other) == self.parent(row);
            anchors.iter().any(|own| own.is_whole() && self.data_row_of(own.run.node).is_some_and(is_sibling))
        });
        let describes = |own: Node| {
            let heads = self
                .heading_of(own)
                .is_some_and(|heading| node.is_none_or(|node| node == 0 || self.section_of(heading).contains(&node)));
            let adds = |control: Node| {
                self.is_control(control) && self.main_name(control).is_some_and(|name| name.wording.has("add"))
            };
            heads
                || self.enclosing(own, Role::Columnheader).is_some()
                || self.upward(own).take(3).any(adds)
                || node.is_none() && self.data_row_of(own).is_none()
        };
        let labels = |own: Node| {
            (self[own].role.is_field() || self[own].role == Role::Button)
                && self.reachable(own)
                && self.data_row_of(own).is_none()
                && self.main_name(own).is_some_and(|name| says(&name.text))
        };
        !marks_others
            && (self.may_list(&noun, node)
                || says(&self.topic())
                || anchors.iter().any(|anchor| describes(anchor.run.node))
                || (node.is_none() || row.is_some()) && self.nodes().any(labels))
    }
}
