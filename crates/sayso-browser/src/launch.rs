use crate::{Browser, BrowserError, find_browser_for};
use std::path::PathBuf;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LaunchOptions {
    /// The browser to run; if absent, the best one installed.
    pub path: Option<PathBuf>,
    pub headed: bool,
}

/// Starts one browser process, with a profile that lasts as long as it does.
pub async fn launch(options: &LaunchOptions) -> Result<Box<dyn Browser>, BrowserError> {
    let program = find_browser_for(options.headed, options.path.as_deref())?;
    Err(BrowserError::Launch(format!("{} has no driver yet", program.display())))
}
