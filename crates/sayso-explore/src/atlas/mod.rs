//! All that exploring has seen: states, places, and what each thing that was tried led to.

mod prospect;
mod states;
mod tally;

pub use prospect::Prospect;
pub use states::{Edge, State};
pub use tally::Outcome;

use crate::route::site_of;
use crate::view::{Deed, Offer, View};
use crate::{Key, key};
use states::States;
use std::collections::{HashMap, HashSet};
use tally::{Ledger, Tallies};

/// A page that keeps making new places would slow each step down. Older ones still count, but are not sought out.
const MOST_PLACES_SOUGHT: usize = 1500;

struct Place {
    state: usize,
    /// One for each of its offers.
    ledgers: Vec<Ledger>,
}

#[derive(Default)]
pub struct Atlas {
    pub states: States,
    places: Vec<Place>,
    numbers: HashMap<Key, usize>,
    tallies: Tallies,
    /// The addresses that a page was loaded from, each with its tally.
    entrances: Vec<(String, usize)>,
    sites: HashSet<Key>,
    /// Those of all that has been tried.
    words: HashSet<Key>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Arrival {
    pub place: usize,
    pub state: usize,
    pub is_new_place: bool,
    pub is_new_state: bool,
}

impl Atlas {
    pub fn arrive(&mut self, view: &View) -> Arrival {
        if let Some(&place) = self.numbers.get(&view.place) {
            return Arrival { place, state: self.places[place].state, is_new_place: false, is_new_state: false };
        }
        let (place, (state, is_new_state)) = (self.places.len(), self.states.of(view));
        self.sites.insert(site_of(&view.route));
        let ledgers = view.offers.iter().map(|offer| self.tallies.ledger(offer, place, state)).collect();
        self.places.push(Place { state, ledgers });
        self.numbers.insert(view.place, place);
        Arrival { place, state, is_new_place: true, is_new_state }
    }

    /// Keeps the map alone, so that all counts as untried again.
    pub fn forget_tries(&mut self) {
        *self = Self { states: std::mem::take(&mut self.states), ..Self::default() };
    }

    /// Opening the address is known to lead to the place.
    pub fn note_entrance(&mut self, address: &str, place: usize) {
        let tally = self.tallies.number(key(address));
        if self.entrances.iter().all(|(_, own)| *own != tally) {
            self.entrances.push((address.into(), tally));
            self.tallies.note_reached(tally, place);
        }
    }

    /// `to` is `None` where the page was lost.
    pub fn record(&mut self, from: Arrival, offer: &Offer, to: Option<Arrival>, outcome: Outcome) {
        let ledger = self.tallies.ledger(offer, from.place, from.state);
        self.words.extend(&offer.words);
        self.tallies.record(&ledger, to.map(|to| to.place), outcome);
        if let Some(to) = to.filter(|_| !matches!(offer.deed, Deed::Open(_) | Deed::Back)) {
            self.states.connect(from.state, to.state, &offer.label);
        }
    }

    /// How often the offer's kind has been tried, anywhere.
    pub fn rounds(&mut self, offer: &Offer) -> usize {
        let tally = self.tallies.number(offer.kind);
        self.tallies[tally].tries as usize
    }
}
