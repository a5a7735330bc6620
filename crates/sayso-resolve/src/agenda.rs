//! What is left to do of one step.

use crate::dispatch::{answer_native, plan};
use crate::task::{Context, Decision, Task};
use sayso_page::Stop;
use sayso_step::{Clause, Statement, Step};
use sayso_view::Scene;
use std::collections::VecDeque;
use std::sync::Arc;

/// No skill needs more rounds of deciding than this to come to an operation.
const MOST_ROUNDS: usize = 2000;

pub enum Next {
    /// Once it has been done, go on with the agenda that comes with it.
    Do(Box<Decision>, Agenda),
    /// A native dialog is up, and the step is not about it.
    DismissDialog,
    Done,
}

#[derive(Clone)]
pub struct Agenda {
    step: Arc<Step>,
    /// The first clause of the next step.
    following: Option<Arc<Clause>>,
    /// How many of the statements have been taken up.
    begun: usize,
    /// The index of the first statement that is not its to do.
    end: usize,
    /// What is left of the last of those.
    tasks: VecDeque<Task>,
}

impl Agenda {
    /// All that there is to do from the statement with this index on.
    pub fn new(step: &Step, following: Option<&Step>, from: usize) -> Self {
        let is_note = |own: &&Statement| matches!(own.clause, Clause::Note(_));
        let following = following.and_then(|next| next.statements.iter().find(|own| !is_note(own)));
        let following = following.map(|own| Arc::new(own.clause.clone()));
        Self {
            step: Arc::new(step.clone()),
            following,
            begun: from,
            end: step.statements.len(),
            tasks: VecDeque::new(),
        }
    }

    /// Only the first of those statements.
    pub fn one_statement(self) -> Self {
        Self { end: self.end.min(self.begun + 1), ..self }
    }

    pub fn step(&self) -> &Step {
        &self.step
    }

    /// The index of the statement that the last operation was for.
    pub fn statement(&self) -> usize {
        self.begun.saturating_sub(1)
    }

    pub fn is_done(&self) -> bool {
        self.tasks.is_empty() && self.begun >= self.end && (self.begun > 0 || self.step.doubt.is_none())
    }

    /// Puts other tasks in the place of all that is left.
    pub fn replace(&mut self, tasks: Vec<Task>) {
        (self.tasks, self.begun) = (tasks.into(), self.end.max(1));
    }

    /// The index of the first statement that is not finished.
    pub fn unfinished(&self) -> usize {
        if self.tasks.is_empty() { self.begun } else { self.statement() }
    }

    /// It changes nothing, so it may be asked again when the page has changed.
    pub fn next(&self, scene: Scene) -> Result<Next, Stop> {
        self.clone().advance(scene)
    }

    /// The agenda as it is where it stops on this page, with the task that stops first.
    pub fn stuck(&self, scene: Scene) -> Self {
        let mut stuck = self.clone();
        if stuck.advance(scene).is_err() { stuck } else { self.clone() }
    }

    /// The clause that is to be taken up next, and whether some of it has been done.
    pub fn first_clause(&self) -> Option<(&Clause, bool)> {
        match self.tasks.front() {
            Some(Task::Clause(clause)) => Some((clause, false)),
            first => self.step.statements.get(self.unfinished()).map(|own| (&own.clause, first.is_some())),
        }
    }

    /// Puts a clause in the place of the next task.
    pub fn replace_first(&mut self, clause: Clause) {
        self.begun += usize::from(self.tasks.pop_front().is_none());
        self.tasks.push_front(clause.into());
    }

    fn advance(&mut self, scene: Scene) -> Result<Next, Stop> {
        let is_first = self.begun == 0;
        let result =
            if is_first && self.step.statements.is_empty() { Err(Stop::unread("")) } else { self.expand(scene) };
        match (result, &self.step.doubt) {
            (Err(stop), Some(doubt)) if is_first && (stop.is_absent() || self.step.statements.is_empty()) => {
                let (message, help) = doubt.reason.explain(&doubt.words.text);
                Err(Stop { message, failed: false, suggestions: Vec::new(), ..stop }
                    .help(help)
                    .about(&doubt.words.text))
            }
            (result, _) => result,
        }
    }

    fn expand(&mut self, scene: Scene) -> Result<Next, Stop> {
        let dialog = scene.page.snapshot.dialog.as_ref();
        for _ in 0..MOST_ROUNDS {
            if let Some(statement) =
                self.step.statements.get(self.begun).filter(|_| self.tasks.is_empty() && self.begun < self.end)
            {
                self.tasks.push_back(statement.clause.clone().into());
                self.begun += 1;
            }
            let Some(task) = self.tasks.pop_front() else { return Ok(Next::Done) };
            let context =
                Context { next: self.upcoming(), decimal_comma: self.step.decimal_comma, ..Context::of(scene) };
            let expanded = match (task.clone(), dialog) {
                (Task::Do(decision), Some(_)) if !decision.operation.leaves_dialog_open() => {
                    return Ok(Next::DismissDialog);
                }
                (Task::Do(decision), _) => return self.hand_out(scene, decision),
                (Task::Answering(decide), _) | (Task::Later(decide), None) => decide(context),
                (Task::Later(_), Some(_)) => return Ok(Next::DismissDialog),
                (Task::Clause(clause), Some(dialog)) => match answer_native(context, &clause, dialog) {
                    Some(tasks) => Ok(tasks),
                    None => return Ok(Next::DismissDialog),
                },
                (Task::Clause(clause), None) => plan(context, &clause),
            };
            let expanded = expanded.inspect_err(|_| self.tasks.push_front(task))?;
            expanded.into_iter().rev().for_each(|task| self.tasks.push_front(task));
        }
        Err(Stop::unread("the step never comes to an action or a check"))
    }

    fn upcoming(&self) -> Option<&Clause> {
        let planned =
            self.tasks.iter().filter_map(|task| if let Task::Clause(own) = task { Some(&**own) } else { None });
        let said = self.step.statements.iter().skip(self.begun).map(|own| &own.clause);
        planned.chain(said).find(|own| !matches!(own, Clause::Note(_))).or(self.following.as_deref())
    }

    fn hand_out(&self, scene: Scene, mut decision: Box<Decision>) -> Result<Next, Stop> {
        for target in decision.operation.targets_mut() {
            target.handle = Some(scene.page[scene.page.current(target)?].handle);
        }
        Ok(Next::Do(decision, self.clone()))
    }
}
