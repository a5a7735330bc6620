//! Does what a step's lock entries say.

use crate::halt::Halt;
use crate::perform::{Attempt, Patience};
use crate::player::Player;
use sayso_lock::Entry;
use sayso_page::Operation;
use sayso_page::Stop;
use sayso_resolve::Decision;
use sayso_resolve::MadeUp;
use sayso_resolve::tighten;
use sayso_step::Step;
use sayso_view::View;
use std::time::Duration;

/// How a replay ended, short of a halt.
pub enum Replay {
    Done,
    /// The target of the entry with this index is not on the page.
    Lost(usize, Stop),
}

impl Player<'_> {
    pub async fn replay_exactly(&mut self, entry: &Entry, timeout: Duration) -> Result<(), Halt> {
        match self.replay(std::slice::from_ref(entry), timeout, None).await? {
            Replay::Done => Ok(()),
            Replay::Lost(_, stop) => Err(stop.into()),
        }
    }

    /// Entries of an older format come with their step, and are held to the rows that it names.
    pub(super) async fn replay(
        &mut self,
        entries: &[Entry],
        timeout: Duration,
        old_step: Option<&Step>,
    ) -> Result<Replay, Halt> {
        for (at, entry) in entries.iter().enumerate() {
            let (mut operation, recipe) = self
                .values
                .resolve(&entry.operation)
                .map_err(|name| Halt::BadInput(format!("the lock needs {{{{{name}}}}}, which is not defined")))?;
            old_step.into_iter().for_each(|step| tighten(step, &mut operation));
            let made_up = recipe.map(MadeUp::Value).or(entry.made_up.then_some(MadeUp::Choice));
            let selectors = operation.selectors();
            let mut patience = Patience::new(timeout);
            self.trail.clause = entry.clause;
            self.settle_for(&operation, &mut patience).await?;
            loop {
                let (snapshot, selections) = self.look(&selectors).await?;
                let page =
                    View::new(&snapshot, &self.plan.vocabulary, &selections).limited_to(patience.for_computing());
                if snapshot.dialog.is_some() && !operation.leaves_dialog_open() {
                    self.dismiss_dialog(&page, &mut patience).await?;
                    continue;
                }
                let located = operation.targets_mut().into_iter().try_for_each(|target| {
                    target.handle = Some(snapshot.elements[page.locate(&target.identity)?].handle);
                    Ok(())
                });
                let lost = located.is_err() && matches!(operation, Operation::Act(_));
                let stop = match located {
                    Err(stop) => stop,
                    Ok(()) => match self
                        .attempt(
                            &page,
                            Decision { made_up: made_up.clone(), ..Decision::new(operation.clone()) },
                            &mut patience,
                        )
                        .await?
                    {
                        Attempt::Done => break self.trail.push(entry, operation),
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
}
