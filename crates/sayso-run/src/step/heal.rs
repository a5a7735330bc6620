//! Mends a step whose locked target is gone. What the lock verified is verified still.

use super::replay::Replay;
use super::resolve::Reading;
use crate::address::anchors;
use crate::event::NoteKind;
use crate::halt::Halt;
use crate::player::Player;
use sayso_lock::{Engine, Entry, StepLock};
use sayso_page::{Action, Area, Operation, Role, Scope, Stop, Target};

impl Player<'_> {
    /// Resolves each clause again whose target is lost, and replays the others.
    pub(super) async fn heal(
        &mut self,
        reading: &Reading<'_>,
        locked: &StepLock,
        at: usize,
        lost: Stop,
    ) -> Result<Vec<Entry>, Halt> {
        // Where the step was cut into other clauses when it was locked, it is resolved as a whole.
        let is_cut_alike = locked.from_format.is_none()
            && locked.engine != Engine::Pointed
            && locked.last_clause + 1 == reading.step.statements.len();
        let (mut entries, mut lost) = (locked.operations.clone(), Some((at, lost)));
        while let Some((at, stop)) = lost.take() {
            let clause = entries[at].clause;
            let is_its = |entry: &Entry| !is_cut_alike || entry.clause == clause;
            let own = entries.iter().position(is_its).unwrap_or(at)..entries.iter().rposition(is_its).unwrap_or(at) + 1;
            let agenda = if is_cut_alike { reading.agenda(clause).one_statement() } else { reading.agenda(0) };
            let new = self.redo(reading, agenda, &entries[own.clone()], at - own.start, stop).await?;
            let end = own.start + new.len();
            entries.splice(own, new);
            if let Replay::Lost(at, stop) = self.replay(&entries[end..], reading.timeout, None).await? {
                lost = Some((end + at, stop));
            }
        }
        Ok(entries)
    }

    /// The entries to put in the place of `old`, of which those before `at` have been done.
    async fn redo(
        &mut self,
        reading: &Reading<'_>,
        agenda: sayso_resolve::Agenda,
        old: &[Entry],
        at: usize,
        lost: Stop,
    ) -> Result<Vec<Entry>, Halt> {
        if old[..at].iter().any(|entry| commits(&entry.operation)) {
            return Err(lost.help("part of the step has been done, so it is not resolved again; if the page has changed for good, delete the lock").into());
        }
        let targets = |entry: &Entry| match self.values.resolve(&entry.operation) {
            Ok((Operation::Act(mut action), _)) => action.targets_mut().into_iter().map(|own| own.clone()).collect(),
            _ => Vec::new(),
        };
        let (known, gone): (Vec<Target>, Vec<Target>) = (old.iter().flat_map(targets).collect(), targets(&old[at]));
        let (done_before, was_pointed) = (self.log.step.did.len(), self.log.is_pointed);
        let guard = |target: &Target| may_replace(target, &gone, &known, was_pointed);
        let mut new = match self.resolve(reading, agenda, Some(&guard)).await {
            Err(Halt::Stop(stop)) if self.log.step.did.len() == done_before => {
                return Err(Stop { failed: lost.failed, message: lost.message, ..stop }.into());
            }
            other => other?,
        };
        // A check of the lost element itself has its like among the new ones.
        let is_about_gone = |entry: &Entry| {
            let (mut own, mut lost) = (entry.operation.clone(), old[at].operation.clone());
            own.targets_mut().iter().any(|own| lost.targets_mut().iter().any(|lost| lost.identity == own.identity))
        };
        let closing = old.iter().rev().take_while(|entry| matches!(entry.operation, Operation::Check(_)));
        let is_lacking =
            |entry: &&Entry| !is_about_gone(entry) && new.iter().all(|own| own.operation != entry.operation);
        let clause = new.last().map_or(0, |last| last.clause);
        let mut checks: Vec<Entry> =
            closing.filter(is_lacking).map(|entry| Entry { clause, ..entry.clone() }).collect();
        checks.reverse();
        let did = self.log.step.did[done_before..].join(", ");
        self.replay(&checks, reading.timeout, None).await?;
        new.extend(checks);
        self.log.step.healed = true;
        self.note(NoteKind::Healed, format!("{}; the step now does: {did}", lost.message));
        Ok(new)
    }
}

/// A new target must be named in full, be in the row and the dialog that the lost one was in, and not have been its rival.
fn may_replace(target: &Target, gone: &[Target], known: &[Target], was_pointed: bool) -> Result<(), Stop> {
    let is_known = known.iter().any(|old| {
        old.identity.name == target.identity.name
            && anchors(old) == anchors(target)
            && in_dialog(old) == in_dialog(target)
    });
    let is_elsewhere = |old: &Target| {
        in_dialog(old) && !in_dialog(target)
            || old.identity.name == target.identity.name
                && anchors(old).iter().any(|own| !anchors(target).contains(own))
    };
    let was_rival = |old: &Target| old.passed_over.contains(&target.identity.name);
    // Of several with one name, a person has chosen the one that is gone.
    let was_turned_down = |old: &Target| {
        let has_lost_a_mark = old.identity.scope.iter().any(|own| !target.identity.scope.contains(own));
        was_pointed && old.identity.name == target.identity.name && has_lost_a_mark
    };
    let is_unlike = !is_known && (target.loose || gone.iter().any(|old| is_elsewhere(old) || was_rival(old)));
    if is_unlike || gone.iter().any(was_turned_down) {
        let help = format!("{target} is only like it; if that is meant, delete this step's entry in the lock");
        return Err(Stop::failed("the locked target is gone").help(help));
    }
    Ok(())
}

fn in_dialog(target: &Target) -> bool {
    target.identity.scope.contains(&Scope::In(Area::Dialog))
}

/// Doing it twice is not the same as doing it once.
fn commits(operation: &Operation) -> bool {
    match operation {
        Operation::Act(Action::Click { target, .. }) => {
            !matches!(target.identity.role, Role::Link | Role::Combobox | Role::Tab)
        }
        Operation::Act(
            Action::Press { .. }
            | Action::Answer { .. }
            | Action::Drag { .. }
            | Action::Type { .. }
            | Action::Upload { .. },
        ) => true,
        _ => false,
    }
}
