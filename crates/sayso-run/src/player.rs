//! A scenario while it runs.

use crate::event::{Note, NoteKind, ScenarioId, StepResult};
use crate::plan::Plan;
use crate::script::Unit;
use crate::step::Pointed;
use crate::trail::Trail;
use crate::values::{Filled, Values};
use sayso_browser::Session;
use sayso_page::{Address, Target};
use sayso_scenario::{Document, Scenario};
use sayso_view::History;
use std::collections::HashSet;
use std::time::Duration;
use url::Url;

pub struct Player<'p> {
    pub plan: &'p Plan,
    pub id: ScenarioId,
    /// How long a step waits, unless it says.
    pub timeout: Duration,
    pub tab: Tab,
    pub history: History,
    pub values: Values<'p>,
    pub pending: Pending,
    pub log: Log,
    pub trail: Trail<'p>,
    /// The elements that come with the step under way, until they are needed.
    pub pointed: Option<Pointed>,
    /// A person has done the step already, so its actions are only locked.
    pub is_dry: bool,
}

/// The scenario's place in the browser.
pub struct Tab {
    pub session: Box<dyn Session>,
    /// The base URL; without one, the first address that the scenario opens.
    pub base: Option<Url>,
    pub has_page: bool,
    /// Nothing has been tried in the browser yet.
    pub is_blank: bool,
    /// Holds made-up files.
    pub scratch: Option<sayso_disk::Scratch>,
}

/// What one operation leaves for a later one.
#[derive(Default)]
pub struct Pending {
    /// The fields filled since the last click or key, with their values.
    pub filled: Vec<(Target, String)>,
    /// Typed into a prompt that is yet to be answered.
    pub prompt: Option<String>,
    /// The button that closed a cookie banner, until the next entry takes it.
    pub banner: Option<Address>,
}

/// What the report will say.
pub struct Log {
    /// The result of the step under way.
    pub step: StepResult,
    /// A model had a say in the unit under way.
    pub by_model: bool,
    /// So had someone who pointed, or reworded it.
    pub is_pointed: bool,
    pub has_checked: bool,
    /// The page errors that have been reported.
    pub errors: HashSet<String>,
    /// How many replies to the last action have been looked at.
    pub replies: usize,
}

impl<'p> Player<'p> {
    pub fn new(plan: &'p Plan, id: ScenarioId, session: Box<dyn Session>) -> Self {
        let (document, scenario) = plan.scenario(id);
        let step = StepResult::skipped(0, String::new());
        Self {
            plan,
            id,
            timeout: plan.options.timeout,
            tab: Tab { session, base: plan.base_url(document), has_page: false, is_blank: true, scratch: None },
            history: History::default(),
            values: Values::new(&plan.options, scenario.example.as_ref()),
            pending: Pending::default(),
            log: Log {
                step,
                by_model: false,
                is_pointed: false,
                has_checked: false,
                errors: HashSet::new(),
                replies: 0,
            },
            trail: Trail::default(),
            pointed: None,
            is_dry: false,
        }
    }

    pub fn document(&self) -> &'p Document {
        self.plan.scenario(self.id).0
    }

    pub fn scenario(&self) -> &'p Scenario {
        self.plan.scenario(self.id).1
    }

    pub fn fill(&self, unit: &Unit) -> Filled {
        self.values.fill(&unit.step, self.document().language.as_ref())
    }

    pub fn note(&mut self, kind: NoteKind, message: String) {
        self.log.step.notes.push(Note { kind, message });
    }
}
