//! Explores an app with no scenario, and writes one for each fault that it finds.

mod atlas;
pub mod clickability;
mod error;
mod expedition;
mod features;
mod findings;
mod form;
pub mod learn;
mod map;
mod options;
mod policy;
mod route;
mod saved;
mod stride;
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

use std::hash::{DefaultHasher, Hash, Hasher};

/// Stands for a value within one run, and is never stored.
type Key = u64;

fn key(value: impl Hash) -> Key {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
