//! All that can be found wrong before a browser starts.

use crate::args::ExploreArgs;
use crate::commands::frame::{self, Failure, explain};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::settings::Settings;
use crate::settings::value;
use sayso_explore::clickability::Clickability;
use sayso_explore::{Budget, PolicyKind, SavedPolicy};
use sayso_run::{Options, Plan, ScenarioId};
use std::path::Path;
use url::Url;

const DEFAULT_STEPS: usize = 500;

pub struct Input {
    pub start: Url,
    pub budget: Budget,
    pub run: Options,
    pub setup: Option<(Plan, ScenarioId)>,
    pub policy: Option<SavedPolicy>,
}

fn bad(error: Diagnostic) -> Failure {
    Failure::new(Exit::BadInput, error)
}

impl Input {
    pub fn read(args: &ExploreArgs, settings: &Settings) -> Result<Self, Failure> {
        let start = start(args, settings)?;
        if args.clickability == Clickability::Llm && settings.options.model.is_none() {
            return Err(bad(Diagnostic::new("--clickability llm needs a model").with_help("name one with --model")));
        }
        let time = args.time.as_deref().map(value::duration).transpose();
        let time = time.map_err(|error| bad(Diagnostic::new(format!("--time: {error}"))))?;
        let steps = args.steps.map(|steps| steps as usize).or(time.is_none().then_some(DEFAULT_STEPS));
        let base_url = frame::base_for(&start, settings);
        // A context often waits for a frame or a reply, so one more than there are cores keeps them busy.
        let run = Options { base_url, jobs: settings.jobs_for_cores(1), ..settings.options.clone() };
        let setup = args.setup.as_deref().map(|file| setup(file, &run, settings)).transpose()?;
        Ok(Self { start, budget: Budget { steps, time }, run, setup, policy: policy(args)? })
    }
}

fn start(args: &ExploreArgs, settings: &Settings) -> Result<Url, Failure> {
    let start = frame::start_url(&args.url, settings)?;
    let host = start.host_str().unwrap_or_default();
    if !sayso_run::is_allowed_host(start.as_str(), &args.hunt.allowed_hosts) {
        let error =
            Diagnostic::new(format!("exploring clicks everything and submits junk, and {host} is not this machine"));
        return Err(bad(error.with_help(format!("if that is meant, add --allow-host {host}"))));
    }
    Ok(start)
}

fn setup(file: &Path, run: &Options, settings: &Settings) -> Result<(Plan, ScenarioId), Failure> {
    let suite = frame::one_file(file, &None)?;
    let [id] = suite.selected[..] else {
        let error = Diagnostic::new(format!("a setup is one scenario, and this file has {}", suite.selected.len()));
        return Err(bad(error.at(file, None)));
    };
    let plan = sayso_run::prepare(suite.documents.clone(), vec![id], run.clone());
    Ok((plan.map_err(|errors| Failure(Exit::BadInput, explain(errors, &suite, settings)))?, id))
}

fn policy(args: &ExploreArgs) -> Result<Option<SavedPolicy>, Failure> {
    let Some(file) = &args.policy_file else { return Ok(None) };
    if args.policy != PolicyKind::Ppo {
        return Err(bad(Diagnostic::new("only --policy ppo has a --policy-file")));
    }
    if !file.exists() && !args.frozen {
        return Ok(None);
    }
    let text = sayso_scenario::read_text(file).map_err(|error| bad(error.into()))?;
    let unread = |error: sayso_explore::ExploreError| Diagnostic::new(error.to_string()).at(file, None);
    SavedPolicy::parse(&text).map(Some).map_err(|error| bad(unread(error).with_help("the file is left as it is")))
}
