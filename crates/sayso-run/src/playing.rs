//! One try of one scenario, in a context of its own.

use crate::halt::Halt;
use crate::once::Start;
use crate::player::Player;
use crate::trail::{Move, Submission};

use crate::script::Resolved;
use crate::trail::{Gate, Trail};
use crate::values::Values;
use crate::{Event, Note, NoteKind, Plan, Problem, ScenarioId, ScenarioResult, Status, StepResult};
use sayso_browser::{Browser, BrowserError, Session};
use std::time::Instant;

pub type Opened = Result<Box<dyn Session>, BrowserError>;

pub struct Playing<'p, 'r> {
    pub plan: &'p Plan,
    pub id: ScenarioId,
    pub browser: &'r dyn Browser,
    pub listener: &'r (dyn Fn(Event) + Send + Sync),
    /// With one, it also looks for a form that was filled and not sent.
    pub gate: Option<Gate<'p>>,
}

impl Plan {
    pub(crate) async fn open(&self, browser: &dyn Browser) -> Opened {
        // A file's own address is not one that the project has named, and gets no headers.
        browser.open(&self.options.context(self.options.base_url.as_ref())).await
    }

    pub(crate) fn unplayed(&self, id: ScenarioId) -> ScenarioResult {
        self.unplayed_with(id, &Values::new(&self.options, self.scenario(id).1.example.as_ref()))
    }

    fn unplayed_with(&self, id: ScenarioId, values: &Values) -> ScenarioResult {
        let (_, scenario) = self.scenario(id);
        let steps = scenario.steps.iter().map(|step| StepResult::skipped(step.line, values.fill(step, None).shown()));
        ScenarioResult::skipped(id, self.mask.apply(&scenario.name), steps.collect())
    }

    /// Masks its texts, and gives it the status of the step that it stopped at.
    pub(crate) fn conclude(&self, result: &mut ScenarioResult) {
        result.notes.iter_mut().for_each(|note| note.message = self.mask.abridge(&note.message));
        for step in result.steps.iter_mut().chain(&mut result.cleanup) {
            let notes = step.notes.iter_mut().map(|note| &mut note.message);
            [&mut step.text]
                .into_iter()
                .chain(&mut step.did)
                .chain(&mut step.reasons)
                .chain(&mut step.failed_requests)
                .chain(notes)
                .for_each(|text| *text = self.mask.apply(text));
            step.problem = step.problem.take().map(|problem| problem.masked(&self.mask));
        }
        let stop = result.steps.iter().map(|step| step.status).find(|status| *status != Status::Passed);
        result.status = stop.unwrap_or(Status::Passed);
    }
}

