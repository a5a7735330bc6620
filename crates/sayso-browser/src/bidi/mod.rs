//! One browser over WebDriver BiDi. It serves one context at a time, since only one tab can have the focus.

mod context;
mod events;
mod frames;
mod gate;
mod input;
mod sandbox;

use crate::bidi::sandbox::SANDBOX;
use crate::bidi::sandbox::reporter;
use crate::journal::Journal;
use crate::live::LiveSession;
use crate::rpc::{Connection, ROOT, text};
use crate::{ContextOptions, Result, script};
use context::Context;
use frames::Frames;
use serde_json::{Value, json};
use std::sync::Arc;

const EVENTS: [&str; 9] = [
    "browsingContext",
    "network.authRequired",
    "network.beforeRequestSent",
    "network.responseStarted",
    "network.responseCompleted",
    "network.fetchError",
    "log.entryAdded",
    "script.message",
    "input.fileDialogOpened",
];

/// A dialog waits for the step that answers it. A file chooser is announced, and never shown.
pub fn capabilities() -> Value {
    json!({ "unhandledPromptBehavior": { "default": "ignore", "beforeUnload": "ignore", "file": "dismiss" } })
}

/// Before this, Firefox cannot be told where to put a context's downloads.
const OLDEST_FIREFOX: u32 = 149;

/// The product with its version, unless that is too old.
pub fn supported_firefox(version: &str) -> Result<String> {
    match version.split('.').next().and_then(|major| major.parse::<u32>().ok()) {
        Some(major) if major < OLDEST_FIREFOX => Err(crate::BrowserError::Launch(format!(
            "this is Firefox {version}, and sayso needs {OLDEST_FIREFOX} or later"
        ))),
        _ => Ok(format!("Firefox/{version}")),
    }
}

pub struct Bidi {
    connection: Connection,
    frames: Arc<Frames>,
}

impl Bidi {
    pub async fn connect(url: &str, authorization: Option<&str>) -> Result<Self> {
        let frames = Arc::new(Frames::default());
        Ok(Self { connection: Connection::over_socket(url, authorization, frames.clone()).await?, frames })
    }

    pub fn send(&self, method: &str, params: Value) -> impl Future<Output = Result<Value>> + use<> {
        self.connection.send(ROOT, method, params)
    }

    /// Once, when the session has begun.
    pub async fn set_up(&self) -> Result<()> {
        let in_page = format!("() => {{\n{}\n{}}}", script::REQUESTS, script::TIMERS);
        let isolated =
            json!({ "functionDeclaration": *script::BIDI_ISOLATED, "sandbox": SANDBOX, "arguments": reporter() });
        self.send("script.addPreloadScript", json!({ "functionDeclaration": in_page })).await?;
        self.send("script.addPreloadScript", isolated).await?;
        self.send("session.subscribe", json!({ "events": EVENTS })).await.map(drop)
    }

    /// `downloads` is a folder on the browser's machine.
    pub async fn open(&self, options: &ContextOptions, downloads: &str) -> Result<LiveSession> {
        let created = self.send("browser.createUserContext", gate::context_with(&options.network)).await?;
        let id = text(&created["userContext"]).to_owned();
        let journal = Journal::default();
        self.frames.begin(&id, journal.clone(), options.network.clone());
        let context = Context::new(&id, self.connection.clone(), self.frames.clone());
        let (width, height) = options.viewport;
        let size = json!({ "userContexts": [id], "viewport": { "width": width, "height": height } });
        let saving = json!({ "type": "allowed", "destinationFolder": format!("{downloads}/{id}") });
        self.send("browsingContext.setViewport", size).await?;
        self.send("browser.setDownloadBehavior", json!({ "userContexts": [id], "downloadBehavior": saving })).await?;
        if let Some(locale) = &options.network.locale {
            self.send("emulation.setLocaleOverride", json!({ "userContexts": [id], "locale": locale })).await?;
        }
        if options.network.holds_requests() {
            context.hold_requests().await?;
        }
        self.send("browsingContext.create", json!({ "type": "tab", "userContext": id })).await?;
        LiveSession::start(Box::new(context), journal).await
    }

    /// No context is open in it.
    pub fn is_free(&self) -> bool {
        self.frames.is_free()
    }

    pub fn connection(&self) -> Connection {
        self.connection.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::supported_firefox;

    #[test]
    fn an_old_firefox_is_told_which_version_is_needed() {
        assert!(supported_firefox("140.9.0").is_err_and(|error| error.to_string().contains("needs 149 or later")));
        assert_eq!(supported_firefox("149.0"), Ok("Firefox/149.0".into()));
    }
}
