//! Exit codes. Scripts depend on their numbers.

use sayso_run::{ScenarioResult, Status};
use std::process::ExitCode;

/// In rising priority: of several outcomes, the greatest is the run's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Passed,
    /// A step was not understood, fits several things, or its unquoted words fit nothing.
    Unclear,
    /// A check did not hold, or the thing to act on is disabled, covered or absent.
    Failed,
    /// No browser, or the app cannot be reached.
    Environment,
    /// A file, flag or setting is wrong, or no scenario was selected.
    BadInput,
    /// sayso itself panicked.
    Bug,
    /// By the signal with this number.
    Stopped(u8),
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Passed => 0,
            Self::Failed => 1,
            Self::BadInput => 2,
            Self::Unclear => 3,
            Self::Environment => 4,
            Self::Bug => 101,
            Self::Stopped(signal) => 128 + signal,
        }
    }

    pub fn from_code(code: u8) -> Self {
        let known = [Self::Passed, Self::Failed, Self::BadInput, Self::Unclear, Self::Environment];
        let other = code.checked_sub(128).map_or(Self::Bug, Self::Stopped);
        known.into_iter().find(|exit| exit.code() == code).unwrap_or(other)
    }

    pub fn of(result: &ScenarioResult) -> Self {
        let bad_input = result.stop().is_some_and(|(_, problem)| problem.bad_input);
        match result.status {
            Status::Passed => Self::Passed,
            Status::Unclear => Self::Unclear,
            Status::Failed => Self::Failed,
            Status::Error if bad_input => Self::BadInput,
            // A scenario that was selected and never ran has not passed.
            Status::Error | Status::Skipped => Self::Environment,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}
