use std::time::Duration;

/// How long a browser may take to start, or to open a context.
pub(crate) const STARTUP: Duration = Duration::from_secs(60);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum BrowserKind {
    /// Also Chrome and Edge.
    #[default]
    Chromium,
    Firefox,
}
