//! A [`Session`] on a live browser, written once for every driver.

mod act;
mod address;
mod calendar;
mod choose;
mod documents;
mod fill;
mod gestures;
mod kept;
mod picture;
mod pointer;
mod reach;
mod recent;
mod scope;
mod session;
mod snapshot;
mod state;
mod travel;
mod wait;

use crate::driver::{Driver, Quality};
use crate::grid::Lease;
use crate::journal::Patience;
use crate::journal::{Journal, TabState};
use crate::live::recent::Recent;
pub use crate::live::session::LiveSession;
use crate::{BrowserError, Fence, Obstacle, Picture, Result, SavedState, Session, script};
use async_trait::async_trait;
use documents::bounded;
use sayso_page::{Action, Activity, Gesture, Handle, Inquiry, Located, Rect, Selector, Snapshot};
use std::time::{Duration, Instant};

/// Longer timeouts mean the same, and would overflow a deadline.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

impl LiveSession {
    pub async fn start(driver: Box<dyn Driver>, journal: Journal) -> Result<Self> {
        journal.until(|state| state.tabs.current().is_some() || state.fault.is_some()).await;
        let (scopes, seen, acted) = Default::default();
        let session = Self { driver, journal, scopes, seen, recent: None, acted, lease: None, was_lost: false };
        session.tab()?;
        session.journal.write(|state| state.begin(false));
        Ok(session)
    }

    /// Its browser is a Grid's.
    pub fn under(self, lease: Lease) -> Self {
        Self { lease: Some(lease), ..self }
    }

    fn tab(&self) -> Result<TabState> {
        self.journal.read(|state| match (&state.fault, state.tabs.current()) {
            (Some(fault), _) => Err(BrowserError::Failed(fault.clone())),
            (_, None) => Err(BrowserError::Failed("the page closed its last tab".into())),
            (_, Some(tab)) if tab.crashed => Err(BrowserError::Failed("the page crashed".into())),
            (_, Some(tab)) => Ok(tab.clone()),
        })
    }

    /// A page answers nothing while a dialog is up, so the work is given up if there is one, or as soon as one opens.
    async fn unless_dialog<T>(&self, work: impl Future<Output = Result<T>>) -> Result<Option<T>> {
        tokio::select! {
            biased;
            () = self.journal.until(|state| !state.dialogs.is_empty()) => Ok(None),
            done = work => done.map(Some),
        }
    }
}

fn refused(why: impl Into<String>) -> BrowserError {
    BrowserError::Obstacle(Obstacle::Refused(why.into()))
}

fn behind_dialog() -> BrowserError {
    BrowserError::Obstacle(Obstacle::Covered { by: "a dialog that waits for its answer".into(), handle: None })
}

#[async_trait]
impl Session for LiveSession {
    async fn snapshot(&mut self) -> Result<Snapshot> {
        if let Some(recent) = self.recent.take()
            && self.still_shows(&recent).await
        {
            return Ok(self.recent.insert(recent).snapshot.clone());
        }
        let (snapshot, seen) = self.take_snapshot().await?;
        (self.seen, self.recent) = (seen, Some(Recent { snapshot: snapshot.clone(), taken: Instant::now() }));
        Ok(snapshot)
    }

    async fn perform(&mut self, action: &Action<Handle>, timeout: Duration) -> Result<()> {
        self.recent = None;
        self.act(action, timeout.min(LONGEST_TIMEOUT)).await
    }

    async fn changed(&mut self, timeout: Duration) -> Result<()> {
        self.recent = None;
        tokio::time::timeout(timeout.min(LONGEST_TIMEOUT), self.until_changed()).await.unwrap_or(Ok(()))
    }

    async fn settle(&mut self, timeout: Duration) -> Result<()> {
        self.recent = None;
        self.unless_dialog(self.wait(Patience::Patient, timeout.min(LONGEST_TIMEOUT))).await.map(drop)
    }

    async fn activity(&mut self) -> Result<Activity> {
        Ok(self.journal.write(crate::journal::State::activity))
    }

    async fn select(&mut self, selector: &Selector) -> Result<Vec<Handle>> {
        Ok(self.unless_dialog(self.select_everywhere(selector)).await?.unwrap_or_default())
    }

    async fn locate(&mut self, inquiry: &Inquiry) -> Result<Located> {
        self.unless_dialog(self.address_of(inquiry)).await?.ok_or_else(behind_dialog)
    }

    async fn screenshot(&mut self, masked: &[String]) -> Result<Vec<u8>> {
        self.unless_dialog(self.masked_screenshot(masked, Quality::Exact)).await?.ok_or_else(behind_dialog)
    }

    async fn picture(&mut self, masked: &[String], element: Option<Handle>, scrolls: bool) -> Result<Picture> {
        self.unless_dialog(self.outlined(masked, element, scrolls)).await?.ok_or_else(behind_dialog)
    }

    async fn outline_boxes(&mut self, boxes: &[(String, Rect)]) -> Result<()> {
        let draw = async { self.tell(&self.top().await?.document, "outlineBoxes", serde_json::json!([boxes])).await };
        self.unless_dialog(draw).await.map(drop)
    }

    async fn set_pointing(&mut self, is_on: bool) -> Result<()> {
        self.unless_dialog(self.ask_all::<()>("setPointing", serde_json::json!([is_on]))).await.map(drop)
    }

    async fn next_gesture(&mut self) -> Result<Gesture> {
        self.recent = None;
        self.await_gesture().await
    }

    async fn stand_aside(&mut self, is_acting: bool) -> Result<()> {
        self.journal.write(|state| state.signs.is_acting = is_acting);
        self.unless_dialog(self.ask_all::<()>("standAside", serde_json::json!([is_acting]))).await.map(drop)
    }

    async fn confine(&mut self, fence: &Fence) -> Result<()> {
        bounded(self.driver.confine(fence)).await
    }

    async fn watch_listeners(&mut self) -> Result<()> {
        bounded(self.driver.add_page_script(&self.tab()?.id, script::LISTENERS)).await
    }

    async fn listeners(&mut self) -> Result<Vec<Handle>> {
        Ok(self.unless_dialog(self.listening()).await?.unwrap_or_default())
    }

    async fn save_state(&mut self) -> Result<SavedState> {
        self.unless_dialog(self.read_state()).await?.ok_or_else(behind_dialog)
    }

    async fn restore_state(&mut self, state: &SavedState, timeout: Duration) -> Result<()> {
        self.recent = None;
        self.resume(state, timeout.min(LONGEST_TIMEOUT)).await
    }

    async fn close(&mut self) {
        let has_exited = self.journal.read(|state| state.fault.is_some());
        self.driver.close();
        if let Some(lease) = self.lease.take() {
            self.was_lost = !lease.end().await || has_exited;
        }
    }

    fn was_lost(&self) -> bool {
        self.was_lost
    }
}
