//! What is left to do of one step.

use crate::find::{Scene, identity, selector};
use crate::read::{Clause, Sentence, StepText, address, read};
use crate::words::text::fold;
use crate::words::{Token, Verb, source_of};
use crate::{Memory, Page, Recipe, Stop, act, claim};
use sayso_page::{Action, Check, Operation, Selector, Target, Test};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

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
    clauses: Arc<[Clause]>,
    /// How many of the clauses have been taken up.
    begun: usize,
    /// What is left of the last of those.
    tasks: VecDeque<Task>,
}

impl Agenda {
    /// The index of the clause that the last operation was for.
    pub fn clause(&self) -> usize {
        self.begun.saturating_sub(1)
    }

    pub fn is_done(&self) -> bool {
        self.tasks.is_empty() && self.begun >= self.clauses.len()
    }

    /// It changes nothing, so it may be asked again when the page has changed.
    pub fn next(&self, page: &Page, memory: &Memory) -> Result<Next, Stop> {
        let scene = Scene { page, memory };
        let dialog = page.snapshot.dialog.as_ref();
        let Self { clauses, mut begun, mut tasks } = self.clone();
        for _ in 0..MOST_ROUNDS {
            if let Some(clause) = clauses.get(begun).filter(|_| tasks.is_empty()) {
                tasks.push_back(Task::Clause(Box::new(clause.clone())));
                begun += 1;
            }
            let expanded = match (tasks.pop_front(), dialog) {
                (None, _) => return Ok(Next::Done),
                (Some(Task::Do(mut decision)), _) => {
                    if dialog.is_some() && !decision.operation.is_about_dialog() {
                        return Ok(Next::DismissDialog);
                    }
                    for target in decision.operation.targets_mut() {
                        target.handle = Some(page[identity::current(page, target)?].handle);
                    }
                    return Ok(Next::Do(decision, Self { clauses, begun, tasks }));
                }
                (Some(Task::Answering(decide)), _) | (Some(Task::Later(decide)), None) => decide(scene)?,
                (Some(Task::Later(_)), Some(_)) => return Ok(Next::DismissDialog),
                (Some(Task::Clause(clause)), Some(dialog)) => match act::answer_native(&clause, dialog) {
                    Some(tasks) => tasks,
                    None => return Ok(Next::DismissDialog),
                },
                (Some(Task::Clause(clause)), None) => match *clause {
                    Clause::Claim(claim) => claim::plan(scene, &claim)?,
                    Clause::Act(act) => match act::plan_joined(scene, &act) {
                        Some(plan) => {
                            begun += 1;
                            plan?
                        }
                        None => act::plan(scene, &act)?,
                    },
                },
            };
            expanded.into_iter().rev().for_each(|task| tasks.push_front(task));
        }
        Err(Stop::unread("the step never comes to an action or a check"))
    }
}

/// A step as it reads with no page at hand.
pub struct Reading(Sentence);

impl Reading {
    pub fn new(step: &StepText) -> Self {
        Self(read(step))
    }

    /// All that there is to do from the clause with this index on.
    pub fn agenda(&self, from_clause: usize) -> Agenda {
        Agenda { clauses: self.0.clauses.as_slice().into(), begun: from_clause, tasks: VecDeque::new() }
    }

    /// The step's own limit, from "within 60 seconds".
    pub fn timeout(&self) -> Option<Duration> {
        self.0.timeout
    }

    pub fn explain(&self) -> Vec<String> {
        self.0.clauses.iter().map(Clause::to_string).collect()
    }

    /// What makes the step unclear on any page.
    pub fn fault(&self) -> Option<Stop> {
        use Verb::*;
        if self.0.clauses.is_empty() {
            return Some(Stop::unread("the step says nothing"));
        }
        let ignores = |act: &&crate::read::Act| {
            let takes_table = matches!(act.verb, Fill | Set | Submit | Create | LogIn | Command);
            (!act.table.is_empty() && !takes_table) || (act.doc_string.is_some() && !matches!(act.verb, Fill | Set))
        };
        self.acts().find(ignores).map(|act| {
            Stop::unread("the step has no use for the values under it")
                .about(&act.spoken)
                .help("say where they go: fill in the form with…")
        })
    }

