//! `sayso vary`.

mod files;
mod report;

use super::frame::{self, Failure};
use crate::args::VaryArgs;
use crate::exit::Exit;
use crate::load::Suite;
use crate::report::html;
use crate::settings::Settings;
use crate::signals;
use files::Files;
use indicatif::{ProgressBar, ProgressStyle};
use report::Varied;
use sayso_browser::Browser;
use sayso_run::Options;
use sayso_vary::{Knowledge, Progress, VaryError, VaryOptions};
use std::time::Instant;

pub async fn vary(args: &VaryArgs) -> Exit {
    let (stop, started) = (signals::stop_requested(), Instant::now());
    let (settings, console) = frame::settings(&args.settings);
    // A new seed each time keeps unique values unique in an app that keeps its data.
    let mut varied = Varied { seed: frame::seed(args.seed), ran: args.run, ..Varied::default() };
    let outcome = async {
        let (settings, suite) = (settings?, frame::one_file(&args.file, &args.tags)?);
        varied.model.clone_from(&settings.options.model);
        let files = Files::new(args, &settings)?;
        let knowledge =
            Knowledge::read(&settings.knowledge_path()).map_err(|error| Failure::of_vary(error, &suite, &settings))?;
        frame::with_browser(&settings, args.headed, stop, async |browser| {
            work(args, &settings, &suite, &knowledge, browser, &mut varied).await
        })
        .await?;
        files.write(&suite, &mut varied, &settings.options.secrets)?;
        varied.duration = started.elapsed();
        report::print(&varied, &settings, &console);
        Ok(exit(&varied))
    };
    let outcome = outcome.await;
    let page = args.hunt.html.as_deref().map(|path| (path, &html::vary as _));
    frame::finish(outcome, args.json.as_deref().as_slice(), page, report::json(&varied, &console), &console)
}

/// Rows that could not be judged are no pass.
fn exit(varied: &Varied) -> Exit {
    match () {
        _ if varied.findings().next().is_some() => Exit::Failed,
        _ if varied.ran
            && varied.variants().any(|own| own.observed == sayso_vary::Observed::Unknown && own.is_held) =>
        {
            Exit::Unclear
        }
        _ => Exit::Passed,
    }
}

async fn work(
    args: &VaryArgs,
    settings: &Settings,
    suite: &Suite,
    knowledge: &Knowledge,
    browser: &dyn Browser,
    varied: &mut Varied,
) -> Result<(), Failure> {
    let fail = |error| Failure::of_vary(error, suite, settings);
    let jobs = settings.jobs_for_cores(0);
    let plan = sayso_run::prepare(
        suite.documents.clone(),
        suite.selected.clone(),
        Options { jobs, ..settings.options.clone() },
    );
    let plan = plan.map_err(|errors| fail(VaryError::Input(errors)))?;
    let bar = ProgressBar::new(0).with_finish(indicatif::ProgressFinish::AndClear);
    bar.set_style(
        ProgressStyle::with_template("{bar:30} {pos}/{len} rows  {eta}").unwrap_or(ProgressStyle::default_bar()),
    );
    let progress = |progress| match progress {
        Progress::Planned(more) => bar.inc_length(more as u64),
        Progress::Played => bar.inc(1),
    };
    let mut passed_over = None;
    for (count, (id, _, scenario)) in suite.scenarios().enumerate() {
        let options = VaryOptions {
            runs: args.run,
            strength: usize::from(args.strength),
            seed: varied.seed.wrapping_add(count as u64),
            allowed_hosts: &args.hunt.allowed_hosts,
            knowledge,
            progress: &progress,
        };
        match sayso_vary::vary(&plan, id, browser, &options).await {
            Ok(variation) => varied.variations.push((scenario.name.clone(), variation)),
            Err(error @ (VaryError::NoForm | VaryError::Negative)) => {
                varied.notes.push(format!("\"{}\" is passed over: {error}", scenario.name));
                passed_over = Some(error);
            }
            Err(error) => return Err(fail(error)),
        }
    }
    passed_over.filter(|_| varied.variations.is_empty()).map_or(Ok(()), |error| Err(fail(error)))
}
