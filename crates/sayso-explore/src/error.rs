use sayso_browser::BrowserError;
use sayso_model::ModelError;
use sayso_run::ScenarioResult;
use thiserror::Error;

#[derive(Debug, Error)]
pub enum ExploreError {
    #[error("the setup scenario did not pass")]
    Setup(Box<ScenarioResult>),
    #[error("{0} leads to another origin, or to an address that is avoided")]
    Fenced(String),
    #[error("{0} shows no page: its reply is empty, or a file to download")]
    NoPage(String),
    #[error(transparent)]
    Browser(#[from] BrowserError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error("learning failed: {0}")]
    Learning(String),
    #[error("{0}")]
    Policy(String),
    #[error("cannot make a temporary folder: {0}")]
    Scratch(std::io::Error),
}

impl From<candle_core::Error> for ExploreError {
    fn from(error: candle_core::Error) -> Self {
        Self::Learning(error.to_string())
    }
}
