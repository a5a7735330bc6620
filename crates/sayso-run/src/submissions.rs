//! Notes each form that a scenario sends, and what became of the last.

use crate::event::Problem;
use crate::halt::Halt;
use crate::player::Player;
use crate::trail::Move;
use sayso_judge::{Outcome, SubmitResult};
use sayso_lock::Entry;
use sayso_page::{Action, Operation, Target};
use sayso_view::{Form, Scene, View};

impl Player<'_> {
    /// To be called just before each action.
    pub fn note_submission(&mut self, page: &View, action: &Action<Target>) -> Result<(), Halt> {
        if !matches!(action, Action::Click { .. } | Action::Press { .. }) {
            return Ok(());
        }
        // The same action may be tried more than once.
        let at = self.trail.moves.len();
        self.trail.submissions.pop_if(|last| last.at == at);
        let Some(form) = Form::sent_by(page, &self.history, action, &self.trail.named()) else { return Ok(()) };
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
        let page = View::new(&snapshot, &self.plan.vocabulary, &selections);
        let acts = |own: &Move| matches!(own.done, Operation::Act(_));
        let just_sent =
            self.trail.submissions.last().filter(|last| self.trail.moves.iter().rposition(acts) == Some(last.at));
        let SubmitResult { outcome, keeps_form, has_navigated, url, .. } =
            SubmitResult::of(Scene { page: &page, history: &self.history });
        let is_refusal = matches!(outcome, Outcome::Refused(_)) || outcome == Outcome::Unknown && keeps_form;
        if let Some((sent, problem)) = just_sent.filter(|_| is_refusal).zip(problem) {
            let missing: Vec<String> = sent.form.missing().map(|field| format!("\"{}\"", field.label)).collect();
            // A search or filter comes back with its form too, and with its values in the address.
            let was_a_query = outcome == Outcome::Unknown && has_navigated && url.contains('?') && url.contains('&');
            if !missing.is_empty() && !was_a_query {
                let (missing, file) = (missing.join(", "), self.document().path.display());
                let advice = format!(
                    "the form was not taken, and no step names {missing}: `sayso clarify {file}` asks for them"
                );
                problem.help = Some(problem.help.take().map_or(advice.clone(), |help| format!("{advice}; {help}")));
            }
            return true;
        }
        let form = Form::being_filled(&page, &self.history, &self.trail.named());
        self.trail.submissions.extend(form.map(|form| self.trail.submission(form, &page, None)));
        false
    }
}
