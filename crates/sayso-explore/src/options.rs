use crate::SavedPolicy;
use crate::clickability::Clickability;
use crate::policy::PolicyKind;
use sayso_run::{Options, Plan, ScenarioId};
use serde::Serialize;
use std::time::Duration;
use url::Url;

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub steps: Option<usize>,
    pub time: Option<Duration>,
}

pub struct ExploreOptions<'o> {
    pub start: Url,
    /// Played first in each context.
    pub setup: Option<(&'o Plan, ScenarioId)>,
    /// Texts of controls and addresses to keep away from.
    pub avoided: Vec<String>,
    pub policy: PolicyKind,
    pub saved_policy: Option<SavedPolicy>,
    pub learns: bool,
    pub writes_suite: bool,
    /// For training.
    pub records_graph: bool,
    pub clickability: Clickability,
    pub seed: u64,
    pub budget: Budget,
    /// How long an action waits for its element, and for what it started.
    pub timeout: Duration,
    /// With the jobs, and all that findings are replayed with.
    pub run: &'o Options,
    pub listener: &'o dyn Fn(Progress),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Progress {
    pub steps: usize,
    pub states: usize,
    pub findings: usize,
    /// The sum so far.
    pub reward: f32,
}
