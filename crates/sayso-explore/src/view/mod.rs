//! A page as exploring sees it: what can be done there, and what tells it from other pages.

mod offer;
mod offers;

use crate::route::{Routes, without_numbers};
use crate::view::offer::without_clocks;
pub use crate::view::offer::{Deed, Offer, SENSES, Traits};
use crate::{Key, key};
use offers::Lister;
use sayso_browser::Fence;
use sayso_page::{DialogKind, Role, Snapshot, Visibility};
use sayso_resolve::Survey;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use url::Url;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct View {
    pub url: String,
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
            url: snapshot.url.clone(),
            route: routes.of(url),
            place: key((url.as_str(), names, controls)),
            content: key(without_clocks(survey.text())),
            title: main.map_or(&snapshot.title, |own| &own.name).clone(),
            offers,
            marks,
        }
    }

    /// The same state, with only the offers that are unlikely to change any data.
    pub fn gently(&self, snapshot: &Snapshot) -> Self {
        let sends = |node: usize| {
            let is_its = |own: &Offer| matches!(own.deed, Deed::Send { button, .. } if button == Some(node));
            snapshot.elements[node].submits || self.offers.iter().any(is_its)
        };
        let is_gentle = |offer: &&Offer| match offer.deed {
            _ if offer.traits.destroys => false,
            Deed::Click(node) => !sends(node) && !offer.traits.saves(),
            Deed::Answer(accepts) => !accepts || self.offers.len() == 1,
            _ => matches!(offer.deed, Deed::Follow(..)),
        };
        let offers = self.offers.iter().filter(is_gentle).cloned().collect();
        Self { offers, ..self.clone() }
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
            url: snapshot.url.clone(),
            route: routes.of(url),
            marks: [key(("dialog", dialog.kind as u8))].into(),
            place,
            content: place,
            title: dialog.message.clone(),
        })
    }
}
