//! A path as a Gherkin file that runs with no flags, and its replay.

use crate::expedition::Expedition;
use crate::options::ExploreOptions;
use crate::stride::Line;
use sayso_browser::Browser;
use sayso_lock::Lock;
use sayso_page::Check;
use sayso_run::{Hearing, Mask, Options, ScenarioId, Witness, resolve_url, with_secrets_named};
use sayso_scenario::quoted;
use std::time::Duration;
use url::{Position, Url};

const LONGEST_TITLE: usize = 100;

pub fn as_step(line: &Line) -> String {
    match line {
        Line::Open(address) => format!("I open {}", quoted(address)),
        Line::Step(step) | Line::Check(step) => step.clone(),
    }
}

/// How many of its steps are the setup's.
fn setup_length(options: &ExploreOptions) -> usize {
    options.setup.map_or(0, |(plan, id)| plan.scenario(id).1.steps.len())
}

fn base(options: &ExploreOptions) -> Url {
    options.run.base_url.clone().or(options.start.join("/").ok()).unwrap_or(options.start.clone())
}

/// Addresses are relative wherever that means the same, so that `--base-url` can move the scenario.
pub fn steps(options: &ExploreOptions, path: &[Line]) -> Vec<String> {
    let relative = |address: &String| {
        let path = Url::parse(address).ok()?[Position::BeforePath..].to_string();
        (resolve_url(&path, Some(&base(options))).ok()?.as_str() == address).then_some(Line::Open(path))
    };
    let step = |line: &Line| match line {
        Line::Open(address) if let Some(relative) = relative(address) => as_step(&relative),
        _ => as_step(line),
    };
    path.iter().map(step).collect()
}

pub fn feature(options: &ExploreOptions, name: &str, path: &[Line]) -> String {
    let mask = Mask::new(&options.run.secrets);
    let title: String =
        mask.apply(name).split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_TITLE).collect();
    let mut text = format!("Feature: Found by exploring\n  urls = [\"{}\"]\n", base(options));
    if let Some((_, setup)) = options.setup.map(|(plan, id)| plan.scenario(id)) {
        text += "\n  Background:\n";
        for (at, step) in setup.steps.iter().enumerate() {
            let step = step.as_gherkin(setup.example.as_ref(), &|text| text.into());
            text += &format!("    {} {step}\n", if at == 0 { "Given" } else { "And" });
        }
    }
    text += &format!("\n  Scenario: {title}\n");
    let mut last = "";
    for (line, step) in path.iter().zip(steps(options, path)) {
        let keyword = if line.is_check() { "Then" } else { "When" };
        text +=
            &format!("    {} {step}\n", if std::mem::replace(&mut last, keyword) == keyword { "And" } else { keyword });
    }
    // An encoded secret has no name. Its step no longer works once it is masked, so the scenario is not kept.
    mask.apply_to_encoded(&with_secrets_named(&text, &options.run.secrets))
}

/// How to play a scenario that [`feature`] wrote.
pub struct Replay<'r> {
    pub scenario: &'r str,
    /// With one, it is played frozen.
    pub lock: Option<&'r Lock>,
    pub timeout: Duration,
    /// What its last step stands for, if that is meant to fail.
    pub last: Option<Check>,
}

impl Expedition<'_> {
    /// In a fresh context. The witness counts steps from the end of the setup, and is `None` if that did not pass.
    pub(crate) async fn replay(&self, browser: &dyn Browser, replay: Replay<'_>) -> Option<Witness> {
        let folder = tempfile::tempdir_in(self.scratch.path()).ok()?;
        let file = folder.path().join("scenario.feature");
        if let Some(lock) = replay.lock {
            sayso_lock::update(&sayso_lock::lock_path(&file), |own| own.clone_from(lock)).ok()?;
        }
        let (id, setup) = (ScenarioId { document: 0, scenario: 0 }, setup_length(&self.options));
        let run = Options {
            artifacts: folder.path().into(),
            strict: false,
            frozen: replay.lock.is_some(),
            ..self.options.run.clone()
        };
        let plan = sayso_run::prepare(vec![sayso_scenario::parse(file, replay.scenario).ok()?], vec![id], run).ok()?;
        let hearing = Hearing { setup, fence: &self.fence, timeout: replay.timeout, last: replay.last };
        let witness = Box::pin(plan.witness(id, browser, hearing)).await?;
        let stop = match witness.stop {
            Some(stop) => Some(stop.checked_sub(setup)?),
            None => None,
        };
        Some(Witness { stop, ..witness })
    }

    /// For the replay that has the last word: longer than an action waits, but a check that fails waits all of it.
    pub(crate) fn patience(&self) -> Duration {
        self.options.run.timeout.min(3 * self.options.timeout)
    }
}
