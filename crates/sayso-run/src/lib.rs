//! Runs scenarios in a browser, and tells listeners what happens.

mod address;
mod consult;
mod event;
mod explain;
mod files;
mod locked;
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
pub use files::{resolve_url, sample, upload_path};
pub use locked::{LockedScenario, LockedStep, locked};
pub use mask::Mask;
pub use options::Options;
pub use plan::{InputError, Plan, prepare};
pub use values::remembered_key;
