//! Runs a plan's scenarios, several at a time, and saves each file's lock once its scenarios are done.

use crate::merge::merge;
use crate::playing::{Opened, Playing};
use crate::script::Resolved;
use crate::{Event, Plan, ScenarioId, ScenarioResult, Status};
use futures_util::{StreamExt, future, stream};
use sayso_browser::Browser;
use sayso_lock::lock_path;
use std::pin::pin;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use tokio::sync::{RwLock, mpsc};

/// How often a scenario starts again because its browser's machine has gone. These are none of the tester's retries.
const MOST_LOSSES: usize = 3;
/// Opening a context takes a fraction of the time that a scenario does.
const JOBS_PER_OPENER: usize = 4;

impl Plan {
    pub async fn run(&self, browser: &dyn Browser, listener: &(dyn Fn(Event) + Send + Sync)) {
        let (jobs, (ready, mut queue)) = (self.options.jobs.max(1), mpsc::channel(1));
        let (turns, has_stopped) = (RwLock::new(()), AtomicBool::new(false));
        let open_ahead = async {
            let ready = ready;
            let open = async |id| {
                let (errors, is_wanted) =
                    (self.errors.load(Relaxed), browser.opens_ahead() && !has_stopped.load(Relaxed));
                (id, errors, if is_wanted { Some(self.open(browser).await) } else { None })
            };
            let mut opened =
                pin!(stream::iter(self.selected.clone()).map(open).buffered(jobs.div_ceil(JOBS_PER_OPENER)));
            while let (Ok(place), Some(next)) = (ready.reserve().await, opened.next().await) {
                place.send(next);
            }
        };
        let play = async |(id, errors, opened): (ScenarioId, usize, Option<Opened>)| {
            // Turns are given in the order of asking.
            let _turn = match self.scenario(id).1.has_tag("serial") {
                true => (Some(turns.write().await), None),
                false => (None, Some(turns.read().await)),
            };
            if has_stopped.load(Relaxed) {
                return (id, None);
            }
            let played =
                self.try_out(id, opened.filter(|_| errors == self.errors.load(Relaxed)), browser, listener).await;
            has_stopped.fetch_or(self.options.fail_fast && played.0.status != Status::Passed, Relaxed);
            (id, Some(played))
        };
        let play_all = async {
            let mut waiting = vec![0usize; self.documents.len()];
            self.selected.iter().for_each(|id| waiting[id.document] += 1);
            let mut passed: Vec<Vec<(usize, Vec<Resolved>)>> = self.documents.iter().map(|_| Vec::new()).collect();
            let queued = stream::poll_fn(|context| queue.poll_recv(context));
            let mut plays = pin!(queued.map(play).buffer_unordered(jobs));
            while let Some((id, played)) = plays.next().await {
                if let Some((result, resolved)) = played {
                    if result.status == Status::Passed {
                        passed[id.document].push((id.scenario, resolved));
                    }
                    listener(Event::ScenarioFinished(Box::new(result)));
                }
                waiting[id.document] -= 1;
                if waiting[id.document] == 0 && !self.options.frozen && !passed[id.document].is_empty() {
                    self.save(id.document, std::mem::take(&mut passed[id.document])).into_iter().for_each(listener);
                }
            }
        };
        future::join(open_ahead, play_all).await;
    }

    /// Plays a scenario until it passes or has no try left.
    async fn try_out(
        &self,
        id: ScenarioId,
        mut opened: Option<Opened>,
        browser: &dyn Browser,
        listener: &(dyn Fn(Event) + Send + Sync),
    ) -> (ScenarioResult, Vec<Resolved>) {
        let mut earlier: Vec<ScenarioResult> = Vec::new();
        loop {
            let (mut result, resolved) = match self.before_scenario(id).await {
                Some(unplayed) => (unplayed, Vec::new()),
                None => {
                    let playing = Playing { plan: self, id, browser, listener, gate: None };
                    let (recording, resolved) = playing.play(opened.take()).await;
                    (recording.result, resolved)
                }
            };
            self.errors.fetch_add(usize::from(result.status == Status::Error), Relaxed);
            self.after_scenario(&mut result).await;
            let alike = earlier.iter().filter(|own| own.was_lost == result.was_lost).count();
            let is_bad_input = result.stop().is_some_and(|(_, problem)| problem.bad_input);
            let limit = if result.was_lost { MOST_LOSSES } else { self.options.retries };
            if result.status == Status::Passed || is_bad_input || alike >= limit {
                return (ScenarioResult { earlier_tries: earlier, ..result }, resolved);
            }
            earlier.push(result);
        }
    }

    fn save(&self, document: usize, mut runs: Vec<(usize, Vec<Resolved>)>) -> Option<Event> {
        let document = &self.documents[document];
        let path = lock_path(&document.path);
        runs.sort_by_key(|(index, _)| *index);
        match sayso_lock::update(&path, |lock| merge(lock, self, document, runs)) {
            Ok(written) => written.then_some(Event::LockWritten(path)),
            Err(error) => Some(Event::LockNotWritten { path, cause: error.to_string() }),
        }
    }
}
