//! Made-up apps: sections with lists, records with tabs, chains of forms, and controls that lead nowhere.

use super::graph::{Graph, Move};
use crate::key;
use crate::route::site_of;
use crate::scout::{Upshot, WayBack};
use crate::view::{Deed, Offer, Traits, View};
use fastrand::Rng;

struct Maker {
    graph: Graph,
    rng: Rng,
}

impl Graph {
    pub fn generated(seed: u64) -> Self {
        let mut maker = Maker { graph: Self::default(), rng: Rng::with_seed(seed) };
        let home = maker.page("/", "");
        let sections: Vec<usize> = (0..maker.rng.usize(3..10)).map(|at| maker.section(&format!("/s{at}"))).collect();
        for from in 0..maker.graph.pages.len() {
            for to in sections.iter().chain([&home]) {
                maker.link(
                    from,
                    *to,
                    "menu",
                    Traits { in_frame: true, alike: sections.len() + 1, ..Traits::default() },
                );
            }
        }
        maker.graph
    }
}

impl Maker {
    /// Pages of one route are one state, and differ by their `item`.
    fn page(&mut self, route: &str, item: &str) -> usize {
        let (number, url) = (self.graph.pages.len(), format!("{route}?{item}"));
        self.graph.pages.push(View { place: key(&url), url, route: route.into(), ..View::default() });
        for idle in 0..Rng::with_seed(key(route)).usize(..6) {
            let offer = Offer::plain(Deed::Click(0), "", key((route, idle)));
            self.connect(number, offer, number, Upshot::default());
        }
        number
    }

    fn section(&mut self, route: &str) -> usize {
        let (list, items, tabs) = (self.page(route, ""), self.rng.usize(..12), self.rng.usize(..5));
        for order in 0..self.rng.usize(..5) {
            let sorted = self.page(route, &format!("sort={order}"));
            self.link(list, sorted, "sort", Traits { alike: 4, ..Traits::default() });
        }
        for item in (0..items).map(|item| item.to_string()) {
            let record = self.page(&format!("{route}/*"), &item);
            self.link(list, record, "row", Traits { in_list: true, alike: items, ..Traits::default() });
            for tab in 0..tabs {
                let page = self.page(&format!("{route}/*/t{tab}"), &item);
                self.link(record, page, "tab", Traits { alike: tabs, ..Traits::default() });
            }
        }
        let mut from = list;
        for step in 0..self.rng.usize(..5) {
            let (next, fields) = (self.page(&format!("{route}/f{step}"), ""), self.rng.usize(1..7));
            for at_edges in [false, true] {
                let offer = Offer::plain(
                    Deed::Send { form: 0, field: 0, button: None, at_edges },
                    "",
                    key((route, step, at_edges)),
                );
                let offer = Offer { traits: Traits { fields, ..offer.traits }, ..offer };
                let upshot = Upshot {
                    steps: fields + 1,
                    has_effect: true,
                    has_typed: true,
                    has_written: true,
                    ..Upshot::default()
                };
                let upshot = Upshot { endpoints: vec![key((route, step))], way_back: WayBack::Nowhere, ..upshot };
                self.connect(from, offer, if at_edges { from } else { next }, upshot);
            }
            from = next;
        }
        list
    }

    fn link(&mut self, from: usize, to: usize, group: &str, traits: Traits) {
        let View { url, route, .. } = self.graph.pages[to].clone();
        let kind = if group == "sort" { key(&url) } else { key(&route) };
        let offer =
            Offer { kind, group: key(group), traits, ..Offer::plain(Deed::Follow(0, url.clone()), "", key(&url)) };
        let (endpoints, way_back) = (vec![key(route)], WayBack::ToTheLastPage);
        self.connect(
            from,
            offer,
            to,
            Upshot { has_effect: true, endpoints, entrance: Some(url), way_back, ..Upshot::default() },
        );
    }

    fn connect(&mut self, from: usize, mut offer: Offer, to: usize, upshot: Upshot) {
        let pages = &mut self.graph.pages;
        let route = &pages[if upshot.entrance.is_some() { to } else { from }].route;
        let (site, stays, depth) = (site_of(route), *route == pages[from].route, route.matches('/').count());
        offer.traits = Traits { site, stays, depth, is_native: true, height: self.rng.f32(), ..offer.traits };
        offer.words = vec![key(route), offer.kind];
        self.graph.moves.push(Move {
            from,
            own: offer.own,
            kind: offer.kind,
            address: upshot.entrance.clone(),
            to: Some(to),
            upshot,
        });
        pages[from].offers.push(offer);
    }
}
