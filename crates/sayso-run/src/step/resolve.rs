//! Asks what comes next until a step is done, and makes its lock entries.

use crate::address::addressed_for;
use crate::event::NoteKind;
use crate::halt::Halt;
use crate::perform::{Attempt, Patience};
use crate::player::Player;
use crate::script::Unit;
use crate::values::Filled;
use sayso_lock::{Entry, Part, Source};
use sayso_page::{Action, Cause, Operation, Stop, Target};
use sayso_parse::{StepText, parse};
use sayso_resolve::{Agenda, Decision, MadeUp, Next};
use sayso_step::Step;
use sayso_view::{Scene, View};
use std::time::{Duration, Instant};

/// A unit, with what its words mean.
pub struct Reading<'u> {
    pub unit: &'u Unit,
    pub filled: Filled,
    pub step: Step,
    pub timeout: Duration,
    pub following: Option<StepText>,
}

/// Refuses a target that a heal may not take.
pub type Guard<'g> = &'g dyn Fn(&Target) -> Result<(), Stop>;

impl Reading<'_> {
    pub fn agenda(&self, from: usize) -> Agenda {
        Agenda::new(&self.step, self.following.as_ref().map(parse).as_ref(), from)
    }
}

impl Player<'_> {
    pub(super) fn read<'u>(&mut self, unit: &'u Unit, filled: Filled, next: Option<&Unit>) -> Reading<'u> {
        let (started, step) = (Instant::now(), parse(&filled.text));
        self.log.step.resolving += started.elapsed();
        let timeout = step.timeout_millis.map_or(self.timeout, Duration::from_millis);
        Reading { unit, filled, step, timeout, following: next.map(|next| self.fill(next).text) }
    }

    pub(super) async fn resolve_command(&mut self, operation: Operation, reading: &Reading<'_>) -> Result<Entry, Halt> {
        let (snapshot, selections) = Default::default();
        let (page, decision) = (View::new(&snapshot, &self.plan.vocabulary, &selections), Decision::new(operation));
        self.attempt(&page, decision.clone(), &mut Patience::new(self.timeout)).await?;
        let entry = self.entry(decision.clone(), Entry::of(decision.operation.clone()), &page, reading);
        self.trail.push(&entry, decision.operation);
        Ok(entry)
    }

    /// A heal gives a guard. It has waited already, and does not wait again for its first operation.
    pub(super) async fn resolve(
        &mut self,
        reading: &Reading<'_>,
        mut agenda: Agenda,
        guard: Option<Guard<'_>>,
    ) -> Result<Vec<Entry>, Halt> {
        let (mut entries, timeout) = (Vec::new(), reading.timeout);
        let mut patience = if guard.is_some() { Patience::spent(timeout) } else { Patience::new(timeout) };
        let mut assistant = self.assistant(reading);
        // The built-in engine's stop and what it had left to do, once a model has been asked.
        let mut own: Option<(Stop, Agenda, usize)> = None;
        let (done_before, mut is_compared) = (self.log.step.did.len(), false);
        while !agenda.is_done() {
            let (snapshot, selections) = self.look(&agenda.step().selectors()).await?;
            let started = Instant::now();
            let page = View::new(&snapshot, &self.plan.vocabulary, &selections).limited_to(patience.for_computing());
            self.log.step.resolving += started.elapsed();
            let mut is_judged = false;
            let stop = match self.next(&agenda, &page, assistant.as_ref()).await? {
                Ok(Next::Done) => break,
                // Words that are not read may answer the dialog.
                Ok(Next::DismissDialog) if reading.step.doubt.is_some() && own.is_none() && assistant.is_some() => {
                    Stop::absent("a dialog is open")
                }
                Ok(Next::DismissDialog) => {
                    self.dismiss_dialog(&page, &mut patience).await?;
                    continue;
                }
                Err(stop) => stop,
                Ok(Next::Do(decision, rest))
                    if self.pointed.as_ref().is_some_and(|own| {
                        (rest.is_done() || !own.is_agents && entries.is_empty())
                            && own.is_missed_by(&page, &decision.operation)
                    }) =>
                {
                    let stop =
                        Stop::unread(format!("the step's words mean another element: it would {}", decision.operation));
                    if self.pointed.as_ref().is_some_and(|own| own.is_agents) {
                        return Err(stop.into());
                    }
                    stop
                }
                Ok(Next::Do(mut decision, rest)) => {
                    if let Some(assistant) =
                        assistant.as_ref().filter(|_| entries.is_empty() && !std::mem::replace(&mut is_compared, true))
                    {
                        self.compare(assistant, &page, &decision.operation).await?;
                    }
                    if let (Some(guard), Operation::Act(action)) = (guard, &mut decision.operation) {
                        action.targets_mut().into_iter().try_for_each(|target| guard(target))?;
                    }
                    is_judged = matches!(decision.operation, Operation::Check(_));
                    let is_sure = decision.is_sure;
                    match self.carry_out(*decision, rest.statement(), &page, reading, &mut patience).await? {
                        Ok(entry) => {
                            entries.push(entry);
                            (agenda, patience) = (rest, Patience::new(timeout));
                            continue;
                        }
                        Err(None) => continue,
                        Err(Some(stop)) => {
                            // A check that a model proposed, and that does not hold, is never put to it again.
                            let cause = if own.is_some() && stop.is_absent() { Cause::Refuted } else { stop.cause };
                            Stop { failed: stop.failed && is_sure, cause, ..stop }
                        }
                    }
                }
            };
            let is_open = !is_judged && own.is_none();
            if let Some(pointed) = self.pointed.take_if(|own| is_open && (!stop.failed || !own.is_agents)) {
                agenda = self.settle_by(
                    reading,
                    &agenda.stuck(Scene { page: &page, history: &self.history }),
                    &page,
                    &pointed,
                )?;
                continue;
            }
            if let Some(taught) = (is_open && stop.is_open()).then(|| self.recall(reading, &agenda, &page)).flatten() {
                agenda = taught;
                continue;
            }
            if let Some(assistant) = assistant.as_mut().filter(|own| own.may_help(&reading.step, &stop)) {
                if !patience.is_settled() && snapshot.dialog.is_none() {
                    self.settle(&mut patience).await?;
                    continue;
                }
                let (first, ..) = own.get_or_insert((stop.clone(), agenda.clone(), entries.len())).clone();
                match self.consult(assistant, &mut agenda, &page, done_before, &stop).await? {
                    Ok(()) => {
                        patience = Patience::settled(timeout);
                        continue;
                    }
                    Err(refusal) if assistant.leads() => return Err(self.blame(refusal, first).into()),
                    // What the step names may be yet to come.
                    Err(refusal) => self.note(NoteKind::Model, refusal.message),
                }
            }
            let is_hurried = !stop.failed && !reading.step.has_check() && reading.step.timeout_millis.is_none();
            let waited = match is_hurried {
                true => self.wait_while_busy(&page, stop, &mut patience).await,
                false => self.wait_out(&page, stop, &mut patience).await,
            };
            let Err(Halt::Stop(mut stop)) = waited else {
                waited?;
                continue;
            };
            match (assistant.as_mut(), own.clone()) {
                (Some(assistant), Some((first, left, done))) if assistant.leads() => {
                    (stop, agenda, is_judged) = (self.blame(stop, first), left, is_judged || entries.len() > done);
                }
                (Some(assistant), _)
                    if guard.is_none()
                        && !is_judged
                        && assistant.may_reread(Scene { page: &page, history: &self.history }, &stop) =>
                {
                    own = Some((stop.clone(), agenda.clone(), entries.len()));
                    self.consult(assistant, &mut agenda, &page, done_before, &stop)
                        .await?
                        .map_err(|refusal| self.blame(refusal, stop))?;
                    patience = Patience::settled(timeout);
                    continue;
                }
                _ => {}
            }
            if stop.failed || is_judged || guard.is_some() {
                return Err(stop.into());
            }
            agenda = self.ask_tester(reading, &agenda, &page, &stop).await?.ok_or(stop)?;
            (assistant, own, patience) = (None, None, Patience::new(timeout));
        }
        if assistant.is_some_and(|own| own.leads()) {
            self.log.by_model = true;
            self.note_rewording(done_before);
        }
        Ok(entries)
    }

    /// Its entry, or why it cannot be done now. With no reason, the page is to be looked at again at once.
    async fn carry_out(
        &mut self,
        mut decision: Decision,
        clause: usize,
        page: &View<'_>,
        reading: &Reading<'_>,
        patience: &mut Patience,
    ) -> Result<Result<Entry, Option<Stop>>, Halt> {
        let handling = self.address(&mut decision.operation, page).await?;
        let is_act = matches!(decision.operation, Operation::Act(_));
        let looks = if is_act {
            Some(self.assertions(&decision.operation, &handling, page).await.unwrap_or_default())
        } else {
            None
        };
        let after_requests = !self.history.activity.responses.is_empty();
        self.trail.clause = clause;
        match self.attempt(page, decision.clone(), patience).await? {
            Attempt::Done => {}
            Attempt::Again => return Ok(Err(None)),
            Attempt::Not(stop) => return Ok(Err(Some(stop))),
        }
        self.pointed.take_if(|own| !own.is_agents);
        let (done, banner) = (decision.operation.clone(), self.pending.banner.take());
        let (assertions, inexpressible) = match looks {
            Some(all) => (all, String::new()),
            None => self
                .assertions(&done, &handling, page)
                .await
                .map_or_else(|why| (Vec::new(), why.into()), |all| (all, String::new())),
        };
        let extras =
            Entry { banner, clause, handling, after_requests, assertions, inexpressible, ..Entry::of(done.clone()) };
        let entry = self.entry(decision, extras, page, reading);
        self.trail.push(&entry, done);
        Ok(Ok(entry))
    }

    /// Where the model gets no further, the step stops as it would without one, unless the app is at fault.
    fn blame(&mut self, of_model: Stop, own: Stop) -> Stop {
        if of_model.failed && !own.failed {
            return of_model;
        }
        let message = if of_model.message.is_empty() {
            "the model has used up its looks at the page".into()
        } else {
            of_model.message
        };
        self.note(NoteKind::Model, message);
        own
    }

    /// Makes templates of the entry's texts.
    fn entry(&self, decision: Decision, mut entry: Entry, page: &View, reading: &Reading) -> Entry {
        let Reading { filled, unit, .. } = reading;
        let own_words = unit.words();
        (entry.page, entry.tab) = (crate::files::page_path(&page.snapshot.url), page.snapshot.tab);
        entry.visit_texts(&mut |text| {
            *text = self.plan.mask.apply_to_encoded(&self.values.template(text, &filled.used, &own_words))
        });
        entry.page = self.plan.mask.apply(&entry.page);
        entry.operation.targets_mut().into_iter().for_each(|target| (target.handle, target.loose) = (None, false));
        if let Some(MadeUp::Value(recipe)) = &decision.made_up {
            let recipe = sayso_lock::render(&[Part::From(Source::Recipe, recipe.to_string())]);
            match &mut entry.operation {
                Operation::Act(Action::Fill { value, .. }) => *value = recipe,
                Operation::Act(Action::Upload { files, .. }) => *files = vec![recipe],
                _ => {}
            }
        }
        entry.made_up = matches!(decision.made_up, Some(MadeUp::Choice));
        entry.addressed_for = addressed_for(&entry, filled);
        entry
    }
}