    /// What makes the step unclear on most pages.
    pub fn doubt(&self) -> Option<Stop> {
        let unknown = self.acts().find(|act| act.verb == Verb::Command && act.base.is_empty())?;
        let message = format!("\"{}\" is no verb that sayso knows", source_of(&unknown.spoken));
        Some(
            Stop::unread(message)
                .about(&unknown.spoken)
                .help("it will work only if a button or link has just these words as its name"),
        )
    }

    fn acts(&self) -> impl Iterator<Item = &crate::read::Act> {
        self.0.clauses.iter().filter_map(|clause| match clause {
            Clause::Act(act) => Some(act),
            Clause::Claim(_) => None,
        })
    }

    /// It does nothing in the browser, as "Launch browser" does.
    pub fn is_idle(&self) -> bool {
        self.acts().filter(|act| act.verb == Verb::Start).count() == self.0.clauses.len()
    }

    /// The addresses that it opens.
    pub fn addresses(&self) -> Vec<String> {
        self.acts()
            .filter(|act| matches!(act.verb, Verb::Open | Verb::Start))
            .filter_map(|act| Some(address(&act.rest)?.text.clone()))
            .collect()
    }

    /// Its first act is to open an address, so that it needs no page to start from.
    pub fn opens_first(&self) -> bool {
        let mut clauses =
            self.0.clauses.iter().skip_while(
                |clause| matches!(clause, Clause::Act(act) if act.verb == Verb::Start && act.rest.is_empty()),
            );
        matches!(clauses.next(), Some(Clause::Act(act)) if matches!(act.verb, Verb::Open | Verb::Start) && address(&act.rest).is_some())
    }

    /// The files that it uploads.
    pub fn files(&self) -> Vec<String> {
        self.acts().filter(|act| act.verb == Verb::Upload).flat_map(|act| act::file_names(&act.rest)).collect()
    }

    /// The selectors that the browser must look up before it can be grounded.
    pub fn selectors(&self) -> Vec<Selector> {
        let all = |words: &[Token], language| {
            (0..words.len()).filter_map(|at| Some(selector(&words[at..], language)?.1)).collect::<Vec<_>>()
        };
        let mut selectors: Vec<Selector> = self
            .0
            .clauses
            .iter()
            .flat_map(|clause| match clause {
                Clause::Act(act) => all(
                    &[
                        &act.rest[..],
                        &act.table.iter().flatten().flat_map(|cell| crate::words::tokenize(cell)).collect::<Vec<_>>(),
                    ]
                    .concat(),
                    act.language,
                ),
                Clause::Claim(claim) => all(&[&claim.subject[..], &claim.object].concat(), claim.language),
            })
            .collect();
        selectors.dedup();
        selectors
    }

    /// Whether it remembers a value under this name.
    pub fn remembers(&self, name: &str) -> bool {
        let plain = |name: &str| fold(&name.replace(['_', '-'], " "));
        let names = self.acts().filter(|act| act.verb == Verb::Remember).filter_map(act::remembered_name);
        names.map(|(own, _)| plain(&own)).any(|own| own == plain(name))
    }

    /// Whether a later step may use `{{name}}`: this one remembers it, or may make up a value for such a field.
    pub fn may_define(&self, name: &str) -> bool {
        let mut filling = self.acts().filter(|act| matches!(act.verb, Verb::Fill | Verb::Create | Verb::Submit));
        let field = name.replace(['_', '-'], " ");
        self.remembers(name) || filling.any(|act| crate::words::text::contains(&source_of(&act.rest), &field))
    }
}
