//! States: a route, and the kinds of control on it.

use crate::Key;
use crate::view::View;
use serde::Serialize;
use std::collections::BTreeSet;

/// The share of marks that two pages must have in common to be one state.
const LEAST_LIKENESS: f32 = 0.5;

#[derive(Debug, Clone, Serialize)]
pub struct State {
    pub route: String,
    /// Where it was first seen, and its heading there.
    pub url: String,
    pub title: String,
    #[serde(skip)]
    marks: BTreeSet<Key>,
}

/// States are named by their index.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// The name of the first control that led there.
    pub label: String,
}

#[derive(Default)]
pub struct States {
    pub all: Vec<State>,
    pub edges: Vec<Edge>,
}

impl States {
    /// A page is a new state only if it has a mark that its route has not shown before, or is like none of its route's
    /// states. So ten panels that open and close make eleven states at most, and not 1,024.
    pub fn of(&mut self, view: &View) -> (usize, bool) {
        let kin = || self.all.iter().enumerate().filter(|(_, state)| state.route == view.route);
        let likeness = |state: &State| {
            let shared = state.marks.intersection(&view.marks).count();
            (shared + 1) as f32 / (state.marks.len() + view.marks.len() - shared + 1) as f32
        };
        let is_known = view.marks.iter().all(|mark| kin().any(|(_, state)| state.marks.contains(mark)));
        let nearest = kin().map(|(at, state)| (at, likeness(state))).max_by(|one, other| one.1.total_cmp(&other.1));
        if let Some((state, _)) = nearest.filter(|(_, likeness)| is_known && *likeness >= LEAST_LIKENESS) {
            return (state, false);
        }
        let (route, title, marks) = (view.route.clone(), view.title.clone(), view.marks.clone());
        self.all.push(State { route, url: view.url.clone(), title, marks });
        (self.all.len() - 1, true)
    }

    pub fn connect(&mut self, from: usize, to: usize, label: &str) {
        if from != to && !self.edges.iter().any(|edge| (edge.from, edge.to) == (from, to)) {
            self.edges.push(Edge { from, to, label: label.into() });
        }
    }
}
