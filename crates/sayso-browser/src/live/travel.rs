//! Going to pages and tabs, and answering dialogs.

use super::documents::{bounded, unless_gone};
use super::refused;
use super::wait::LEAST_FOR_NAVIGATION;
use crate::driver::Travel;
use crate::journal::{Phase, State, TabState};
use crate::live::session::LiveSession;
use crate::{BrowserError, Result};
use sayso_page::DialogKind;
use std::time::Duration;

impl LiveSession {
    pub(super) async fn travel(&self, travel: Travel<'_>, timeout: Duration) -> Result<()> {
        if let Travel::To(url) = travel {
            url::Url::parse(url)
                .map_err(|error| BrowserError::BadInput(format!("\"{url}\" is not an address: {error}")))?;
        }
        let tab = self.tab()?.id;
        self.journal.write(|state| {
            state.begin(false);
            state.tabs.update(&tab, TabState::request);
        });
        // Only a move within the document makes use of this, so a page that hangs can still be left.
        let _ =
            tokio::time::timeout(Duration::from_millis(200), self.ask_all::<()>("begin", serde_json::json!([]))).await;
        self.note_input();
        let limit = timeout.max(LEAST_FOR_NAVIGATION);
        match tokio::time::timeout(limit, self.driver.travel(&tab, travel)).await {
            Err(_) => Err(self.abandon_navigation(limit).await),
            Ok(Ok(false)) => {
                self.journal.write(|state| state.tabs.update(&tab, |tab| tab.phase = Phase::Idle));
                Err(refused(format!(
                    "has no page to go {} to",
                    if matches!(travel, Travel::Back) { "back" } else { "forward" }
                )))
            }
            Ok(started) => unless_gone(started).map(drop),
        }
    }

    /// Agrees to leave each time that the page asks, since the step said to. Returns at any other dialog.
    pub(super) async fn leave_until_other_dialog(&self) -> Result<()> {
        loop {
            self.journal.until(|state| !state.dialogs.is_empty()).await;
            if self.journal.read(|state| state.dialogs.iter().any(|open| open.dialog.kind != DialogKind::BeforeUnload))
            {
                return Ok(());
            }
            self.answer(true, None).await?;
        }
    }

    pub(super) async fn answer(&self, accept: bool, text: Option<&str>) -> Result<()> {
        let open = self.journal.read(|state| state.dialogs.first().cloned()).ok_or_else(|| refused("is not open"))?;
        let leaves = accept && open.dialog.kind == DialogKind::BeforeUnload;
        // Struck out first, because the page may open its next dialog before the answer is acknowledged.
        self.journal.write(|state| {
            state.dialog_closed(&open.tab);
            state.tabs.update(&open.tab, |tab| {
                if leaves {
                    tab.request()
                }
            });
        });
        self.note_input();
        unless_gone(bounded(self.driver.answer_dialog(&open.tab, accept, text.unwrap_or(&open.suggestion))).await)
            .map(drop)
    }

    pub(super) async fn switch_tab(&self, index: usize, timeout: Duration) -> Result<()> {
        self.journal.within(timeout, |state| index < state.tabs.open.len()).await;
        let tab = self.journal.read(|state| state.tabs.open.get(index).map(|tab| tab.id.clone()));
        let tab = tab.ok_or_else(|| refused("is not open"))?;
        self.journal.write(|state| state.tabs.switch_to(&tab));
        bounded(self.driver.bring_to_front(&tab)).await?;
        self.begin().await?;
        self.note_input();
        Ok(())
    }

    pub(super) async fn close_tab(&self) -> Result<()> {
        let tab = self.tab()?.id;
        if self.journal.read(|state| state.tabs.open.len()) == 1 {
            return Err(refused("is the only tab"));
        }
        self.journal.write(|state| state.begin(false));
        self.note_input();
        bounded(async {
            unless_gone(self.driver.close_tab(&tab).await)?;
            self.journal.until(|state: &State| state.tabs.get(&tab).is_none()).await;
            self.driver.bring_to_front(&self.tab()?.id).await
        })
        .await
    }
}
