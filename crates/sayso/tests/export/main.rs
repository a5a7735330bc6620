//! `sayso export`: what it writes and refuses, and its projects in the real frameworks.

#![allow(clippy::unwrap_used, clippy::panic)]

mod frameworks;
mod genia;
#[path = "../cli/loopback.rs"]
mod loopback;
mod meaning;
#[allow(dead_code, reason = "shared with the command line's tests")]
#[path = "../cli/project.rs"]
mod project;
mod refusals;
mod shop;
