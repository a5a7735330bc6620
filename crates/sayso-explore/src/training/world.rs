//! Plays a graph as if it were the app.

use super::graph::{Graph, address_of};
use crate::policy::Policy;
use crate::scout::{Scout, Track, Upshot};
use crate::view::{Deed, Offer, View};
use crate::{ExploreError, Key, key};
use std::collections::HashMap;

pub struct World {
    graph: Graph,
    /// The moves that each clue fits.
    moves: HashMap<Key, Vec<usize>>,
    /// The page that each address loads.
    entrances: HashMap<String, usize>,
}

/// What tells the outcome of an offer, the best first: this very control, its address, or its like.
fn clues(page: &View, own: Key, kind: Key, address: Option<&String>) -> [Key; 4] {
    let same = address.map_or_else(|| key((&page.route, own)), key);
    [key((page.place, own)), same, key((&page.route, kind)), kind]
}

impl World {
    /// Offers whose like was never tried are left out, and so are the app's own words.
    pub fn new(mut graph: Graph) -> Self {
        let (mut moves, mut entrances) = (HashMap::<Key, Vec<usize>>::new(), HashMap::new());
        for (number, own) in graph.moves.iter().enumerate() {
            let clues = clues(&graph.pages[own.from], own.own, own.kind, own.address.as_ref());
            clues.into_iter().for_each(|clue| moves.entry(clue).or_default().push(number));
            entrances.extend(own.upshot.entrance.clone().zip(own.to));
        }
        entrances.extend(graph.pages.first().map(|start| (start.url.clone(), 0)));
        for page in &mut graph.pages {
            page.offers.retain(|offer| moves.contains_key(&offer.kind));
            page.offers.iter_mut().for_each(|offer| offer.label.clear());
        }
        Self { graph, moves, entrances }
    }

    /// The page that an offer leads to.
    fn play(&self, at: usize, offer: &Offer, track: &mut Track) -> (Option<usize>, Upshot) {
        let pages = &self.graph.pages;
        if let Deed::Open(address) = &offer.deed {
            let upshot = Upshot { has_effect: true, entrance: Some(address.clone()), ..Upshot::default() };
            return (self.entrances.get(address).copied(), upshot);
        }
        let clues = clues(&pages[at], offer.own, offer.kind, address_of(offer));
        let known = clues.iter().find_map(|clue| self.moves.get(clue)).and_then(|all| track.rng.choice(all));
        let Some(known) = known.map(|number| &self.graph.moves[*number]) else { return (Some(at), Upshot::default()) };
        // What a control did within another page, such as opening a menu, cannot be shown on this one.
        let route = &pages[known.from].route;
        let is_within = |to: usize| to == known.from || pages[to].route == *route && *route != pages[at].route;
        match known.to {
            Some(to) if known.upshot.entrance.is_none() && is_within(to) => (Some(at), known.upshot.clone()),
            to => (to, known.upshot.clone()),
        }
    }

    /// Explores from scratch for so many steps, and returns the summed reward.
    pub fn episode(&self, steps: usize, policy: &mut Policy, track: &mut Track) -> Result<f32, ExploreError> {
        let (pages, mut scout, mut spent, mut sum) = (&self.graph.pages, Scout::default(), 0, 0.0);
        let mut page_of_place = HashMap::new();
        while let Some(start) = pages.first().filter(|_| spent < steps) {
            let (mut at, mut arrival) = (0, scout.atlas.arrive(start));
            scout.atlas.note_entrance(&start.url, arrival.place);
            track.restart();
            spent += 1;
            while spent < steps && !track.needs_fresh_context() {
                page_of_place.insert(arrival.place, at);
                let Some(offer) = scout.choose((&pages[at], arrival), policy, track)? else { break };
                let (to, upshot) = match track.place_before().filter(|_| offer.deed == Deed::Back) {
                    Some(place) => {
                        (page_of_place.get(&place).copied(), Upshot { has_effect: true, ..Upshot::default() })
                    }
                    None => self.play(at, &offer, track),
                };
                let next = to.map(|to| (&pages[to], scout.atlas.arrive(&pages[to])));
                sum += scout.learn((&pages[at], arrival), &offer, next, &upshot, false, track);
                spent += upshot.steps.max(1);
                let Some((to, (_, next))) = to.zip(next) else { break };
                (at, arrival) = (to, next);
            }
        }
        track.decisions.last_mut().into_iter().for_each(|last| last.ends_episode = true);
        Ok(sum)
    }
}
