//! What the app says back: alerts, toasts, flashes and field errors.

use crate::facts::{Message, Node};
use crate::view::View;
use crate::words::text::collapse;
use crate::words::{Markup, Vocabulary, WordList};
use sayso_page::{Role, Tone};

const LONGEST: usize = 600;

impl Vocabulary {
    /// "Not saved", "No file was sent".
    fn denies_success(&self, text: &str) -> bool {
        let words: Vec<&str> = text.split(['.', '!', ':', ',', ';']).next().unwrap_or_default().split(' ').collect();
        let denial = words.iter().position(|word| self.is(word, WordList::Not));
        denial.is_some_and(|at| words[at..].iter().take(5).any(|word| self.is(word, WordList::SuccessWords)))
    }

    /// The tone that a text has by its words alone.
    pub fn tone(&self, text: &str) -> Tone {
        if self.mentions(text, WordList::ErrorWords) || self.denies_success(text) {
            Tone::Error
        } else if self.mentions(text, WordList::SuccessWords) && !self.mentions(text, WordList::Not) {
            Tone::Success
        } else {
            Tone::Any
        }
    }
}

impl View<'_> {
    pub fn messages(&self) -> &[Message] {
        self.caches.messages.get_or_init(|| {
            let mut found: Vec<Node> = Vec::new();
            for node in self.nodes().filter(|node| self.looks_like_message(*node)) {
                // Of a tray and the messages in it, keep the messages; of a message and its parts, the message.
                match found.last().copied().filter(|outer| self.holds(*outer, node)) {
                    Some(outer) if self.tone_by_markup(outer).is_none() && self.tone_by_markup(node).is_some() => {
                        found.pop();
                        found.push(node);
                    }
                    Some(_) => {}
                    None => found.push(node),
                }
            }
            let read = |node: Node| {
                let text = collapse(self.text_of(node));
                let tone = match (self.tone_by_markup(node), self.vocabulary.tone(&text)) {
                    // A green box that tells of a fault is no success.
                    (Some(Tone::Success), Tone::Error) if !self.vocabulary.mentions(&text, WordList::SuccessWords) => {
                        Tone::Error
                    }
                    (Some(Tone::Success), _) if self.vocabulary.denies_success(&text) => Tone::Error,
                    (by_markup, by_words) => by_markup.unwrap_or(by_words),
                };
                Message { node, tone, text }
            };
            found.into_iter().map(read).collect()
        })
    }

    pub fn message_at(&self, node: Node) -> Option<&Message> {
        self.messages().iter().find(|message| self.holds(message.node, node))
    }

    fn looks_like_message(&self, node: Node) -> bool {
        let element = &self[node];
        if !self.visible(node) || !(3..LONGEST).contains(&self.text_of(node).len()) || element.role == Role::Text {
            return false;
        }
        let plain_box = matches!(
            element.role,
            Role::Generic | Role::List | Role::Listitem | Role::Label | Role::Region | Role::Heading
        ) && !element.clickable;
        let info = || element.class == "info" || element.class == "warn";
        let marked = plain_box && (self.marked(node, Markup::Message) || self.tone_by_markup(node).is_some() || info());
        // A coloured badge in a row is data, and a field's wrapper with an error class is a field.
        let in_data = || {
            self.upward(node).skip(1).any(|outer| {
                // The main part may take the focus, for a link that skips to it.
                self.is_control(outer) && self[outer].tag != "main"
                    || (self[outer].role == Role::Row
                        && !self.subtree(outer).any(|inner| self[inner].role == Role::Textbox))
            }) || self.marked(node, Markup::Badge)
        };
        let wraps_field = || self.subtree(node).any(|inner| self[inner].role.is_input() && self.reachable(inner));
        let declared = element.role == Role::Alert || (element.role == Role::Status && !self.wraps_content(node));
        // So is a list of mails, whatever its markup calls it.
        let lists_links = || {
            self.subtree(node).any(|inner| self[inner].role == Role::Link && self.text_of(inner).lines().count() > 2)
        };
        declared || (marked && !in_data() && !wraps_field() && !lists_links())
    }

    /// Tables, lists and forms are made live regions too. The items in a tray of toasts float, or are marked.
    fn wraps_content(&self, region: Node) -> bool {
        let is_toast = |node: Node| {
            self[node].floating || self.marked(node, Markup::Message) || self.tone_by_markup(node).is_some()
        };
        self.subtree(region).any(|node| match self[node].role {
            _ if !self.visible(node) => false,
            Role::Listitem | Role::Heading => !self.upward(node).take_while(|outer| *outer >= region).any(is_toast),
            role => role == Role::Row || role.is_input(),
        })
    }

    fn tone_by_markup(&self, node: Node) -> Option<Tone> {
        let hints = || self.markup(node).iter().any(|word| word == "help" || word == "feedback");
        let in_failed_field =
            || hints() && self.upward(node).skip(1).take(3).any(|outer| self.marked(outer, Markup::Error));
        if self.marked(node, Markup::Error) || in_failed_field() {
            Some(Tone::Error)
        } else {
            self.marked(node, Markup::Success).then_some(Tone::Success)
        }
    }
}
