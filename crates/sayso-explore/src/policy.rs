//! Chooses among offers.

use crate::atlas::Prospect;
use crate::learn::{Decision, Learner, Rows, Tuning, Weights};
use crate::view::Offer;
use crate::{ExploreError, SavedPolicy};
use fastrand::Rng;
use std::collections::HashSet;

/// The network scores so many offers at most, so that a page of a thousand links costs no more than any other.
const SHORTLIST: usize = 48;

/// For learning during a run: a few decisions should mend a trained policy, and not undo it.
pub fn tuning() -> Tuning {
    Tuning { learning_rate: 0.001, discount: 0.9, trace: 0.8, ..Tuning::default() }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PolicyKind {
    #[default]
    Ppo,
    Random,
    LeastTried,
}

impl PolicyKind {
    pub const ALL: [(&str, Self); 3] =
        [("ppo", Self::Ppo), ("random", Self::Random), ("least-tried", Self::LeastTried)];
}

pub enum Policy {
    Ppo { learner: Box<Learner>, learns: bool },
    Random,
    LeastTried,
}

impl Policy {
    pub fn new(kind: PolicyKind, saved: Option<&SavedPolicy>, learns: bool) -> Result<Self, ExploreError> {
        Ok(match kind {
            PolicyKind::Random => Self::Random,
            PolicyKind::LeastTried => Self::LeastTried,
            PolicyKind::Ppo => {
                let weights = saved.cloned().map_or_else(SavedPolicy::shipped, Ok)?.weights;
                Self::Ppo { learner: Box::new(Learner::new(&weights, tuning())?), learns }
            }
        })
    }

    /// One of the offers, which must not be empty. `decisions` are one walker's.
    pub fn choose(
        &mut self,
        mut offers: Vec<(Offer, Prospect)>,
        rows: impl FnOnce(&[Offer], &[Prospect]) -> Rows,
        decisions: &mut Vec<Decision>,
        rng: &mut Rng,
    ) -> Result<Offer, ExploreError> {
        rng.shuffle(&mut offers);
        match self {
            Self::Random => {}
            Self::LeastTried => offers.sort_by_key(|(_, prospect)| prospect.tries_in_state as u64),
            Self::Ppo { learner, learns } => {
                offers.sort_by(|one, other| other.1.worth().total_cmp(&one.1.worth()));
                let mut kinds = HashSet::new();
                let best_of_kind = offers.into_iter().filter(|(offer, _)| kinds.insert(offer.kind));
                let (mut offers, prospects): (Vec<_>, Vec<_>) = best_of_kind.take(SHORTLIST).unzip();
                let decision = learner.decide(rows(&offers, &prospects), rng)?;
                let chosen = offers.swap_remove(decision.chosen);
                if *learns {
                    decisions.push(decision);
                    learner.learn(decisions, rng)?;
                }
                return Ok(chosen);
            }
        }
        Ok(offers.swap_remove(0).0)
    }

    /// `None` unless it has been learning.
    pub fn weights(&self) -> Option<Weights> {
        if let Self::Ppo { learner, learns: true } = self { learner.weights().ok() } else { None }
    }
}
