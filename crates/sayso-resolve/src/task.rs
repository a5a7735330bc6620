//! What a skill is given, and what it gives back.

use sayso_page::{Action, Check, Operation, Stop, Target, Test};
use sayso_step::{Act, Clause};
use sayso_view::{History, Recipe, Scene, View};
use std::sync::Arc;

/// The page now, what came before, and what the tester says next.
#[derive(Clone, Copy)]
pub struct Context<'c> {
    pub page: &'c View<'c>,
    pub history: &'c History,
    /// A goal leaves to it the dialog that it answers, and the refusal that it expects.
    pub next: Option<&'c Clause>,
    pub decimal_comma: bool,
}

impl<'c> Context<'c> {
    pub fn of(scene: Scene<'c>) -> Self {
        Self { page: scene.page, history: scene.history, next: None, decimal_comma: false }
    }

    pub fn scene(self) -> Scene<'c> {
        Scene { page: self.page, history: self.history }
    }
}

pub type Plan = Result<Vec<Task>, Stop>;
type Decide = Arc<dyn Fn(Context) -> Plan + Send + Sync>;

#[derive(Clone)]
pub enum Task {
    Clause(Box<Clause>),
    Do(Box<Decision>),
    /// To be decided on the page as it is when its turn comes.
    Later(Decide),
    /// The same, and it knows what to do about a native dialog.
    Answering(Decide),
}

/// An operation, with its targets' live handles.
#[derive(Debug, Clone)]
pub struct Decision {
    pub operation: Operation,
    pub made_up: Option<MadeUp>,
    /// If its check does not hold, the app is at fault. Otherwise the step may have been misread.
    pub is_sure: bool,
    /// No step asked for it: it opens a menu, a tab or a fold to look inside.
    pub looks_inside: bool,
}

/// The step left the value to us.
#[derive(Debug, Clone)]
pub enum MadeUp {
    /// The operation holds what was chosen.
    Choice,
    /// The runner makes the value to fill in.
    Value(Recipe),
}

impl Decision {
    pub fn new(operation: Operation) -> Self {
        Self { operation, made_up: None, is_sure: true, looks_inside: false }
    }
}

impl Task {
    pub fn later(decide: impl Fn(Context) -> Plan + Send + Sync + 'static) -> Self {
        Self::Later(Arc::new(decide))
    }

    pub fn answering(decide: impl Fn(Context) -> Plan + Send + Sync + 'static) -> Self {
        Self::Answering(Arc::new(decide))
    }

    pub fn check(test: Test, negated: bool) -> Self {
        Operation::Check(Check::new(test, negated)).into()
    }

    pub fn press(keys: &str) -> Self {
        Action::Press { target: None, keys: keys.into() }.into()
    }

    pub fn made_up(action: Action<Target>, how: MadeUp) -> Self {
        Self::from(action).with(|own| own.made_up = Some(how))
    }

    /// Changes its decision, if it has been made.
    pub fn with(mut self, change: impl FnOnce(&mut Decision)) -> Self {
        if let Self::Do(decision) = &mut self {
            change(decision);
        }
        self
    }
}

impl From<Operation> for Task {
    fn from(operation: Operation) -> Self {
        Self::Do(Box::new(Decision::new(operation)))
    }
}

impl From<Action<Target>> for Task {
    fn from(action: Action<Target>) -> Self {
        Operation::Act(action).into()
    }
}

impl From<Clause> for Task {
    fn from(clause: Clause) -> Self {
        Self::Clause(Box::new(clause))
    }
}

impl From<Act> for Task {
    fn from(act: Act) -> Self {
        Clause::Do(act).into()
    }
}

/// The first of the readings whose things exist. If none do, the app is at fault only if each reading says so.
pub fn first_that_exists<T>(readings: impl IntoIterator<Item = Result<T, Stop>>) -> Result<T, Stop> {
    let mut stops = Vec::new();
    for reading in readings {
        match reading {
            Err(stop) if stop.is_absent() => stops.push(stop),
            found => return found,
        }
    }
    let at = stops.iter().position(|stop| !stop.failed).unwrap_or(0);
    Err(stops.into_iter().nth(at).unwrap_or_else(|| Stop::absent("the words fit nothing on the page")))
}
