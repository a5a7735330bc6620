use crate::cdp::Chromium;
use crate::find::{chromiums, firefoxes};
use crate::firefox::Firefox;
use crate::grid::Grid;
use crate::kind::{BrowserKind, Startup};
use crate::trust::Certificate;
use crate::{Browser, BrowserError, Network};
use std::path::PathBuf;
use url::Url;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LaunchOptions {
    /// The browser to run; if absent, the best one installed that starts.
    pub path: Option<PathBuf>,
    pub headed: bool,
    /// For the browser's command line, after our own.
    pub flags: Vec<String>,
    /// The certificate that this address shows now is trusted, whoever signed it.
    pub trusted: Option<(Url, Network)>,
}

/// Which browser to drive, and where. It has no `Debug`, because a Grid's address may hold a password.
#[derive(Clone, Default)]
pub struct Launcher {
    pub kind: BrowserKind,
    pub grid: Option<Url>,
    pub options: LaunchOptions,
}

impl Launcher {
    /// A browser on this machine gets a profile that lasts as long as it does.
    pub async fn launch(&self) -> Result<Box<dyn Browser>, BrowserError> {
        let LaunchOptions { path, headed, flags, trusted } = self.options.clone();
        let certificate = match trusted {
            Some((url, network)) if url.scheme() == "https" => Some(Certificate::of(&url, &network).await?),
            _ => None,
        };
        let startup = Startup { program: PathBuf::new(), headed, flags, certificate };
        let programs = match (&self.grid, self.kind) {
            (Some(url), kind) => return Ok(Box::new(Grid::connect(url, kind, startup).await?)),
            (None, BrowserKind::Chromium) => chromiums(headed, path.as_deref())?,
            (None, BrowserKind::Firefox) => firefoxes(path.as_deref())?,
        };
        let mut causes = Vec::new();
        for program in programs {
            let passed_over =
                causes.iter().map(|cause: &String| format!("passed over {}", cause.lines().next().unwrap_or_default()));
            let (notes, startup) = (passed_over.collect(), Startup { program, ..startup.clone() });
            let launched: Result<Box<dyn Browser>, _> = match self.kind {
                BrowserKind::Chromium => Chromium::launch(startup, notes).await.map(|own| Box::new(own) as _),
                BrowserKind::Firefox => Firefox::launch(startup, notes).await.map(|own| Box::new(own) as _),
            };
            match launched {
                Err(BrowserError::Launch(cause)) => causes.push(cause),
                other => return other,
            }
        }
        Err(BrowserError::Launch(causes.join("\n")))
    }
}

/// Starts Chromium on this machine.
pub async fn launch(options: &LaunchOptions) -> Result<Box<dyn Browser>, BrowserError> {
    Launcher { options: options.clone(), ..Launcher::default() }.launch().await
}
