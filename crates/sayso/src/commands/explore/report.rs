//! What `explore` prints, and its JSON.

use crate::args::ExploreArgs;
use crate::console::{Console, DIM, GREEN, RED, YELLOW, count, paint};
use crate::report::cost_line;
use sayso_explore::clickability::Clickability;
use sayso_explore::{Finding, PolicyKind, Report};
use sayso_model::Model;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const MOST_POINTS: usize = 200;
const MOST_STEPS_SHOWN: usize = 8;
const LONGEST_LINE: usize = 300;

#[derive(Default)]
pub struct Explored {
    pub seed: u64,
    pub report: Report,
    /// One for each finding that has a proof.
    pub scenarios: Vec<PathBuf>,
    /// One for each test of the suite.
    pub suite: Vec<PathBuf>,
    pub map: Option<PathBuf>,
    pub report_file: Option<PathBuf>,
    pub model: Option<Arc<Model>>,
    pub duration: Duration,
}

impl Explored {
    fn proved(&self) -> impl Iterator<Item = (&Finding, &PathBuf)> {
        self.report.findings.iter().filter(|finding| finding.proof.is_some()).zip(&self.scenarios)
    }

    fn unproved(&self) -> impl Iterator<Item = &Finding> {
        self.report.findings.iter().filter(|finding| finding.proof.is_none())
    }
}

pub fn tally(states: usize, findings: usize) -> String {
    format!("{}, {}", count(states, "state"), count(findings, "finding"))
}

fn why_unproved(finding: &Finding) -> &'static str {
    if finding.is_tried { "it did not come again in a fresh context" } else { "the run ended before it was replayed" }
}

pub fn print(explored: &Explored, args: &ExploreArgs, console: &Console) {
    let short = |text: &str| console.safe(text).chars().take(LONGEST_LINE).collect::<String>();
    let block = |finding: &Finding, style, last: &str| {
        let skipped = finding.steps.len().saturating_sub(MOST_STEPS_SHOWN);
        let steps = finding.steps[skipped..].iter().map(|step| format!("  {}\n", short(step)));
        let steps: String = (skipped > 0).then(|| "  …\n".to_string()).into_iter().chain(steps).collect();
        let last = paint(DIM, format!("  {}", console.safe(last)));
        format!("{}  {}\n{steps}{last}\n\n", paint(style, finding.kind.name()), short(&finding.message))
    };
    let mut text: String = explored
        .proved()
        .map(|(finding, path)| block(finding, RED, &format!("sayso run {}", path.display())))
        .collect();
    text.extend(explored.unproved().map(|own| block(own, YELLOW, &format!("unconfirmed: {}", why_unproved(own)))));
    let policy = args.policy_file.iter().filter(|_| explored.report.policy.is_some());
    for path in explored.map.iter().chain(&explored.report_file).chain(policy) {
        text += &console.wrote(path);
    }
    if let Some(folder) = &args.suite {
        let (tests, folder) = (count(explored.suite.len(), "scenario"), console.safe(&folder.to_string_lossy()));
        text += &format!("wrote a suite of {tests} to {folder}\n");
    }
    text.extend(explored.model.iter().map(|own| cost_line(own, console)));
    let (findings, unproved) = (explored.scenarios.len(), explored.unproved().count());
    text += &format!(
        "{}: {}{}  {}\n",
        count(explored.report.steps, "step"),
        paint(if findings == 0 { GREEN } else { RED }, tally(explored.report.states.len(), findings)),
        if unproved == 0 { String::new() } else { format!(", {unproved} unconfirmed") },
        paint(DIM, format!("{:.1}s, seed {}", explored.duration.as_secs_f64(), explored.seed))
    );
    console.print(&text);
}

pub fn json(explored: &Explored, args: &ExploreArgs, console: &Console) -> Value {
    let report = &explored.report;
    let finding = |finding: &Finding, key: &str, value: Value| {
        let steps: Vec<String> = finding.steps.iter().map(|step| console.masked(step)).collect();
        let (kind, message) = (finding.kind.name(), console.masked(&finding.message));
        json!({ "kind": kind, "message": message, key: value, "steps": steps, "state": finding.state, "sightings": finding.sightings })
    };
    let states = report.states.iter().map(|own| {
        json!({ "route": console.masked(&own.route), "url": console.masked(&own.url), "title": console.masked(&own.title) })
    });
    let edges =
        report.edges.iter().map(|own| json!({ "from": own.from, "to": own.to, "label": console.masked(&own.label) }));
    let suite = report.suite.iter().zip(&explored.suite).map(|(own, path)| {
        let steps: Vec<String> = own.steps.iter().map(|step| console.masked(step)).collect();
        json!({ "name": console.masked(&own.name), "scenario": path.to_string_lossy(), "steps": steps, "state": own.state })
    });
    let mut curve: Vec<_> = report.curve.iter().rev().step_by(1 + report.curve.len() / MOST_POINTS).collect();
    curve.reverse();
    json!({
        "seed": explored.seed,
        "policy": PolicyKind::ALL.iter().find(|(_, own)| *own == args.policy).map(|(name, _)| name),
        "clickability": Clickability::ALL.iter().find(|(_, own)| *own == args.clickability).map(|(name, _)| name),
        "steps": report.steps,
        "duration_ms": explored.duration.as_millis(),
        "exploring_ms": report.exploring.as_millis(),
        "findings": explored.proved().map(|(own, path)| finding(own, "scenario", path.to_string_lossy().into())).collect::<Value>(),
        "unconfirmed": explored.unproved().map(|own| finding(own, "reason", why_unproved(own).into())).collect::<Value>(),
        "suite": suite.collect::<Value>(),
        "map": explored.map.as_ref().map(|path| path.to_string_lossy()),
        "states": states.collect::<Value>(),
        "edges": edges.collect::<Value>(),
        "curve": curve,
    })
}
