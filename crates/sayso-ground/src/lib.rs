//! Decides what a step means on a page. It never touches a browser.
//!
//! The runner makes an [`Agenda`] of a step, and asks it for the [`Next`] operation until it is done.

mod act;
mod aftermath;
mod agenda;
mod assist;
mod claim;
mod find;
mod form;
mod judge;
mod memory;
mod page;
mod pattern;
mod read;
mod reading;
mod recipe;
mod stop;
mod survey;
mod words;

pub use act::close_banner;
pub use aftermath::Aftermath;
pub use agenda::{Agenda, Decision, MadeUp, Next};
pub use assist::{Counsel, ExamQuestion, ModelMode, exam};
pub use find::identity::locate;
pub use form::{Field, FieldKind, Form};
pub use judge::{Evidence, Outcome, judge, read_place};
pub use memory::Memory;
pub use page::{Page, Selections};
pub use pattern::{is_pattern, matches_pattern};
pub use read::StepText;
pub use reading::Reading;
pub use recipe::Recipe;
pub use sayso_scenario::quoted;
pub use stop::Stop;
pub use survey::{Purpose, Sending, Survey};
pub use words::text::contains as contains_words;
pub use words::{ATOM_END, ATOM_START, Vocabulary};
