//! One step: replay its lock entry if it has one, and otherwise ground it.

mod ground;
mod heal;
mod replay;

use crate::address::names_value;
use crate::command;
use crate::merge::Grounded;
use crate::player::{Halt, Player};
use crate::script::{Unit, doubt_of};
use replay::Replay;
use sayso_ground::Reading;
use sayso_lock::{Engine, StepLock};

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
        let general = filled.row().iter().all(|(name, _)| names_value(&locked, name));
        Ok(Some(Grounded { step: StepLock { key: unit.key.clone(), row: filled.row(), engine, operations }, general }))
    }
}
