//! Chromium, Chrome and Edge, over the DevTools protocol.

mod command_line;
mod connection;
mod context;
mod events;
mod input;
mod targets;

use crate::journal::Journal;
use crate::live::LiveSession;
use crate::process::Process;
use crate::{Browser, BrowserError, ContextOptions, Result, Session};
use async_trait::async_trait;
use connection::{Connection, ROOT, text};
use context::Context;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use targets::Targets;
use tokio::time::timeout;

const STARTUP: Duration = Duration::from_secs(60);

pub struct Chromium {
    process: Arc<Process>,
    connection: Connection,
    targets: Arc<Targets>,
    version: String,
}

impl Chromium {
    pub async fn launch(program: &Path, headed: bool) -> Result<Self> {
        let failed = |why: &str| BrowserError::Launch(format!("{}: {why}", program.display()).trim_end().into());
        let (process, pipes) = Process::spawn(|folder| command_line::command(program, headed, folder))
            .map_err(|error| failed(&error.to_string()))?;
        let targets = Arc::new(Targets::default());
        let connection = Connection::open(pipes, targets.clone());
        let greeting = async {
            connection.send(ROOT, "Target.setAutoAttach", targets::auto_attach()).await?;
            connection.send(ROOT, "Browser.getVersion", json!({})).await
        };
        match timeout(STARTUP, greeting).await {
            Ok(Ok(about)) => {
                Ok(Self { process: Arc::new(process), connection, targets, version: text(&about["product"]).into() })
            }
            Ok(Err(_)) => Err(failed(&format!("it exited at once\n{}", process.last_words().await))),
            Err(_) => Err(failed(&format!("it did not answer\n{}", process.last_words().await))),
        }
    }

    async fn open_context(&self, options: &ContextOptions) -> Result<LiveSession> {
        let created = self.connection.send(ROOT, "Target.createBrowserContext", json!({})).await?;
        let id = text(&created["browserContextId"]);
        let journal = Journal::default();
        self.targets.add_context(id, journal.clone(), options.viewport);
        let context = Context::new(id, self.connection.clone(), self.targets.clone());
        let downloads = self.process.folder().join("downloads");
        let downloading = json!({
            "behavior": "allowAndName", "browserContextId": id, "downloadPath": downloads.to_string_lossy(), "eventsEnabled": true,
        });
        self.connection.post(ROOT, "Browser.setDownloadBehavior", downloading);
        self.connection
            .send(ROOT, "Target.createTarget", json!({ "url": "about:blank", "browserContextId": id }))
            .await?;
        journal.until(|state| state.tabs.current().is_some() || state.fault.is_some()).await;
        LiveSession::start(Box::new(context), journal).await
    }
}

#[async_trait]
impl Browser for Chromium {
    async fn open(&self, options: &ContextOptions) -> Result<Box<dyn Session>> {
        let opened = timeout(STARTUP, self.open_context(options)).await;
        Ok(Box::new(opened.map_err(|_| BrowserError::Failed("it would not open a tab".into()))??))
    }

    fn version(&self) -> String {
        self.version.clone()
    }

    /// Nothing in the profile is worth the wait for an orderly exit.
    async fn close(&self) {
        let process = self.process.clone();
        let _ = tokio::task::spawn_blocking(move || process.end()).await;
    }
}
