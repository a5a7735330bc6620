//! What the survey has seen that is worth a scenario.

use super::{Draft, checks};
use crate::expedition::Expedition;
use crate::sight::Sight;
use crate::stride::Stride;
use crate::view::Offer;
use crate::{Key, key, paths};
use sayso_scenario::quoted;
use sayso_view::text::shorten;
use std::collections::HashSet;

/// A longer form is an app's configuration, where a made-up value may break all that follows.
const MOST_FIELDS: usize = 24;
/// A page waits one turn for each earlier one of its section, and so many for each of its own route.
const TURNS_OF_A_TWIN: usize = 5;
const LONGEST_NAME: usize = 40;

pub struct FormDraft {
    pub entrance: String,
    /// The offers that lead from there to the form.
    pub way: Vec<Key>,
    pub offer: Offer,
    pub page: String,
    pub state: usize,
}

#[derive(Default)]
pub struct Drafts {
    /// Each with its turn and its route.
    pages: Vec<(usize, String, Draft)>,
    forms: Vec<FormDraft>,
    seen: HashSet<Key>,
}

pub fn named(text: &str) -> String {
    quoted(&shorten(&text.replace("{{", "{"), LONGEST_NAME))
}

impl Drafts {
    /// `way` is all that the context has done, and the address that the page was loaded from, if it just was.
    pub fn note(
        &mut self,
        expedition: &Expedition,
        before: Option<&Sight>,
        sight: &Sight,
        state: usize,
        way: (&[Stride], Option<&String>),
    ) {
        let ((strides, entrance), view) = (way, &sight.view);
        if sight.snapshot.dialog.is_some() || sight.snapshot.status.is_some_and(|status| status >= 400) {
            return;
        }
        let leg = entrance.map(|own| (own.clone(), Vec::new())).or_else(|| paths::last_leg(strides));
        for offer in view.offers.iter().filter(|own| own.sends_usually() && own.traits.fields <= MOST_FIELDS) {
            if let Some((entrance, way)) = leg.clone().filter(|_| self.seen.insert(offer.kind)) {
                self.forms.push(FormDraft { entrance, way, offer: offer.clone(), page: view.title.clone(), state });
            }
        }

        let is_other = before.is_none_or(|own| own.view.url != view.url || own.view.title != view.title);
        if !is_other || self.seen.contains(&key(state)) || self.seen.contains(&key((&view.route, &view.title))) {
            return;
        }
        let checks = checks::of_page(expedition, before, sight);
        if let Some(path) = paths::candidates(strides).into_iter().next().filter(|_| !checks.is_empty()) {
            self.seen.extend([key(state), key((&view.route, &view.title))]);
            let page = if view.title.is_empty() { &view.route } else { &view.title };
            let mut name = format!("Reach the page {}", named(page));
            if self.pages.iter().any(|(.., own)| own.name == name) {
                name += &format!(" at {}", named(&view.route));
            }
            let draft = Draft { name, lines: [path, checks].concat(), state };
            let section = |route: &str| route.split('/').nth(1).map(String::from);
            let kin = self.pages.iter().filter(|(_, route, _)| section(route) == section(&view.route));
            let rank = kin.map(|(_, route, _)| if *route == view.route { TURNS_OF_A_TWIN } else { 1 }).sum();
            self.pages.push((rank, view.route.clone(), draft));
        }
    }

    /// Pages by their turns, and first of the forms those that add something.
    pub(super) fn in_order(mut self) -> (Vec<Draft>, Vec<FormDraft>) {
        self.pages.sort_by_key(|(rank, ..)| *rank);
        self.forms.sort_by_key(|form| (!form.offer.traits.adds(), form.offer.traits.is_complete));
        (self.pages.into_iter().map(|(.., draft)| draft).collect(), self.forms)
    }
}
