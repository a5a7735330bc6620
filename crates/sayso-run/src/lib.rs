//! Runs scenarios in a browser, and tells listeners what happens.

mod address;
mod consult;
mod event;
mod explain;
mod files;
mod hosts;
mod locked;
mod mask;
mod merge;
mod once;
mod options;
mod perform;
mod phrase;
mod plan;
mod player;
mod playing;
mod rehearsal;
mod schedule;
mod script;
mod step;
mod trail;
mod values;
mod witness;

pub use event::{Event, Note, NoteKind, Problem, ScenarioId, ScenarioResult, Status, StepResult};
pub use explain::{Explanation, explain};
pub use files::{page_path, resolve_url, sample, upload_path};
pub use hosts::is_allowed_host;
pub use locked::{LockedScenario, LockedStep, locked, with_secrets_named};
pub use mask::Mask;
pub use options::Options;
pub use plan::{InputError, Plan, prepare};
pub use rehearsal::{Recording, Rehearsal, Setback};
pub use trail::{Move, Submission};
pub use values::{UNIQUE, remembered_key};
pub use witness::Witness;
