//! `sayso run --watch`.

use super::once::once;
use crate::app::App;
use crate::args::RunArgs;
use crate::console::{CYAN, Console, paint};
use crate::exit::Exit;
use crate::load::{Suite, watched_files};
use crate::settings::Settings;
use crate::signals;
use sayso_scenario::{Document, Scenario};
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

/// Polling works on shared folders and in containers too, where no event comes.
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

type Stamps = Vec<(PathBuf, Option<SystemTime>, u64)>;

pub async fn watch(args: &RunArgs) -> Exit {
    let mut stop = std::pin::pin!(signals::stop_requested());
    // One run says what is wrong with the settings.
    let Ok(settings) = Settings::load(&args.settings) else { return once(args, false, &mut |_| {}).await.0 };
    let console = Console::new(&settings.options.secrets);
    let started =
        tokio::select! { exit = &mut stop => return exit, started = App::start(&settings, &console) => started };
    let app = match started {
        Ok(app) => app,
        Err(error) => {
            console.errors(&[*error]);
            return Exit::Environment;
        }
    };
    let paths = settings.selection(&args.selection).paths;
    let stamps = |files: Vec<PathBuf>| -> Stamps {
        let stamp = |path: PathBuf| path.metadata().ok().map(|own| (path, own.modified().ok(), own.len()));
        files.into_iter().filter_map(stamp).collect()
    };
    let look = || (stamps(settings.file.iter().cloned().collect()), stamps(watched_files(&paths)));
    let (mut seen, mut known) = (look(), HashSet::new());
    let exit = loop {
        let (exit, record) = once(args, true, &mut |suite| keep_new(suite, &mut known)).await;
        if let Exit::Stopped(_) = exit {
            break exit;
        }
        let have_run = record.suite.scenarios().filter(|(id, ..)| record.results.contains_key(id));
        known.extend(have_run.map(|(_, document, scenario)| gist(document, scenario)));
        console.print(&paint(CYAN, "\nWatching for changes. Ctrl-C ends it.\n\n"));
        // An editor may save in several steps, so a change counts once it has stood for a look.
        let change = async {
            let mut last = seen.clone();
            loop {
                tokio::time::sleep(BETWEEN_LOOKS).await;
                if std::mem::replace(&mut last, look()) == last && last != seen {
                    break last;
                }
            }
        };
        let now = tokio::select! { exit = &mut stop => break exit, now = change => now };
        if now.0 != seen.0 {
            known.clear();
        }
        seen = now;
    };
    if let Some(app) = app {
        app.stop().await;
    }
    exit
}

/// Keeps the scenarios that are not `known`, and forgets those that are gone.
fn keep_new(suite: &mut Suite, known: &mut HashSet<String>) {
    let all: Vec<_> = suite.scenarios().map(|(id, document, scenario)| (id, gist(document, scenario))).collect();
    suite.selected = all.iter().filter(|(_, gist)| !known.contains(gist)).map(|(id, _)| *id).collect();
    suite.manual.retain(|_| known.is_empty());
    *known = all.into_iter().map(|(_, gist)| gist).filter(|gist| known.contains(gist)).collect();
}

/// All but its lines' numbers.
fn gist(document: &Document, scenario: &Scenario) -> String {
    let steps = scenario
        .steps
        .iter()
        .map(|step| (step.intent, &step.doubt, step.as_gherkin(scenario.example.as_ref(), &str::to_owned)));
    format!("{:?}", (&document.path, &document.urls, &scenario.key, &scenario.tags, steps.collect::<Vec<_>>()))
}
