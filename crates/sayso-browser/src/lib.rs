//! Drives a browser. No protocol type crosses this crate's interface.

mod error;
mod session;

pub use error::{BrowserError, Obstacle};
pub use session::{Browser, ContextOptions, Session};
