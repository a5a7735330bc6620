//! Real Chromium against one tiny page for each behaviour. `SAYSO_TEST_BROWSER` picks another browser than the best.
#![allow(clippy::unwrap_used, clippy::panic, reason = "the harness is test code too")]

mod activity;
mod addresses;
mod clicking;
#[cfg(target_os = "linux")]
mod endings;
mod filling;
mod frames;
mod harness;
mod lifecycle;
mod navigation;
mod server;
mod snapshots;
mod waiting;
