//! `clarify` and `vary`, on forms that a real server validates and whose every verdict it records.
#![cfg(test)]

mod app;
mod booking;
mod clarify;
mod knowledge;
#[path = "../cli/loopback.rs"]
mod loopback;
#[expect(dead_code, reason = "shared with the tests of steps")]
#[path = "../steps/model/server.rs"]
mod model;
#[expect(dead_code, reason = "shared with the tests of the command line")]
#[path = "../cli/project.rs"]
mod project;
mod vary;
