//! Saving what makes a visitor known to an app, and starting from that.

use super::documents::bounded;
use crate::live::session::LiveSession;
use crate::{Result, SavedState, script};
use sayso_page::Action;
use serde_json::json;
use std::time::Duration;

impl LiveSession {
    pub(super) async fn read_state(&self) -> Result<SavedState> {
        self.finish_navigation(Duration::ZERO).await?;
        let storage = self.ask(&self.top().await?.document, "readStorage", json!([])).await?;
        Ok(SavedState { url: self.tab()?.url, cookies: bounded(self.driver.cookies()).await?, storage })
    }

    /// The storage has to be there before the page's first script looks for it.
    pub(super) async fn resume(&self, state: &SavedState, timeout: Duration) -> Result<()> {
        bounded(self.driver.set_cookies(&state.cookies)).await?;
        let source = format!("{};\nsayso.call(\"writeStorage\", [{}])", *script::ISOLATED, state.storage);
        let tab = self.tab()?.id;
        let preload = bounded(self.driver.add_preload(&tab, &source)).await?;
        let opened = self.act(&Action::Open { url: state.url.clone() }, timeout).await;
        self.driver.remove_preload(&tab, &preload);
        opened
    }
}
