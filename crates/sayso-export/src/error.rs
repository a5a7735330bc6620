use crate::Framework;
use std::path::PathBuf;
use thiserror::Error;

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum ExportError {
    #[error("this step cannot be exported to {framework}: {why}")]
    Step { file: PathBuf, line: usize, framework: Framework, why: Gap },
    #[error("{0} is data, and takes no template")]
    TakesNoTemplate(Framework),
    #[error("the template is faulty: {cause}")]
    Template { file: PathBuf, line: Option<usize>, cause: String },
    #[error("sayso did not write this file, so it is not overwritten")]
    Foreign(PathBuf),
    #[error("this file was edited since it was exported, so it is not overwritten")]
    Edited(PathBuf),
    #[error("cannot {verb} it: {cause}")]
    Io { file: PathBuf, verb: &'static str, cause: String },
}

/// Why a step has no code.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum Gap {
    #[error("there is no code for {0}")]
    Unsupported(String),
    #[error("its lock is from an earlier sayso, and says too little of its check")]
    OldLock,
    #[error("the lock has no address of its element")]
    NoAddress,
    #[error("the address of its element was found for other values")]
    OtherValues,
    #[error("the address of its element does not go by {0}")]
    Unanchored(String),
    #[error("{{{{{0}}}}} has no value")]
    Undefined(String),
    #[error("{0}")]
    File(String),
}

impl Gap {
    pub fn of(what: &str) -> Self {
        Self::Unsupported(what.into())
    }

    /// The fault is in what the export was given, so that nothing is written.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::OtherValues | Self::Undefined(_) | Self::File(_))
    }
}

impl ExportError {
    pub(crate) fn io(file: impl Into<PathBuf>, verb: &'static str, cause: impl ToString) -> Self {
        Self::Io { file: file.into(), verb, cause: cause.to_string() }
    }

    /// The file and line that are at fault.
    pub fn place(&self) -> Option<(&PathBuf, Option<usize>)> {
        match self {
            Self::Step { file, line, .. } => Some((file, Some(*line))),
            Self::Template { file, line, .. } => Some((file, *line)),
            Self::Foreign(file) | Self::Edited(file) | Self::Io { file, .. } => Some((file, None)),
            Self::TakesNoTemplate(_) => None,
        }
    }

    pub fn help(&self) -> Option<&'static str> {
        Some(match self {
            Self::Step { why: Gap::NoAddress | Gap::OtherValues | Gap::OldLock, .. } => {
                "delete the lock, and export with --run"
            }
            Self::Step { why: Gap::Unsupported(_) | Gap::Unanchored(_), .. } => {
                "reword the step, or leave its scenario out with a tag and --tags"
            }

            Self::Foreign(_) | Self::Edited(_) => "choose another --out, or overwrite it with --force",
            _ => return None,
        })
    }
}
