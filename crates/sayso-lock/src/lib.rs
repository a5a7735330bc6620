//! The lock file: what each step came to when it last passed. `docs/lock-file.md` describes the format.

mod file;
mod format;
mod names;
mod template;

pub use file::{LockError, from_json, lock_path, read, update};
pub use format::{Engine, Entry, FORMAT, Lock, ScenarioLock, StepKey, StepLock};
pub use names::{NamesError, TaughtName, read_names, teach};
pub use template::{Part, Source, parse, render};
