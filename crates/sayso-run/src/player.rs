//! A scenario while it runs, and how one of its steps is played.

use crate::merge::Grounded;
use crate::script::Unit;
use crate::trail::Trail;
use crate::values::Values;
use crate::{Note, NoteKind, Plan, Problem, ScenarioId, ScriptError, Status, StepResult};
use sayso_browser::{BrowserError, Session};
use sayso_ground::{Memory, Next, Page, Reading, Stop};
use sayso_model::ModelError;
use sayso_page::{Address, Check, Operation, Target, Test};
use sayso_scenario::{Document, Scenario, Step};
use std::collections::HashSet;
use std::time::{Duration, Instant};
use url::Url;

pub const NO_ERRORS: Check = Check { negated: true, test: Test::Errors };

/// Why a scenario cannot go on.
pub enum Halt {
    Stop(Stop),
    BadInput(String),
    Browser(BrowserError),
    Model(ModelError),
    Script(ScriptError),
    /// A form was not to be sent.
    Gate,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<BrowserError> for Halt {
    fn from(error: BrowserError) -> Self {
        match error {
            BrowserError::BadInput(message) => Self::BadInput(message),
            other => Self::Browser(other),
        }
    }
}

impl Halt {
    pub fn report(self) -> (Status, Problem) {
        match self {
            Self::Gate => (Status::Skipped, Problem::default()),
            Self::Stop(stop) => (if stop.failed { Status::Failed } else { Status::Unclear }, stop.into()),
            Self::BadInput(message) => (Status::Error, Problem { message, bad_input: true, ..Problem::default() }),
            Self::Script(error) => (Status::Error, Problem { message: error.to_string(), ..Problem::default() }),
            Self::Model(error) => {
                let help = error.help().map(String::from);
                (Status::Error, Problem { message: error.to_string(), help, ..Problem::default() })
            }
            Self::Browser(error) => {
                let help = matches!(error, BrowserError::Unreachable { .. })
                    .then(|| "start the app, or correct --base-url".into());
                (Status::Error, Problem { message: error.to_string(), help, ..Problem::default() })
            }
        }
    }
}

pub struct Player<'p> {
    pub plan: &'p Plan,
    pub id: ScenarioId,
    pub document: &'p Document,
    pub scenario: &'p Scenario,
    pub session: Box<dyn Session>,
    pub memory: Memory,
    pub values: Values<'p>,
    /// The base URL; without one, the first address that the scenario opens.
    pub base: Option<Url>,
    /// How long a step waits, unless it says.
    pub timeout: Duration,
    pub has_page: bool,
    /// Nothing has been tried in the browser yet.
    pub is_blank: bool,
    pub has_checked: bool,
    /// The fields filled since the last click or key, with their values.
    pub filled: Vec<(Target, String)>,
    /// Typed into a prompt that is yet to be answered.
    pub prompt: Option<String>,
    /// The button that closed a cookie banner, until the next entry takes it.
    pub banner: Option<Address>,
    pub reported_errors: HashSet<String>,
    /// How many replies to the last action have been looked at.
    pub seen_replies: usize,
    /// Holds made-up files.
    pub scratch: Option<tempfile::TempDir>,
    /// A model had a say in the unit under way.
    pub unit_by_model: bool,
    pub trail: Trail<'p>,
    /// The result of the step under way.
    pub step: StepResult,
}

impl<'p> Player<'p> {
    pub fn new(plan: &'p Plan, id: ScenarioId, session: Box<dyn Session>) -> Self {
        let (document, scenario) = plan.scenario(id);
        Self {
            plan,
            id,
            document,
            scenario,
            session,
            memory: plan.blank_memory(),
            values: Values::new(&plan.options, scenario.example.as_ref()),
            base: plan.base_url(document),
            timeout: plan.options.timeout,
            has_page: false,
            is_blank: true,
            has_checked: false,
            filled: Vec::new(),
            prompt: None,
            banner: None,
            reported_errors: HashSet::new(),
            seen_replies: 0,
            scratch: None,
            unit_by_model: false,
            trail: Trail::default(),
            step: StepResult::skipped(0, String::new()),
        }
    }

