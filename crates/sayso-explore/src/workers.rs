//! Sends the walkers out, and has their findings proved.

use crate::ExploreError;
use crate::expedition::Expedition;
use crate::findings::Prover;
use crate::scout::Track;
use crate::walker::Walker;
use futures_util::future::try_join_all;
use sayso_browser::Browser;
use std::time::Instant;

impl<'e> Expedition<'e> {
    /// It may be dropped at any time: [`report`](Self::report) has all that was found until then.
    pub async fn run(&self, browser: &dyn Browser) -> Result<(), ExploreError> {
        if self.is_surveying() {
            self.send_out(browser).await?;
            let started = Instant::now();
            self.write_suite(browser).await?;
            self.end_survey(started.elapsed());
        }
        let explored = self.send_out(browser).await;
        // Exploring changes the app's data, and a scenario has to fail on the data that is left.
        Prover { expedition: self, browser }.check_again().await;
        explored
    }

    async fn send_out(&self, browser: &dyn Browser) -> Result<(), ExploreError> {
        try_join_all((0..self.options.run.jobs.max(1)).map(|job| self.work(job, browser))).await.map(drop)
    }

    async fn work(&self, number: usize, browser: &dyn Browser) -> Result<(), ExploreError> {
        let mut track = Track::new(crate::key((self.options.seed, number)));
        while self.has_budget() {
            let started = Instant::now();
            let (mut session, errors) = self.enter(browser).await?;
            let mut walker = Walker {
                expedition: self,
                session: &mut *session,
                track: &mut track,
                strides: Vec::new(),
                entrance: None,
            };
            let walked = walker.walk(&errors).await;
            session.close().await;
            self.exploring.update(|sum| sum + started.elapsed() / self.options.run.jobs.max(1) as u32);
            Prover { expedition: self, browser }.prove_new().await;
            walked?;
        }
        Ok(())
    }
}
