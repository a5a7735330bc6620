//! Hands a statement that has stopped to the role that suits it.

use crate::consultant::Consultant;
use crate::opinion::second_opinion;
use crate::reading::{Allowed, Kind, read};
use crate::value::better_value;
use crate::words::StepWords;
use crate::{check, goal, parts};
use sayso_judge::judge;
use sayso_page::{Button, Operation, Stop};
use sayso_parse::{StepText, predicate_and_object};
use sayso_resolve::{Agenda, Next, Plan};
use sayso_scenario::Intent;
use sayso_step::{Act, Clause, Goal, Reason, Ref, Statement, Step};
use sayso_view::Scene;

/// A model's part in one step.
#[derive(Clone)]
pub struct Assistant {
    words: StepWords,
    /// The step's text, not yet veiled.
    source: String,
    intent: Intent,
    /// The index of the statement that the model has taken over.
    taken: Option<usize>,
    has_decided: bool,
}

impl Assistant {
    pub fn new(consultant: &Consultant, text: &StepText, step: &Step, following: &str) -> Self {
        let is_native = step.doubt.as_ref().is_none_or(|own| own.reason != Reason::ForeignLanguage);
        Self {
            words: StepWords::of_step(consultant, text, following, is_native),
            source: text.text.clone(),
            intent: text.intent,
            taken: None,
            has_decided: false,
        }
    }

    pub fn consultant(&self) -> &Consultant {
        &self.words.consultant
    }

    /// The model has had a say in some operation.
    pub fn has_decided(&self) -> bool {
        self.has_decided
    }

    /// The model has taken over the statement under way.
    pub fn leads(&self, agenda: &Agenda) -> bool {
        agenda.is_midway() && self.taken == Some(agenda.statement())
    }

    /// No change of the page could help the built-in engine with this step.
    pub fn is_needed_at_once(&self, step: &Step) -> bool {
        !self.words.is_native || step.statements.is_empty()
    }

    /// Like [`Agenda::next`]. With `may_lead`, the model takes over a statement whose words fit nothing.
    pub fn next(&mut self, agenda: &Agenda, scene: Scene, may_lead: bool) -> Result<Next, Stop> {
        let (mut stopped, step) = (agenda.clone(), agenda.step());
        // In another language, the words may answer the dialog that would be dismissed.
        let is_unread = !self.words.is_native && self.taken.is_none() && scene.page.snapshot.dialog.is_some();
        let mut next = stopped.advance(scene);
        let stop = match &next {
            Ok(Next::Do(decision, _)) if let Operation::Check(check) = &decision.operation => judge(scene, check).err(),
            Ok(_) => is_unread.then(|| Stop::absent("")),
            Err(stop) => Some(stop.clone()),
        };
        let is_free = may_lead && self.taken != Some(stopped.statement()) && !self.words.consultant.is_waiting();
        if let Some(plan) = stop.filter(|_| is_free).and_then(|stop| self.take_over(scene, &stopped, &stop)) {
            stopped.replace(plan?);
            (self.taken, self.has_decided) = (Some(stopped.statement()), true);
            next = stopped.advance(scene);
        }
        if let Ok(Next::Do(decision, rest)) = &mut next {
            let leads = self.taken == Some(rest.statement());
            self.has_decided |= better_value(scene, &self.words.consultant, decision, leads)?;
            if !leads {
                second_opinion(scene, &self.words, step, &decision.operation)?;
            }
        }
        next
    }

    /// `None` if the stop must stand.
    fn take_over(&self, scene: Scene, agenda: &Agenda, stop: &Stop) -> Option<Plan> {
        let (step, is_fresh) = (agenda.step(), !agenda.has_pressed());
        let read = |said: &StepWords, allowed| read(scene, said, allowed).map(|own| parts::plan(said, own));
        match step.doubt.as_ref().map(|own| own.reason) {
            Some(reason) if !reason.is_of_wording() || !is_fresh => return None,
            Some(Reason::UnreadClaim) if self.intent != Intent::Action => return Some(check::plan(scene, &self.words)),
            Some(Reason::UnreadAct) => return Some(read(&self.acting(&self.source), Allowed::Acts)),
            Some(Reason::UnknownVerb) => return Some(read(&self.acting(&self.source), Allowed::Anything)),
            Some(_) => return Some(read(&self.words, Allowed::Anything)),
            None => {}
        }
        let statement = step.statements.get(agenda.statement()).filter(|_| stop.is_open())?;
        let text = if step.statements.len() == 1 { &self.source } else { &statement.words.text };
        let said = if statement.clause.is_check() { self.words.part(text) } else { self.acting(text) };
        let on_control =
            |kind, target| is_fresh.then(|| parts::on_control(scene, kind, &self.naming(statement, target), &said));
        match statement.clause.leaves().into_iter().find(|own| !matches!(own, Clause::Note(_)))? {
            Clause::Expect(_) if self.intent == Intent::Action && step.statements.len() == 1 => {
                Some(read(&said, Allowed::Anything))
            }
            Clause::Expect(_) => Some(check::plan(scene, &said)),
            Clause::Do(Act::Click { target, button: Button::Left, times: 1 }) => on_control(Kind::Click, target),
            Clause::Do(Act::Click { target, button: Button::Double, times: 1 }) => {
                on_control(Kind::DoubleClick, target)
            }
            Clause::Do(Act::Click { target, button: Button::Right, times: 1 }) => on_control(Kind::RightClick, target),
            Clause::Do(Act::Hover { target }) => on_control(Kind::Hover, target),
            Clause::Do(Act::Tick { target, checked: Some(true) }) => on_control(Kind::Tick, target),
            Clause::Do(Act::Tick { target, checked: Some(false) }) => on_control(Kind::Untick, target),
            Clause::Do(Act::Fill { .. } | Act::Choose { .. }) => is_fresh.then(|| read(&said, Allowed::Values)),
            Clause::Do(Act::Upload { .. }) => is_fresh.then(|| read(&said, Allowed::Upload)),
            Clause::Reach(Goal::Submit { .. } | Goal::Other { .. }) if is_fresh => Some(read(&said, Allowed::Commands)),
            Clause::Reach(_) => Some(goal::plan(scene, &said, 0)),
            _ => None,
        }
    }

    fn acting(&self, clause: &str) -> StepWords {
        self.words.part(&predicate_and_object(clause).0)
    }

    /// The words for the target, which follow the verb, and those that name its row.
    fn naming(&self, statement: &Statement, target: &Ref) -> StepWords {
        let places = target.0.iter().find(|own| !own.within.is_empty()).into_iter().flat_map(|own| &own.within);
        let names = places.filter_map(|own| own.place.name.as_ref()).filter(|own| !own.is_plain());
        let within = names.map(|own| own.text.as_str()).collect::<Vec<_>>().join(" ");
        let (_, object) = predicate_and_object(&statement.words.text);
        let mut named =
            self.words.part(&if object.contains(&within) { object } else { format!("{object} ({within})") });
        named.within = self.words.consultant.veil(&within);
        named
    }
}
