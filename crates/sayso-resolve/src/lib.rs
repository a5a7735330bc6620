//! Turns a typed step into operations on a page. It never sees a step's grammar, and never touches a browser.
//!
//! The runner makes an [`Agenda`] of a step, and asks it for the [`Next`] operation until it is done.

mod act;
mod agenda;
mod audit;
mod claim;
mod dispatch;
mod find;
mod goal;
mod survey;
mod task;

pub use act::{asking_button, close_banner, confirming_form, open_dialog};
pub use agenda::{Agenda, Next};
pub use audit::{shortfall, tighten};
pub use dispatch::plan;
pub use find::{Found, Miss, Query, Want, place_at};
pub use goal::{expects_refusal, refusal_is_expected};
pub use survey::{Purpose, Sending, Survey};
pub use task::{Context, Decision, MadeUp, Plan, Task};
