//! `sayso explore`.

mod files;
mod input;
mod report;

use super::frame::{self, Failure};
use crate::args::ExploreArgs;
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::report::html;
use crate::report::stop_of;
use crate::settings::Settings;
use crate::signals;
use indicatif::{ProgressBar, ProgressStyle};
use input::Input;
use report::Explored;
use sayso_explore::{Expedition, ExploreError, ExploreOptions, Progress};
use std::time::{Duration, Instant};

/// Many controls turn out to be covered, and each is waited for.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);

pub async fn explore(args: &ExploreArgs) -> Exit {
    let stop = signals::stop_requested();
    let (settings, console) = frame::settings(&args.settings);
    let seed = frame::seed(args.seed);
    let mut explored = Explored { seed, ..Explored::default() };
    let outcome = async { work(args, &settings?, stop, &mut explored, &console).await }.await;
    let paths: Vec<_> = args.json.iter().chain(&explored.report_file).map(|path| path.as_path()).collect();
    let render =
        |report: &_| html::explore(report, &sayso_explore::map_svg(&explored.report, &|text| console.masked(text)));
    frame::finish(
        outcome,
        &paths,
        args.hunt.html.as_deref().map(|path| (path, &render as _)),
        report::json(&explored, args, &console),
        &console,
    )
}

async fn work(
    args: &ExploreArgs,
    settings: &Settings,
    stop: impl Future<Output = Exit>,
    explored: &mut Explored,
    console: &Console,
) -> Result<Exit, Failure> {
    let (input, started) = (Input::read(args, settings)?, Instant::now());
    let folder = args.out.clone().unwrap_or_else(|| settings.options.artifacts.join("explore"));
    files::check(&folder, args)?;
    let bar = ProgressBar::new(input.budget.steps.unwrap_or(0) as u64).with_finish(indicatif::ProgressFinish::AndClear);
    let template = if input.budget.steps.is_some() {
        "{bar:30} {pos}/{len} steps  {msg}"
    } else {
        "{elapsed}  {pos} steps  {msg}"
    };
    bar.set_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()));
    let listener = |progress: Progress| {
        bar.set_position(progress.steps as u64);
        bar.set_message(report::tally(progress.states, progress.findings));
    };
    let fail = |error| failure(error, &input);
    let expedition = Expedition::new(ExploreOptions {
        start: input.start.clone(),
        setup: input.setup.as_ref().map(|(plan, id)| (plan, *id)),
        avoided: args.avoided.clone(),
        policy: args.policy,
        saved_policy: input.policy.clone(),
        learns: !args.frozen,
        writes_suite: args.suite.is_some(),
        records_graph: args.graph.is_some(),
        clickability: args.clickability,
        seed: explored.seed,
        budget: input.budget,
        timeout: if settings.sources.contains_key("timeout") { settings.options.timeout } else { DEFAULT_TIMEOUT },
        run: &input.run,
        listener: &listener,
    });
    let expedition = expedition.map_err(fail)?;
    let ran =
        frame::with_browser(settings, args.headed, stop, async |browser| expedition.run(browser).await.map_err(fail))
            .await;
    (explored.report, explored.duration) = (expedition.report(), started.elapsed());
    explored.model.clone_from(&settings.options.model);
    bar.finish_and_clear();
    // A run that never reached the app leaves an earlier run's files as they are.
    if !explored.report.states.is_empty() {
        files::write(&folder, args, explored, console)?;
        report::print(explored, args, console);
    }
    ran.map(|()| if explored.scenarios.is_empty() { Exit::Passed } else { Exit::Failed })
}

fn failure(error: ExploreError, input: &Input) -> Failure {
    let plain = Diagnostic::new(error.to_string());
    match error {
        ExploreError::Setup(result) => {
            let scenario = input.setup.iter().map(|(plan, id)| plan.scenario(*id));
            let stop = scenario.filter_map(|(document, scenario)| stop_of(document, scenario, &result));
            Failure(Exit::of(&result), [plain].into_iter().chain(stop).collect())
        }
        ExploreError::Fenced(_) => {
            Failure::new(Exit::BadInput, plain.with_help("start at the address that it leads to"))
        }
        ExploreError::NoPage(_) => Failure::new(Exit::BadInput, plain.with_help("start at a page of the app")),
        ExploreError::Policy(_) => Failure::new(Exit::BadInput, plain),
        ExploreError::Browser(error) => Failure::new(Exit::Environment, error),
        ExploreError::Model(error) => Failure::new(Exit::Environment, error),
        ExploreError::Learning(_) | ExploreError::Scratch(_) => Failure::new(Exit::Environment, plain),
    }
}
