//! What is left to do of one step.

use crate::find::{Scene, identity};
use crate::read::{Clause, Sentence};
use crate::{Memory, Page, Recipe, Stop, act, assist, claim, judge};
use sayso_page::{Action, Check, Operation, Target, Test};
use std::collections::VecDeque;
use std::sync::Arc;

/// No skill needs more rounds of deciding than this to come to an operation.
const MOST_ROUNDS: usize = 2000;

pub(crate) type Plan = Result<Vec<Task>, Stop>;
type Decide = Arc<dyn Fn(Scene) -> Plan + Send + Sync>;

#[derive(Clone)]
pub(crate) enum Task {
    Clause(Box<Clause>),
    Do(Box<Decision>),
    /// To be decided on the page as it is when its turn comes.
    Later(Decide),
    /// The same, and it knows what to do about a native dialog.
    Answering(Decide),
}

impl Task {
    pub fn later(decide: impl Fn(Scene) -> Plan + Send + Sync + 'static) -> Self {
        Self::Later(Arc::new(decide))
    }

    pub fn answering(decide: impl Fn(Scene) -> Plan + Send + Sync + 'static) -> Self {
        Self::Answering(Arc::new(decide))
    }

    pub fn check(test: Test, negated: bool) -> Self {
        Operation::Check(Check { test, negated }).into()
    }
}

impl From<Operation> for Task {
    fn from(operation: Operation) -> Self {
        Self::Do(Box::new(Decision { operation, made_up: None }))
    }
}

impl From<Action<Target>> for Task {
    fn from(action: Action<Target>) -> Self {
        Operation::Act(action).into()
    }
}

impl From<crate::read::Act> for Task {
    fn from(act: crate::read::Act) -> Self {
        Self::Clause(Box::new(Clause::Act(act)))
    }
}

/// An operation, with its targets' live handles.
#[derive(Debug, Clone)]
pub struct Decision {
    pub operation: Operation,
    pub made_up: Option<MadeUp>,
}

/// The step left the value to us.
#[derive(Debug, Clone)]
pub enum MadeUp {
    /// The operation holds what was chosen.
    Choice,
    /// The runner makes the value to fill in.
    Value(Recipe),
}

pub enum Next {
    /// Once it has been done, go on with the agenda that comes with it.
    Do(Box<Decision>, Agenda),
    /// A native dialog is up, and the step is not about it.
    DismissDialog,
    Done,
}

#[derive(Clone)]
pub struct Agenda {
    step: Arc<Sentence>,
    /// How many of the clauses have been taken up.
    begun: usize,
    /// What is left of the last of those.
    tasks: VecDeque<Task>,
    /// A model has taken that clause over.
    is_models: bool,
    /// A model has had a say in some operation of the step.
    by_model: bool,
    /// Something has been pressed for that clause, so that it cannot start anew.
    has_acted: bool,
}

impl Agenda {
    pub(crate) fn new(step: Arc<Sentence>, from_clause: usize) -> Self {
        Self { step, begun: from_clause, tasks: VecDeque::new(), is_models: false, by_model: false, has_acted: false }
    }

    /// The index of the clause that the last operation was for.
    pub fn clause(&self) -> usize {
        self.begun.saturating_sub(1)
    }

    pub fn is_done(&self) -> bool {
        self.tasks.is_empty() && self.begun >= self.step.clauses.len()
    }

    /// Whether a model has taken over the clause under way.
    pub fn is_models(&self) -> bool {
        self.is_models && !self.tasks.is_empty()
    }

    /// Whether a model has decided any of what was done.
    pub fn by_model(&self) -> bool {
        self.by_model
    }

    /// It changes nothing, so it may be asked again when the page has changed.
    pub fn next(&self, page: &Page, memory: &Memory) -> Result<Next, Stop> {
        self.clone().advance(Scene { page, memory })
    }