    pub async fn play_step(&mut self, index: usize, units: &[Unit], grounded: &mut Vec<Grounded>) -> StepResult {
        self.play_units(&self.scenario.steps[index], index, units, grounded).await
    }

    /// Those of the units that have this index are the step's.
    pub async fn play_units(
        &mut self,
        step: &Step,
        index: usize,
        units: &[Unit],
        grounded: &mut Vec<Grounded>,
    ) -> StepResult {
        let started = Instant::now();
        self.trail.step = index;
        self.step = StepResult {
            status: Status::Passed,
            replayed: true,
            ..StepResult::skipped(step.line, self.values.fill(step, None).shown())
        };
        for (at, unit) in units.iter().enumerate().filter(|(_, unit)| unit.index == index) {
            match self.play_unit(unit, &units[at + 1..]).await {
                Ok(new) => grounded.extend(new),
                Err(Halt::Gate) => {
                    self.step.status = Status::Skipped;
                    break;
                }
                Err(halt) => {
                    let (status, mut problem) = match halt {
                        Halt::Browser(error) if error.is_pages_fault() && self.forbids_errors(&units[at..]) => {
                            let problem = Problem { message: error.to_string(), ..Problem::default() };
                            (self.step.status, self.step.problem) = (Status::Failed, Some(problem));
                            break;
                        }
                        other => other.report(),
                    };
                    if unit.step.template != step.template {
                        problem.message = format!("{}, in the phrase's step '{}'", problem.message, unit.step.template);
                    }
                    self.advise_remembered(&mut problem);
                    if status != Status::Error {
                        problem.screenshot = self.screenshot(step.line).await;
                        self.take_picture(None, false).await;
                    }
                    (self.step.status, self.step.problem) = (status, Some(problem));
                    break;
                }
            }
        }
        if self.step.status == Status::Passed && self.step.picture.is_none() {
            self.take_picture(None, false).await;
        }
        self.step.duration = started.elapsed();
        self.step.clone()
    }

    /// Whether a page that hangs has failed the scenario, and not just kept it from going on.
    fn forbids_errors(&self, units: &[Unit]) -> bool {
        let (snapshot, selections) = Default::default();
        let page = Page::new(&snapshot, &self.plan.vocabulary, &selections);
        let forbids = |unit: &Unit| {
            let reading = Reading::new(&self.values.fill(&unit.step, self.document.language.as_ref()).text);
            let next = reading.agenda(0).next(&page, &Memory::default());
            matches!(next, Ok(Next::Do(decision, _)) if decision.operation == Operation::Check(NO_ERRORS))
        };
        self.has_page && (self.plan.options.strict || units.iter().any(forbids))
    }

    pub fn note(&mut self, kind: NoteKind, message: String) {
        self.step.notes.push(Note { kind, message });
    }

    /// Where the page shows a made-up value in the place of the step's own word, says how to check for it.
    fn advise_remembered(&self, problem: &mut Problem) {
        let Some(help) = &problem.help else { return };
        let shown = self.values.remembered().filter(|(_, value)| value.len() > 3 && help.contains(value.as_str()));
        let Some((name, value)) = shown.max_by_key(|(name, value)| (value.len(), std::cmp::Reverse(name.len()))) else {
            return;
        };
        if let Some(line) = help.split('"').find(|line| line.contains(value.as_str())) {
            problem.suggestions = vec![format!("I should see \"{}\"", line.replace(value, &format!("{{{{{name}}}}}")))];
            problem.help =
                Some(format!("the page shows \"{line}\", with the remembered value {{{{{name}}}}}; to check for that"));
        }
    }
}
