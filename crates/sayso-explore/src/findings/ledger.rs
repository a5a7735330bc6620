//! The findings so far, each with the ways that led to it.

use super::fault::{Fault, FaultKind};
use super::{paths, script};
use crate::Key;
use crate::stride::{Line, Stride};
use sayso_lock::Lock;

/// If the first way to a fault does not reproduce, a later one may.
pub(crate) const MOST_WAYS: usize = 3;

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
pub struct Findings(pub(super) Vec<Sightings>);

impl Findings {
    /// Whether it is new.
    pub fn note(&mut self, sighting: Sighting) -> bool {
        let Sighting { fault, cause, typed, state, strides } = sighting;
        // "Row 3 is missing" is "Row 4 is missing" from the same button. From another, it may be another fault.
        let is_same = |entry: &&mut Sightings| {
            entry.fault.is_exactly(&fault)
                || entry.causes.contains(&cause) && entry.fault.is_like(&entry.typed, &fault, typed)
        };
        if let Some(entry) = self.0.iter_mut().find(is_same) {
            entry.finding.sightings += 1;
            entry.causes.extend((!entry.causes.contains(&cause)).then_some(cause));
            entry.ways.extend((entry.ways.len() < MOST_WAYS).then(|| strides.to_vec()));
            return false;
        }
        let steps = paths::candidates(strides).first().into_iter().flatten().map(script::as_step).collect();
        let (kind, message) = (fault.kind, fault.message.clone());
        let finding = Finding { kind, message, state, sightings: 1, steps, proof: None, is_tried: false };
        self.0.push(Sightings {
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
        self.0.len()
    }

    pub fn into_all(self) -> Vec<Finding> {
        self.0.into_iter().map(|entry| entry.finding).collect()
    }
}
