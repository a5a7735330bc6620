//! `sayso record`.

use super::draft::{self, Draft, SCENARIO, lost};
use super::frame::{self, Failure};
use crate::args::RecordArgs;
use crate::console::{Console, DIM, YELLOW, count, paint};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::report::step_lines;
use crate::settings::Settings;
use crate::signals;
use sayso_browser::{Browser, BrowserKind};
use sayso_run::{Kept, Options, Plan, Recorder, read_step};
use std::path::PathBuf;

pub async fn record(args: &RecordArgs) -> Exit {
    let stop = signals::stop_requested();
    let settings = Settings::load(&args.settings).map_err(|error| Failure::new(Exit::BadInput, *error));
    let console = frame::console_for(&settings);
    let outcome = async { work(args, &settings?, stop, &console).await }.await;
    frame::finish(outcome, &[], None, serde_json::Value::Null, &console)
}

async fn work(
    args: &RecordArgs,
    settings: &Settings,
    stop: impl Future<Output = Exit>,
    console: &Console,
) -> Result<Exit, Failure> {
    if settings.browser == BrowserKind::Firefox || settings.grid.is_some() {
        let error = Diagnostic::new("record needs Chromium, Chrome or Edge on this machine");
        return Err(Failure::new(
            Exit::BadInput,
            error.with_help("add --browser chromium --grid none; the scenario then runs anywhere"),
        ));
    }
    let (opening, options) = draft::start_at(args.url.as_deref().unwrap_or_default(), settings)?;
    // A page's errors must not cost them a step.
    let options =
        Options { secrets: sayso_run::with_stand_ins(&options.secrets), strict: false, names: None, ..options };
    let plan = draft::empty_plan(args.out.as_deref(), options)?;
    let mut draft = Draft::new(args.out.as_deref(), &plan).map_err(|error| Failure::new(Exit::BadInput, *error))?;
    let mut saved = None;
    let ended = frame::with_browser(settings, true, stop, async |browser| {
        follow(&plan, browser, &opening, &mut draft, &mut saved, console).await
    })
    .await;
    let Some(path) = saved else { return ended.map(|()| Exit::Passed) };
    let named = |name: &&String| draft.steps.iter().any(|own| own.step.template.contains(&format!("{{{{{name}}}}}")));
    let unknown = plan.options().secrets.keys().filter(|name| !settings.options.secrets.contains_key(*name));
    let flags: String = unknown.filter(named).map(|name| format!(" --secret {name}=…")).collect();
    console.print(&format!(
        "\n{}{}. To run them: sayso run {}{flags}\n",
        console.wrote(&path),
        count(draft.steps.len(), "step"),
        console.safe(&path.to_string_lossy())
    ));
    match ended {
        Err(Failure(Exit::Stopped(_), _)) | Ok(()) => Ok(Exit::Passed),
        Err(failure) => Err(failure),
    }
}

/// Saves after each gesture, so that nothing is lost however it ends.
async fn follow(
    plan: &Plan,
    browser: &dyn Browser,
    opening: &str,
    draft: &mut Draft<'_>,
    saved: &mut Option<PathBuf>,
    console: &Console,
) -> Result<(), Failure> {
    let mut desk = plan.desk(SCENARIO, browser, true).await.map_err(lost)?;
    let (result, kept) = desk.try_step(&read_step(opening).ok().flatten().unwrap_or_default(), &[]).await;
    let Some(kept) = kept else {
        console.print(&step_lines(&result, console));
        return Err(Failure(Exit::Environment, Vec::new()));
    };
    let mut recorder = Recorder::start(desk, kept).await.map_err(lost)?;
    console.print(&paint(DIM, "Use the app. The bar at the bottom adds a check. Finish there, or with Ctrl-C.\n\n"));
    loop {
        let console = Console::new(&plan.options().secrets.clone().into_iter().chain(recorder.passwords()).collect());
        console.print(&news(&draft.steps, recorder.steps(), &console));
        for loss in recorder.take_losses() {
            console.print(&format!("{}  {}\n", paint(YELLOW, "warning"), console.safe(&loss)));
        }
        (draft.steps, draft.secrets) = (recorder.steps().into(), recorder.passwords());
        if saved.is_none() || draft.has_unsaved_steps() {
            *saved = Some(draft.save(None, false).map_err(|error| Failure::new(Exit::BadInput, *error))?);
        }
        if !recorder.follow().await {
            return Ok(());
        }
    }
}

/// The steps that are new or reworded. On a terminal, they take the place of those that they replace.
fn news(old: &[Kept], new: &[Kept], console: &Console) -> String {
    let same = old.iter().zip(new).take_while(|(old, new)| old.step == new.step).count();
    let erased = if std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        "\x1b[A\x1b[2K".repeat(old.len() - same)
    } else {
        String::new()
    };
    let line = |(at, own): (usize, &Kept)| format!("{:>3}. {}\n", at + 1, console.safe(&own.step.template));
    erased + &new.iter().enumerate().skip(same).map(line).collect::<String>()
}
