//! Waits for what an action started.

use super::documents::{bounded, unless_gone};
use crate::journal::Patience;
use crate::journal::{Holdup, Phase};
use crate::live::session::LiveSession;
use crate::{BrowserError, Result};
use serde::Deserialize;
use serde_json::json;
use std::time::{Duration, Instant};

/// A cold server may need this long for its first page, whatever the timeout of a step.
pub const LEAST_FOR_NAVIGATION: Duration = Duration::from_secs(30);
/// Some holdups end by growing old, which no event announces.
const RECHECK: Duration = Duration::from_millis(25);

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Work {
    Timer,
    Motion,
}

impl Work {
    /// A page that is still at it after this long, with no news from the network, will never stop.
    fn limit(self, patience: Patience) -> Duration {
        Duration::from_millis(match (self, patience) {
            (Self::Motion, _) => 1000,
            (Self::Timer, Patience::Quick) => 1200,
            (Self::Timer, Patience::Patient) => 3200,
        })
    }
}

impl LiveSession {
    /// Running out of time is no error, unless a page has not arrived: the next step has a timeout of its own.
    pub(super) async fn wait(&self, patience: Patience, timeout: Duration) -> Result<()> {
        let start = Instant::now();
        let (mut arrived, mut answered) = (start, start);
        loop {
            let (holdup, progress) = self.journal.read(|state| (state.holdup(patience, timeout), state.progress));
            if holdup == Some(Holdup::Navigation) {
                if start.elapsed() > 2 * timeout.max(LEAST_FOR_NAVIGATION) {
                    return Err(BrowserError::Failed("the page keeps navigating".into()));
                }
                self.finish_navigation(timeout).await?;
                (arrived, answered) = (Instant::now(), Instant::now());
            } else if holdup.is_some() && arrived.elapsed() < timeout {
                self.journal.within(RECHECK, |state| state.holdup(patience, timeout) != holdup).await;
                answered = Instant::now();
            } else {
                let work = unless_gone(self.work_after_a_frame(patience).await)?;
                let busy = work.is_none_or(|work| work.iter().any(|work| answered.elapsed() < work.limit(patience)));
                let (holdup, progressed) =
                    self.journal.read(|state| (state.holdup(patience, timeout), state.progress != progress));
                let quiet = !busy && !progressed && holdup.is_none();
                if quiet || (holdup != Some(Holdup::Navigation) && arrived.elapsed() >= timeout) {
                    return Ok(());
                }
            }
        }
    }

    async fn work_after_a_frame(&self, patience: Patience) -> Result<Vec<Work>> {
        let top = self.top().await?;
        let patient = patience == Patience::Patient;
        let calls = json!([["nextFrame"], ["busyWith", patient]]);
        let ((), own): ((), Option<Work>) = self.ask(&top.document, "inTurn", calls).await?;
        let work = if self.is_only(&top.document) {
            vec![own]
        } else {
            let calls = json!([["nextFrameIfUsed"], ["busyWith", patient]]);
            self.ask_all::<((), _)>("inTurn", calls).await?.into_iter().map(|((), work)| work).collect()
        };
        let stayed = self.top().await?.document == top.document;
        if stayed { Ok(work.into_iter().flatten().collect()) } else { Err(BrowserError::Stale) }
    }

    pub(super) async fn next_frame(&self) -> Result<()> {
        self.tell(&self.top().await?.document, "nextFrame", json!([])).await
    }

    /// Waits until the current tab has a whole document.
    pub(super) async fn finish_navigation(&self, timeout: Duration) -> Result<()> {
        let (start, limit) = (Instant::now(), timeout.max(LEAST_FOR_NAVIGATION));
        while !self.journal.within(RECHECK, |state| !state.tabs.navigating()).await {
            self.tab()?;
            if start.elapsed() > limit {
                return Err(self.abandon_navigation(limit).await);
            }
        }
        Ok(())
    }

    pub(super) async fn abandon_navigation(&self, waited: Duration) -> BrowserError {
        let tab = match self.tab() {
            Ok(tab) => tab,
            Err(error) => return error,
        };
        let _ = bounded(self.driver.stop_loading(&tab.id)).await;
        self.journal.write(|state| state.tabs.update(&tab.id, |tab| tab.phase = Phase::Idle));
        let what = if tab.phase == Phase::Parsing { "it had not finished loading" } else { "no reply" };
        BrowserError::Unreachable { url: tab.coming_url, cause: format!("{what} after {} seconds", waited.as_secs()) }
    }
}
