//! `sayso run`.

use super::frame::{Failure, with_browser};
use crate::args::RunArgs;
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::report::{Record, ReportFiles, Terminal};
use crate::settings::Settings;
use crate::signals;
use sayso_browser::Launcher;
use sayso_run::{InputError, Options, Plan};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

pub async fn run(args: &RunArgs) -> Exit {
    let stop = signals::stop_requested();
    let settings = Settings::load(&args.settings);
    let console =
        settings.as_ref().map_or_else(|_| Console::default(), |settings| Console::new(&settings.options.secrets));
    let files = ReportFiles { json: args.json.clone(), junit: args.junit.clone() };
    let mut record = Record::default();

    // A replay needs no model, and so no key.
    let settings = settings.and_then(|settings| if args.frozen { Ok(settings) } else { settings.with_model() });
    record.model = settings.as_ref().ok().and_then(|settings| settings.options.model.clone());
    let prepared = settings.map_err(|error| vec![*error]).and_then(|settings| {
        settings
            .ignored_variables
            .iter()
            .for_each(|name| console.note(&format!("{name} is no setting, and is ignored")));
        record.suite = Suite::load(&args.selection)?;
        record.shard = args.shard.as_ref().map(|shard| shard.narrow(&mut record.suite));
        Ok((plan(&record.suite, &settings, args.frozen)?, settings.launcher(args.headed)))
    });
    let exit = match prepared {
        Ok(_) if record.suite.selected.is_empty() => {
            console.note("the suite has fewer scenarios than shards, and this shard has none");
            Exit::Passed
        }
        Ok((plan, launch)) if files.write(&record.json(None, &console)).is_empty() => {
            let terminal = Terminal::start(&console, &record.suite, args.verbose);
            let exit = supervise(&plan, &launch, &terminal, &mut record, stop).await;
            terminal.finish(&record);
            exit
        }
        // Writing the reports fails again below, and says why.
        Ok(_) => Exit::BadInput,
        Err(errors) => {
            record.errors = errors;
            Exit::BadInput
        }
    };
    console.errors(&record.errors);
    let unwritten = files.write(&record.json(Some(exit), &console));
    console.errors(&unwritten);
    if unwritten.is_empty() { exit } else { exit.max(Exit::BadInput) }
}

fn plan(suite: &Suite, settings: &Settings, frozen: bool) -> Result<Plan, Vec<Diagnostic>> {
    let options = Options { frozen, ..settings.options.clone() };
    let plan = sayso_run::prepare(suite.documents.clone(), suite.selected.clone(), options);
    plan.map_err(|errors| errors.into_iter().map(|error| explain(error, suite, settings)).collect())
}

pub(super) fn explain(error: InputError, suite: &Suite, settings: &Settings) -> Diagnostic {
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

/// However the run ends, `record` holds what happened until then.
async fn supervise(
    plan: &Plan,
    launch: &Launcher,
    terminal: &Terminal<'_>,
    record: &mut Record,
    stop: impl Future<Output = Exit>,
) -> Exit {
    let (started, shared) = (Instant::now(), Mutex::new(&mut *record));
    let ended = with_browser(launch, stop, async |browser| {
        let record = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        record().browser = Some(browser.version());
        let listener = |event| {
            let mut record = record();
            terminal.hear(&event, &record.suite);
            record.hear(event);
        };
        plan.run(browser, &listener).await;
        Ok(())
    });
    let ended = ended.await;
    record.duration = started.elapsed();
    let Err(Failure(exit, causes)) = ended else { return record.exit() };
    record.errors.extend(causes);
    exit
}
