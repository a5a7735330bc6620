//! Runs scenarios in a browser, and tells listeners what happens.

mod event;
mod explain;
mod files;
mod mask;
mod merge;
mod options;
mod perform;
mod phrase;
mod plan;
mod player;
mod schedule;
mod script;
mod step;
mod values;

pub use event::{Event, Note, NoteKind, Problem, ScenarioId, ScenarioResult, Status, StepResult};
pub use explain::{Explanation, explain};
pub use mask::Mask;
pub use options::Options;
pub use plan::{InputError, Plan, prepare};
