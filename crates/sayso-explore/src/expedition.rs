//! A whole run: its jobs, its budget, and what they share.

use crate::atlas::{Edge, State};
use crate::clickability::{Clickability, Oracle};
use crate::findings::{Finding, Findings};
use crate::options::{Budget, ExploreOptions, Progress};
use crate::policy::Policy;
use crate::route::Routes;
use crate::scout::Scout;
use crate::suite::{Drafts, Test};
use crate::training::Graph;
use crate::{ExploreError, SavedPolicy};
use sayso_browser::{Browser, Fence, Session};
use sayso_page::PageError;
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
    pub suite: Vec<Test>,
    pub graph: Option<Graph>,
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
    pub(crate) scout: RefCell<Scout>,
    pub(crate) graph: RefCell<Option<Graph>>,
    pub(crate) drafts: RefCell<Drafts>,
    pub(crate) suite: RefCell<Vec<Test>>,
    is_surveying: Cell<bool>,
    pub(crate) routes: RefCell<Routes>,
    pub(crate) policy: RefCell<Policy>,
    pub(crate) findings: RefCell<Findings>,
    steps: Cell<usize>,
    curve: RefCell<Vec<Progress>>,
    started: Cell<Instant>,
    pub(crate) exploring: Cell<Duration>,
}

impl<'e> Expedition<'e> {
    pub fn new(options: ExploreOptions<'e>) -> Result<Self, ExploreError> {
        let policy = Policy::new(options.policy, options.saved_policy.as_ref(), options.learns)?;
        Ok(Self {
            fence: Fence::new(&options.start, options.avoided.iter().map(String::as_str).chain(LOG_OUT)),
            vocabulary: Vocabulary::new(&options.run.synonyms),
            oracle: Oracle::new(options.run),
            scratch: tempfile::tempdir().map_err(ExploreError::Scratch)?,
            scout: RefCell::default(),
            graph: RefCell::new(options.records_graph.then(Graph::default)),
            drafts: RefCell::default(),
            suite: RefCell::default(),
            is_surveying: Cell::new(options.writes_suite),
            routes: RefCell::default(),
            policy: RefCell::new(policy),
            findings: RefCell::default(),
            steps: Cell::new(0),
            curve: RefCell::default(),
            started: Cell::new(Instant::now()),
            exploring: Cell::default(),
            options,
        })
    }

    /// With the errors that the pages of the setup had.
    pub(crate) async fn enter(
        &self,
        browser: &dyn Browser,
    ) -> Result<(Box<dyn Session>, Vec<PageError>), ExploreError> {
        let (mut session, errors) = match self.options.setup {
            Some((plan, id)) => plan.enter(id, browser).await.map_err(ExploreError::Setup)?,
            None => (browser.open(&self.options.run.context(Some(&self.options.start))).await?, Vec::new()),
        };
        session.confine(&self.fence).await?;
        if self.options.clickability == Clickability::Listeners {
            session.watch_listeners().await?;
        }
        Ok((session, errors))
    }

    /// A suite has to run on fresh data, so the first half of its budget only looks around.
    pub(crate) fn is_surveying(&self) -> bool {
        self.is_surveying.get()
    }

    /// The `pause` for writing the suite is not taken from the budget.
    pub(crate) fn end_survey(&self, pause: Duration) {
        self.is_surveying.set(false);
        // The survey saw each page without its forms, so by its tallies no link would lead to anything new.
        self.scout.borrow_mut().atlas.forget_tries();
        self.started.update(|started| started + pause);
    }

    pub(crate) fn has_budget(&self) -> bool {
        let (Budget { steps, time }, parts) = (self.options.budget, 1 + u32::from(self.is_surveying()));
        steps.is_none_or(|steps| self.steps.get() * (parts as usize) < steps)
            && time.is_none_or(|time| self.started.get().elapsed() * parts < time)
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
            states: self.scout.borrow().atlas.states.all.len(),
            findings: self.findings.borrow().count(),
            reward: curve.last().map_or(0.0, |own| own.reward) + reward,
        };
        curve.push(progress);
        (self.options.listener)(progress);
    }

    pub fn report(self) -> Report {
        let (states, steps) = (self.scout.into_inner().atlas.states, self.steps.get());
        let earlier = self.options.saved_policy.map_or(0, |saved| saved.steps);
        Report {
            steps,
            states: states.all,
            edges: states.edges,
            findings: self.findings.into_inner().into_all(),
            suite: self.suite.into_inner(),
            graph: self.graph.into_inner(),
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
