//! What a scenario has done, and which forms it has sent.

use crate::Problem;
use crate::player::{Halt, Player};
use sayso_ground::{Aftermath, Form, Outcome, Page, Reading};
use sayso_lock::Entry;
use sayso_page::{Action, Operation, Target};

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
    /// The unit under way, and the index of its clause.
    pub reading: Option<Reading>,
    pub clause: usize,
    /// Whether a later unit gives values.
    pub has_values_later: bool,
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

    fn submission(&self, form: Form, page: &Page, step: Option<usize>) -> Submission {
        let goes_on =
            self.has_values_later || self.reading.as_ref().is_some_and(|own| own.gives_values(self.clause + 1));
        Submission {
            form,
            url: page.snapshot.url.clone(),
            at: self.moves.len(),
            step,
            sending: None,
            is_last: !goes_on,
        }
    }
}

impl Player<'_> {
    /// To be called just before each action.
    pub fn note_submission(&mut self, page: &Page, action: &Action<Target>) -> Result<(), Halt> {
        if !matches!(action, Action::Click { .. } | Action::Press { .. }) {
            return Ok(());
        }
        // The same action may be tried more than once.
        let at = self.trail.moves.len();
        self.trail.submissions.pop_if(|last| last.at == at);
        let Some(form) = Form::sent_by(page, &self.memory, action, &self.trail.named()) else { return Ok(()) };
        let mut submission = self.trail.submission(form, page, Some(self.trail.step));
        let goes_on = self.trail.gate.is_none_or(|gate| gate(&submission));
        if !goes_on {
            let (done, mut masked) = (Operation::Act(action.clone()), Operation::Act(action.clone()));
            masked.visit_texts(&mut |text| *text = self.values.template(text, &[], ""));
            submission.sending = Some(Move { step: self.trail.step, entry: Entry::of(masked), done });
        }
        self.trail.submissions.push(submission);
        if goes_on { Ok(()) } else { Err(Halt::Gate) }
    }

    /// At the end: notes a form that was filled and not sent, and says whether the one that was sent was refused.
    /// If it had fields that no step named, the problem says so.
    pub async fn look_back(&mut self, problem: Option<&mut Problem>) -> bool {
        let Ok((snapshot, selections)) = self.look(&[]).await else { return false };
        let page = Page::new(&snapshot, &self.plan.vocabulary, &selections);
        let acts = |own: &Move| matches!(own.done, Operation::Act(_));
        let just_sent =
            self.trail.submissions.last().filter(|last| self.trail.moves.iter().rposition(acts) == Some(last.at));
        let Aftermath { outcome, keeps_form, has_navigated, url, .. } = Aftermath::of(&page, &self.memory);
        let is_refusal = matches!(outcome, Outcome::Refused(_)) || outcome == Outcome::Unknown && keeps_form;
        if let Some((sent, problem)) = just_sent.filter(|_| is_refusal).zip(problem) {
            let missing: Vec<String> = sent.form.missing().map(|field| format!("\"{}\"", field.label)).collect();
            // A search or filter comes back with its form too, and with its values in the address.
            let was_a_query = outcome == Outcome::Unknown && has_navigated && url.contains('?') && url.contains('&');
            if !missing.is_empty() && !was_a_query {
                let (missing, file) = (missing.join(", "), self.document.path.display());
                let advice = format!(
                    "the form was not taken, and no step names {missing}: `sayso clarify {file}` asks for them"
                );
                problem.help = Some(problem.help.take().map_or(advice.clone(), |help| format!("{advice}; {help}")));
            }
            return true;
        }
        let form = Form::being_filled(&page, &self.memory, &self.trail.named());
        self.trail.submissions.extend(form.map(|form| self.trail.submission(form, &page, None)));
        false
    }
}
