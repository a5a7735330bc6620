//! Decides what to do next, and learns from what came of it. It knows no browser, so training can drive it too.

use crate::atlas::{Arrival, Atlas, Outcome};
use crate::learn::Decision;
use crate::policy::Policy;
use crate::view::{Deed, Offer, View};
use crate::{ExploreError, Key, features, key};
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// A longer path takes too long to shrink.
const MOST_STRIDES: usize = 120;
/// After so many decisions with no news, what the context has stored may be what stands in the way.
const MOST_DULL_STRIDES: usize = 60;

const NEW_STATE: f32 = 0.5;
const NEW_ENDPOINT: f32 = 1.0;
const NEW_WRITE: f32 = 1.0;
const NEW_FAULT: f32 = 2.0;
const COST_OF_A_STEP: f32 = 0.02;
/// Not a reward, but what a new place counts as in the tallies.
const NEW_PLACE: f32 = 0.1;

/// What a decision came to, apart from the page that it led to.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Upshot {
    pub steps: usize,
    /// The control was covered, or had gone.
    pub is_missed: bool,
    pub has_effect: bool,
    pub has_typed: bool,
    /// The method and route of each request that the app took.
    pub endpoints: Vec<Key>,
    /// One of them was no GET.
    pub has_written: bool,
    /// Opening this address would bring the same page up.
    pub entrance: Option<String>,
    pub way_back: WayBack,
}

/// Where going back leads after a decision.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub enum WayBack {
    #[default]
    AsBefore,
    ToTheLastPage,
    Nowhere,
}

/// A page, and where the atlas has it.
pub type At<'v> = (&'v View, Arrival);

/// What one job remembers.
pub struct Track {
    pub rng: Rng,
    pub decisions: Vec<Decision>,
    trip: Trip,
}

/// The part of that which ends with a context.
#[derive(Default)]
struct Trip {
    /// The places that going back leads to, the nearest last.
    history: Vec<usize>,
    /// The offers of the page before.
    earlier: HashSet<Key>,
    strides: usize,
    dull: usize,
    stays: usize,
}

impl Track {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), decisions: Vec::new(), trip: Trip::default() }
    }

    pub fn restart(&mut self) {
        self.trip = Trip::default();
    }

    pub fn needs_fresh_context(&self) -> bool {
        self.trip.strides >= MOST_STRIDES || self.trip.dull >= MOST_DULL_STRIDES
    }

    pub fn place_before(&self) -> Option<usize> {
        self.trip.history.last().copied()
    }
}

#[derive(Default)]
pub struct Scout {
    pub atlas: Atlas,
    /// The endpoints and writes that have been rewarded.
    rewarded: HashSet<Key>,
}

impl Scout {
    /// `None` if there is nothing to do.
    pub fn choose(
        &mut self,
        (view, at): At,
        policy: &mut Policy,
        track: &mut Track,
    ) -> Result<Option<Offer>, ExploreError> {
        let mut offers = view.offers.clone();
        let can_travel = !offers.iter().any(|offer| matches!(offer.deed, Deed::Answer(_)));
        let prospects = self.atlas.prospects(at, &mut offers, can_travel, track.place_before());
        let offers: Vec<_> = offers.into_iter().zip(prospects).filter(|(_, own)| !own.hangs).collect();
        if offers.is_empty() {
            return Ok(None);
        }
        let Track { rng, decisions, trip } = track;
        let is_fresh =
            |own: &Offer| !trip.earlier.contains(&own.own) && !matches!(own.deed, Deed::Open(_) | Deed::Back);
        let chosen = policy.choose(
            offers,
            |offers, prospects| features::rows(offers, prospects, is_fresh, trip.stays),
            decisions,
            rng,
        )?;
        trip.earlier = view.offers.iter().map(|offer| offer.own).collect();
        Ok(Some(chosen))
    }

    /// Returns the reward. `to` is `None` where the page was lost.
    pub fn learn(
        &mut self,
        from: At,
        offer: &Offer,
        to: Option<At>,
        upshot: &Upshot,
        is_new_fault: bool,
        track: &mut Track,
    ) -> f32 {
        let arrival = to.map(|(_, arrival)| arrival);
        let is_new_state = arrival.is_some_and(|own| own.is_new_state);
        let is_new_endpoint = upshot.endpoints.iter().filter(|own| self.rewarded.insert(**own)).count() > 0;
        // Many apps take all their forms at one address.
        let is_new_write = upshot.has_written && self.rewarded.insert(key(("write", offer.kind)));
        let news = [
            (is_new_state, NEW_STATE),
            (is_new_endpoint, NEW_ENDPOINT),
            (is_new_write, NEW_WRITE),
            (is_new_fault, NEW_FAULT),
        ];
        let gain: f32 = news.into_iter().map(|(is_so, worth)| f32::from(is_so) * worth).sum();
        let (steps, has_news) = (upshot.steps.max(1), gain > 0.0);
        let reward = gain - COST_OF_A_STEP * steps as f32;
        track.decisions.last_mut().into_iter().for_each(|own| (own.reward, own.steps) = (reward, steps as i32));

        let outcome = match arrival {
            None => Outcome::Hung,
            Some(_) if upshot.is_missed => Outcome::Missed,
            Some(own) => Outcome::Done {
                had_effect: upshot.has_effect,
                news: f32::from(has_news).max(NEW_PLACE * f32::from(own.is_new_place && !upshot.has_typed)),
            },
        };
        self.atlas.record(from.1, offer, arrival, outcome);
        upshot.entrance.iter().zip(arrival).for_each(|(address, own)| self.atlas.note_entrance(address, own.place));

        let trip = &mut track.trip;
        trip.strides += 1;
        trip.dull = if has_news { 0 } else { trip.dull + 1 };
        trip.stays = if to.is_some_and(|(view, _)| view.route == from.0.route) { trip.stays + 1 } else { 0 };
        match upshot.way_back {
            _ if offer.deed == Deed::Back => drop(trip.history.pop()),
            WayBack::AsBefore => {}
            WayBack::ToTheLastPage => trip.history.push(from.1.place),
            WayBack::Nowhere => trip.history.clear(),
        }
        reward
    }
}
