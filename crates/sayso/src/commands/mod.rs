//! One file for each command.

mod check;
mod demo;
mod doctor;
mod export;
mod run;

pub use check::check;
pub use demo::demo;
pub use doctor::doctor;
pub use export::export;
pub use run::run;
