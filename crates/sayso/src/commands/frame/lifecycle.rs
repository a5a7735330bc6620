//! The app and the browser, for as long as a command works.

use super::Failure;
use crate::app::{self, App};
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::settings::Settings;
use crate::signals;
use futures_util::FutureExt;
use sayso_browser::Browser;
use sayso_run::Script;
use std::panic::AssertUnwindSafe;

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
        let launcher = settings.launcher(headed);
        let browser = launcher.launch().await.map_err(|error| Failure::new(Exit::Environment, error))?;
        browser.notes().iter().for_each(|note| Console::new(&settings.options.secrets).aside(note));
        work(&**launched.insert(browser)).await
    };
    let interrupted = |exit| Failure::new(exit, Diagnostic::new("the run was interrupted"));
    let work = async {
        match AssertUnwindSafe(work).catch_unwind().await {
            Ok(result) => result,
            // The signal that cancelled it has the last word.
            Err(payload) if payload.is::<sayso_view::Interrupt>() => std::future::pending().await,
            Err(_) => Err(Failure::new(Exit::Bug, Diagnostic::new("sayso crashed"))),
        }
    };
    let result = tokio::select! {
        biased;
        exit = stop => Err(interrupted(exit)),
        result = work => result,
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
