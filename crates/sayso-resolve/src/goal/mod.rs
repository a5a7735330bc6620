//! Goals: skills that take several acts, and end by proving their outcome.

mod confirm;
mod create;
mod delete;
mod edit;
mod list;
mod navigate;
mod other;
mod proof;
mod record;
mod search;
mod session;
mod submit;

pub use create::create;
pub use delete::delete;
pub use edit::{edit, rename};
pub use list::{arrange, sort_column};
pub use navigate::go_to;
pub use other::other;
pub use proof::{expects_refusal, refusal_is_expected};
pub use search::search;
pub use session::{log_in, log_out};
pub use submit::submit;
