use crate::cdp::Chromium;
use crate::firefox::Firefox;
use crate::grid::Grid;
use crate::kind::BrowserKind;
use crate::{Browser, BrowserError, find_browser_for, find_firefox};
use std::path::PathBuf;
use url::Url;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LaunchOptions {
    /// The browser to run; if absent, the best one installed.
    pub path: Option<PathBuf>,
    pub headed: bool,
}

/// Which browser to drive, and where. It has no `Debug`, because a Grid's address may hold a password.
#[derive(Clone, Default)]
pub struct Launcher {
    pub kind: BrowserKind,
    pub grid: Option<Url>,
    pub options: LaunchOptions,
}

impl Launcher {
    /// The program that would run on this machine.
    pub fn program(&self) -> Result<PathBuf, BrowserError> {
        match self.kind {
            BrowserKind::Chromium => find_browser_for(self.options.headed, self.options.path.as_deref()),
            BrowserKind::Firefox => find_firefox(self.options.path.as_deref()),
        }
    }

    /// A browser on this machine gets a profile that lasts as long as it does.
    pub async fn launch(&self) -> Result<Box<dyn Browser>, BrowserError> {
        let headed = self.options.headed;
        Ok(match (&self.grid, self.kind) {
            (Some(url), kind) => Box::new(Grid::connect(url, kind, headed).await?),
            (None, BrowserKind::Chromium) => Box::new(Chromium::launch(&self.program()?, headed).await?),
            (None, BrowserKind::Firefox) => Box::new(Firefox::launch(self.program()?, headed).await?),
        })
    }
}

/// Starts Chromium on this machine.
pub async fn launch(options: &LaunchOptions) -> Result<Box<dyn Browser>, BrowserError> {
    Launcher { options: options.clone(), ..Launcher::default() }.launch().await
}
