//! Chromium on this machine: one process for all contexts.

use super::{Cdp, command_line};
use crate::launch::STARTUP;
use crate::process::Process;
use crate::{Browser, BrowserError, ContextOptions, Result, Session};
use async_trait::async_trait;
use std::path::Path;
use std::sync::Arc;
use tokio::time::timeout;

pub struct Chromium {
    process: Arc<Process>,
    cdp: Cdp,
    version: String,
}

impl Chromium {
    pub async fn launch(program: &Path, headed: bool) -> Result<Self> {
        let failed = |why: &str| BrowserError::Launch(format!("{}: {why}", program.display()).trim_end().into());
        let (process, pipes) = Process::spawn(|folder| Ok(command_line::command(program, headed, folder)))
            .map_err(|error| failed(&error.to_string()))?;
        let cdp = Cdp::over_pipes(pipes);
        match timeout(STARTUP, cdp.greet()).await {
            Ok(Ok(version)) => Ok(Self { process: Arc::new(process), cdp, version }),
            Ok(Err(_)) => Err(failed(&format!("it exited at once\n{}", process.last_words().await))),
            Err(_) => Err(failed(&format!("it did not answer\n{}", process.last_words().await))),
        }
    }
}

#[async_trait]
impl Browser for Chromium {
    async fn open(&self, options: &ContextOptions) -> Result<Box<dyn Session>> {
        let downloads = self.process.folder().join("downloads");
        let opened = timeout(STARTUP, self.cdp.open(options, &downloads.to_string_lossy())).await;
        Ok(Box::new(opened.map_err(|_| BrowserError::Failed("it would not open a tab".into()))??))
    }

    fn opens_ahead(&self) -> bool {
        true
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
