//! How often things were tried, what came of them, and from that what another try may bring.

use crate::view::{Deed, Offer, Traits};
use crate::{Key, key};
use std::collections::HashMap;
use std::ops::Index;

/// How much of where a thing leads is decided by its latest try.
const RECENCY: f32 = 0.5;
/// After so many tries on one route, all that it offers is worth half. Or one page of endless panels would hold a run.
const TRIES_TO_TIRE: f32 = 15.0;
/// A try on a page with so many elements takes about twice as long, and counts twice.
const BULKY: f32 = 2000.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outcome {
    /// `news` is 1 for a new state or fault, and a little for a new place.
    Done {
        had_effect: bool,
        news: f32,
    },
    /// The control was covered, or had gone.
    Missed,
    Hung,
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub tries: f32,
    pub effects: f32,
    news: f32,
    misses: u32,
    pub hangs: bool,
    /// Places, with shares that add up to 1.
    pub leads: Vec<(usize, f32)>,
}

impl Tally {
    /// The chance of news, with the benefit of the doubt.
    pub fn promise(&self) -> f32 {
        ((1.0 + self.news) / (1.0 + self.tries)).min(1.0)
    }

    fn if_effective(&self, gain: f32) -> f32 {
        if self.effects > 0.0 { gain * self.promise() } else { 0.0 }
    }

    fn lead_to(&mut self, place: usize) {
        let share = if self.leads.is_empty() { 1.0 } else { RECENCY };
        self.leads.iter_mut().for_each(|(_, own)| *own *= 1.0 - share);
        match self.leads.iter_mut().find(|(own, _)| *own == place) {
            Some((_, own)) => *own += share,
            None => self.leads.push((place, share)),
        }
        self.leads.retain(|(_, share)| *share > 0.05);
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Sort {
    Link,
    Control,
    Form,
    FormAtEdges,
    Travel,
}

/// The tallies that one offer counts toward, the narrowest first.
#[derive(Debug, Clone)]
pub struct Ledger {
    sort: Sort,
    traits: Traits,
    pub in_place: usize,
    /// For a link, its address; else this control in this state.
    pub own: usize,
    pub in_state: usize,
    pub kind: usize,
    pub group: usize,
    pub site: usize,
}

#[derive(Default)]
pub struct Tallies {
    all: Vec<Tally>,
    numbers: HashMap<Key, usize>,
}

impl Index<usize> for Tallies {
    type Output = Tally;

    fn index(&self, number: usize) -> &Tally {
        &self.all[number]
    }
}

impl Tallies {
    pub fn number(&mut self, key: Key) -> usize {
        *self.numbers.entry(key).or_insert_with(|| {
            self.all.push(Tally::default());
            self.all.len() - 1
        })
    }

    pub fn ledger(&mut self, offer: &Offer, place: usize, state: usize) -> Ledger {
        let in_state = key(("own", state, offer.own));
        let (sort, own) = match &offer.deed {
            Deed::Follow(_, address) => (Sort::Link, key(address.as_str())),
            Deed::Open(address) => (Sort::Travel, key(address.as_str())),
            Deed::Back => (Sort::Travel, in_state),
            Deed::Send { at_edges, .. } => (if *at_edges { Sort::FormAtEdges } else { Sort::Form }, in_state),
            _ => (Sort::Control, in_state),
        };
        Ledger {
            sort,
            traits: offer.traits,
            in_place: self.number(key(("place", place, offer.own))),
            own: self.number(own),
            in_state: self.number(key(("kind", state, offer.kind))),
            kind: self.number(offer.kind),
            group: self.number(key(("group", offer.group))),
            site: self.number(key(("site", offer.traits.site))),
        }
    }

    pub fn note_reached(&mut self, tally: usize, place: usize) {
        let tally = &mut self.all[tally];
        tally.tries = tally.tries.max(1.0);
        tally.lead_to(place);
    }

    pub fn record(&mut self, ledger: &Ledger, to: Option<usize>, outcome: Outcome) {
        self.all[ledger.site].tries += 1.0 + ledger.traits.bulk as f32 / BULKY;
        let all = [ledger.in_place, ledger.own, ledger.in_state, ledger.kind, ledger.group];
        for (level, number) in all.into_iter().enumerate() {
            let tally = &mut self.all[number];
            tally.misses += u32::from(outcome == Outcome::Missed);
            // What was covered once may be free elsewhere.
            if outcome == Outcome::Missed && level > 0 && tally.misses == 1 {
                continue;
            }
            tally.tries += 1.0;
            tally.hangs |= outcome == Outcome::Hung;
            if let Outcome::Done { had_effect, news } = outcome {
                tally.effects += f32::from(had_effect);
                tally.news += news;
            }
            to.into_iter().filter(|_| level < 2).for_each(|place| tally.lead_to(place));
        }
    }

    /// The tally that best says where the offer leads.
    pub fn guide(&self, ledger: &Ledger) -> Option<usize> {
        let order = if ledger.sort == Sort::Travel { [ledger.own; 2] } else { [ledger.in_place, ledger.own] };
        order.into_iter().find(|tally| !self[*tally].leads.is_empty()).filter(|_| !self[ledger.own].hangs)
    }

    /// From 0 to 1: how likely the offer itself is to bring news.
    pub fn gain(&self, ledger: &Ledger) -> f32 {
        let [in_place, own, in_state, kind, group] =
            [ledger.in_place, ledger.own, ledger.in_state, ledger.kind, ledger.group].map(|tally| &self[tally]);
        // One of many alike is still worth a try, once there is nothing better.
        let one_more = |tally: &Tally| 0.15 / (1.0 + 0.1 * tally.tries);
        let untried = if ledger.traits.in_list {
            one_more(group).max(0.8 * group.promise())
        } else {
            0.5 + 0.5 * group.promise()
        };
        let gain = match ledger.sort {
            _ if own.hangs => 0.0,
            Sort::Travel => 0.02 / (1.0 + own.tries).powi(2),
            Sort::Form | Sort::FormAtEdges if in_place.tries > 0.0 && in_place.misses as f32 == in_place.tries => 0.002,
            Sort::Form if in_state.tries == 0.0 => kind.promise(),
            Sort::Form => 0.3 * kind.promise() / in_place.tries.max(1.0),
            Sort::FormAtEdges => 0.45 / (1.0 + (kind.tries / 7.0).powi(2)),
            Sort::Link if own.tries + in_place.tries > 0.0 => 0.01 / (own.tries + 2.0 * in_place.tries),
            Sort::Link if kind.tries > 0.0 => one_more(kind).max(0.3 * kind.promise()),
            Sort::Control if in_place.tries > 0.0 => 0.004_f32.max(in_place.if_effective(0.06)) / in_place.tries,
            Sort::Control if own.tries > 0.0 => own.if_effective(0.2).max(0.01 / own.tries),
            Sort::Control if in_state.tries > 0.0 => one_more(in_state).max(in_state.if_effective(0.3)),
            Sort::Control if kind.tries > 0.0 => one_more(kind).max(kind.if_effective(0.7)),
            Sort::Link | Sort::Control => untried,
        };
        gain / (1.0 + 0.05 * ledger.traits.fields as f32) / (1.0 + self[ledger.site].tries / TRIES_TO_TIRE)
    }
}
