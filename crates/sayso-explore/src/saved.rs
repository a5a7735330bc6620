//! The file that carries a policy to the next run.

use crate::learn::Weights;
use crate::{ExploreError, features};
use serde::{Deserialize, Serialize};

/// The features and their order are part of a format.
const FORMAT: u64 = 2;
/// Format 2 only adds features after these.
const FEATURES_OF_FORMAT_1: usize = 43;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedPolicy {
    format: u64,
    /// How many steps it has learnt from.
    pub steps: usize,
    pub(crate) weights: Weights,
}

impl SavedPolicy {
    pub(crate) fn new(weights: Weights, steps: usize) -> Self {
        Self { format: FORMAT, steps, weights }
    }

    /// The one that was trained ahead of time.
    pub fn shipped() -> Result<Self, ExploreError> {
        Self::parse(include_str!("../policy.json"))
    }

    pub fn parse(text: &str) -> Result<Self, ExploreError> {
        let bad = |why: String| ExploreError::Policy(format!("this is no policy that sayso saved: {why}"));
        let json: serde_json::Value = serde_json::from_str(text).map_err(|error| bad(error.to_string()))?;
        if let Some(newer) = json["format"].as_u64().filter(|format| *format > FORMAT) {
            return Err(ExploreError::Policy(format!(
                "the policy has format {newer}, and this sayso reads up to {FORMAT}"
            )));
        }
        let saved = Self::deserialize(json).map_err(|error| bad(error.to_string()))?;
        if !saved.weights.fit(if saved.format == 1 { FEATURES_OF_FORMAT_1 } else { features::COUNT }) {
            return Err(bad("its weights are damaged".into()));
        }
        Ok(Self::new(saved.weights.widened(features::COUNT), saved.steps))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::{Learner, Rows, Tuning};
    use fastrand::Rng;

    #[test]
    fn a_policy_of_format_1_chooses_as_it_did() {
        let text = include_str!("../../sayso/tests/explore/policy-1.json");
        let old = serde_json::from_str::<SavedPolicy>(text).unwrap().weights;
        let [old, new] =
            [old, SavedPolicy::parse(text).unwrap().weights].map(|own| Learner::new(&own, Tuning::default()).unwrap());
        let mut rng = Rng::with_seed(1);
        for _ in 0..20 {
            let rows: Rows = (0..30).map(|_| (0..features::COUNT).map(|_| rng.f32()).collect()).collect();
            let short: Rows = rows.iter().map(|row| row[..FEATURES_OF_FORMAT_1].to_vec()).collect();
            assert_eq!(new.favourite(&rows).unwrap(), old.favourite(&short).unwrap());
        }
    }
}
