//! Firefox on this machine: one process for each context that is open at once, as each needs the focus.

mod profile;

pub use profile::preferences;

use crate::bidi::{self, Bidi};
use crate::kind::{STARTUP, Startup};
use crate::process::{Pipes, Process};
use crate::rpc::text;
use crate::{Browser, BrowserError, ContextOptions, Result, Session, lock};
use async_trait::async_trait;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::sync::{Mutex as Turn, OwnedMutexGuard};
use tokio::time::timeout;

/// A process that takes longer to open a tab has been left hanging by its last page, and is replaced.
const REOPENING: Duration = Duration::from_secs(15);

struct Instance {
    bidi: Bidi,
    process: Process,
    version: String,
    /// Held while a context is being opened.
    turn: Arc<Turn<()>>,
    _pipes: Pipes,
}

pub struct Firefox {
    startup: Startup,
    notes: Vec<String>,
    version: String,
    instances: Mutex<Vec<Arc<Instance>>>,
}

impl Instance {
    async fn launch(startup: &Startup) -> Result<Self> {
        let program = &startup.program;
        let failed = |why: &str| BrowserError::Launch(format!("{}: {why}", program.display()).trim_end().into());
        let (process, pipes) = Process::spawn(program, |folder| profile::command(startup, folder))
            .map_err(|error| failed(&error.to_string()))?;
        let greeting = async {
            let bidi = Bidi::connect(&endpoint(&process).await?, None).await?;
            let session = bidi.send("session.new", json!({ "capabilities": { "alwaysMatch": bidi::capabilities() } }));
            let version = crate::bidi::supported_firefox(text(&session.await?["capabilities"]["browserVersion"]))?;
            bidi.set_up().await.map(|()| (bidi, version))
        };
        let why = match timeout(STARTUP, greeting).await {
            Ok(Ok((bidi, version))) => return Ok(Self { bidi, process, version, turn: Arc::default(), _pipes: pipes }),
            Ok(Err(BrowserError::Launch(why) | BrowserError::Failed(why))) => why,
            _ => "it did not answer".into(),
        };
        Err(failed(&format!("{why}\n{}", process.last_words().await)))
    }

    async fn open(&self, options: &ContextOptions, limit: Duration) -> Result<Box<dyn Session>> {
        let downloads = self.process.folder().join("downloads");
        let opened = timeout(limit, self.bidi.open(options, &downloads.to_string_lossy())).await;
        Ok(Box::new(opened.map_err(|_| BrowserError::Failed("it would not open a tab".into()))??))
    }
}

/// Firefox writes its address into the profile once it listens.
async fn endpoint(process: &Process) -> Result<String> {
    let file = process.folder().join("WebDriverBiDiServer.json");
    while process.is_running() {
        let written = std::fs::read(&file).ok().and_then(|json| serde_json::from_slice::<Value>(&json).ok());
        if let Some(address) = written {
            return Ok(format!("ws://{}:{}/session", text(&address["ws_host"]), address["ws_port"]));
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    Err(BrowserError::Launch("it exited at once".into()))
}

impl Firefox {
    pub async fn launch(startup: Startup, notes: Vec<String>) -> Result<Self> {
        let first = Instance::launch(&startup).await?;
        Ok(Self { startup, notes, version: first.version.clone(), instances: Mutex::new(vec![Arc::new(first)]) })
    }

    fn claim(&self) -> Option<(Arc<Instance>, OwnedMutexGuard<()>)> {
        lock(&self.instances).iter().find_map(|instance| {
            let turn = instance.turn.clone().try_lock_owned().ok()?;
            instance.bidi.is_free().then(|| (instance.clone(), turn))
        })
    }
}

#[async_trait]
impl Browser for Firefox {
    async fn open(&self, options: &ContextOptions) -> Result<Box<dyn Session>> {
        while let Some((instance, _turn)) = self.claim() {
            match instance.open(options, REOPENING).await {
                Ok(session) => return Ok(session),
                Err(_) => lock(&self.instances).retain(|other| !Arc::ptr_eq(other, &instance)),
            }
        }
        let instance = Instance::launch(&self.startup).await?;
        let session = instance.open(options, STARTUP).await?;
        lock(&self.instances).push(Arc::new(instance));
        Ok(session)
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

    async fn close(&self) {
        let instances = std::mem::take(&mut *lock(&self.instances));
        let _ = tokio::task::spawn_blocking(move || instances.iter().for_each(|own| own.process.end())).await;
    }
}
