//! A page as exploring sees it: what can be done there, and what tells it from other pages.

mod offers;

use crate::route::{Routes, without_numbers};
use crate::{Key, key};
use offers::Lister;
use regex::Regex;
use sayso_browser::Fence;
use sayso_page::{DialogKind, Role, Snapshot, Visibility};
use sayso_resolve::Survey;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use url::Url;

/// Times of day, and numbers too long to count steps or levels.
static CLOCKS: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\d+(:\d\d)+(\.\d+)?|\d{3,}").ok());

/// Elements are named by their index in the snapshot.
#[derive(Debug, Clone, PartialEq, Eq)]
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
#[derive(Debug, Clone)]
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
}

#[derive(Debug, Clone, Copy, Default)]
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
}

impl Offer {
    /// For what is done to no element.
    pub fn plain(deed: Deed, label: &str, own: Key) -> Self {
        Self { deed, label: label.into(), own, kind: own, group: own, traits: Traits::default() }
    }
}

pub struct View {
    pub offers: Vec<Offer>,
    pub route: String,
    /// The kinds of control that it has, but for those of a list's items.
    pub marks: BTreeSet<Key>,
    /// Finer than a state: it differs with the address, the headings and the controls' names.
    pub place: Key,
    /// It differs with any text but that of clocks.
    pub content: Key,
    pub title: String,
}

fn without_clocks(text: &str) -> String {
    CLOCKS.as_ref().map_or(text.into(), |clocks| clocks.replace_all(text, "*").into())
}

impl View {
    pub fn of(survey: &Survey, takes_clicks: &[bool], routes: &mut Routes, fence: &Fence, url: &Url) -> Self {
        let snapshot = survey.snapshot();
        let (offers, marks) = Lister { survey, takes_clicks, fence, url }.list(routes);
        let headings = snapshot.elements.iter().filter(|own| own.role == Role::Heading);
        let mut headings = headings.filter(|own| own.visibility == Visibility::Visible && !own.covered);
        let names: Vec<String> = headings.clone().map(|own| without_clocks(&own.name)).collect();
        let controls: BTreeSet<Key> = offers.iter().map(|offer| offer.own).collect();
        let in_dialog = snapshot.elements.iter().any(|own| own.covered);
        let main = headings.clone().filter(|_| !in_dialog).find(|own| own.level == 1).or(headings.next());
        Self {
            route: routes.of(url),
            place: key((url.as_str(), names, controls)),
            content: key(without_clocks(survey.text())),
            title: main.map_or(&snapshot.title, |own| &own.name).clone(),
            offers,
            marks,
        }
    }

    /// `opener` is the kind of the control that brought the native dialog up.
    pub fn of_dialog(snapshot: &Snapshot, opener: Key, routes: &Routes, url: &Url) -> Option<Self> {
        let dialog = snapshot.dialog.as_ref()?;
        let answer = |(accepts, label)| Offer::plain(Deed::Answer(accepts), label, key((opener, accepts)));
        let answers = [(true, "accept"), (false, "dismiss")];
        let place = key((url.as_str(), opener, without_numbers(&dialog.message)));
        Some(Self {
            offers: answers
                .into_iter()
                .take(if dialog.kind == DialogKind::Alert { 1 } else { 2 })
                .map(answer)
                .collect(),
            route: routes.of(url),
            marks: [key(("dialog", dialog.kind as u8))].into(),
            place,
            content: place,
            title: dialog.message.clone(),
        })
    }
}
