//! Playing a scenario for what comes after it: to go on from its page, or to hear the errors that it causes.

use crate::halt::Halt;
use crate::merge::merge;
use crate::needs::NO_ERRORS;
use crate::player::Player;
use crate::script::Resolved;
use crate::{NoteKind, Plan, ScenarioId, ScenarioResult, Status, StepResult};
use sayso_browser::{Browser, Fence, Session};
use sayso_lock::{Entry, Lock, StepLock};
use sayso_page::{Check, Operation, PageError, blank_page_message};
use std::time::Duration;

/// What became of a scenario that was played inside a fence.
pub struct Witness {
    /// The index of the step that did not pass.
    pub stop: Option<usize>,
    /// Why that step failed, with secrets masked. Empty if it was only unclear.
    pub errors: Vec<String>,
    /// For the steps that were done, and for the last check.
    pub lock: Lock,
}

/// The terms that a scenario is played on.
pub struct Hearing<'h> {
    /// So many steps come before the fence, and wait as long as usual.
    pub setup: usize,
    pub fence: &'h Fence,
    pub timeout: Duration,
    /// What the last step stands for, since a check that fails is not locked.
    pub last: Option<Check>,
}

impl Plan {
    /// The context as the scenario leaves it, and the errors of its pages, if it passes. It writes no lock.
    pub async fn enter(
        &self,
        id: ScenarioId,
        browser: &dyn Browser,
    ) -> Result<(Box<dyn Session>, Vec<PageError>), Box<ScenarioResult>> {
        let mut result = self.unplayed(id);
        match self.open(browser).await {
            Ok(session) => {
                let mut player = Player::new(self, id, session);
                if player.play_range(&mut result.steps, 0, &mut Vec::new()).await {
                    let errors = player.history.errors().cloned().collect();
                    return Ok((player.tab.session, errors));
                }
                player.tab.session.close().await;
            }
            Err(error) => crate::playing::stop_with(result.steps.first_mut(), Halt::from(error).report()),
        }
        self.conclude(&mut result);
        Err(result.into())
    }

    /// `None` if the browser has failed. It writes no lock.
    pub async fn witness(&self, id: ScenarioId, browser: &dyn Browser, hearing: Hearing<'_>) -> Option<Witness> {
        let Hearing { setup, fence, timeout, last } = hearing;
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

        let stop = result.steps.iter().position(|step| step.status != Status::Passed);
        let problem = result.stop().filter(|(step, _)| step.status == Status::Failed).map(|(_, problem)| problem);
        let mut errors = Vec::from_iter(problem.map(|own| own.message.clone()));
        if reached_end && last == Some(NO_ERRORS) && problem.is_some_and(|own| own.help.is_some()) {
            let notes =
                result.steps.iter().flat_map(|step| &step.notes).filter(|note| note.kind == NoteKind::PageError);
            errors = notes.map(|note| note.message.clone()).collect();
            errors.extend(player.history.activity.errors.iter().map(|error| error.message.clone()));
            errors.extend(blank.map(|page| blank_page_message(&page.url)));
        }

        if stop.is_some() {
            let key = self.units(player.scenario()).pop()?.key;
            let twin =
                || resolved.iter().find(|own| own.step.key.step == key.step).map(|own| own.step.operations.clone());
            let operations = last.map(|check| vec![Entry::of(Operation::Check(check))]).or_else(twin);
            resolved.extend(operations.map(|own| Resolved { step: StepLock::new(key, own), general: true }));
        }
        let mut lock = Lock::default();
        merge(&mut lock, self, player.document(), vec![(id.scenario, resolved)]);
        Some(Witness { stop, errors: errors.iter().map(|error| self.mask.apply(error)).collect(), lock })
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
