//! Selenium Grid 4. Each context is a session of its own, driven over the Grid's WebSocket as a local browser is.

mod hub;
mod lease;

pub use hub::without_credentials;
pub use lease::Lease;

use crate::bidi::{self, Bidi};
use crate::cdp::{self, Cdp};
use crate::kind::Startup;
use crate::kind::{BrowserKind, STARTUP};
use crate::live::LiveSession;
use crate::rpc::text;
use crate::{Browser, BrowserError, ContextOptions, Result, Session, firefox};
use async_trait::async_trait;
use hub::Hub;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;
use tokio::time::timeout;
use url::Url;

/// A Grid goes on offering a node for a while after it has gone.
const MOST_TRIES: usize = 3;
/// How long the sessions get to end. A request that is still queued then is left to the Grid.
const ENDING: Duration = Duration::from_secs(20);

pub struct Grid {
    hub: Arc<Hub>,
    kind: BrowserKind,
    capabilities: Value,
    version: String,
    /// Each session, and each request for one, holds a receiver.
    busy: watch::Sender<()>,
}

fn capabilities(kind: BrowserKind, startup: &Startup) -> Value {
    match kind {
        BrowserKind::Chromium => json!({
            "browserName": "chrome",
            "unhandledPromptBehavior": "ignore",
            "goog:chromeOptions": { "args": cdp::flags(startup) },
        }),
        BrowserKind::Firefox => {
            let mut capabilities = bidi::capabilities();
            let args: Value =
                (!startup.headed).then(|| "--headless".into()).into_iter().chain(startup.flags.clone()).collect();
            capabilities["browserName"] = "firefox".into();
            capabilities["webSocketUrl"] = true.into();
            capabilities["moz:firefoxOptions"] = json!({ "args": args, "prefs": firefox::preferences() });
            capabilities
        }
    }
}

impl Grid {
    pub async fn connect(url: &Url, kind: BrowserKind, startup: Startup) -> Result<Self> {
        let (hub, capabilities) = (Hub::new(url)?, capabilities(kind, &startup));
        if kind == BrowserKind::Firefox && startup.certificate.is_some() {
            return Err(
                hub.fault("cannot have its Firefox trust one certificate alone; install the certificate on its nodes")
            );
        }
        let status = hub.status().await?;
        let slots =
            status["nodes"].as_array().into_iter().flatten().flat_map(|node| node["slots"].as_array()).flatten();
        let mut names: Vec<&str> = slots.map(|slot| text(&slot["stereotype"]["browserName"])).collect();
        names.sort_unstable();
        names.dedup();
        let name = text(&capabilities["browserName"]);
        // A Grid with no nodes may start them on demand.
        if !names.is_empty() && !names.contains(&name) {
            return Err(hub.fault(&format!("has no node with {name}, only with {}", names.join(", "))));
        }
        let version = format!("{name} on the Grid at {}", without_credentials(url));
        Ok(Self { hub: Arc::new(hub), kind, capabilities, version, busy: watch::Sender::new(()) })
    }

    async fn attach(&self, mut lease: Lease, options: &ContextOptions) -> Result<LiveSession> {
        let (granted, authorization) = (lease.capabilities.clone(), self.hub.authorization());
        let socket = |name: &str| {
            let lacking = || self.hub.fault(&format!("gives no WebSocket to the browser (\"{name}\")"));
            self.hub.socket(text(&granted[name])).ok_or_else(lacking)
        };
        let session = match self.kind {
            BrowserKind::Chromium => {
                let cdp = Cdp::over_socket(&socket("se:cdp")?, authorization.as_deref()).await?;
                lease.watch(cdp.connection(), "Browser.getVersion");
                cdp.greet().await?;
                cdp.open(options, &format!("{}/downloads", text(&granted["chrome"]["userDataDir"]))).await?
            }
            BrowserKind::Firefox => {
                let bidi = Bidi::connect(&socket("webSocketUrl")?, authorization.as_deref()).await?;
                lease.watch(bidi.connection(), "browser.getUserContexts");
                bidi.set_up().await?;
                bidi.open(options, &format!("{}/downloads", text(&granted["moz:profile"]))).await?
            }
        };
        session.journal.write(|state| state.is_remote = true);
        Ok(session.under(lease))
    }

    async fn open_once(&self, options: &ContextOptions) -> Result<LiveSession> {
        let lease = Lease::take(self.hub.clone(), self.capabilities.clone(), self.busy.subscribe()).await?;
        let attached = timeout(STARTUP, self.attach(lease, options)).await;
        attached.map_err(|_| BrowserError::Failed("it would not open a tab".into()))?
    }
}

#[async_trait]
impl Browser for Grid {
    async fn open(&self, options: &ContextOptions) -> Result<Box<dyn Session>> {
        let mut opened = self.open_once(options).await;
        for _ in 1..MOST_TRIES {
            if opened.is_err() {
                opened = self.open_once(options).await;
            }
        }
        Ok(Box::new(opened?))
    }

    fn version(&self) -> String {
        self.version.clone()
    }

    /// Waits for the sessions that have been dropped to end.
    async fn close(&self) {
        let _ = timeout(ENDING, self.busy.closed()).await;
    }
}
