use crate::covering::TooMany;
use sayso_model::ModelError;
use sayso_run::{InputError, ScenarioResult, Setback};
use std::path::PathBuf;
use thiserror::Error;

#[derive(Debug, Error)]
pub enum VaryError {
    #[error("{message}")]
    Knowledge { path: PathBuf, line: Option<usize>, message: String },
    #[error("the scenario is not fit to run")]
    Input(Vec<InputError>),
    /// It holds the step that stopped.
    #[error("the scenario does not pass as it is")]
    Stopped(Box<ScenarioResult>),
    #[error("the scenario fills and sends no form")]
    NoForm,
    #[error("the scenario expects a refusal, and only one that is accepted can be varied")]
    Negative,
    #[error("the scenario passes once, and not again with fresh values: {0}")]
    NotRepeatable(String),
    #[error("{0} is not this machine, and vary submits junk")]
    HostNotAllowed(String),
    #[error("{}", .0.problem.message)]
    Setback(Box<Setback>),
    #[error(transparent)]
    TooMany(#[from] TooMany),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error("{0}")]
    Answer(String),
}

impl From<Setback> for VaryError {
    fn from(setback: Setback) -> Self {
        Self::Setback(Box::new(setback))
    }
}
