//! Starts the app under test, and stops it again.

use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::settings::Settings;
use sayso_browser::without_credentials;
use sayso_run::Running;
use std::time::Duration;
use tokio::time::{sleep, timeout};
use url::Url;

const BETWEEN_TRIES: Duration = Duration::from_millis(100);
const ONE_TRY: Duration = Duration::from_secs(10);
const STOPPING: Duration = Duration::from_secs(10);

/// Dropping it ends the app too, but does not wait for that.
pub struct App {
    running: Running,
    ready: Url,
}

/// What a command is told of the run.
pub fn variables(settings: &Settings) -> [(&'static str, String); 1] {
    [("BASE_URL", settings.options.base_url.clone().map(String::from).unwrap_or_default())]
}

/// `None` if nothing answers. A test system's certificate is often its own, and nothing secret is sent.
async fn status(url: &Url) -> Option<u16> {
    let builder = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
    let client = builder.tls_danger_accept_invalid_certs(true).timeout(ONE_TRY).build().ok()?;
    Some(client.get(url.clone()).send().await.ok()?.status().as_u16())
}

impl App {
    /// `None` if there is nothing to start.
    pub async fn start(settings: &Settings, console: &Console) -> Result<Option<Self>, Box<Diagnostic>> {
        let Some(script) = &settings.app.start else { return Ok(None) };
        let no_address =
            || Diagnostic::new("app.start needs an address to wait for").with_help("set app.ready or base_url");
        let ready = settings.app.ready.clone().or(settings.options.base_url.clone()).ok_or_else(no_address)?;
        let shown = without_credentials(&ready);
        if status(&ready).await.is_some() {
            console.note(&format!("{shown} answers already, so the app is not started"));
            return Ok(None);
        }
        let mut running =
            script.start(&[], &variables(settings)).map_err(|error| Diagnostic::new(error.to_string()))?;
        let answers = async {
            while status(&ready).await.is_none_or(|status| status >= 500) {
                sleep(BETWEEN_TRIES).await;
            }
        };
        // A command that ends well may have left the app in the background.
        let waited = tokio::select! {
            waited = timeout(settings.app.timeout, answers) => waited,
            Err(error) = running.ended() => return Err(Diagnostic::new(error.to_string()).into()),
        };
        if waited.is_err() {
            let message = format!("{shown} was not ready within {:?}{}", settings.app.timeout, running.last_words());
            return Err(Diagnostic::new(message).with_help("correct app.ready, or raise app.timeout").into());
        }
        Ok(Some(Self { running, ready }))
    }

    /// Waits until it has gone, or the next run would take it for a live one.
    pub async fn stop(mut self) {
        // Such a command has handed the app to someone else, as `docker compose up -d` does.
        let is_elsewhere = self.running.has_ended_well();
        self.running.ask_to_end().await;
        let gone = async {
            let _ = self.running.ended().await;
            while status(&self.ready).await.is_some() {
                sleep(BETWEEN_TRIES).await;
            }
        };
        let _ = timeout(if is_elsewhere { STOPPING / 10 } else { STOPPING }, gone).await;
    }
}
