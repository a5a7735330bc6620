use thiserror::Error;

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum BrowserError {
    /// The page would not let the action be done.
    #[error("{0}")]
    Obstacle(Obstacle),
    /// The element left the page before anything was done to it, so it is safe to look for it again.
    #[error("the element is no longer on the page")]
    Stale,
    /// A selector, key name or file that the tester gave is no good.
    #[error("{0}")]
    BadInput(String),
    #[error("cannot reach {url}: {cause}")]
    Unreachable { url: String, cause: String },
    #[error("no browser found: {0}")]
    NotFound(String),
    #[error("the browser did not start: {0}")]
    Launch(String),
    #[error("{0}")]
    Grid(String),
    /// The browser or the page crashed, hung, or broke the protocol.
    #[error("the browser failed: {0}")]
    Failed(String),
}

impl BrowserError {
    pub fn help(&self) -> Option<&'static str> {
        match self {
            Self::Unreachable { cause, .. }
                if ["cert", "issuer"].iter().any(|word| cause.to_lowercase().contains(word)) =>
            {
                Some(
                    "if the site's certificate is its own, set trust_certificate = true, which trusts that of the base URL alone",
                )
            }
            Self::Unreachable { .. } => Some("start the app, or correct --base-url"),
            Self::Launch(causes) if causes.contains("no usable sandbox") => Some(
                "install Google Chrome, or let the container make user namespaces; for an app that you trust, set SAYSO_BROWSER_FLAGS=--no-sandbox",
            ),
            _ => None,
        }
    }

    /// The page hung, crashed or never came, although the browser works and the app takes connections.
    pub fn is_pages_fault(&self) -> bool {
        match self {
            Self::Failed(why) => why.starts_with("the page "),
            Self::Unreachable { cause, .. } => !cause.contains("refused"),
            _ => false,
        }
    }
}

/// Each message reads on from the element's description: `the "Save" button is disabled`.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum Obstacle {
    #[error("is not visible")]
    Hidden,
    #[error("is disabled")]
    Disabled,
    #[error("is read-only")]
    ReadOnly,
    #[error("keeps moving")]
    Moving,
    #[error("is covered by {by}")]
    Covered { by: String, handle: Option<sayso_page::Handle> },
    #[error("holds \"{held}\", not \"{wanted}\"")]
    NotKept { wanted: String, held: String },
    #[error("{0}")]
    Refused(String),
}
