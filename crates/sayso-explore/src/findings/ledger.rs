//! The findings so far, each with the ways that led to it.

use super::fault::{Fault, FaultKind};
use super::raw;
use crate::stride::{Line, Stride};
use crate::{Key, paths, script};
use sayso_lock::Lock;
use std::collections::HashSet;

/// If the first way to a fault does not reproduce, a later one may.
pub(crate) const MOST_WAYS: usize = 3;
/// Of each kind that is no error of the page. Each takes several replays.
const MOST_OF_A_KIND: usize = 10;

#[derive(Debug, Clone)]
pub struct Finding {
    pub kind: FaultKind,
    pub message: String,
    /// The index of the state that it was first seen in.
    pub state: usize,
    pub sightings: usize,
    /// The steps that lead to it: its scenario's, or else the last few before it was first seen.
    pub steps: Vec<String>,
    /// `None` if it did not come again in a fresh context.
    pub proof: Option<Proof>,
    /// Whether that has been tried.
    pub is_tried: bool,
}

/// A scenario that failed with the finding's message.
#[derive(Debug, Clone)]
pub struct Proof {
    pub scenario: String,
    pub lock: Lock,
    pub(crate) path: Vec<Line>,
}

pub struct Sighting<'s> {
    pub fault: Fault,
    /// The route that was loaded, or the kind of control that was used.
    pub cause: Key,
    pub typed: &'s [String],
    pub state: usize,
    pub strides: &'s [Stride],
}

pub(crate) struct Sightings {
    pub(crate) finding: Finding,
    pub(crate) fault: Fault,
    pub(crate) typed: Vec<String>,
    pub(crate) causes: Vec<Key>,
    /// What was done in a context up to a sighting. The first `tried` have been given to a prover.
    pub(crate) ways: Vec<Vec<Stride>>,
    pub(crate) tried: usize,
}

#[derive(Default)]
pub struct Findings {
    pub(super) entries: Vec<Sightings>,
    /// The kinds of control that have had an effect somewhere.
    working: HashSet<Key>,
    /// The kinds of form whose value has been looked for after a reload.
    savings: HashSet<Key>,
    /// The raw values that exploring has typed itself.
    pub(super) typed: HashSet<String>,
}

impl Findings {
    /// A control that works at times is not dead, but had nothing to do.
    pub fn note_working(&mut self, kind: Key) {
        self.working.insert(kind);
    }

    pub fn note_typed(&mut self, values: &[String]) {
        self.typed.extend(values.iter().filter_map(|value| raw::mark_in(value)).map(String::from));
    }

    pub fn is_first_saving(&mut self, kind: Key) -> bool {
        self.savings.insert(kind)
    }

    pub(super) fn stands(&self, entry: &Sightings) -> bool {
        entry.fault.kind != FaultKind::DeadControl || !entry.causes.iter().any(|cause| self.working.contains(cause))
    }

    /// Whether it is new.
    pub fn note(&mut self, sighting: Sighting) -> bool {
        let Sighting { fault, cause, typed, state, strides } = sighting;
        // "Row 3 is missing" is "Row 4 is missing" from the same button. From another, it may be another fault.
        let is_same = |entry: &&mut Sightings| {
            entry.fault.is_exactly(&fault)
                || entry.causes.contains(&cause) && entry.fault.is_like(&entry.typed, &fault, typed)
        };
        if let Some(entry) = self.entries.iter_mut().find(is_same) {
            entry.finding.sightings += 1;
            entry.causes.extend((!entry.causes.contains(&cause)).then_some(cause));
            entry.ways.extend((entry.ways.len() < MOST_WAYS).then(|| strides.to_vec()));
            return false;
        }
        let kin = self.entries.iter().filter(|entry| entry.fault.kind == fault.kind && self.stands(entry)).count();
        let works = fault.kind == FaultKind::DeadControl && self.working.contains(&cause);
        if works || !fault.ending.is_empty() && kin >= MOST_OF_A_KIND {
            return false;
        }
        let paths = paths::candidates(strides);
        let steps = paths.first().into_iter().flatten().chain(&fault.ending).map(script::as_step).collect();
        let (kind, message) = (fault.kind, fault.message.clone());
        let finding = Finding { kind, message, state, sightings: 1, steps, proof: None, is_tried: false };
        self.entries.push(Sightings {
            finding,
            fault,
            typed: typed.into(),
            causes: vec![cause],
            ways: vec![strides.into()],
            tried: 0,
        });
        true
    }

    pub fn count(&self) -> usize {
        self.entries.iter().filter(|entry| self.stands(entry)).count()
    }

    pub fn into_all(self) -> Vec<Finding> {
        self.entries.iter().filter(|entry| self.stands(entry)).map(|entry| entry.finding.clone()).collect()
    }
}
