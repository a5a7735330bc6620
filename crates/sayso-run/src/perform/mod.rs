//! Carries operations out in the browser.

mod acting;
mod attempt;
mod scrolling;
mod waiting;

pub use waiting::{Attempt, Patience};
