//! Reads scenario files into [`Scenario`]s that know their place in the source.

mod model;

pub use model::{Document, Example, Format, Intent, Scenario, Step};
