//! Chooses among offers.

use crate::atlas::Prospect;
use crate::learn::{Decision, Learner, Rows, Tuning, Weights};
use crate::{ExploreError, SavedPolicy, features};
use fastrand::Rng;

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
    pub fn new(kind: PolicyKind, saved: Option<&SavedPolicy>, learns: bool, seed: u64) -> Result<Self, ExploreError> {
        let fresh = || Weights::starting(features::starting_weights(), &mut Rng::with_seed(seed));
        Ok(match kind {
            PolicyKind::Random => Self::Random,
            PolicyKind::LeastTried => Self::LeastTried,
            PolicyKind::Ppo => {
                let weights = saved.map_or_else(fresh, |saved| saved.weights.clone());
                Self::Ppo { learner: Box::new(Learner::new(&weights, Tuning::default())?), learns }
            }
        })
    }

    /// The index of one of the prospects, which must not be empty. `decisions` are one walker's.
    pub fn choose(
        &mut self,
        prospects: &[Prospect],
        rows: impl FnOnce() -> Rows,
        decisions: &mut Vec<Decision>,
        rng: &mut Rng,
    ) -> Result<usize, ExploreError> {
        Ok(match self {
            Self::Random => rng.usize(..prospects.len()),
            Self::LeastTried => {
                let tries = |at: &usize| (prospects[*at].tries_in_state as u64, rng.u64(..));
                (0..prospects.len()).min_by_key(tries).unwrap_or(0)
            }
            Self::Ppo { learner, learns } => {
                let decision = learner.decide(rows(), rng)?;
                let chosen = decision.chosen;
                if *learns {
                    decisions.push(decision);
                    learner.learn(decisions, rng)?;
                }
                chosen
            }
        })
    }

    /// `None` unless it has been learning.
    pub fn weights(&self) -> Option<Weights> {
        if let Self::Ppo { learner, learns: true } = self { learner.weights().ok() } else { None }
    }
}
