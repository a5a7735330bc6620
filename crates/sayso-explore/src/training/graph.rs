//! An app as a run has seen it: its pages, and what each thing that was tried led to.

use crate::Key;
use crate::scout::Upshot;
use crate::view::{Deed, Offer, View};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Graph {
    /// The first is the start page.
    pub(super) pages: Vec<View>,
    pub(super) moves: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Move {
    pub from: usize,
    pub own: Key,
    pub kind: Key,
    /// The address that was followed or opened.
    pub address: Option<String>,
    /// `None` where the page was lost.
    pub to: Option<usize>,
    pub upshot: Upshot,
}

pub(super) fn address_of(offer: &Offer) -> Option<&String> {
    if let Deed::Follow(_, address) | Deed::Open(address) = &offer.deed { Some(address) } else { None }
}

impl Graph {
    pub(crate) fn record(&mut self, from: &View, offer: &Offer, to: Option<&View>, upshot: &Upshot) {
        let (from, to) = (self.number(from), to.map(|view| self.number(view)));
        let address = address_of(offer).cloned();
        self.moves.push(Move { from, own: offer.own, kind: offer.kind, address, to, upshot: upshot.clone() });
    }

    fn number(&mut self, view: &View) -> usize {
        self.pages.iter().position(|own| own.place == view.place).unwrap_or_else(|| {
            self.pages.push(view.clone());
            self.pages.len() - 1
        })
    }
}
