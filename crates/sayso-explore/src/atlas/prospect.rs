//! What each offer may bring: by itself, or by the places that it leads to.

use super::tally::Tally;
use super::{Arrival, Atlas, MOST_PLACES_SOUGHT};
use crate::key;
use crate::view::{Deed, Offer};

/// What a gain keeps of its worth for each step that it is away.
const DISTANCE: f32 = 0.8;
const FARTHEST: usize = 16;

#[derive(Debug, Clone, Copy, Default)]
pub struct Prospect {
    pub gain: f32,
    /// The best gain that it is known to lead toward, less for the way.
    pub reach: f32,
    pub tries_here: f32,
    pub tries_in_state: f32,
    pub tries_of_kind: f32,
    pub effect_rate: f32,
    pub kind_promise: f32,
    pub group_promise: f32,
    pub hangs: bool,
    pub tries_of_own: f32,
    pub tries_of_group: f32,
    pub tries_of_site: f32,
    /// It leads to a route that has not been seen.
    pub is_new_site: bool,
    /// The share of its words that nothing tried so far has had.
    pub new_words: f32,
}

impl Prospect {
    pub fn worth(&self) -> f32 {
        self.gain.max(self.reach).max(1e-6)
    }
}

impl Atlas {
    /// Adds the ways to travel to the page's own offers, unless `can_travel` is false, and judges all. `before` is the
    /// place that going back leads to.
    pub fn prospects(
        &mut self,
        here: Arrival,
        offers: &mut Vec<Offer>,
        can_travel: bool,
        before: Option<usize>,
    ) -> Vec<Prospect> {
        let worths = self.worths(here.place);
        let toward = |tally: &Tally| DISTANCE * expected(tally, &worths, here.place);
        let entrances = self.entrances.iter().filter(|(_, tally)| can_travel && !self.tallies[*tally].hangs);
        let best =
            entrances.max_by(|one, other| toward(&self.tallies[one.1]).total_cmp(&toward(&self.tallies[other.1])));
        offers.extend(best.map(|(address, _)| Offer::plain(Deed::Open(address.clone()), "open", key("open"))));
        offers.extend(before.filter(|_| can_travel).map(|_| Offer::plain(Deed::Back, "back", key("back"))));
        let prospect = |offer: &Offer| {
            let ledger = self.tallies.ledger(offer, here.place, here.state);
            let (tallies, kind) = (&self.tallies, &self.tallies[ledger.kind]);
            let reach = match (&offer.deed, before) {
                (Deed::Back, Some(place)) => DISTANCE * DISTANCE * worths[place],
                _ => tallies.guide(&ledger).map_or(0.0, |tally| toward(&tallies[tally])),
            };
            Prospect {
                gain: tallies.gain(&ledger),
                reach: reach / (1.0 + 0.05 * offer.traits.fields as f32),
                tries_here: tallies[ledger.in_place].tries,
                tries_in_state: tallies[ledger.in_state].tries,
                tries_of_kind: kind.tries,
                effect_rate: (kind.effects + 0.5) / (kind.tries + 1.0),
                kind_promise: kind.promise(),
                group_promise: tallies[ledger.group].promise(),
                hangs: tallies[ledger.own].hangs,
                tries_of_own: tallies[ledger.own].tries,
                tries_of_group: tallies[ledger.group].tries,
                tries_of_site: tallies[ledger.site].tries,
                is_new_site: matches!(offer.deed, Deed::Follow(..)) && !self.sites.contains(&offer.traits.site),
                new_words: offer.words.iter().filter(|word| !self.words.contains(word)).count() as f32
                    / offer.words.len().max(1) as f32,
            }
        };
        offers.iter().map(prospect).collect()
    }

    /// For each place, the best gain that is there or can be reached from there without passing `here` again.
    fn worths(&self, here: usize) -> Vec<f32> {
        let mut worths = vec![0.0_f32; self.places.len()];
        let mut ways = Vec::new();
        let sought = self.places.iter().enumerate().rev().take(MOST_PLACES_SOUGHT);
        for (number, place) in sought.filter(|(number, _)| *number != here) {
            worths[number] = place.ledgers.iter().map(|ledger| self.tallies.gain(ledger)).fold(0.0, f32::max);
            ways.extend(place.ledgers.iter().filter_map(|ledger| Some((number, self.tallies.guide(ledger)?))));
        }
        for _ in 0..FARTHEST {
            let mut has_grown = false;
            for &(from, tally) in &ways {
                let worth = DISTANCE * expected(&self.tallies[tally], &worths, from);
                if worth > worths[from] {
                    (worths[from], has_grown) = (worth, true);
                }
            }
            if !has_grown {
                break;
            }
        }
        worths
    }
}

fn expected(tally: &Tally, worths: &[f32], from: usize) -> f32 {
    tally.leads.iter().filter(|(place, _)| *place != from).map(|(place, share)| share * worths[*place]).sum()
}
