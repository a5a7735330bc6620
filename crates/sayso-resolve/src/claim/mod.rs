//! Turns a claim into concrete checks. The page chooses the subject by what exists, never by whether the check holds.

mod arrival;
mod check;
mod count;
mod kinds;
mod native;
mod shown;
mod state;
mod subject;
mod value;

pub use arrival::is_at;
pub use kinds::plan;
pub use native::of_native_dialog;
pub use subject::{uncut_first, value_of};
