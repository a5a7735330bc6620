//! Drives a browser. No protocol type crosses this crate's interface.

mod bidi;
mod cdp;
mod driver;
mod error;
mod fence;
mod find;
mod firefox;
mod grid;
mod journal;
mod json;
mod keys;
mod kind;
mod launch;
mod live;
mod network;
mod process;
mod rpc;
mod script;
mod session;
mod trust;

pub use crate::kind::BrowserKind;
pub use error::{BrowserError, Obstacle};
pub use fence::Fence;
pub use find::chromiums;
pub use grid::without_credentials;
pub use launch::{LaunchOptions, Launcher, launch};
pub use network::Network;
pub use process::kill_all;
pub use session::{Browser, ContextOptions, Picture, SavedState, Session};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Ignores poisoning: cleaning up after a panic needs these locks most of all.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

type Result<T, E = BrowserError> = std::result::Result<T, E>;
