//! Playing a scenario to learn from it, and playing its moves again with changes. Neither writes a lock.

use crate::halt::Halt;
use crate::player::Player;
use crate::playing::Playing;
use crate::playing::Recording;
use crate::trail::Gate;
use crate::{Options, Plan, Problem, ScenarioId, Status};
use sayso_browser::Browser;
use sayso_judge::SubmitResult;
use sayso_lock::Entry;
use sayso_page::{Element, Operation};
use sayso_view::Form;
use sayso_view::Scene;
use sayso_view::View;
use std::time::Duration;

/// A browser context in which moves are replayed one by one.
pub struct Rehearsal<'p>(Player<'p>);

/// Why a move could not be made.
#[derive(Debug, Clone)]
pub struct Setback {
    pub status: Status,
    pub problem: Problem,
}

impl Plan {
    pub fn options(&self) -> &Options {
        &self.options
    }

    pub async fn record(&self, id: ScenarioId, browser: &dyn Browser, gate: Gate<'_>) -> Recording {
        Playing { plan: self, id, browser, listener: &|_| {}, gate: Some(gate) }.play(None).await.0
    }

    /// With the scenario's base URL and values.
    pub async fn rehearse(&self, id: ScenarioId, browser: &dyn Browser) -> Result<Rehearsal<'_>, Setback> {
        let session = self.open(browser).await.map_err(|error| self.setback(error.into()))?;
        Ok(Rehearsal(Player::new(self, id, session)))
    }

    pub(crate) fn setback(&self, halt: Halt) -> Setback {
        let (status, problem) = halt.report();
        Setback { status, problem: problem.masked(&self.mask) }
    }
}

impl Rehearsal<'_> {
    /// It never heals.
    pub async fn replay(&mut self, entry: &Entry, timeout: Duration) -> Result<(), Setback> {
        self.0.replay_exactly(entry, timeout).await.map_err(|halt| self.0.plan.setback(halt))
    }

    /// The form of the field that was filled last, as it is now.
    pub async fn form_being_filled(&mut self) -> Result<Option<Form>, Setback> {
        let named = self.0.trail.named();
        self.examine(false, |Scene { page, history }| Form::being_filled(page, history, &named)).await
    }

    /// Whether the entry's target is on the page.
    pub async fn finds(&mut self, entry: &Entry) -> Result<bool, Setback> {
        self.holds_of_target(entry, false, |_| true).await
    }

    /// Whether the page has switched the entry's target off, and leaves it so.
    pub async fn is_disabled(&mut self, entry: &Entry) -> Result<bool, Setback> {
        let is_off = |element: &Element| element.disabled;
        Ok(self.holds_of_target(entry, false, is_off).await? && self.holds_of_target(entry, true, is_off).await?)
    }

    async fn holds_of_target(
        &mut self,
        entry: &Entry,
        is_patient: bool,
        test: fn(&Element) -> bool,
    ) -> Result<bool, Setback> {
        let Ok((Operation::Act(action), _)) = self.0.values.resolve(&entry.operation) else { return Ok(false) };
        let Some(target) = action.target() else { return Ok(false) };
        self.examine(is_patient, |Scene { page, .. }| page.locate(&target.identity).is_ok_and(|node| test(&page[node])))
            .await
    }

    /// What the last action came to. A patient look waits for slow requests and timers too.
    pub async fn submit_result(&mut self, is_patient: bool) -> Result<SubmitResult, Setback> {
        self.examine(is_patient, SubmitResult::of).await
    }

    async fn examine<T>(&mut self, is_patient: bool, read: impl Fn(Scene) -> T) -> Result<T, Setback> {
        let plan = self.0.plan;
        if is_patient {
            self.0.tab.session.settle(plan.options.timeout).await.map_err(|error| plan.setback(error.into()))?;
        }
        let (snapshot, selections) = self.0.look(&[]).await.map_err(|halt| plan.setback(halt))?;
        Ok(read(Scene { page: &View::new(&snapshot, &plan.vocabulary, &selections), history: &self.0.history }))
    }

    pub async fn close(mut self) {
        self.0.tab.session.close().await;
    }
}
