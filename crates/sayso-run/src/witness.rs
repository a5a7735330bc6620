//! Playing a scenario for what comes after it: to go on from its page, or to hear the errors that it causes.

use crate::halt::Halt;
use crate::merge::merge;
use crate::needs::NO_ERRORS;
use crate::player::Player;
use crate::script::Resolved;
use crate::{NoteKind, Plan, ScenarioId, ScenarioResult, Status, StepResult};
use sayso_browser::{Browser, Fence, Session};
use sayso_lock::{Entry, Lock, StepLock};
use sayso_page::{Operation, blank_page_message};
use std::time::Duration;

/// A scenario that ends in a check for page errors has failed by them.
pub struct Witness {
    /// With secrets masked.
    pub errors: Vec<String>,
    /// For the steps that were done, and for that check.
    pub lock: Lock,
}

impl Plan {
    /// The context as the scenario leaves it, if it passes. It writes no lock.
    pub async fn enter(&self, id: ScenarioId, browser: &dyn Browser) -> Result<Box<dyn Session>, Box<ScenarioResult>> {
        let mut result = self.unplayed(id);
        match self.open(browser).await {
            Ok(session) => {
                let mut player = Player::new(self, id, session);
                if player.play_range(&mut result.steps, 0, &mut Vec::new()).await {
                    return Ok(player.tab.session);
                }
                player.tab.session.close().await;
            }
            Err(error) => crate::playing::stop_with(result.steps.first_mut(), Halt::from(error).report()),
        }
        self.conclude(&mut result);
        Err(result.into())
    }

    /// The steps after the first `setup` stay inside the fence, and wait only for `timeout`.
    pub async fn witness(
        &self,
        id: ScenarioId,
        browser: &dyn Browser,
        setup: usize,
        fence: &Fence,
        timeout: Duration,
    ) -> Option<Witness> {
        let (mut result, mut resolved) = (self.unplayed(id), Vec::new());
        let mut player = Player::new(self, id, self.open(browser).await.ok()?);
        if player.play_range(result.steps.get_mut(..setup)?, 0, &mut resolved).await
            && player.tab.session.confine(fence).await.is_ok()
        {
            player.timeout = timeout;
            player.play_range(&mut result.steps[setup..], setup, &mut resolved).await;
        }
        let reached_end = result.steps.last().is_some_and(|last| last.status == Status::Failed);
        let blank =
            if reached_end { player.tab.session.snapshot().await.ok().filter(|page| page.is_blank()) } else { None };
        player.tab.session.close().await;

        let (_, problem) = result.stop().filter(|(step, _)| step.status == Status::Failed)?;
        let mut errors = vec![problem.message.clone()];
        if reached_end && problem.help.is_some() {
            let notes =
                result.steps.iter().flat_map(|step| &step.notes).filter(|note| note.kind == NoteKind::PageError);
            errors = notes.map(|note| note.message.clone()).collect();
            errors.extend(player.history.activity.errors.iter().map(|error| error.message.clone()));
            errors.extend(blank.map(|page| blank_page_message(&page.url)));
        }

        let (key, operations) =
            (self.units(player.scenario()).pop()?.key, vec![Entry::of(Operation::Check(NO_ERRORS))]);
        resolved.push(Resolved { step: StepLock::new(key, operations), general: true });
        let mut lock = Lock::default();
        merge(&mut lock, self, player.document(), vec![(id.scenario, resolved)]);
        Some(Witness { errors: errors.iter().map(|error| self.mask.apply(error)).collect(), lock })
    }
}

impl Player<'_> {
    /// Whether all pass. `first` is the index of the first.
    async fn play_range(&mut self, steps: &mut [StepResult], first: usize, resolved: &mut Vec<Resolved>) -> bool {
        let units = self.plan.units(self.scenario());
        for (at, step) in steps.iter_mut().enumerate() {
            *step = self.play_step(first + at, &units, resolved).await;
            if step.status != Status::Passed {
                return false;
            }
        }
        true
    }
}
