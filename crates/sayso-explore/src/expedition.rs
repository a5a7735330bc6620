//! A whole run: its jobs, its budget, and what they share.

use crate::atlas::{Atlas, Edge, State};
use crate::clickability::{Clickability, Oracle};
use crate::findings::{Finding, Findings, Prover};
use crate::policy::{Policy, PolicyKind};
use crate::route::Routes;
use crate::walker::{Job, Walker};
use crate::{ExploreError, SavedPolicy};
use fastrand::Rng;
use futures_util::future::try_join_all;
use sayso_browser::{Browser, Fence, Session};
use sayso_run::{Options, Plan, ScenarioId};
use sayso_view::Vocabulary;
use serde::Serialize;
use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use url::Url;

/// An address with one of these in it ends the session.
const LOG_OUT: [&str; 8] = ["logout", "log-out", "log_out", "signout", "sign-out", "sign_out", "logoff", "abmelden"];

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

#[derive(Default)]
pub struct Report {
    pub steps: usize,
    pub states: Vec<State>,
    pub edges: Vec<Edge>,
    pub findings: Vec<Finding>,
    /// The progress after each decision.
    pub curve: Vec<Progress>,
    /// `None` unless it has been learning.
    pub policy: Option<SavedPolicy>,
    /// The part of the time spent exploring, and not on findings.
    pub exploring: Duration,
}

pub struct Expedition<'e> {
    pub(crate) options: ExploreOptions<'e>,
    pub(crate) fence: Fence,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) oracle: Oracle,
    pub(crate) scratch: TempDir,
    pub(crate) atlas: RefCell<Atlas>,
    pub(crate) routes: RefCell<Routes>,
    pub(crate) policy: RefCell<Policy>,
    pub(crate) findings: RefCell<Findings>,
    steps: Cell<usize>,
    curve: RefCell<Vec<Progress>>,
    started: Instant,
    exploring: Cell<Duration>,
}

impl<'e> Expedition<'e> {
    pub fn new(options: ExploreOptions<'e>) -> Result<Self, ExploreError> {
        let policy = Policy::new(options.policy, options.saved_policy.as_ref(), options.learns, options.seed)?;
        Ok(Self {
            fence: Fence::new(&options.start, options.avoided.iter().map(String::as_str).chain(LOG_OUT)),
            vocabulary: Vocabulary::new(&options.run.synonyms),
            oracle: Oracle::new(options.run),
            scratch: tempfile::tempdir().map_err(ExploreError::Scratch)?,
            atlas: RefCell::default(),
            routes: RefCell::default(),
            policy: RefCell::new(policy),
            findings: RefCell::default(),
            steps: Cell::new(0),
            curve: RefCell::default(),
            started: Instant::now(),
            exploring: Cell::default(),
            options,
        })
    }

    /// It may be dropped at any time: [`report`](Self::report) has all that was found until then.
    pub async fn run(&self, browser: &dyn Browser) -> Result<(), ExploreError> {
        let explored = try_join_all((0..self.options.run.jobs.max(1)).map(|job| self.work(job, browser))).await;
        // Exploring changes the app's data, and a scenario has to fail on the data that is left.
        Prover { expedition: self, browser }.check_again().await;
        explored.map(drop)
    }

    async fn work(&self, number: usize, browser: &dyn Browser) -> Result<(), ExploreError> {
        let rng = Rng::with_seed(crate::key((self.options.seed, number)));
        let mut job = Job { rng, decisions: Vec::new() };
        while self.has_budget() {
            let started = Instant::now();
            let mut session = self.enter(browser).await?;
            let (strides, history) = Default::default();
            let mut walker =
                Walker { expedition: self, session: &mut *session, job: &mut job, strides, history, entrance: None };
            let walked = walker.walk().await;
            session.close().await;
            self.exploring.update(|sum| sum + started.elapsed() / self.options.run.jobs.max(1) as u32);
            Prover { expedition: self, browser }.prove_new().await;
            walked?;
        }
        Ok(())
    }

    async fn enter(&self, browser: &dyn Browser) -> Result<Box<dyn Session>, ExploreError> {
        let mut session = match self.options.setup {
            Some((plan, id)) => plan.enter(id, browser).await.map_err(ExploreError::Setup)?,
            None => browser.open(&self.options.run.context(Some(&self.options.start))).await?,
        };
        session.confine(&self.fence).await?;
        if self.options.clickability == Clickability::Listeners {
            session.watch_listeners().await?;
        }
        Ok(session)
    }

    pub(crate) fn has_budget(&self) -> bool {
        let Budget { steps, time } = self.options.budget;
        steps.is_none_or(|steps| self.steps.get() < steps) && time.is_none_or(|time| self.started.elapsed() < time)
    }

    /// Takes one step from the budget, if one is left.
    pub(crate) fn spend(&self) -> bool {
        let has_budget = self.has_budget();
        self.steps.update(|steps| steps + usize::from(has_budget));
        has_budget
    }

    pub(crate) fn note_reward(&self, reward: f32) {
        let mut curve = self.curve.borrow_mut();
        let progress = Progress {
            steps: self.steps.get(),
            states: self.atlas.borrow().states.all.len(),
            findings: self.findings.borrow().count(),
            reward: curve.last().map_or(0.0, |own| own.reward) + reward,
        };
        curve.push(progress);
        (self.options.listener)(progress);
    }

    pub fn report(self) -> Report {
        let (states, steps) = (self.atlas.into_inner().states, self.steps.get());
        let earlier = self.options.saved_policy.map_or(0, |saved| saved.steps);
        Report {
            steps,
            states: states.all,
            edges: states.edges,
            findings: self.findings.into_inner().into_all(),
            curve: self.curve.into_inner(),
            policy: self
                .policy
                .borrow()
                .weights()
                .map(|weights| SavedPolicy::new(weights, earlier.saturating_add(steps))),
            exploring: self.exploring.get(),
        }
    }
}
