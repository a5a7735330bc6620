use crate::cdp::Chromium;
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
    Ok(Box::new(Chromium::launch(&program, options.headed).await?))
}
