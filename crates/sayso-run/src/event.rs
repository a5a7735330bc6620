use serde::Serialize;
use std::path::PathBuf;
use std::time::Duration;

/// What a run tells its reporters. Secrets are masked in every text.
#[derive(Debug, Clone)]
pub enum Event {
    ScenarioStarted(ScenarioId),
    /// `step` indexes the scenario's steps.
    StepStarted {
        id: ScenarioId,
        step: usize,
    },
    ScenarioFinished(Box<ScenarioResult>),
    LockWritten(PathBuf),
    /// The run's results stand, but this lock could not be saved.
    LockNotWritten {
        path: PathBuf,
        cause: String,
    },
}

/// Indexes the run's documents, then that document's scenarios.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScenarioId {
    pub document: usize,
    pub scenario: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    Unclear,
    Error,
    Skipped,
}

#[derive(Debug, Clone)]
pub struct ScenarioResult {
    pub id: ScenarioId,
    pub name: String,
    pub status: Status,
    /// One for each of the scenario's steps.
    pub steps: Vec<StepResult>,
    /// The cleanup steps that were played after it had stopped. In `steps` they are skipped.
    pub cleanup: Vec<StepResult>,
    /// About the scenario as a whole.
    pub notes: Vec<Note>,
    pub duration: Duration,
    /// A Grid's browser went away under it.
    pub was_lost: bool,
    /// The tries that did not pass, oldest first.
    pub earlier_tries: Vec<ScenarioResult>,
}

impl ScenarioResult {
    pub fn skipped(id: ScenarioId, name: String, steps: Vec<StepResult>) -> Self {
        let (cleanup, notes, duration, was_lost, earlier_tries) = Default::default();
        Self { id, name, status: Status::Skipped, steps, cleanup, notes, duration, was_lost, earlier_tries }
    }

    /// It passed only on a later try. A lost browser is no fault of the scenario's.
    pub fn is_flaky(&self) -> bool {
        self.status == Status::Passed && self.earlier_tries.iter().any(|own| !own.was_lost)
    }

    /// The step at which it stopped, and why.
    pub fn stop(&self) -> Option<(&StepResult, &Problem)> {
        self.steps.iter().find_map(|step| Some((step, step.problem.as_ref()?)))
    }
}

#[derive(Debug, Clone)]
pub struct StepResult {
    pub line: usize,
    /// With columns and variables filled in.
    pub text: String,
    pub status: Status,
    /// The lock said what to do, and nothing was resolved.
    pub replayed: bool,
    pub healed: bool,
    /// A language model had a say in what it means, in this run or in the one that locked it.
    pub by_model: bool,
    /// What it has cost in this run.
    pub model_usage: sayso_model::Usage,
    /// Words for what the model made of it, which need no model.
    pub rewording: Option<String>,
    /// Each action and check, in words: `click the "Save" button`.
    pub did: Vec<String>,
    /// Why each element was chosen.
    pub reasons: Vec<String>,
    /// Replies of 400 and above to the page's navigations and scripts.
    pub failed_requests: Vec<String>,
    pub picture: Option<Picture>,
    pub notes: Vec<Note>,
    pub problem: Option<Problem>,
    pub duration: Duration,
    /// The part of `duration` spent deciding what the step means.
    pub resolving: Duration,
}

impl StepResult {
    pub fn skipped(line: usize, text: String) -> Self {
        Self {
            line,
            text,
            status: Status::Skipped,
            replayed: false,
            healed: false,
            by_model: false,
            model_usage: Default::default(),
            rewording: None,
            did: Vec::new(),
            reasons: Vec::new(),
            failed_requests: Vec::new(),
            picture: None,
            notes: Vec::new(),
            problem: None,
            duration: Duration::ZERO,
            resolving: Duration::ZERO,
        }
    }
}

/// The page at a step.
#[derive(Debug, Clone)]
pub struct Picture {
    pub file: PathBuf,
    /// The element's left, top, width and height, as shares of the picture's.
    pub outline: Option<[f64; 4]>,
}

/// Why a step stopped.
#[derive(Debug, Clone, Default)]
pub struct Problem {
    pub message: String,
    /// The words of the step that the message is about, to be underlined where the source line holds them.
    pub words: Option<String>,
    pub help: Option<String>,
    /// Whole steps that would settle it.
    pub suggestions: Vec<String>,
    pub screenshot: Option<PathBuf>,
    /// With the status `error`: the cause lies in the tester's files or flags, not in the environment.
    pub bad_input: bool,
    /// The step fits several things, and each suggestion names one of them.
    pub is_tie: bool,
    /// The elements that someone might pick from.
    pub candidates: Vec<sayso_page::Handle>,
}

/// Something that a run did or saw without being asked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Note {
    pub kind: NoteKind,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoteKind {
    Healed,
    MadeUp,
    Dismissed,
    PageError,
    Warning,
    Model,
    SavedState,
    /// Words of the step that ask for nothing.
    Skipped,
    /// A menu, a tab or a fold was opened that the step does not name.
    LookedInside,
    /// What became of the cleanup steps after a stop.
    Cleanup,
    /// Someone has shown or said what the step means.
    Pointed,
}

impl From<sayso_page::Stop> for Problem {
    fn from(stop: sayso_page::Stop) -> Self {
        Self {
            is_tie: stop.cause == sayso_page::Cause::Tie && !stop.suggestions.is_empty(),
            message: stop.message,
            words: stop.words,
            help: stop.help,
            suggestions: stop.suggestions,
            candidates: stop.candidates.into(),
            ..Self::default()
        }
    }
}

impl Problem {
    /// Its help and its suggestions, in one line.
    pub fn advice(&self) -> Option<String> {
        let suggestions = self.suggestions.iter().map(|step| format!("'{step}'")).collect::<Vec<_>>().join(" or ");
        let parts: Vec<&str> =
            self.help.iter().chain([&suggestions]).map(String::as_str).filter(|own| !own.is_empty()).collect();
        Some(parts.join(": ")).filter(|advice| !advice.is_empty())
    }

    pub(crate) fn masked(mut self, mask: &crate::Mask) -> Self {
        self.words.iter_mut().chain(&mut self.suggestions).for_each(|text| *text = mask.apply(text));
        [&mut self.message].into_iter().chain(&mut self.help).for_each(|text| *text = mask.abridge(text));
        self
    }
}
