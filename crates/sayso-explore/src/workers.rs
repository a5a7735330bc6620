//! Sends the walkers out, and has their findings proved.

use crate::ExploreError;
use crate::expedition::Expedition;
use crate::findings::Prover;
use crate::walker::{Job, Walker};
use fastrand::Rng;
use futures_util::future::try_join_all;
use sayso_browser::Browser;
use std::time::Instant;

impl<'e> Expedition<'e> {
    /// It may be dropped at any time: [`report`](Self::report) has all that was found until then.
    pub async fn run(&self, browser: &dyn Browser) -> Result<(), ExploreError> {
        let explored = try_join_all((0..self.options.run.jobs.max(1)).map(|job| self.work(job, browser))).await;
        // Exploring changes the app's data, and a scenario has to fail on the data that is left.
        Prover { expedition: self, browser }.check_again().await;
        explored.map(drop)
    }

    async fn work(&self, number: usize, browser: &dyn Browser) -> Result<(), ExploreError> {
        let rng = Rng::with_seed(crate::key((self.options.seed, number)));
        let mut job = Job { rng, decisions: Vec::new() };
        while self.has_budget() {
            let started = Instant::now();
            let mut session = self.enter(browser).await?;
            let (strides, history) = Default::default();
            let mut walker =
                Walker { expedition: self, session: &mut *session, job: &mut job, strides, history, entrance: None };
            let walked = walker.walk().await;
            session.close().await;
            self.exploring.update(|sum| sum + started.elapsed() / self.options.run.jobs.max(1) as u32);
            Prover { expedition: self, browser }.prove_new().await;
            walked?;
        }
        Ok(())
    }
}
