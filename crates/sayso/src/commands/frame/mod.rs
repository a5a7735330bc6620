//! What the commands that work in a browser have in common.

mod ending;
mod failure;
mod input;
mod lifecycle;

pub use ending::finish;
pub use failure::{Failure, explain};
pub use input::{base_for, console_for, one_file, seed, settings, start_url};
pub use lifecycle::with_browser;
