//! The parts of a JSON report that other reports are made from. Keys that came later in its format may be absent.

use crate::console::Console;
use crate::shard::Shard;
use serde::Deserialize;
use serde_json::Value;
use std::path::Path;

#[derive(Deserialize)]
pub struct Report {
    pub exit_code: Option<u8>,
    pub duration_ms: f64,
    pub shard: Option<Shard>,
    pub errors: Vec<Cause>,
    pub scenarios: Vec<Scenario>,
}

#[derive(Deserialize)]
pub struct Scenario {
    pub file: String,
    name: String,
    pub id: Option<String>,
    #[serde(default)]
    pub manual: bool,
    example: Option<Example>,
    pub status: String,
    #[serde(default)]
    pub flaky: bool,
    #[serde(default)]
    pub earlier_tries: Vec<Try>,
    pub duration_ms: f64,
    pub notes: Vec<Cause>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Example {
    row: usize,
}

#[derive(Deserialize)]
pub struct Try {
    pub lost: bool,
    pub status: String,
    pub message: String,
}

#[derive(Deserialize)]
pub struct Step {
    pub line: usize,
    pub text: String,
    pub status: String,
    pub notes: Vec<Cause>,
    problem: Option<Cause>,
}

/// An error, a step's problem or a note.
#[derive(Clone, Default, Deserialize)]
pub struct Cause {
    pub message: String,
    file: Option<String>,
    line: Option<usize>,
    excerpt: Option<String>,
}

impl Report {
    /// With all that the file holds.
    pub fn read(path: &Path) -> Result<(Self, Value), String> {
        let text = sayso_scenario::read_text(path).map_err(|error| error.to_string())?;
        let no_report = |error: serde_json::Error| format!("this is no JSON report of `sayso run`: {error}");
        let json: Value = serde_json::from_str(&text).map_err(no_report)?;
        if json["format"].as_u64().is_some_and(|format| format > super::json::FORMAT) {
            return Err("a newer sayso wrote this report".into());
        }
        Ok((Self::deserialize(&json).map_err(no_report)?, json))
    }
}

impl Scenario {
    pub fn title(&self) -> String {
        super::record::title(&self.name, self.example.as_ref().map(|example| example.row))
    }

    pub fn stop(&self) -> Option<&Cause> {
        self.steps.iter().find_map(|step| step.problem.as_ref())
    }
}

impl Cause {
    pub fn new(message: &str) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn place(&self) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        self.file.as_ref().map_or("run".into(), |file| format!("{file}{line}"))
    }

    /// As the terminal showed it.
    pub fn shown(&self) -> String {
        self.excerpt
            .as_ref()
            .unwrap_or(&self.message)
            .lines()
            .map(|line| Console::default().safe(line) + "\n")
            .collect()
    }
}
