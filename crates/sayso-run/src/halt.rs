use crate::event::{Problem, Status};
use crate::shell::ScriptError;
use sayso_browser::BrowserError;
use sayso_model::ModelError;
use sayso_page::Stop;

/// Why a scenario cannot go on.
pub enum Halt {
    Stop(Stop),
    BadInput(String),
    Browser(BrowserError),
    Model(ModelError),
    Script(ScriptError),
    /// A form was not to be sent.
    Gate,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<BrowserError> for Halt {
    fn from(error: BrowserError) -> Self {
        match error {
            BrowserError::BadInput(message) => Self::BadInput(message),
            other => Self::Browser(other),
        }
    }
}

impl Halt {
    pub fn report(self) -> (Status, Problem) {
        match self {
            Self::Gate => (Status::Skipped, Problem::default()),
            Self::Stop(stop) => (if stop.failed { Status::Failed } else { Status::Unclear }, stop.into()),
            Self::BadInput(message) => (Status::Error, Problem { message, bad_input: true, ..Problem::default() }),
            Self::Script(error) => (Status::Error, Problem { message: error.to_string(), ..Problem::default() }),
            Self::Model(error) => {
                let help = error.help().map(String::from);
                (Status::Error, Problem { message: error.to_string(), help, ..Problem::default() })
            }
            Self::Browser(error) => {
                let help = error.help().map(String::from);
                (Status::Error, Problem { message: error.to_string(), help, ..Problem::default() })
            }
        }
    }
}