impl<'p> Playing<'p, '_> {
    /// `opened` is a context that has been waiting for it.
    pub async fn play(&self, opened: Option<Opened>) -> (Recording, Vec<Resolved>) {
        let (plan, id, started) = (self.plan, self.id, Instant::now());
        (self.listener)(Event::ScenarioStarted(id));
        let (_, scenario) = plan.scenario(id);
        let values = Values::new(&plan.options, scenario.example.as_ref());
        let mut result = plan.unplayed_with(id, &values);
        let (mut resolved, mut trail, mut was_refused) = (Vec::new(), Trail::default(), false);
        match self.start(opened, values).await {
            Err(error) => stop_with(result.steps.first_mut(), Halt::from(error).report()),
            Ok((mut player, start)) => {
                was_refused = self.play_steps(&mut player, start, &mut result, &mut resolved).await;
                self.clean_up(&mut player, &mut result).await;
                player.tab.session.close().await;
                // A failure was seen in a browser that still answered, and stands whatever became of it.
                let is_error = |step: &&mut StepResult| {
                    step.status == Status::Error && step.problem.as_ref().is_some_and(|own| !own.bad_input)
                };
                let lost = result.steps.iter_mut().find(is_error).filter(|_| player.tab.session.was_lost());
                result.was_lost = lost.is_some();
                let message = "the Grid lost this scenario's browser".into();
                stop_with(lost, (Status::Error, Problem { message, ..Problem::default() }));
                trail = player.trail;
            }
        }
        plan.conclude(&mut result);
        result.duration = started.elapsed();
        (Recording { result, moves: trail.moves, submissions: trail.submissions, was_refused }, resolved)
    }

    async fn start(&self, opened: Option<Opened>, values: Values<'p>) -> Result<(Player<'p>, Start), BrowserError> {
        let session = match opened {
            Some(Ok(session)) => session,
            // One that was opened ahead may have run out of time while it waited.
            _ => self.plan.open(self.browser).await?,
        };
        let trail = Trail { gate: self.gate, ..Trail::default() };
        let mut player = Player { values, trail, ..Player::new(self.plan, self.id, session) };
        let mut start = player.start_from_saved_state().await;
        if let Start::Stale(slot) = start {
            player.tab.session.close().await;
            player.tab.session = self.plan.open(self.browser).await?;
            // Only now, or scenarios that wait for it might hold all of a Grid's places.
            start = Start::Saves { slot: slot.lock_owned().await, was_stale: true };
        }
        Ok((player, start))
    }

    /// After a stop, plays the cleanup steps until one of them stops too.
    async fn clean_up(&self, player: &mut Player<'p>, result: &mut ScenarioResult) {
        let (steps, units) = (&player.scenario().steps, self.plan.units(player.scenario()));
        let Some(stop) = result.steps.iter().position(|step| step.problem.is_some()) else { return };
        if steps[stop].cleanup {
            result.steps[stop]
                .problem
                .iter_mut()
                .for_each(|own| own.message = format!("in the cleanup: {}", own.message));
            return;
        }
        // Its moves are none of the scenario's, for those who vary it.
        let trail = std::mem::take(&mut player.trail);
        for index in (stop..steps.len()).filter(|index| steps[*index].cleanup) {
            result.cleanup.push(player.play_step(index, &units, &mut Vec::new()).await);
            if result.cleanup.last().is_some_and(|last| last.status != Status::Passed) {
                break;
            }
        }
        player.trail = trail;
        let told = |last: &StepResult| match &last.problem {
            Some(problem) => {
                format!("the cleanup stopped too, at '{}' (line {}): {}", last.text, last.line, problem.message)
            }
            None => "the cleanup steps were run all the same".into(),
        };
        result.notes.extend(result.cleanup.last().map(|last| Note { kind: NoteKind::Cleanup, message: told(last) }));
    }

    /// Returns whether the app refused the last form.
    async fn play_steps(
        &self,
        player: &mut Player<'p>,
        mut start: Start,
        result: &mut ScenarioResult,
        resolved: &mut Vec<Resolved>,
    ) -> bool {
        let units = self.plan.units(player.scenario());
        for (index, step) in result.steps.iter_mut().enumerate() {
            (self.listener)(Event::StepStarted { id: self.id, step: index });
            player.play_first_or_later(std::mem::take(&mut start), step, index, &units, resolved).await;
            if step.status != Status::Passed {
                break;
            }
        }
        let has_passed = result.steps.iter().all(|step| step.status == Status::Passed);
        if has_passed && !player.tab.has_page && result.steps.iter().all(|step| step.did.is_empty()) {
            let stop = sayso_page::Stop::unread("the scenario has only notes, so it checks nothing");
            stop_with(result.steps.last_mut(), Halt::from(stop).report());
        } else if has_passed && !player.log.has_checked {
            result.notes.push(Note { kind: NoteKind::Warning, message: "the scenario checks nothing".into() });
        }
        let stopped = result.steps.iter_mut().find(|step| matches!(step.status, Status::Failed | Status::Unclear));
        (stopped.is_some() || self.gate.is_some())
            && player.look_back(stopped.and_then(|step| step.problem.as_mut())).await
    }
}

pub fn stop_with(step: Option<&mut StepResult>, (status, problem): (Status, Problem)) {
    if let Some(step) = step {
        (step.status, step.problem) = (status, Some(problem));
    }
}

/// Its moves and forms hold secrets; its result does not.
pub struct Recording {
    pub result: ScenarioResult,
    pub moves: Vec<Move>,
    pub submissions: Vec<Submission>,
    /// It stopped at a step after the app had refused the last form.
    pub was_refused: bool,
}
