//! A whole run: its jobs, its budget, and what they share.

use crate::atlas::{Atlas, Edge, State};
use crate::clickability::{Clickability, Oracle};
use crate::findings::{Finding, Findings};
use crate::options::Budget;
use crate::options::ExploreOptions;
use crate::options::Progress;
use crate::policy::Policy;
use crate::route::Routes;
use crate::{ExploreError, SavedPolicy};
use sayso_browser::{Browser, Fence, Session};
use sayso_view::Vocabulary;
use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// An address with one of these in it ends the session.
const LOG_OUT: [&str; 8] = ["logout", "log-out", "log_out", "signout", "sign-out", "sign_out", "logoff", "abmelden"];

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
    pub(crate) exploring: Cell<Duration>,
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

    pub(crate) async fn enter(&self, browser: &dyn Browser) -> Result<Box<dyn Session>, ExploreError> {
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
