//! Chromium on this machine: one process for all contexts, which is replaced if it crashes or hangs.

use super::{Cdp, command_line};
use crate::kind::{STARTUP, Startup};
use crate::process::Process;
use crate::rpc::ROOT;
use crate::{Browser, BrowserError, ContextOptions, Result, Session};
use async_trait::async_trait;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};

/// However busy its pages are, a browser that works answers sooner.
const SILENCE: Duration = Duration::from_secs(15);
const BETWEEN_QUESTIONS: Duration = Duration::from_secs(1);

const NO_SANDBOX: &str = "this machine gives it no usable sandbox";

struct Instance {
    process: Process,
    cdp: Cdp,
    version: String,
}

pub struct Chromium {
    startup: Startup,
    notes: Vec<String>,
    version: String,
    instance: Mutex<Arc<Instance>>,
}

impl Instance {
    async fn launch(startup: &Startup) -> Result<Self> {
        let program = &startup.program;
        let failed = |why: &str| BrowserError::Launch(format!("{}: {why}", program.display()).trim_end().into());
        let (process, pipes) = Process::spawn(program, |folder| Ok(command_line::command(startup, folder)))
            .map_err(|error| failed(&error.to_string()))?;
        let cdp = Cdp::over_pipes(pipes);
        match timeout(STARTUP, cdp.greet()).await {
            Ok(Ok(version)) => Ok(Self { process, cdp, version }),
            Ok(Err(_)) => match process.last_words().await {
                words if words.to_lowercase().contains("sandbox") => Err(failed(NO_SANDBOX)),
                words => Err(failed(&format!("it exited at once\n{words}"))),
            },
            Err(_) => Err(failed(&format!("it did not answer\n{}", process.last_words().await))),
        }
    }

    async fn answers(&self) -> bool {
        let version = self.cdp.connection.send(ROOT, "Browser.getVersion", json!({}));
        timeout(SILENCE, version).await.is_ok_and(|reply| reply.is_ok())
    }

    /// `None` if the browser has crashed or hangs.
    async fn open(&self, options: &ContextOptions) -> Option<Result<Box<dyn Session>>> {
        let downloads = self.process.folder().join("downloads").to_string_lossy().into_owned();
        let falls_silent = async {
            while {
                sleep(BETWEEN_QUESTIONS).await;
                self.answers().await
            } {}
        };
        let opened = tokio::select! {
            opened = timeout(STARTUP, self.cdp.open(options, &downloads)) => opened,
            () = falls_silent => return None,
        };
        match opened.unwrap_or_else(|_| Err(BrowserError::Failed("it would not open a tab".into()))) {
            Ok(session) => Some(Ok(Box::new(session))),
            Err(error) => self.answers().await.then_some(Err(error)),
        }
    }
}

impl Chromium {
    pub async fn launch(startup: Startup, mut notes: Vec<String>) -> Result<Self> {
        let first = Instance::launch(&startup).await?;
        notes.extend(crate::process::is_root().then(|| "Chromium has no sandbox when it runs as root".into()));
        Ok(Self { startup, notes, version: first.version.clone(), instance: Mutex::new(first.into()) })
    }

    async fn replace(&self, dead: &Arc<Instance>) -> Result<Arc<Instance>> {
        let mut instance = self.instance.lock().await;
        if Arc::ptr_eq(&instance, dead) {
            dead.process.end();
            *instance = Instance::launch(&self.startup).await?.into();
        }
        Ok(instance.clone())
    }
}

#[async_trait]
impl Browser for Chromium {
    async fn open(&self, options: &ContextOptions) -> Result<Box<dyn Session>> {
        let instance = self.instance.lock().await.clone();
        if let Some(opened) = instance.open(options).await {
            return opened;
        }
        let opened = self.replace(&instance).await?.open(options).await;
        opened.unwrap_or_else(|| Err(BrowserError::Failed("it keeps crashing".into())))
    }

    fn opens_ahead(&self) -> bool {
        true
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    fn program(&self) -> Option<&Path> {
        Some(&self.startup.program)
    }

    fn version(&self) -> String {
        self.version.clone()
    }

    /// Nothing in the profile is worth the wait for an orderly exit.
    async fn close(&self) {
        let instance = self.instance.lock().await.clone();
        let _ = tokio::task::spawn_blocking(move || instance.process.end()).await;
    }
}
