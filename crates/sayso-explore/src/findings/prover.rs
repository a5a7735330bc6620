//! Replays the way to a fault as an ordinary scenario in a fresh context, and shrinks it.

use super::{Fault, FaultKind, paths, script};
use crate::expedition::Expedition;
use crate::findings::ledger::Proof;
use crate::stride::{Line, Stride};
use sayso_browser::Browser;
use sayso_run::{Options, ScenarioId, UNIQUE};
use std::time::Duration;

const MOST_SHRINKS: usize = 40;
/// Each replay of a hang waits it out.
const MOST_SHRINKS_OF_A_HANG: usize = 1;
/// Most shortened paths lack an element, and each would wait for it.
const SHRINKING_TIMEOUT: Duration = Duration::from_millis(300);

pub struct Prover<'p> {
    pub expedition: &'p Expedition<'p>,
    pub browser: &'p dyn Browser,
}

/// With the message that its replay gave.
type Proved = (Proof, String);

impl Prover<'_> {
    /// Tries each way that no job has taken yet, to each fault that has no proof.
    pub async fn prove_new(&self) {
        while let Some((index, fault, way)) = self.take_way() {
            let proved = self.prove(&fault, &way).await;
            self.settle(index, proved);
        }
    }

    /// Each proof has to hold once more, or else be replaced.
    pub async fn check_again(&self) {
        let count = self.expedition.findings.borrow().count();
        for index in 0..count {
            let (fault, proof) = {
                let entry = &self.expedition.findings.borrow().0[index];
                (Fault { kind: entry.fault.kind, message: entry.finding.message.clone() }, entry.finding.proof.clone())
            };
            let Some(proof) = proof.filter(|_| fault.kind != FaultKind::Hung) else { continue };
            if self.replay(&fault, &proof.path, true, self.expedition.options.run.timeout).await.is_none() {
                let entry = &mut self.expedition.findings.borrow_mut().0[index];
                (entry.finding.proof, entry.tried) = (None, 0);
            }
        }
        self.prove_new().await;
    }

    fn take_way(&self) -> Option<(usize, Fault, Vec<Stride>)> {
        let entries = &mut self.expedition.findings.borrow_mut().0;
        let (index, entry) = entries.iter_mut().enumerate().find(|(_, entry)| {
            let is_taken = entry.tried > 0 && !entry.finding.is_tried;
            entry.finding.proof.is_none() && entry.tried < entry.ways.len() && !is_taken
        })?;
        (entry.tried, entry.finding.is_tried) = (entry.tried + 1, false);
        Some((index, entry.fault.clone(), entry.ways[entry.tried - 1].clone()))
    }

    fn settle(&self, index: usize, proved: Option<Proved>) {
        let finding = &mut self.expedition.findings.borrow_mut().0[index].finding;
        finding.is_tried = true;
        if let Some((proof, message)) = proved {
            finding.steps = script::steps(&self.expedition.options, &proof.path);
            (finding.proof, finding.message) = (Some(proof), message);
        }
    }

    async fn prove(&self, fault: &Fault, way: &[Stride]) -> Option<Proved> {
        let tags: Vec<&String> = way.iter().filter_map(|stride| stride.tag.as_ref()).collect();
        let timeout = self.expedition.options.timeout;
        for path in paths::candidates(way) {
            // A name that had to be new is taken by now.
            let renewed = Some(with_new_tags(&path, &tags)).filter(|renewed| *renewed != path);
            for path in [path].into_iter().chain(renewed) {
                if let Some(proved) = self.replay(fault, &path, true, timeout).await {
                    return Some(self.shrink(fault.kind, proved).await);
                }
            }
        }
        None
    }

    /// Drops ever shorter runs of lines, for as long as the very same fault comes.
    async fn shrink(&self, kind: FaultKind, mut best: Proved) -> Proved {
        let mut left = if kind == FaultKind::Hung { MOST_SHRINKS_OF_A_HANG } else { MOST_SHRINKS };
        let is_loose = best.0.scenario.contains(&format!("{{{{{UNIQUE}}}}}"));
        let fault = Fault { kind, message: best.1.clone() };
        let mut length = best.0.path.len() / 2;
        while length > 0 {
            // From the end, since a line may need an earlier one. The last stays, or the fault would have come sooner.
            let mut end = best.0.path.len() - 1;
            while end >= length && left > 0 {
                let shorter = paths::without_run(&best.0.path, end - length, length);
                left -= usize::from(shorter.is_some());
                end -= length;
                if let Some(path) = shorter {
                    best = self.replay(&fault, &path, is_loose, SHRINKING_TIMEOUT).await.unwrap_or(best);
                }
            }
            length /= 2;
        }
        best
    }

    async fn replay(&self, fault: &Fault, path: &[Line], is_loose: bool, timeout: Duration) -> Option<Proved> {
        let (options, scratch) = (&self.expedition.options, self.expedition.scratch.path());
        let scenario = script::feature(options, &fault.message, path);
        let document = sayso_scenario::parse(scratch.join("finding.feature"), &scenario).ok()?;
        let id = ScenarioId { document: 0, scenario: 0 };
        let run = Options { artifacts: scratch.into(), strict: false, frozen: false, ..options.run.clone() };
        let plan = sayso_run::prepare(vec![document], vec![id], run).ok()?;
        let witness =
            plan.witness(id, self.browser, script::setup_length(options), &self.expedition.fence, timeout).await?;
        let entries = &self.expedition.findings.borrow().0;
        let is_anothers =
            |message: &String| *message != fault.message && entries.iter().any(|own| own.fault.message == *message);
        let errors: Vec<String> = witness.errors.into_iter().filter(|message| !is_anothers(message)).collect();
        let message = fault.among(&errors, is_loose)?.clone();
        Some((Proof { scenario, lock: witness.lock, path: path.into() }, message))
    }
}

fn with_new_tags(path: &[Line], tags: &[&String]) -> Vec<Line> {
    let is_typed = |tag: &&&String| {
        path.iter().any(|line| matches!(line, Line::Step(step) if step.starts_with("I enter") && step.contains(**tag)))
    };
    let typed: Vec<&&String> = tags.iter().filter(is_typed).collect();
    let renewed = |text: &String| {
        let mark = |at: usize| format!("{{{{{UNIQUE}}}}}{}", "x".repeat(at));
        typed.iter().enumerate().fold(text.clone(), |text, (at, tag)| text.replace(**tag, &mark(at)))
    };
    let line = |line: &Line| match line {
        Line::Open(address) => Line::Open(renewed(address)),
        Line::Step(step) => Line::Step(renewed(step)),
    };
    path.iter().map(line).collect()
}
