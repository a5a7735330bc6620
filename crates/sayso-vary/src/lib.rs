//! Asks what a scenario leaves out, and turns a scenario that passes into boundary cases for its form.

mod basis;
pub mod clarify;
mod classes;
mod constraint;
pub mod covering;
mod error;
mod finding;
mod fresh;
mod knowledge;
mod narrow;
mod outline;
mod parameter;
mod roles;
mod subject;
mod table;
mod trial;
mod variation;

pub use crate::variation::feature;
pub use basis::Basis;
pub use classes::Samples;
pub use error::VaryError;
pub use finding::{Defect, Finding};
pub use knowledge::Knowledge;
pub use trial::Observed;
pub use variation::{Progress, Variant, Variation, VaryOptions, vary};
