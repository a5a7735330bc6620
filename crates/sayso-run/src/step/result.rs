//! Plays the units of one step, and sums them up in its result.

use crate::event::{Problem, Status, StepResult};
use crate::halt::Halt;
use crate::player::Player;
use crate::script::{Resolved, Unit};
use futures_util::FutureExt;
use sayso_page::Stop;
use sayso_scenario::Step;
use sayso_view::Interrupt;
use std::panic::AssertUnwindSafe;
use std::time::Instant;

impl Player<'_> {
    pub async fn play_step(&mut self, index: usize, units: &[Unit], resolved: &mut Vec<Resolved>) -> StepResult {
        self.play_units(&self.scenario().steps[index], index, units, resolved).await
    }

    /// Those of the units that have this index are the step's.
    pub async fn play_units(
        &mut self,
        step: &Step,
        index: usize,
        units: &[Unit],
        resolved: &mut Vec<Resolved>,
    ) -> StepResult {
        let started = Instant::now();
        self.trail.step = index;
        self.log.step = StepResult {
            status: Status::Passed,
            replayed: true,
            ..StepResult::skipped(step.line, self.values.fill(step, None).shown())
        };
        for (at, unit) in units.iter().enumerate().filter(|(_, unit)| unit.index == index) {
            match interruptible(Box::pin(self.play_unit(unit, &units[at + 1..]))).await {
                Ok(new) => resolved.extend(new),
                Err(Halt::Gate) => {
                    self.log.step.status = Status::Skipped;
                    break;
                }
                Err(halt) => {
                    let (status, mut problem) = match halt {
                        Halt::Browser(error) if error.is_pages_fault() && self.forbids_errors(&units[at..]) => {
                            let problem = Problem { message: error.to_string(), ..Problem::default() };
                            (self.log.step.status, self.log.step.problem) = (Status::Failed, Some(problem));
                            break;
                        }
                        other => other.report(),
                    };
                    if unit.step.template != step.template {
                        problem.message = format!("{}, in the phrase's step '{}'", problem.message, unit.step.template);
                    }
                    self.advise_remembered(&mut problem);
                    if status != Status::Error {
                        problem.screenshot = self.screenshot(step.line).await;
                        self.take_picture(None, false).await;
                    }
                    (self.log.step.status, self.log.step.problem) = (status, Some(problem));
                    break;
                }
            }
        }
        if self.log.step.status == Status::Passed && self.log.step.picture.is_none() {
            self.take_picture(None, false).await;
        }
        self.log.step.duration = started.elapsed();
        self.log.step.clone()
    }

    /// Whether a page that hangs has failed the scenario, and not just kept it from going on.
    fn forbids_errors(&self, units: &[Unit]) -> bool {
        let forbids = |unit: &Unit| self.plan.needs(self.id, unit, &self.fill(unit), &self.values).forbids_errors;
        self.tab.has_page && (self.plan.options.strict || units.iter().any(forbids))
    }

    /// Where the page shows a made-up value in the place of the step's own word, says how to check for it.
    fn advise_remembered(&self, problem: &mut Problem) {
        let Some(help) = &problem.help else { return };
        let shown = self.values.remembered().filter(|(_, value)| value.len() > 3 && help.contains(value.as_str()));
        let Some((name, value)) = shown.max_by_key(|(name, value)| (value.len(), std::cmp::Reverse(name.len()))) else {
            return;
        };
        if let Some(line) = help.split('"').find(|line| line.contains(value.as_str())) {
            problem.suggestions = vec![format!("I should see \"{}\"", line.replace(value, &format!("{{{{{name}}}}}")))];
            problem.help =
                Some(format!("the page shows \"{line}\", with the remembered value {{{{{name}}}}}; to check for that"));
        }
    }
}

/// A step that has computed for too long is unclear.
async fn interruptible<T>(work: impl Future<Output = Result<T, Halt>>) -> Result<T, Halt> {
    match AssertUnwindSafe(work).catch_unwind().await {
        Ok(done) => done,
        Err(payload) => match payload.downcast_ref::<Interrupt>() {
            Some(Interrupt::OutOfTime) => {
                Err(Stop::unread("sayso could not work the step out within the timeout, on so large a page")
                    .help("raise the timeout, or search or filter the page first")
                    .into())
            }
            _ => std::panic::resume_unwind(payload),
        },
    }
}
