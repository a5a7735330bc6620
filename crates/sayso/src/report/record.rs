//! What a run has come to so far.

use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::shard::Shard;
use sayso_model::Model;
use sayso_run::{Event, Picture, ScenarioId, ScenarioResult, Status, StepResult};
use sayso_scenario::{Document, Scenario};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// All that is known about a run so far.
#[derive(Default)]
pub struct Record {
    pub suite: Suite,
    pub shard: Option<Shard>,
    pub results: BTreeMap<ScenarioId, ScenarioResult>,
    /// What kept the run from starting or finishing.
    pub errors: Vec<Diagnostic>,
    pub locks_written: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub browser: Option<String>,
    pub model: Option<Arc<Model>>,
    pub duration: Duration,
    /// Scenarios were left out on purpose after the first stop.
    pub fails_fast: bool,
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

    /// The selected and the manual scenarios, in the order of the files.
    pub(crate) fn listed(&self) -> Vec<ScenarioId> {
        let mut ids = [&self.suite.selected[..], &self.suite.manual].concat();
        ids.sort();
        ids
    }

    /// A scenario that did not finish is skipped.
    pub fn outcomes(&self) -> impl Iterator<Item = (&Document, &Scenario, ScenarioResult)> {
        self.listed().into_iter().filter_map(|id| {
            let (document, scenario) = self.suite.get(id)?;
            Some((document, scenario, self.results.get(&id).cloned().unwrap_or_else(|| not_run(id, scenario))))
        })
    }

    /// For each step of each outcome.
    pub fn pictures(&self) -> Vec<Vec<Option<Picture>>> {
        self.outcomes().map(|(_, _, result)| result.steps.into_iter().map(|step| step.picture).collect()).collect()
    }

    pub fn exit(&self) -> Exit {
        let unfinished =
            (!self.fails_fast && self.results.len() < self.suite.selected.len()).then_some(Exit::Environment);
        self.results.values().map(Exit::of).chain(unfinished).max().unwrap_or(Exit::BadInput)
    }

    /// The number of scenarios with each status.
    pub fn summary(&self) -> Value {
        let (listed, status) =
            (self.listed(), |id| self.results.get(&id).map_or(Status::Skipped, |result| result.status));
        let with = |wanted| listed.iter().filter(|id| status(**id) == wanted).count();
        STATUSES.map(|status| (status_word(status), with(status))).into_iter().collect()
    }

    pub fn flaky(&self) -> usize {
        self.results.values().filter(|result| result.is_flaky()).count()
    }
}

pub(crate) fn not_run(id: ScenarioId, scenario: &Scenario) -> ScenarioResult {
    let steps = scenario.steps.iter().zip(scenario.texts()).map(|(step, text)| StepResult::skipped(step.line, text));
    ScenarioResult::skipped(id, scenario.name.clone(), steps.collect())
}

pub(crate) const STATUSES: [Status; 5] =
    [Status::Passed, Status::Failed, Status::Unclear, Status::Error, Status::Skipped];

pub(crate) fn status_word(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Failed => "failed",
        Status::Unclear => "unclear",
        Status::Error => "error",
        Status::Skipped => "skipped",
    }
}

/// The rows of an Outline often share a name, and their numbers tell them apart.
pub fn title(name: &str, row: Option<usize>) -> String {
    row.map_or(name.into(), |row| format!("{name} (example {row})"))
}

/// Why the scenario stopped.
pub fn stop_of(document: &Document, scenario: &Scenario, result: &ScenarioResult) -> Option<Diagnostic> {
    let mut steps = scenario.steps.iter().zip(&result.steps);
    steps.find_map(|(step, outcome)| Some(Diagnostic::of_step(document, scenario, step, outcome.problem.as_ref()?)))
}
