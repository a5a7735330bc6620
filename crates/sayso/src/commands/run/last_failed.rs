//! Which scenarios did not pass when they last ran.

use crate::load::Suite;
use crate::report::Record;
use crate::writing::write_atomically;
use sayso_run::{ScenarioId, Status};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const FORMAT: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    format: u64,
    /// Each one's file, key and row of examples.
    scenarios: BTreeSet<(PathBuf, String, Option<usize>)>,
}

pub struct LastFailed {
    path: PathBuf,
    stored: Stored,
}

fn name(suite: &Suite, id: ScenarioId) -> Option<(PathBuf, String, Option<usize>)> {
    let (document, scenario) = suite.get(id)?;
    Some((document.path.canonicalize().ok()?, scenario.key.clone(), scenario.example.as_ref().map(|own| own.row)))
}

impl LastFailed {
    /// A list that cannot be read only means that all is run.
    pub fn read(artifacts: &Path) -> Self {
        let path = artifacts.join("last-failed.json");
        let stored = std::fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok());
        Self { path, stored: stored.filter(|own: &Stored| own.format == FORMAT).unwrap_or_default() }
    }

    /// False if none of the suite is listed, and it is left whole: a run of nothing would look like a pass.
    pub fn narrow(&self, suite: &mut Suite) -> bool {
        let is_listed = |id: &ScenarioId| name(suite, *id).is_some_and(|name| self.stored.scenarios.contains(&name));
        let listed: Vec<ScenarioId> = suite.selected.iter().copied().filter(is_listed).collect();
        let has_any = !listed.is_empty();
        if has_any {
            (suite.selected, suite.manual) = (listed, Vec::new());
        }
        has_any
    }

    /// What has not run stays as it is listed.
    pub fn update(mut self, record: &Record, mask: &dyn Fn(&str) -> String) {
        let before = self.stored.scenarios.clone();
        for (id, result) in &record.results {
            match name(&record.suite, *id).filter(|(_, key, _)| mask(key) == *key) {
                Some(name) if result.status == Status::Passed => drop(self.stored.scenarios.remove(&name)),
                name => self.stored.scenarios.extend(name),
            }
        }
        self.stored.format = FORMAT;
        if let Some(json) = serde_json::to_string(&self.stored).ok().filter(|_| self.stored.scenarios != before) {
            let _ = write_atomically(&self.path, &json);
        }
    }
}
