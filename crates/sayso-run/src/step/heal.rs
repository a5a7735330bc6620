//! Mends a step whose locked target is gone.

use crate::NoteKind;
use crate::player::{Halt, Player};
use crate::script::Unit;
use crate::values::Filled;
use sayso_ground::{Reading, Stop};
use sayso_lock::Entry;
use sayso_page::{Action, Operation, Role, Target};

impl Player<'_> {
    /// Grounds the step again from the clause whose target is lost, unless that would commit something twice.
    pub(super) async fn heal(
        &mut self,
        reading: &Reading,
        filled: &Filled,
        unit: &Unit,
        entries: &[Entry],
        at: usize,
        lost: Stop,
    ) -> Result<Vec<Entry>, Halt> {
        let clause = entries[at].clause;
        let (kept, redone): (Vec<Entry>, Vec<Entry>) =
            entries[..at].iter().cloned().partition(|entry| entry.clause < clause);
        if redone.iter().any(|entry| commits(&entry.operation)) {
            return Err(lost.help("part of the step has been done, so it is not grounded again; if the page has changed for good, delete the lock").into());
        }
        let known: Vec<Target> = entries
            .iter()
            .filter_map(|entry| self.values.resolve(&entry.operation).ok())
            .flat_map(|(mut operation, _)| {
                operation.targets_mut().into_iter().map(|target| target.clone()).collect::<Vec<_>>()
            })
            .collect();
        let timeout = reading.timeout().unwrap_or(self.timeout);
        let (done_before, was_by_model) = (self.step.did.len(), self.unit_by_model);
        let new = match self.ground(reading, clause, filled, unit, timeout, Some(&known)).await {
            Err(Halt::Stop(stop)) if self.step.did.len() == done_before => {
                return Err(Stop { failed: lost.failed, message: lost.message, ..stop }.into());
            }
            other => other?,
        };
        let checks = |entries: &[Entry]| {
            entries.iter().filter(|entry| matches!(entry.operation, Operation::Check(_))).cloned().collect::<Vec<_>>()
        };
        // A claim in the same step stays as it was locked, and so does each check that a model proposed.
        let later_claims: Vec<Entry> = checks(&entries[at..])
            .into_iter()
            .filter(|old| {
                was_by_model
                    || !entries
                        .iter()
                        .any(|entry| entry.clause == old.clause && matches!(entry.operation, Operation::Act(_)))
            })
            .collect();
        self.replay(&later_claims, timeout).await?;
        let new = new.into_iter().filter(|entry| {
            !matches!(entry.operation, Operation::Check(_))
                || !later_claims.iter().any(|old| old.clause == entry.clause)
        });
        let mut operations: Vec<Entry> = kept.into_iter().chain(new).chain(later_claims.iter().cloned()).collect();
        operations.sort_by_key(|entry| entry.clause);
        self.step.healed = true;
        self.note(
            NoteKind::Healed,
            format!("{}; the step now does: {}", lost.message, self.step.did[done_before..].join(", ")),
        );
        Ok(operations)
    }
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
