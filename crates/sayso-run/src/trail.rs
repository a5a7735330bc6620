//! What a scenario has done, and which forms it has sent.

use sayso_lock::Entry;
use sayso_page::{Operation, Target};
use sayso_view::{Form, View};

/// An operation that was done.
#[derive(Debug, Clone)]
pub struct Move {
    /// The index of the scenario's step.
    pub step: usize,
    /// As a lock would hold it.
    pub entry: Entry,
    /// With this run's values, secrets too.
    pub done: Operation,
}

/// A form as it was just before it was sent. A field's `named_by` is the index of a move.
#[derive(Debug, Clone)]
pub struct Submission {
    pub form: Form,
    pub url: String,
    /// The index of the move that sends it, whether or not that was done.
    pub at: usize,
    /// The index of the step that sends it. `None` if no step came to that.
    pub step: Option<usize>,
    /// That move, if the gate kept it from being done.
    pub sending: Option<Move>,
    /// No later step or clause gives any value.
    pub is_last: bool,
}

/// Decides whether a form is sent. If not, the scenario ends there.
pub type Gate<'g> = &'g (dyn Fn(&Submission) -> bool + Sync);

#[derive(Default)]
pub struct Trail<'g> {
    pub moves: Vec<Move>,
    pub submissions: Vec<Submission>,
    pub gate: Option<Gate<'g>>,
    /// The index of the step under way.
    pub step: usize,
    /// The index of the unit's clause that is under way.
    pub clause: usize,
    /// Known only where there is a gate: the last clause that gives values, or `usize::MAX` if a later unit does.
    pub last_with_values: usize,
}

impl Trail<'_> {
    pub fn push(&mut self, entry: &Entry, done: Operation) {
        self.moves.push(Move { step: self.step, entry: entry.clone(), done });
    }

    /// The targets of the moves since the last submit.
    pub fn named(&self) -> Vec<(usize, Target)> {
        let since = self.submissions.last().map_or(0, |last| last.at + 1);
        let targets = |(index, own): (usize, &Move)| {
            let mut done = own.done.clone();
            done.targets_mut().into_iter().map(|target| (index, target.clone())).collect::<Vec<_>>()
        };
        self.moves.iter().enumerate().skip(since).flat_map(targets).collect()
    }

    pub fn submission(&self, form: Form, page: &View, step: Option<usize>) -> Submission {
        Submission {
            form,
            url: page.snapshot.url.clone(),
            at: self.moves.len(),
            step,
            sending: None,
            is_last: self.clause >= self.last_with_values,
        }
    }
}
