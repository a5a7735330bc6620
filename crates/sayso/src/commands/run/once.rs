//! One run of the selected scenarios.

use super::ask::AtTerminal;
use super::order::{Times, narrow_to, start_longest_first};
use crate::args::RunArgs;
use crate::commands::frame::{Failure, console_for, explain, with_browser};
use crate::commands::run::last_failed::LastFailed;
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::report::Record;
use crate::report::{ReportFiles, Terminal, annotate};
use crate::settings::Settings;
use crate::signals;
use sayso_run::{Options, Plan};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// `narrow` has the last word on what is run.
pub(crate) async fn once(args: &RunArgs, is_app_up: bool, narrow: &mut dyn FnMut(&mut Suite)) -> (Exit, Record) {
    let stop = signals::stop_requested();
    let settings = Settings::load(&args.settings);
    let console = console_for(&settings);
    let files = ReportFiles {
        json: args.json.clone(),
        junit: args.junit.clone(),
        html: args.html.clone(),
        messages: args.messages.clone(),
    };
    let pictures = args.html.as_ref().and_then(|_| sayso_disk::Scratch::new().ok());
    let mut record = Record { fails_fast: args.fail_fast, ..Record::default() };

    // A replay needs no model, and so no key.
    let settings = settings.and_then(|settings| if args.frozen { Ok(settings) } else { settings.with_model() });
    record.model = settings.as_ref().ok().and_then(|settings| settings.options.model.clone());
    let prepared = settings.map_err(|error| vec![*error]).and_then(|mut settings| {
        settings.app.start.take_if(|_| is_app_up);
        select(args, &settings, &mut record, &console)?;
        narrow(&mut record.suite);
        let pictures = pictures.as_ref().map(|folder| folder.path().into());
        let mut options =
            Options { frozen: args.frozen, fail_fast: args.fail_fast, pictures, ..settings.options.clone() };
        match args.ask.then(|| AtTerminal::new(Console::new(&options.secrets), args.headed)) {
            Some(Some(tester)) => {
                options.tester = Some(Arc::new(tester));
                options.jobs = 1;
            }
            Some(None) => console.note("--ask needs a terminal, so nothing is asked"),
            None => {}
        }
        Ok((plan(&record.suite, options, &settings)?, settings))
    });
    let exit = match prepared {
        Ok(_) if record.suite.selected.is_empty() => {
            console.note(match args.watch {
                true => "no scenario has changed",
                false => "the suite has fewer scenarios than shards, and this shard has none",
            });
            Exit::Passed
        }
        Ok((plan, settings)) if files.start(&record.json(None, &console)).is_empty() => {
            let terminal = Terminal::start(&console, &record.suite, args.verbose, args.ask);
            let exit = supervise(&plan, &settings, args.headed, &terminal, &mut record, stop).await;
            terminal.finish(&record);
            LastFailed::read(&settings.options.artifacts).update(&record, &|text| console.masked(text));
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
    annotate(&record, &console);
    let unwritten = files.write(&record.json(Some(exit), &console), &record.pictures());
    console.errors(&unwritten);
    (if unwritten.is_empty() { exit } else { exit.max(Exit::BadInput) }, record)
}

pub(crate) fn select(
    args: &RunArgs,
    settings: &Settings,
    record: &mut Record,
    console: &Console,
) -> Result<(), Vec<Diagnostic>> {
    settings.ignored_variables.iter().for_each(|name| console.note(&format!("{name} is no setting, and is ignored")));
    let options = &settings.options;
    if options.jobs > 1 && (options.before_scenario.is_some() || options.after_scenario.is_some()) {
        console.note("with several jobs, one scenario's hooks run while other scenarios do");
    }
    record.suite = Suite::load(&settings.selection(&args.selection))?;
    if args.last_failed && !LastFailed::read(&options.artifacts).narrow(&mut record.suite) {
        console.note("none of these scenarios failed when it last ran, so all are run");
    }
    let times = args.times.as_deref().map(Times::read).transpose().map_err(|error| vec![*error])?;
    record.shard = args.shard.as_ref().map(|shard| narrow_to(shard, &mut record.suite, times.as_ref()));
    if options.jobs > 1 && !args.ask {
        start_longest_first(&mut record.suite, &times.unwrap_or_default());
    }
    Ok(())
}

pub(crate) fn plan(suite: &Suite, options: Options, settings: &Settings) -> Result<Plan, Vec<Diagnostic>> {
    let plan = sayso_run::prepare(suite.documents.clone(), suite.selected.clone(), options);
    plan.map_err(|errors| explain(errors, suite, settings))
}

/// However the run ends, `record` holds what happened until then.
pub(crate) async fn supervise(
    plan: &Plan,
    settings: &Settings,
    headed: bool,
    terminal: &Terminal<'_>,
    record: &mut Record,
    stop: impl Future<Output = Exit>,
) -> Exit {
    let (started, shared) = (Instant::now(), Mutex::new(&mut *record));
    let ended = with_browser(settings, headed, stop, async |browser| {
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
