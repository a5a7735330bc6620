//! Explores an app with no scenario, and writes one for each fault that it finds, or a whole suite.

mod atlas;
pub mod clickability;
mod echo;
mod error;
mod expedition;
mod features;
mod findings;
mod form;
pub mod learn;
mod map;
mod options;
mod paths;
mod policy;
mod route;
mod saved;
mod scout;
mod script;
mod sight;
mod stride;
mod suite;
pub mod training;
mod values;
mod view;
mod walker;
mod workers;

pub use crate::findings::{Finding, Proof};
pub use crate::options::Progress;
pub use crate::options::{Budget, ExploreOptions};
pub use atlas::{Edge, State};
pub use error::ExploreError;
pub use expedition::{Expedition, Report};
pub use findings::FaultKind;
pub use map::map_svg;
pub use policy::PolicyKind;
pub use saved::SavedPolicy;
pub use suite::Test;

use std::hash::{DefaultHasher, Hash, Hasher};

/// Stands for a value. It differs from build to build, so only the graphs for training store it.
type Key = u64;

fn key(value: impl Hash) -> Key {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
