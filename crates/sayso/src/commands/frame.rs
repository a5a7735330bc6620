//! What the commands that work in a browser have in common.

use crate::app::{self, App};
use crate::args::{Selection, SettingFlags};
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::report::{json_errors, stop_of, write_report};
use crate::settings::Settings;
use crate::signals;
use futures_util::FutureExt;
use sayso_browser::Browser;
use sayso_run::{InputError, Script};
use sayso_vary::VaryError;
use serde_json::{Value, json};
use std::panic::AssertUnwindSafe;
use std::path::Path;
use url::Url;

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

pub fn explain(error: InputError, suite: &Suite, settings: &Settings) -> Diagnostic {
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

/// An address from the command line, which will be written into scenarios.
pub fn start_url(address: &str, settings: &Settings) -> Result<Url, Failure> {
    let bad = |why: String, help| Failure::new(Exit::BadInput, Diagnostic::new(why).with_help(help));
    let start = sayso_run::resolve_url(address, settings.options.base_url.as_ref());
    let start = start.map_err(|why| bad(why, "write it as in http://localhost:3000"))?;
    let why = || "the address holds a password, which would be written into each scenario".into();
    if start.password().is_some() { Err(bad(why(), "set basic_auth in sayso.toml")) } else { Ok(start) }
}

/// The app at `start` is the one that is meant, wherever the project's other scenarios run.
pub fn base_for(start: &Url, settings: &Settings) -> Option<Url> {
    settings.options.base_url.clone().filter(|base| base.origin() == start.origin()).or(start.join("/").ok())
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

/// Starts the app, runs its hook and starts the browser. However the work ends, those are undone again.
pub async fn with_browser<T>(
    settings: &Settings,
    headed: bool,
    stop: impl Future<Output = Exit>,
    work: impl AsyncFnOnce(&dyn Browser) -> Result<T, Failure>,
) -> Result<T, Failure> {
    if let Some(fault) = &settings.header_fault {
        return Err(Failure::new(Exit::BadInput, fault.clone()));
    }
    let (mut app, mut has_begun, mut launched) = (None, false, None);
    let work = async {
        let started = App::start(settings, &Console::new(&settings.options.secrets)).await;
        (app, has_begun) = (started.map_err(|error| Failure::new(Exit::Environment, *error))?, true);
        hook(&settings.app.before_run, settings).await?;
        let browser =
            settings.launcher(headed).launch().await.map_err(|error| Failure::new(Exit::Environment, error))?;
        work(&**launched.insert(browser)).await
    };
    let interrupted = |exit| Failure::new(exit, Diagnostic::new("the run was interrupted"));
    let result = tokio::select! {
        biased;
        exit = stop => Err(interrupted(exit)),
        result = AssertUnwindSafe(work).catch_unwind() => {
            result.unwrap_or_else(|_| Err(Failure::new(Exit::Bug, Diagnostic::new("sayso crashed"))))
        }
    };
    if let Some(browser) = launched {
        browser.close().await;
    }
    sayso_browser::kill_all();
    let after_run = settings.app.after_run.clone().filter(|_| has_begun);
    let cleaned = tokio::select! {
        exit = signals::stop_requested() => Err(interrupted(exit)),
        cleaned = hook(&after_run, settings) => cleaned,
    };
    if let Some(app) = app {
        app.stop().await;
    }
    match (result, cleaned) {
        (Err(Failure(exit, errors)), Err(Failure(_, more))) => Err(Failure(exit, [errors, more].concat())),
        (result, cleaned) => cleaned.and(result),
    }
}

async fn hook(script: &Option<Script>, settings: &Settings) -> Result<(), Failure> {
    let Some(script) = script else { return Ok(()) };
    let ran = script.run(&[], &app::variables(settings), settings.options.command_timeout).await;
    ran.map(drop).map_err(|error| Failure::new(Exit::Environment, Diagnostic::new(error.to_string())))
}

/// Where an HTML report goes, and what makes it from the JSON.
pub type Page<'p> = (&'p Path, &'p dyn Fn(&Value) -> Result<String, minijinja::Error>);

/// Shows the errors, and writes the report whatever the outcome. `body` is an object whose texts are masked.
pub fn finish(
    outcome: Result<Exit, Failure>,
    paths: &[&Path],
    page: Option<Page>,
    mut body: Value,
    console: &Console,
) -> Exit {
    let Failure(exit, errors) = outcome.map_or_else(|failure| failure, |exit| Failure(exit, Vec::new()));
    console.errors(&errors);
    let mut report = json!({ "format": 1, "exit_code": exit.code(), "errors": json_errors(&errors, console) });
    if let Some((report, body)) = report.as_object_mut().zip(body.as_object_mut()) {
        report.append(body);
    }
    let page = page.map(|(path, render)| {
        write_report(path, &render(&report).map_err(|error| Diagnostic::new(error.to_string()).at(path, None))?)
    });
    let written = paths.iter().map(|path| write_report(path, &format!("{report:#}\n"))).chain(page);
    let unwritten: Vec<_> = written.filter_map(|written| Some(*written.err()?)).collect();
    console.errors(&unwritten);
    if unwritten.is_empty() { exit } else { exit.max(Exit::BadInput) }
}
