//! Plays a case's scenarios in as few runs as can be: those that pass, their replay, those that stop, and the suggestions.

use super::case::{Case, Scenario};
use super::site::WIDGETS;
use super::stage::{HURRY, Played, Stage, texts};
use super::verdict::{Verdict, judge, require};
use std::path::Path;

pub fn set_up(case: &Case) -> Stage {
    let stage = Stage::new("", "");
    for (name, text) in &case.parts {
        assert!(!text.contains("/widgets/") || Path::new(WIDGETS).is_dir(), "run `make widgets` first");
        if name.starts_with('/') { stage.site.serve(name, text) } else { stage.write(name, text) }
    }
    stage
}

/// One verdict for each scenario.
pub fn play(case: &Case) -> Vec<Verdict> {
    let stage = set_up(case);
    let (passing, stopping): (Vec<_>, Vec<_>) = case.scenarios.iter().partition(|scenario| scenario.stop.is_none());
    let (mut passing, mut stopping) = (pass(&stage, &passing).into_iter(), stop(&stage, &stopping).into_iter());
    let verdict = |scenario: &Scenario| if scenario.stop.is_none() { passing.next() } else { stopping.next() };
    case.scenarios.iter().filter_map(verdict).collect()
}

pub fn run(stage: &Stage, scenarios: &[&Scenario], flags: &str) -> Vec<Played> {
    if scenarios.is_empty() {
        return Vec::new();
    }
    stage.script(&scenarios.iter().map(|scenario| scenario.gherkin()).collect::<String>());
    let run = stage.run(flags);
    let ran = run.played.iter().filter(|played| played.status != "skipped").count();
    assert_eq!(ran, scenarios.len(), "{}", run.output.text);
    run.played
}

fn pass(stage: &Stage, scenarios: &[&Scenario]) -> Vec<Verdict> {
    let first = run(stage, scenarios, "");
    let mut verdicts: Vec<_> = scenarios.iter().zip(&first).map(|(scenario, played)| judge(scenario, played)).collect();
    let (passed, open): (Vec<&Scenario>, Vec<_>) =
        scenarios.iter().copied().zip(&mut verdicts).filter(|(_, verdict)| verdict.is_ok()).unzip();
    let lock = stage.lock();
    for ((played, scenario), verdict) in run(stage, &passed, "--frozen").iter().zip(&passed).zip(open) {
        *verdict = judge(scenario, played)
            .and_then(|()| require(stage.lock() == lock, "the lock has changed", played))
            .map_err(|complaint| format!("in the replay: {complaint}"));
    }
    verdicts
}

fn stop(stage: &Stage, scenarios: &[&Scenario]) -> Vec<Verdict> {
    let stopped = run(stage, scenarios, HURRY);
    let rewordings: Vec<Vec<Scenario>> =
        scenarios.iter().zip(&stopped).map(|(one, played)| reword(one, played)).collect();
    let mut retried = run(stage, &rewordings.iter().flatten().collect::<Vec<_>>(), "").into_iter();
    let verdict = |((scenario, played), rewordings): ((&&Scenario, &Played), &Vec<Scenario>)| {
        let retried: Vec<Played> = retried.by_ref().take(rewordings.len()).collect();
        judge(scenario, played)?;
        let wants_suggestions = scenario.stop.as_ref().is_some_and(|stop| stop.try_suggestions);
        require(!wants_suggestions || !retried.is_empty(), "the stop should suggest a wording", played)?;
        retried.iter().enumerate().try_for_each(|(at, retry)| {
            require(retry.status == "passed", "a suggestion does not work", retry)?;
            let repeats =
                retry.effects != played.effects && retried[..at].iter().any(|old| old.effects == retry.effects);
            require(!repeats, "two suggestions do the same", retry)
        })
    };
    scenarios.iter().zip(&stopped).zip(&rewordings).map(verdict).collect()
}

/// The scenario once for each suggestion, with that in the place of the step that stopped.
fn reword(scenario: &Scenario, played: &Played) -> Vec<Scenario> {
    let Some(stop) = scenario.stop.as_ref().filter(|stop| stop.try_suggestions) else { return Vec::new() };
    let reworded = |(index, suggestion)| {
        let mut steps = scenario.steps.clone();
        steps[stop.step] = suggestion;
        Scenario { name: format!("{}, suggestion {index}", scenario.name), steps, ..Scenario::default() }
    };
    texts(&played.steps[stop.step]["problem"]["suggestions"]).into_iter().enumerate().map(reworded).collect()
}
