//! Chooses between the lock and the step's words.

use super::replay::Replay;
use super::resolve::Reading;
use crate::command;
use crate::event::NoteKind;
use crate::halt::Halt;
use crate::player::Player;
use crate::script::{Resolved, Unit, doubt_of};
use crate::values::Filled;
use sayso_lock::{Engine, Entry, Part, Source, StepLock};
use sayso_page::{Operation, Stop};
use sayso_parse::parse;
use std::time::Duration;

impl Player<'_> {
    /// The new lock entry, if the step had to be resolved.
    pub async fn play_unit(&mut self, unit: &Unit, later: &[Unit]) -> Result<Option<Resolved>, Halt> {
        let (plan, filled) = (self.plan, self.fill(unit));
        let needs = plan.needs(self.id, unit, &filled, &self.values);
        if let Some(name) = filled.undefined.iter().find(|name| !needs.remembers(name)) {
            return Err(Halt::BadInput(format!("{{{{{name}}}}} is not defined")));
        }
        if self.trail.gate.is_some() {
            self.trail.last_with_values = self.last_with_values(&filled, later);
        }
        let (locked, was_replayed) = (plan.lock_of(self.id, unit, &filled), self.log.step.replayed);
        self.log.step.replayed = false;
        // Any other entries would go on to use what an earlier run has remembered.
        let lasts =
            |filled: &Filled, own: &[Entry]| filled.is_generalised_by(own, &unit.words(), &[Source::Remembered]);
        // An entry that all rows share has to name their cells.
        let fits_row = |own: &StepLock| {
            !own.row.is_empty() || filled.is_generalised_by(&own.operations, &unit.words(), &[Source::Column])
        };
        let locked = locked.filter(|own| own.is_conditional() || lasts(&filled, &own.operations) && fits_row(own));
        let old_step = locked.and_then(|own| own.from_format).map(|_| parse(&filled.text));
        let locked = match (locked, &old_step) {
            (Some(locked), Some(step)) => self.trusts(locked, step)?.then_some(locked),
            (locked, _) => locked,
        };
        let command =
            command::read(&filled.text.text, &plan.options.commands).filter(|_| locked.is_none()).transpose()?;
        if let Some(stop) = doubt_of(&unit.step) {
            return Err(stop.into());
        }
        self.log.step.replayed = was_replayed && locked.is_some();
        self.log.by_model = locked.is_some_and(|locked| locked.engine == Engine::Model);
        self.log.step.by_model |= self.log.by_model;
        self.log.is_pointed = locked.is_some_and(|locked| locked.engine == Engine::Pointed);
        if !self.tab.has_page && !needs.is_idle && !needs.opens_first {
            self.open_base(self.timeout).await?;
        }
        // Only now, or "do the same" would count the opening as part of this step.
        self.history.begin_step();
        let keeps_lock = locked.is_some_and(StepLock::is_conditional);
        let lost = match locked.filter(|_| !keeps_lock) {
            Some(locked) => {
                let millis = old_step.as_ref().map_or(locked.timeout_ms, |own| own.timeout_millis);
                let timeout = millis.map_or(self.timeout, Duration::from_millis);
                let only_checks = locked.operations.iter().all(|own| matches!(own.operation, Operation::Check(_)));
                match self.replay(&locked.operations, timeout, old_step.as_ref()).await {
                    Ok(Replay::Done) => return self.report_errors().await.map(|()| None),
                    Ok(Replay::Lost(at, stop)) => Some((locked, at, stop)),
                    Err(Halt::Stop(stop)) if old_step.is_some() && plan.options.frozen => {
                        return Err(stop
                            .help("the lock is from an older sayso; if the page is right, run once without --frozen")
                            .into());
                    }
                    // An older format named parts of the page more loosely, so the step's own words decide.
                    Err(Halt::Stop(_)) if old_step.is_some() && only_checks => None,
                    Err(halt) => return Err(halt),
                }
            }
            None => None,
        };
        self.log.step.replayed = false;
        let reading = self.read(unit, filled, later.first());
        let operations = match (lost, command) {
            (Some((locked, at, stop)), _) => self.heal(&reading, locked, at, stop).await?,
            (None, Some(operation)) => vec![self.resolve_command(operation, &reading).await?],
            (None, None) => self.resolve(&reading, reading.agenda(0), None).await?,
        };
        self.report_errors().await?;
        self.log.step.by_model |= self.log.by_model;
        let is_unlockable =
            reading.step.has_condition() || !operations.is_empty() && !lasts(&reading.filled, &operations);
        if is_unlockable && self.log.is_pointed {
            let why = "this step is worked out in each run, so what was pointed at cannot be kept; reword it";
            self.note(NoteKind::Warning, why.into());
        }
        let conditional = || sayso_lock::render(&[Part::Literal(self.plan.mask.apply(&unit.key.step))]);
        let operations = if is_unlockable {
            vec![Entry::of(Operation::Conditional { conditional: conditional() })]
        } else {
            operations
        };
        Ok(Some(self.resolved(&reading, operations)?).filter(|_| !keeps_lock))
    }

    fn last_with_values(&self, filled: &Filled, later: &[Unit]) -> usize {
        if later.iter().any(|unit| parse(&self.fill(unit).text).gives_values()) {
            return usize::MAX;
        }
        parse(&filled.text).statements.iter().rposition(|own| own.clause.gives_values()).unwrap_or(0)
    }

    /// Whether an entry of an older format verifies all that its step says.
    fn trusts(&mut self, locked: &StepLock, step: &sayso_step::Step) -> Result<bool, Halt> {
        let Some(lack) = self.values.shortfall(locked, step, &self.plan.vocabulary) else { return Ok(true) };
        let message = format!("the lock is from an older sayso, and does not verify {lack}");
        if self.plan.options.frozen {
            return Err(Stop::unread(message).help("run once without --frozen, and commit the lock").into());
        }
        self.note(NoteKind::Warning, format!("{message}, so the step was resolved again"));
        Ok(false)
    }

    fn resolved(&self, reading: &Reading, operations: Vec<Entry>) -> Result<Resolved, Halt> {
        if operations.is_empty() {
            return Err(Stop::unread("the step comes to no action and no check").into());
        }
        let Reading { filled, unit, .. } = reading;
        let general = filled.is_generalised_by(&operations, &unit.words(), &[Source::Column, Source::Variable]);
        let step = StepLock {
            row: filled.row(),
            engine: match (self.log.is_pointed, self.log.by_model) {
                (true, _) => Engine::Pointed,
                (_, true) => Engine::Model,
                _ => Engine::BuiltIn,
            },
            timeout_ms: reading.step.timeout_millis,
            last_clause: reading.step.statements.len().saturating_sub(1),
            ..StepLock::new(reading.unit.key.clone(), operations)
        };
        Ok(Resolved { step, general })
    }
}
