//! Runs a plan's scenarios, several at a time, and saves each file's lock once its scenarios are done.

use crate::merge::{Grounded, merge};
use crate::player::play;
use crate::{Event, Plan, Recording};
use futures_util::StreamExt;
use sayso_browser::Browser;
use sayso_lock::lock_path;

impl Plan {
    pub async fn run(&self, browser: &dyn Browser, listener: &(dyn Fn(Event) + Send + Sync)) {
        let mut waiting = vec![0usize; self.documents.len()];
        self.selected.iter().for_each(|id| waiting[id.document] += 1);
        let mut passed: Vec<Vec<(usize, Vec<Grounded>)>> = self.documents.iter().map(|_| Vec::new()).collect();
        let plays = futures_util::stream::iter(&self.selected).map(|id| play(self, *id, browser, listener, None));
        let mut plays = plays.buffer_unordered(self.options.jobs.max(1));
        while let Some((Recording { result, .. }, grounded)) = plays.next().await {
            let id = result.id;
            if result.status == crate::Status::Passed {
                passed[id.document].push((id.scenario, grounded));
            }
            listener(Event::ScenarioFinished(Box::new(result)));
            waiting[id.document] -= 1;
            if waiting[id.document] == 0 && !self.options.frozen && !passed[id.document].is_empty() {
                self.save(id.document, std::mem::take(&mut passed[id.document])).into_iter().for_each(listener);
            }
        }
    }

    fn save(&self, document: usize, mut runs: Vec<(usize, Vec<Grounded>)>) -> Option<Event> {
        let document = &self.documents[document];
        let path = lock_path(&document.path);
        runs.sort_by_key(|(index, _)| *index);
        match sayso_lock::update(&path, |lock| merge(lock, self, document, runs)) {
            Ok(written) => written.then_some(Event::LockWritten(path)),
            Err(error) => Some(Event::LockNotWritten { path, cause: error.to_string() }),
        }
    }
}
