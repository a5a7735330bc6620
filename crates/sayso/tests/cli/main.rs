//! Runs the binary as a user does: bad input, settings, exit codes, reports, signals, the demo and the doctor.

#![cfg(test)]

mod bad_input;
mod check;
mod demo;
mod doctor;
mod ollama;
mod outcomes;
mod project;
mod settings;
mod shards;
#[cfg(target_os = "linux")]
mod signals;
