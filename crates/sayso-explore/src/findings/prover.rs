//! Replays the way to a fault as an ordinary scenario in a fresh context, and shrinks it.

use super::{Fault, FaultKind};
use crate::expedition::Expedition;
use crate::findings::ledger::Proof;
use crate::paths;
use crate::script::{self, Replay};
use crate::stride::{Line, Stride};
use sayso_browser::Browser;
use sayso_run::UNIQUE;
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
        let count = self.expedition.findings.borrow().entries.len();
        for index in 0..count {
            let (fault, proof) = {
                let entry = &self.expedition.findings.borrow().entries[index];
                (Fault { message: entry.finding.message.clone(), ..entry.fault.clone() }, entry.finding.proof.clone())
            };
            let Some(proof) = proof.filter(|_| fault.kind != FaultKind::Hung) else { continue };
            let timeout =
                if fault.ending.is_empty() { self.expedition.options.run.timeout } else { self.expedition.patience() };
            if self.replay(&fault, &proof.path, true, timeout).await.is_none() {
                let entry = &mut self.expedition.findings.borrow_mut().entries[index];
                (entry.finding.proof, entry.tried) = (None, 0);
            }
        }
        self.prove_new().await;
    }

    fn take_way(&self) -> Option<(usize, Fault, Vec<Stride>)> {
        let mut findings = self.expedition.findings.borrow_mut();
        let index = findings.entries.iter().position(|entry| {
            let is_taken = entry.tried > 0 && !entry.finding.is_tried;
            entry.finding.proof.is_none() && entry.tried < entry.ways.len() && !is_taken && findings.stands(entry)
        })?;
        let entry = &mut findings.entries[index];
        (entry.tried, entry.finding.is_tried) = (entry.tried + 1, false);
        Some((index, entry.fault.clone(), entry.ways[entry.tried - 1].clone()))
    }

    fn settle(&self, index: usize, proved: Option<Proved>) {
        let finding = &mut self.expedition.findings.borrow_mut().entries[index].finding;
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
            let path = [path, fault.ending.clone()].concat();
            // A name that had to be new is taken by now.
            let renewed = Some(with_new_tags(&path, &tags)).filter(|renewed| *renewed != path);
            for path in [path].into_iter().chain(renewed) {
                if let Some(proved) = self.replay(fault, &path, true, timeout).await {
                    return Some(self.shrink(fault, proved).await);
                }
            }
        }
        None
    }

    /// Drops ever shorter runs of lines, for as long as the very same fault comes.
    async fn shrink(&self, fault: &Fault, mut best: Proved) -> Proved {
        let mut left = if fault.kind == FaultKind::Hung { MOST_SHRINKS_OF_A_HANG } else { MOST_SHRINKS };
        let is_loose = best.0.scenario.contains(&format!("{{{{{UNIQUE}}}}}"));
        let fault = Fault { message: best.1.clone(), ..fault.clone() };
        // A value that was never typed would be missing too.
        let typing = typing_of_value(&best.0.path).filter(|_| fault.kind == FaultKind::LostValue);
        let keeps_value = |path: &Vec<Line>| typing.as_ref().is_none_or(|line| path.contains(line));
        let mut length = (best.0.path.len() - fault.ending.len()) / 2;
        while length > 0 {
            // From the end, since a line may need an earlier one. The last stays, or the fault would have come sooner.
            let mut end = best.0.path.len() - fault.ending.len() - 1;
            while end >= length && left > 0 {
                let shorter = paths::without_run(&best.0.path, end - length, length).filter(keeps_value);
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
        let lines: Vec<Line> = path.iter().cloned().chain(fault.ending.is_empty().then(Line::no_errors)).collect();
        let scenario = script::feature(&self.expedition.options, &fault.message, &lines);
        let replay = Replay { scenario: &scenario, lock: None, timeout, last: fault.check.clone() };
        let witness = self.expedition.replay(self.browser, replay).await?;
        let proof = Proof { scenario, lock: witness.lock, path: path.into() };
        if !fault.ending.is_empty() {
            let fails_last = witness.stop == Some(lines.len() - 1) && !witness.errors.is_empty();
            return fails_last.then(|| (proof, fault.message.clone()));
        }
        let entries = &self.expedition.findings.borrow().entries;
        let is_anothers =
            |message: &String| *message != fault.message && entries.iter().any(|own| own.fault.message == *message);
        let errors: Vec<String> = witness.errors.into_iter().filter(|message| !is_anothers(message)).collect();
        let message = fault.among(&errors, is_loose)?.clone();
        Some((proof, message))
    }
}

/// The line that types the value with which the last line ends.
fn typing_of_value(path: &[Line]) -> Option<Line> {
    let value = path.last()?.text().rsplit('"').nth(1)?;
    path.iter().rfind(|line| line.types() && line.text().contains(value)).cloned()
}

fn with_new_tags(path: &[Line], tags: &[&String]) -> Vec<Line> {
    let is_typed = |tag: &&&String| path.iter().any(|line| line.types() && line.text().contains(**tag));
    let typed: Vec<&&String> = tags.iter().filter(is_typed).collect();
    let mark = |at: usize| format!("{{{{{UNIQUE}}}}}{}", "x".repeat(at));
    let renewed =
        |line: &Line| typed.iter().enumerate().fold(line.clone(), |line, (at, tag)| line.replace(tag, &mark(at)));
    path.iter().map(renewed).collect()
}
