//! The file that carries a policy to the next run.

use crate::learn::Weights;
use crate::{ExploreError, features};
use serde::{Deserialize, Serialize};

/// The features and their order are part of a format.
const FORMAT: u64 = 1;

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

    pub fn parse(text: &str) -> Result<Self, ExploreError> {
        let bad = |why: String| ExploreError::Policy(format!("this is no policy that sayso saved: {why}"));
        let json: serde_json::Value = serde_json::from_str(text).map_err(|error| bad(error.to_string()))?;
        if let Some(newer) = json["format"].as_u64().filter(|format| *format > FORMAT) {
            return Err(ExploreError::Policy(format!(
                "the policy has format {newer}, and this sayso reads up to {FORMAT}"
            )));
        }
        let saved = Self::deserialize(json).map_err(|error| bad(error.to_string()))?;
        if saved.weights.fit(features::COUNT) { Ok(saved) } else { Err(bad("its weights are damaged".into())) }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}
