//! What the commands that work on one file in a browser have in common.

use super::run::explain;
use crate::args::{Selection, SettingFlags};
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::report::{json_errors, stop_of, write_report};
use crate::settings::Settings;
use futures_util::FutureExt;
use sayso_browser::{Browser, Launcher};
use sayso_vary::VaryError;
use serde_json::{Value, json};
use std::panic::AssertUnwindSafe;
use std::path::Path;

/// Why a command ends early.
pub struct Failure(pub Exit, pub Vec<Diagnostic>);

impl Failure {
    pub fn new(exit: Exit, error: impl Into<Diagnostic>) -> Self {
        Self(exit, vec![error.into()])
    }

    pub fn of_vary(error: VaryError, suite: &Suite, settings: &Settings) -> Self {
        let plain = Diagnostic::new(error.to_string());
        let (exit, diagnostic) = match error {
            VaryError::Input(errors) => {
                return Self(Exit::BadInput, errors.into_iter().map(|error| explain(error, suite, settings)).collect());
            }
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

/// The settings with their model, and a console that knows their secrets.
pub fn settings(flags: &SettingFlags) -> (Result<Settings, Failure>, Console) {
    let settings = Settings::load(flags);
    let console = settings.as_ref().map_or_else(|_| Console::default(), |own| Console::new(&own.options.secrets));
    (settings.and_then(Settings::with_model).map_err(|error| Failure::new(Exit::BadInput, *error)), console)
}

/// The file's scenarios; of an Outline, the first row.
pub fn one_file(file: &Path, tags: &Option<String>) -> Result<Suite, Failure> {
    if file.is_dir() {
        return Err(Failure::new(
            Exit::BadInput,
            Diagnostic::new("this is a folder; name one scenario file").at(file, None),
        ));
    }
    let mut suite = Suite::load(&Selection { paths: vec![file.into()], tags: tags.clone() })
        .map_err(|errors| Failure(Exit::BadInput, errors))?;
    let scenarios = suite.documents.first().map(|document| &document.scenarios[..]).unwrap_or_default();
    suite.selected.dedup_by_key(|id| scenarios.get(id.scenario).map(|scenario| &scenario.key));
    Ok(suite)
}

/// However the work ends, the browser ends too.
pub async fn with_browser<T>(
    launcher: &Launcher,
    stop: impl Future<Output = Exit>,
    work: impl AsyncFnOnce(&dyn Browser) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let mut launched = None;
    let work = async {
        let browser = launcher.launch().await.map_err(|error| Failure::new(Exit::Environment, error))?;
        work(&**launched.insert(browser)).await
    };
    let result = tokio::select! {
        biased;
        exit = stop => Err(Failure::new(exit, Diagnostic::new("the run was interrupted"))),
        result = AssertUnwindSafe(work).catch_unwind() => {
            result.unwrap_or_else(|_| Err(Failure::new(Exit::Bug, Diagnostic::new("sayso crashed"))))
        }
    };
    if let Some(browser) = launched {
        browser.close().await;
    }
    sayso_browser::kill_all();
    result
}

/// Shows the errors, and writes the report whatever the outcome. `body` is an object whose texts are masked.
pub fn finish(outcome: Result<Exit, Failure>, paths: &[&Path], mut body: Value, console: &Console) -> Exit {
    let Failure(exit, errors) = outcome.map_or_else(|failure| failure, |exit| Failure(exit, Vec::new()));
    console.errors(&errors);
    let mut report = json!({ "format": 1, "exit_code": exit.code(), "errors": json_errors(&errors, console) });
    if let Some((report, body)) = report.as_object_mut().zip(body.as_object_mut()) {
        report.append(body);
    }
    let unwritten: Vec<_> =
        paths.iter().filter_map(|path| Some(*write_report(path, &format!("{report:#}\n")).err()?)).collect();
    console.errors(&unwritten);
    if unwritten.is_empty() { exit } else { exit.max(Exit::BadInput) }
}