    /// Like `next`, but a model takes over a clause whose words the built-in engine cannot place.
    pub fn next_with_model(&self, page: &Page, memory: &Memory) -> Result<Next, Stop> {
        let (scene, mut agenda) = (Scene { page, memory }, self.clone());
        let stop = match agenda.advance(scene) {
            Ok(Next::Do(decision, rest)) => match &decision.operation {
                Operation::Check(check)
                    if let Err(stop) = judge(page, memory, check)
                        && stop.is_open =>
                {
                    stop
                }
                _ => return Ok(Next::Do(decision, rest)),
            },
            Err(stop) if stop.question.is_none() => stop,
            other => return other,
        };
        let clause = agenda.step.clauses.get(agenda.clause()).filter(|_| !agenda.is_models);
        let plan = clause.and_then(|clause| assist::take_over(scene, &agenda.step, clause, &stop, agenda.has_acted));
        let Some(plan) = plan else { return self.next(page, memory) };
        (agenda.tasks, agenda.is_models, agenda.by_model) = (plan?.into(), true, true);
        if agenda.step.is_foreign {
            agenda.begun = agenda.step.clauses.len();
        }
        agenda.advance(scene)
    }

    /// After a stop, `self` is at the clause that stopped.
    fn advance(&mut self, scene: Scene) -> Result<Next, Stop> {
        let dialog = scene.page.snapshot.dialog.as_ref();
        for _ in 0..MOST_ROUNDS {
            if let Some(clause) = self.step.clauses.get(self.begun).filter(|_| self.tasks.is_empty()) {
                self.tasks.push_back(Task::Clause(Box::new(clause.clone())));
                self.begun += 1;
                (self.is_models, self.has_acted) = (false, self.has_acted && self.step.is_foreign);
            }
            let expanded = match (self.tasks.pop_front(), dialog) {
                (None, _) => return Ok(Next::Done),
                (Some(Task::Do(decision)), Some(_)) if !decision.operation.is_about_dialog() => {
                    return Ok(Next::DismissDialog);
                }
                (Some(Task::Do(decision)), _) => return self.hand_out(scene, decision),
                (Some(Task::Answering(decide)), _) | (Some(Task::Later(decide)), None) => decide(scene)?,
                (Some(Task::Later(_)), Some(_)) => return Ok(Next::DismissDialog),
                (Some(Task::Clause(clause)), _) if self.is_unread(scene, &clause) => return Err(unknown_language()),
                (Some(Task::Clause(clause)), Some(dialog)) => match act::answer_native(&clause, dialog) {
                    Some(tasks) => tasks,
                    None => return Ok(Next::DismissDialog),
                },
                (Some(Task::Clause(clause)), None) => match *clause {
                    Clause::Claim(claim) => claim::plan(scene, &claim)?,
                    Clause::Act(act) => match act::plan_joined(scene, &act) {
                        Some(plan) => {
                            self.begun += 1;
                            plan?
                        }
                        None => act::plan(scene, &act)?,
                    },
                },
            };
            expanded.into_iter().rev().for_each(|task| self.tasks.push_front(task));
        }
        Err(Stop::unread("the step never comes to an action or a check"))
    }

    /// In another language, a step can be a control's very name or end in an address. A check could hide a "not".
    fn is_unread(&self, scene: Scene, clause: &Clause) -> bool {
        let may_answer_dialog = scene.page.snapshot.dialog.is_some() && scene.memory.counsel.is_some();
        self.step.is_foreign && (may_answer_dialog || !clause.needs_no_grammar())
    }

    fn hand_out(&self, scene: Scene, mut decision: Box<Decision>) -> Result<Next, Stop> {
        let mut rest = self.clone();
        for target in decision.operation.targets_mut() {
            target.handle = Some(scene.page[identity::current(scene.page, target)?].handle);
        }
        rest.by_model |= assist::better_value(scene, &mut decision, self.is_models)?;
        if let Some(clause) = self.step.clauses.get(self.clause()).filter(|_| !self.is_models) {
            assist::second_opinion(scene, &self.step, clause, &decision.operation)?;
        }
        rest.has_acted |= matches!(
            decision.operation,
            Operation::Act(Action::Click { .. } | Action::Press { .. } | Action::Answer { .. })
        );
        Ok(Next::Do(decision, rest))
    }
}

pub(crate) fn unknown_language() -> Stop {
    Stop { is_open: true, ..Stop::unread("the step is in a language that sayso does not read") }
        .help("write it in English, German or Portuguese, or name a language model with --model")
}
