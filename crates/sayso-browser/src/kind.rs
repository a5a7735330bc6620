use crate::trust::Certificate;
use std::path::PathBuf;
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

/// All that starting a browser takes.
#[derive(Debug, Clone)]
pub(crate) struct Startup {
    pub program: PathBuf,
    pub headed: bool,
    pub flags: Vec<String>,
    pub certificate: Option<Certificate>,
}
