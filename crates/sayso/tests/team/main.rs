//! What a team with many cases needs: spreadsheets, hooks, environments, reports to look at, and ways to write.
#![cfg(test)]

mod choosing;
mod commands;
mod docs;
#[path = "../faults/echo.rs"]
mod echo;
mod html;
#[path = "../cli/loopback.rs"]
mod loopback;
mod network;
#[path = "../cli/project.rs"]
mod project;
mod workbook;
mod writing;

use serde_json::Value;

const SAYSO: &str = env!("CARGO_BIN_EXE_sayso");

fn statuses(report: &Value) -> Vec<&str> {
    report["scenarios"].as_array().unwrap().iter().map(|own| own["status"].as_str().unwrap()).collect()
}

/// A feature with a scenario for each line of tags and steps, parted by `;`. They are named 1, 2 and so on.
fn feature(scenarios: &[(&str, &str)]) -> String {
    let one = |(number, (tags, steps)): (usize, &(&str, &str))| {
        format!("{tags}\nScenario: {number}\n* {}\n", steps.replace("; ", "\n* "))
    };
    (1..).zip(scenarios).map(one).fold("Feature: F\n".into(), |all, own| all + &own)
}
