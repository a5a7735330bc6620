//! Chromium, Chrome and Edge, over the DevTools protocol.

mod chromium;
mod command_line;
mod context;
mod events;
mod gate;
mod input;
mod targets;

pub use chromium::Chromium;
pub use command_line::flags;

use crate::journal::Journal;
use crate::live::LiveSession;
use crate::process::Pipes;
use crate::rpc::{Connection, ROOT, text};
use crate::{ContextOptions, Result};
use context::Context;
use serde_json::json;
use std::sync::Arc;
use targets::Targets;

/// One browser, wherever it runs.
#[derive(Clone)]
pub struct Cdp {
    connection: Connection,
    targets: Arc<Targets>,
}

impl Cdp {
    fn over_pipes(pipes: Pipes) -> Self {
        let targets = Arc::new(Targets::default());
        Self { connection: Connection::over_pipes(pipes, targets.clone()), targets }
    }

    pub async fn over_socket(url: &str, authorization: Option<&str>) -> Result<Self> {
        let targets = Arc::new(Targets::default());
        Ok(Self { connection: Connection::over_socket(url, authorization, targets.clone()).await?, targets })
    }

    pub fn connection(&self) -> Connection {
        self.connection.clone()
    }

    /// Comes first, and returns the product with its version.
    pub async fn greet(&self) -> Result<String> {
        self.connection.send(ROOT, "Target.setAutoAttach", targets::auto_attach()).await?;
        Ok(text(&self.connection.send(ROOT, "Browser.getVersion", json!({})).await?["product"]).into())
    }

    /// `downloads` is a folder on the browser's machine.
    pub async fn open(&self, options: &ContextOptions, downloads: &str) -> Result<LiveSession> {
        let created =
            self.connection.send(ROOT, "Target.createBrowserContext", gate::context_with(&options.network)).await?;
        let id = text(&created["browserContextId"]);
        let journal = Journal::default();
        self.targets.add_context(id, journal.clone(), options);
        let context = Context::new(id, self.connection.clone(), self.targets.clone());
        let downloading = json!({ "behavior": "allowAndName", "browserContextId": id, "downloadPath": downloads, "eventsEnabled": true });
        self.connection.post(ROOT, "Browser.setDownloadBehavior", downloading);
        // Only writing: reading would show a page what the user of a headed browser has copied.
        let permission =
            json!({ "browserContextId": id, "permission": { "name": "clipboard-write" }, "setting": "granted" });
        self.connection.post(ROOT, "Browser.setPermission", permission);
        let tab = json!({ "url": "about:blank", "browserContextId": id });
        let tab = self.connection.send(ROOT, "Target.createTarget", tab).await?;
        let session = LiveSession::start(Box::new(context), journal).await?;
        // Once the page has answered this, it has also taken the set-up that was sent before.
        self.connection
            .send(&self.targets.frame_session(text(&tab["targetId"]))?, "Page.getFrameTree", json!({}))
            .await?;
        Ok(session)
    }
}
