use sayso_run::Script;
use std::time::Duration;
use url::Url;

pub struct AppSettings {
    pub start: Option<Script>,
    /// By default, the base URL.
    pub ready: Option<Url>,
    pub timeout: Duration,
    pub before_run: Option<Script>,
    pub after_run: Option<Script>,
}

impl Default for AppSettings {
    fn default() -> Self {
        Self { start: None, ready: None, timeout: Duration::from_secs(60), before_run: None, after_run: None }
    }
}
