//! One step: replay its lock entry if it has one, and otherwise resolve it on the page.

mod consult;
mod heal;
mod replay;
mod resolve;
mod result;
mod unit;
