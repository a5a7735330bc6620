//! Carries operations out in the browser.

mod acting;
mod attempt;
mod waiting;

pub use waiting::{Attempt, Patience};
