//! Reporters. They only listen: the terminal as events come, the files to the record of them.

mod files;
mod github;
pub mod html;
mod json;
mod junit;
mod messages;
pub mod read;
mod record;
mod status;
pub mod stops;
mod terminal;

pub use crate::report::record::Record;
pub use crate::report::record::{stop_of, title};
pub use crate::report::status::painted;
pub use files::{ReportFiles, write_report};
pub use github::annotate;
pub use json::{FORMAT, json_errors};
pub use terminal::{Terminal, cost, cost_line, step_lines, tally};
