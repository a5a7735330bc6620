//! What breaks, what is too large, and what a stranger's files may not do.
#![cfg(test)]

mod breakdowns;
mod echo;
mod limits;
#[path = "../cli/loopback.rs"]
mod loopback;
mod machines;
#[expect(dead_code, reason = "shared with the tests of steps")]
#[path = "../steps/model/server.rs"]
mod model;
#[expect(dead_code, reason = "shared with the tests of the command line")]
#[path = "../cli/project.rs"]
mod project;
mod secret;
mod site;
mod stops;
mod strangers;
