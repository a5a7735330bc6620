//! Settling steps by pointing: `run --ask`, `record` and `mcp`.
#![cfg(test)]

mod agent;
mod asking;
#[path = "../cli/loopback.rs"]
mod loopback;
#[allow(dead_code)]
#[path = "../cli/project.rs"]
mod project;
mod recording;
mod screen;
mod site;

use project::Project;
use rexpect::session::{PtySession, spawn_command};

fn terminal(project: &Project, arguments: &str, screen: Option<&screen::Screen>) -> PtySession {
    let mut command = project.command(arguments);
    command.env("NO_COLOR", "1").env("TERM", "xterm").envs(screen.map(|own| ("DISPLAY", &own.display)));
    spawn_command(command, Some(60_000)).unwrap()
}
