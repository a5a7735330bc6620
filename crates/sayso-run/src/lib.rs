//! Runs scenarios in a browser, and tells listeners what happens.

mod event;
mod options;

pub use event::{Event, Note, NoteKind, Problem, ScenarioId, ScenarioResult, Status, StepResult};
pub use options::Options;
