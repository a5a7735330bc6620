//! Errors, as messages with an exit code.

use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::report::stop_of;
use crate::settings::Settings;
use sayso_run::InputError;
use sayso_vary::VaryError;

/// Why a command ends early.
pub struct Failure(pub Exit, pub Vec<Diagnostic>);

impl Failure {
    pub fn new(exit: Exit, error: impl Into<Diagnostic>) -> Self {
        Self(exit, vec![error.into()])
    }

    pub fn of_vary(error: VaryError, suite: &Suite, settings: &Settings) -> Self {
        let plain = Diagnostic::new(error.to_string());
        let (exit, diagnostic) = match error {
            VaryError::Input(errors) => return Self(Exit::BadInput, explain(errors, suite, settings)),
            VaryError::Stopped(result) => {
                let stop = suite.get(result.id).and_then(|(document, scenario)| stop_of(document, scenario, &result));
                return Self(Exit::of(&result), [plain].into_iter().chain(stop).collect());
            }
            VaryError::Knowledge { path, line, .. } => (Exit::BadInput, plain.at(&path, line)),
            VaryError::HostNotAllowed(host) => {
                (Exit::BadInput, plain.with_help(format!("if that is meant, add --allow-host {host}")))
            }
            VaryError::TooMany(_) => (Exit::BadInput, plain.with_help("lower --strength")),
            VaryError::NotRepeatable(_) => (
                Exit::Failed,
                plain.with_help("each row starts the scenario anew; mark fields as unique in the knowledge base"),
            ),
            VaryError::Model(error) => (Exit::Environment, error.into()),
            VaryError::Setback(setback) if !setback.problem.bad_input => (Exit::Environment, plain),
            VaryError::Setback(_) | VaryError::NoForm | VaryError::Negative | VaryError::Answer(_) => {
                (Exit::BadInput, plain)
            }
        };
        Self(exit, vec![diagnostic])
    }
}

pub fn explain(errors: Vec<InputError>, suite: &Suite, settings: &Settings) -> Vec<Diagnostic> {
    errors.into_iter().map(|error| explain_one(error, suite, settings)).collect()
}

fn explain_one(error: InputError, suite: &Suite, settings: &Settings) -> Diagnostic {
    let document = suite.documents.iter().find(|document| document.path == error.file);
    let unset = settings.unset_secrets.iter().find(|(name, _)| error.message.contains(&format!("{{{{{name}}}}}")));
    let mut diagnostic = Diagnostic::from(error);
    if let Some((_, variable)) = unset {
        diagnostic =
            diagnostic.with_help(format!("set the environment variable {variable}, which sayso.toml names for it"));
    }
    match document {
        Some(document) => diagnostic.quoting(document),
        None => diagnostic,
    }
}
