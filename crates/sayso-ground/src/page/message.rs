//! What the app says back: alerts, toasts, flashes and field errors.

use super::{Node, Page};
use crate::words::text::collapse;
use crate::words::{Class, Markup, Vocabulary};
use sayso_page::{Role, Tone};

const LONGEST: usize = 600;

#[derive(Debug, Clone)]
pub struct Message {
    pub node: Node,
    pub text: String,
    pub tone: Tone,
}

impl Vocabulary {
    /// The tone that a text has by its words alone.
    pub(crate) fn tone(&self, text: &str) -> Tone {
        if self.mentions(text, Class::ErrorWords) {
            Tone::Error
        } else if self.mentions(text, Class::SuccessWords) && !self.mentions(text, Class::Not) {
            Tone::Success
        } else {
            Tone::Any
        }
    }
}

impl Page<'_> {
    pub(crate) fn messages(&self) -> &[Message] {
        self.messages.get_or_init(|| {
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
                Message { node, tone: self.tone_by_markup(node).unwrap_or_else(|| self.vocabulary.tone(&text)), text }
            };
            found.into_iter().map(read).collect()
        })
    }

    pub(crate) fn message_at(&self, node: Node) -> Option<&Message> {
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
                self.is_control(outer)
                    || (self[outer].role == Role::Row
                        && !self.subtree(outer).any(|inner| self[inner].role == Role::Textbox))
            }) || self.markup(node).iter().any(|word| ["badge", "tag", "label", "pill"].contains(&word.as_str()))
        };
        let wraps_field = || self.subtree(node).any(|inner| self[inner].role.is_input() && self.reachable(inner));
        let declared = element.role == Role::Alert || (element.role == Role::Status && !self.wraps_content(node));
        declared || (marked && !in_data() && !wraps_field())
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
