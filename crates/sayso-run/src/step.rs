//! The loop for one step: replay its lock entry if it has one, and otherwise ask what comes next until it is done.

use crate::address::{addressed_for, anchors};
use crate::merge::Grounded;
use crate::perform::{Attempt, Patience};
use crate::player::{Halt, Player};
use crate::script::{Unit, doubt_of};
use crate::values::Filled;
use crate::{NoteKind, command};
use sayso_ground::{Decision, MadeUp, Next, Page, Reading, Stop, locate};
use sayso_lock::{Engine, Entry, Part, Source, StepLock};
use sayso_page::{Action, Address, Operation, Role, Target};
use std::time::{Duration, Instant};

/// How a replay ended, short of a halt.
enum Replay {
    Done,
    /// The target of the entry with this index is not on the page.
    Lost(usize, Stop),
}

impl Player<'_> {
    /// The new lock entry, if the step had to be grounded.
    pub async fn play_unit(&mut self, unit: &Unit, later: &[Unit]) -> Result<Option<Grounded>, Halt> {
        let language = self.document.language.as_ref();
        let mut filled = self.values.fill(&unit.step, language);
        filled.text.following =
            later.first().map(|next| self.values.fill(&next.step, language).text.text).unwrap_or_default();
        let reading = Reading::new(&filled.text);
        let gives_values = |unit: &Unit| Reading::new(&self.values.fill(&unit.step, language).text).gives_values(0);
        self.trail.has_values_later = self.trail.gate.is_some() && later.iter().any(gives_values);
        self.trail.reading = Some(reading.clone());
        let locked = self.plan.locks[self.id.document].step(&self.scenario.key, &unit.key, &filled.row());
        self.step.replayed &= locked.is_some();
        if let Some(name) = filled.undefined.iter().find(|name| !reading.remembers(name)) {
            return Err(Halt::BadInput(format!("{{{{{name}}}}} is not defined")));
        }
        let command = command::read(&filled.text.text, &self.plan.options.commands).transpose()?;
        if let Some(stop) = doubt_of(&unit.step).or_else(|| reading.fault().filter(|_| command.is_none())) {
            return Err(stop.into());
        }
        let timeout = reading.timeout().unwrap_or(self.timeout);
        if !self.has_page && command.is_none() && !reading.is_idle() && !reading.opens_first() {
            self.open_base(timeout).await?;
        }
        // Only now, or "do the same" would count the opening as part of this step.
        self.memory.begin_step();
        self.unit_by_model = locked.is_some_and(|locked| locked.engine == Engine::Model);
        self.step.by_model |= self.unit_by_model;
        let operations = match locked {
            None if let Some(operation) = command => vec![self.ground_command(operation, &filled, unit).await?],
            None => self.ground(&reading, 0, &filled, unit, timeout, None).await?,
            Some(locked) => match self.replay(&locked.operations, timeout).await? {
                Replay::Done => return self.report_errors().await.map(|()| None),
                Replay::Lost(at, stop) => self.heal(&reading, &filled, unit, &locked.operations, at, stop).await?,
            },
        };
        self.step.replayed = false;
        self.report_errors().await?;
        self.step.by_model |= self.unit_by_model;
        let engine = if self.unit_by_model { Engine::Model } else { Engine::BuiltIn };
        let locked = serde_json::to_string(&operations).unwrap_or_default();
        let is_named = |(name, _): &(String, String)| {
            [Source::Column, Source::Variable]
                .iter()
                .any(|source| locked.contains(&sayso_lock::render(&[Part::From(*source, name.clone())])))
        };
        let general = filled.row().iter().all(is_named);
        Ok(Some(Grounded { step: StepLock { key: unit.key.clone(), row: filled.row(), engine, operations }, general }))
    }

    async fn ground_command(&mut self, operation: Operation, filled: &Filled, unit: &Unit) -> Result<Entry, Halt> {
        let (snapshot, selections) = Default::default();
        let (page, decision) =
            (Page::new(&snapshot, &self.plan.vocabulary, &selections), Decision { operation, made_up: None });
        self.attempt(&page, decision.clone(), &mut Patience::new(self.timeout)).await?;
        let entry = self.entry(decision.clone(), None, &page, filled, unit);
        self.trail.push(&entry, decision.operation);
        Ok(entry)
    }

    pub async fn replay_exactly(&mut self, entry: &Entry, timeout: Duration) -> Result<(), Halt> {
        match self.replay(std::slice::from_ref(entry), timeout).await? {
            Replay::Done => Ok(()),
            Replay::Lost(_, stop) => Err(stop.into()),
        }
    }

    async fn replay(&mut self, entries: &[Entry], timeout: Duration) -> Result<Replay, Halt> {
        for (at, entry) in entries.iter().enumerate() {
            let (mut operation, recipe) = self
                .values
                .resolve(&entry.operation)
                .map_err(|name| Halt::BadInput(format!("the lock needs {{{{{name}}}}}, which is not defined")))?;
            let made_up = recipe.map(MadeUp::Value).or(entry.made_up.then_some(MadeUp::Choice));
            let selectors = operation.selectors();
            let mut patience = Patience::new(timeout);
            self.trail.clause = entry.clause;
            self.settle_for(&operation, &mut patience).await?;
            loop {
                let (snapshot, selections) = self.look(&selectors).await?;
                let page = Page::new(&snapshot, &self.plan.vocabulary, &selections);
                if snapshot.dialog.is_some() && !operation.is_about_dialog() {
                    self.dismiss_dialog(&page, &mut patience).await?;
                    continue;
                }
                let located = operation.targets_mut().into_iter().try_for_each(|target| {
                    target.handle = Some(snapshot.elements[locate(&page, &target.identity)?].handle);
                    Ok(())
                });
                let lost = located.is_err() && matches!(operation, Operation::Act(_));
                let stop = match located {
                    Err(stop) => stop,
                    Ok(()) => match self
                        .attempt(
                            &page,
                            Decision { operation: operation.clone(), made_up: made_up.clone() },
                            &mut patience,
                        )
                        .await?
                    {
                        Attempt::Done(_) => break self.trail.push(entry, operation),
                        Attempt::Again => continue,
                        Attempt::Not(stop) => stop,
                    },
                };
                match self.wait_out(&page, stop, &mut patience).await {
                    Err(Halt::Stop(stop)) if lost && !self.plan.options.frozen => return Ok(Replay::Lost(at, stop)),
                    other => other?,
                }
            }
        }
        Ok(Replay::Done)
    }

    /// Grounds the step again from the clause whose target is lost, unless that would commit something twice.
    async fn heal(
        &mut self,
        reading: &Reading,
        filled: &Filled,
        unit: &Unit,
        entries: &[Entry],
        at: usize,
        lost: Stop,
    ) -> Result<Vec<Entry>, Halt> {
        let clause = entries[at].clause;
        let (kept, redone): (Vec<Entry>, Vec<Entry>) =
            entries[..at].iter().cloned().partition(|entry| entry.clause < clause);
        if redone.iter().any(|entry| commits(&entry.operation)) {
            return Err(lost.help("part of the step has been done, so it is not grounded again; if the page has changed for good, delete the lock").into());
        }
        let known: Vec<Target> = entries
            .iter()
            .filter_map(|entry| self.values.resolve(&entry.operation).ok())
            .flat_map(|(mut operation, _)| {
                operation.targets_mut().into_iter().map(|target| target.clone()).collect::<Vec<_>>()
            })
            .collect();
        let timeout = reading.timeout().unwrap_or(self.timeout);
        let (done_before, was_by_model) = (self.step.did.len(), self.unit_by_model);
        let new = match self.ground(reading, clause, filled, unit, timeout, Some(&known)).await {
            Err(Halt::Stop(stop)) if self.step.did.len() == done_before => {
                return Err(Stop { failed: lost.failed, message: lost.message, ..stop }.into());
            }
            other => other?,
        };
        let checks = |entries: &[Entry]| {
            entries.iter().filter(|entry| matches!(entry.operation, Operation::Check(_))).cloned().collect::<Vec<_>>()
        };
        // A claim in the same step stays as it was locked, and so does each check that a model proposed.
        let later_claims: Vec<Entry> = checks(&entries[at..])
            .into_iter()
            .filter(|old| {
                was_by_model
                    || !entries
                        .iter()
                        .any(|entry| entry.clause == old.clause && matches!(entry.operation, Operation::Act(_)))
            })
            .collect();
        self.replay(&later_claims, timeout).await?;
        let new = new.into_iter().filter(|entry| {
            !matches!(entry.operation, Operation::Check(_))
                || !later_claims.iter().any(|old| old.clause == entry.clause)
        });
        let mut operations: Vec<Entry> = kept.into_iter().chain(new).chain(later_claims.iter().cloned()).collect();
        operations.sort_by_key(|entry| entry.clause);
        self.step.healed = true;
        self.note(
            NoteKind::Healed,
            format!("{}; the step now does: {}", lost.message, self.step.did[done_before..].join(", ")),
        );
        Ok(operations)
    }

    /// `known` is given in a heal, which does not wait again, and takes no part of a name that it has not met.
    async fn ground(
        &mut self,
        reading: &Reading,
        from_clause: usize,
        filled: &Filled,
        unit: &Unit,
        timeout: Duration,
        known: Option<&[Target]>,
    ) -> Result<Vec<Entry>, Halt> {
        let (mut agenda, mut entries, selectors) = (reading.agenda(from_clause), Vec::new(), reading.selectors());
        let mut patience = if known.is_some() { Patience::spent(timeout) } else { Patience::new(timeout) };
        let has_model = self.plan.options.model.is_some();
        // The built-in engine's stop, once a model has been let in. In another language there is none to wait for.
        let mut own_stop: Option<Stop> = None;
        let done_before = self.step.did.len();
        while !agenda.is_done() {
            let (snapshot, selections) = self.look(&selectors).await?;
            let started = Instant::now();
            let page = Page::new(&snapshot, &self.plan.vocabulary, &selections);
            self.step.grounding += started.elapsed();
            let lets_model_in = has_model && (reading.is_foreign() || own_stop.is_some());
            let stop = match self.next(&agenda, &page, lets_model_in).await? {
                Ok(Next::Done) => break,
                Ok(Next::DismissDialog) => {
                    self.dismiss_dialog(&page, &mut patience).await?;
                    continue;
                }
                Err(stop) => stop,
                Ok(Next::Do(mut decision, rest)) => {
                    let is_new = |target: &Target| {
                        known.is_some_and(|known| {
                            !known
                                .iter()
                                .any(|old| old.identity.name == target.identity.name && anchors(old) == anchors(target))
                        })
                    };
                    if let Some(target) =
                        decision.operation.targets_mut().into_iter().find(|target| target.loose && is_new(target))
                    {
                        return Err(Stop::failed("the locked target is gone")
                            .help(format!("{target} is only like it; if that is meant, quote its name in the step"))
                            .into());
                    }
                    self.address(&mut decision.operation, &page).await?;
                    self.trail.clause = rest.clause();
                    match self.attempt(&page, (*decision).clone(), &mut patience).await? {
                        Attempt::Done(read) => {
                            let read = match read {
                                Some(element) => self.address_read(element, &decision.operation, &snapshot).await,
                                None => None,
                            };
                            let (done, banner) = (decision.operation.clone(), self.banner.take());
                            let entry = Entry {
                                banner,
                                clause: rest.clause(),
                                ..self.entry(*decision, read, &page, filled, unit)
                            };
                            self.trail.push(&entry, done);
                            entries.push(entry);
                            (agenda, patience, own_stop) = (rest, Patience::new(timeout), None);
                            continue;
                        }
                        Attempt::Again => continue,
                        Attempt::Not(stop) => stop,
                    }
                }
            };
            match (self.wait_out(&page, stop, &mut patience).await, &own_stop) {
                (Err(Halt::Stop(stop)), None) if has_model && !lets_model_in && stop.is_open && !agenda.is_models() => {
                    own_stop = Some(stop)
                }
                (Err(Halt::Stop(stop)), Some(own)) if stop.message != own.message && !stop.failed => {
                    self.note(NoteKind::Model, stop.message);
                    return Err(own.clone().into());
                }
                (waited, _) => waited?,
            }
        }
        if agenda.by_model() {
            self.unit_by_model = true;
            self.note(NoteKind::Model, format!("for review: {}", self.step.did[done_before..].join(", ")));
        }
        Ok(entries)
    }

    fn entry(&self, decision: Decision, read: Option<Address>, page: &Page, filled: &Filled, unit: &Unit) -> Entry {
        let Decision { mut operation, made_up } = decision;
        let own_words = [&unit.key.step].into_iter().chain(&unit.key.with).cloned().collect::<Vec<_>>().join("\n");
        let template = |text: &str| self.values.template(text, &filled.used, &own_words);
        operation.visit_texts(&mut |text| *text = template(text));
        operation.targets_mut().into_iter().for_each(|target| (target.handle, target.loose) = (None, false));
        if let Some(MadeUp::Value(recipe)) = &made_up {
            let recipe = sayso_lock::render(&[Part::From(Source::Recipe, recipe.to_string())]);
            match &mut operation {
                Operation::Act(Action::Fill { value, .. }) => *value = recipe,
                Operation::Act(Action::Upload { files, .. }) => *files = vec![recipe],
                _ => {}
            }
        }
        let mut entry = Entry {
            page: self.plan.mask.apply(&template(&crate::files::page_path(&page.snapshot.url))),
            tab: page.snapshot.tab,
            read: read.map(|read| Address { xpath: template(&read.xpath), css: template(&read.css), ..read }),
            made_up: matches!(made_up, Some(MadeUp::Choice)),
            ..Entry::of(operation)
        };
        entry.addressed_for = addressed_for(&entry, filled);
        entry
    }
}

/// Doing it twice is not the same as doing it once.
fn commits(operation: &Operation) -> bool {
    match operation {
        Operation::Act(Action::Click { target, .. }) => {
            !matches!(target.identity.role, Role::Link | Role::Combobox | Role::Tab)
        }
        Operation::Act(
            Action::Press { .. }
            | Action::Answer { .. }
            | Action::Drag { .. }
            | Action::Type { .. }
            | Action::Upload { .. },
        ) => true,
        _ => false,
    }
}
