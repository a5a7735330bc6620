//! Reporters. They only listen: the terminal as events come, the files to the record of them.

mod files;
mod json;
mod junit;
mod terminal;

pub use files::{ReportFiles, write_atomically, write_report};
pub use json::json_errors;
pub use terminal::{Terminal, cost};

use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use sayso_model::Model;
use sayso_run::{Event, ScenarioId, ScenarioResult, Status, StepResult};
use sayso_scenario::{Document, Scenario};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// All that is known about a run so far.
#[derive(Default)]
pub struct Record {
    pub suite: Suite,
    pub results: BTreeMap<ScenarioId, ScenarioResult>,
    /// What kept the run from starting or finishing.
    pub errors: Vec<Diagnostic>,
    pub locks_written: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub browser: Option<String>,
    pub model: Option<Arc<Model>>,
    pub duration: Duration,
}

impl Record {
    pub fn hear(&mut self, event: Event) {
        match event {
            Event::ScenarioFinished(result) => drop(self.results.insert(result.id, *result)),
            Event::LockWritten(path) => self.locks_written.push(path),
            Event::LockNotWritten { path, cause } => {
                self.warnings.push(format!("{} was not saved: {cause}", path.display()))
            }
            Event::ScenarioStarted(_) | Event::StepStarted { .. } => {}
        }
    }

    /// Each selected scenario, in the order of the files. One that did not finish is skipped.
    pub fn outcomes(&self) -> impl Iterator<Item = (&Document, &Scenario, ScenarioResult)> {
        self.suite.scenarios().map(|(id, document, scenario)| {
            (document, scenario, self.results.get(&id).cloned().unwrap_or_else(|| not_run(id, scenario)))
        })
    }

    pub fn exit(&self) -> Exit {
        self.outcomes().map(|(_, _, result)| Exit::of(&result)).max().unwrap_or(Exit::BadInput)
    }

    pub fn count(&self, status: Status) -> usize {
        self.outcomes().filter(|(_, _, result)| result.status == status).count()
    }
}

fn not_run(id: ScenarioId, scenario: &Scenario) -> ScenarioResult {
    let steps = scenario.steps.iter().zip(scenario.texts()).map(|(step, text)| StepResult::skipped(step.line, text));
    let (name, steps) = (scenario.name.clone(), steps.collect());
    ScenarioResult { id, name, status: Status::Skipped, steps, notes: Vec::new(), duration: Duration::ZERO }
}

const STATUSES: [Status; 5] = [Status::Passed, Status::Failed, Status::Unclear, Status::Error, Status::Skipped];

fn status_word(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Failed => "failed",
        Status::Unclear => "unclear",
        Status::Error => "error",
        Status::Skipped => "skipped",
    }
}

/// The rows of an Outline often share a name, and their numbers tell them apart.
fn title(scenario: &Scenario, result: &ScenarioResult) -> String {
    match &scenario.example {
        Some(example) => format!("{} (example {})", result.name, example.row),
        None => result.name.clone(),
    }
}

/// Why the scenario stopped.
pub fn stop_of(document: &Document, scenario: &Scenario, result: &ScenarioResult) -> Option<Diagnostic> {
    let mut steps = scenario.steps.iter().zip(&result.steps);
    steps.find_map(|(step, outcome)| Some(Diagnostic::of_step(document, step, outcome.problem.as_ref()?)))
}
