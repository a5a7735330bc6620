//! One step: replay its lock entry if it has one, and otherwise resolve it on the page.

mod asking;
mod consult;
mod heal;
mod pointing;
mod replay;
mod resolve;
mod result;
mod unit;

pub use pointing::Pointed;
