//! `explore`, on pages with known faults.
#![cfg(test)]

mod app;
mod findings;
mod limits;
#[path = "../cli/loopback.rs"]
mod loopback;
#[expect(dead_code, reason = "shared with the tests of steps")]
#[path = "../steps/model/server.rs"]
mod model;
mod policies;
#[path = "../cli/project.rs"]
mod project;
mod suite;

use project::Project;
use serde_json::Value;

/// The report of a run with one job.
fn explore(project: &Project, arguments: &str, code: i32) -> Value {
    project.sayso(&format!("explore {arguments} --jobs 1 --seed 1 --json r.json")).exits(code);
    project.json("r.json")
}

/// One key of each of the list's entries, sorted.
fn all(list: &Value, key: &str) -> Vec<String> {
    let mut texts: Vec<String> = list.as_array().unwrap().iter().map(|own| own[key].as_str().unwrap().into()).collect();
    texts.sort();
    texts
}
