//! One thing that can be done on a page.

use crate::Key;
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// Times of day, and numbers too long to count steps or levels.
pub(crate) static CLOCKS: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\d+(:\d\d)+(\.\d+)?|\d{3,}").ok());

/// What a control may be for, each as concepts of the vocabulary.
pub const SENSES: [&[&str]; 10] = [
    &["add"],
    &["edit"],
    &["settings", "admin", "management"],
    &["search", "filter"],
    &["sort", "next", "previous"],
    &["cancel", "close", "back"],
    &["help", "info"],
    &["download"],
    &["save", "submit", "update", "apply"],
    &["menu", "more", "actions"],
];

/// Elements are named by their index in the snapshot.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Follow(usize, String),
    Click(usize),
    Tick(usize),
    Choose(usize, String),
    /// Fills the form in, and sends it with the button, or else with Enter in the field.
    Send {
        form: usize,
        field: usize,
        button: Option<usize>,
        at_edges: bool,
    },
    Answer(bool),
    Back,
    Open(String),
}

/// One thing that can be done.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Offer {
    pub deed: Deed,
    pub label: String,
    /// This very control.
    pub own: Key,
    /// The same for controls that are likely to do the same, on any page.
    pub kind: Key,
    /// The same for controls that are built alike.
    pub group: Key,
    pub traits: Traits,
    /// Of its name and its address.
    pub words: Vec<Key>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Traits {
    /// In the header, footer, a sidebar or a menu.
    pub in_frame: bool,
    pub in_list: bool,
    pub destroys: bool,
    pub unfolds: bool,
    pub is_native: bool,
    /// From 0 at the top of the page to 1 at its end.
    pub height: f32,
    /// How many fields it fills.
    pub fields: usize,
    /// The route, without its fragment, that it leads to or is on.
    pub site: Key,
    /// How many elements the page has.
    pub bulk: usize,
    /// It is no link to another route.
    pub stays: bool,
    /// How many parts that route has.
    pub depth: usize,
    /// It links to a file, and not to a page.
    pub is_file: bool,
    /// How many controls of the page are built like it.
    pub alike: usize,
    /// Each field that it sends has a value.
    pub is_complete: bool,
    pub senses: [bool; SENSES.len()],
}

impl Traits {
    pub fn adds(&self) -> bool {
        self.senses[0]
    }

    pub fn saves(&self) -> bool {
        self.senses[8]
    }
}

impl Offer {
    /// Only a form's usual way is offered at its edges too.
    pub fn sends_usually(&self) -> bool {
        matches!(self.deed, Deed::Send { at_edges: true, .. }) && !self.traits.destroys
    }

    /// For what is done to no element.
    pub fn plain(deed: Deed, label: &str, own: Key) -> Self {
        Self { deed, label: label.into(), own, kind: own, group: own, traits: Traits::default(), words: Vec::new() }
    }
}

pub(crate) fn without_clocks(text: &str) -> String {
    CLOCKS.as_ref().map_or(text.into(), |clocks| clocks.replace_all(text, "*").into())
}
