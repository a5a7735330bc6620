//! One try at one operation against the browser.

mod acting;
mod waiting;

pub use waiting::Patience;

use crate::NoteKind;
use crate::files::under_base;
use crate::player::{Halt, Player};
use crate::reason::reason;
use sayso_ground::{Decision, Page, Selections, Stop, judge, read_place};
use sayso_lock::Entry;
use sayso_page::{Action, Handle, Operation, Selector, Snapshot, Test, UrlPart};
use std::time::Duration;
use waiting::needs_rest;

pub enum Attempt {
    /// With the element that a check read.
    Done(Option<Handle>),
    /// Look at the page again, at once.
    Again,
    /// It cannot be done, or does not hold, on the page as it is.
    Not(Stop),
}

impl Player<'_> {
    pub async fn look(&mut self, selectors: &[Selector]) -> Result<(Snapshot, Selections), Halt> {
        // Until something is opened, there is only a blank tab.
        let blank = || Snapshot { url: "about:blank".into(), ..Snapshot::default() };
        let snapshot = if self.is_blank { blank() } else { self.session.snapshot().await? };
        let mut selections = Selections::new();
        for selector in selectors.iter().filter(|_| snapshot.dialog.is_none()) {
            selections.insert(selector.clone(), self.session.select(selector).await?);
        }
        self.memory.activity = self.session.activity().await?;
        Ok((snapshot, selections))
    }

    pub async fn open_base(&mut self, timeout: Duration) -> Result<(), Halt> {
        let (snapshot, selections) = (Snapshot::default(), Selections::new());
        let open = Decision { operation: Operation::Act(Action::Open { url: String::new() }), made_up: None };
        self.trail.push(&Entry::of(open.operation.clone()), open.operation.clone());
        self.attempt(&Page::new(&snapshot, &self.plan.vocabulary, &selections), open, &mut Patience::new(timeout))
            .await
            .map(drop)
    }

    pub async fn attempt(
        &mut self,
        page: &Page<'_>,
        decision: Decision,
        patience: &mut Patience,
    ) -> Result<Attempt, Halt> {
        let Decision { mut operation, made_up } = decision;
        let read = match &mut operation {
            Operation::Act(action) => match self.act(page, action, made_up, patience).await? {
                Attempt::Done(read) => read,
                other => return Ok(other),
            },
            Operation::Check(check) if needs_rest(check) && !patience.settled && page.snapshot.dialog.is_none() => {
                self.settle(patience).await?;
                return Ok(Attempt::Again);
            }
            Operation::Check(check) => {
                if let (Test::Url { text, part: UrlPart::Is }, Some(base)) = (&mut check.test, &self.base) {
                    *text = under_base(text, base);
                }
                self.has_checked = true;
                match judge(page, &self.memory, check) {
                    Ok(evidence) => evidence.element,
                    // Errors that have happened will not go away.
                    Err(stop) => {
                        let has_errors =
                            !(self.memory.earlier_errors.is_empty() && self.memory.activity.errors.is_empty());
                        let is_final = check.test == Test::Errors && check.negated && has_errors;
                        return Ok(Attempt::Not(Stop { may_change: stop.may_change && !is_final, ..stop }));
                    }
                }
            }
            Operation::Run { run, with, remember } => {
                self.run_command(run, with, remember.as_deref()).await?;
                None
            }
            Operation::Prompt { prompt } => {
                self.prompt = Some(prompt.clone());
                None
            }
            Operation::Remember { remember, from } => match read_place(page, &self.memory, from) {
                Ok((value, evidence)) => {
                    self.values.remember(remember, value);
                    evidence.element
                }
                Err(stop) => return Ok(Attempt::Not(stop)),
            },
        };
        self.step.did.push(operation.to_string());
        self.step.reasons.extend(operation.targets_mut().into_iter().map(|target| reason(target)));
        // A goal's closing check has no element, and would replace the picture of its last click.
        if matches!(operation, Operation::Check(_) | Operation::Remember { .. }) && self.step.picture.is_none() {
            self.take_picture(read, false).await;
        }
        Ok(Attempt::Done(read))
    }

    /// Notes the errors of the page that are new.
    fn note_errors(&mut self) {
        let replies = self.memory.activity.responses.iter().skip(self.seen_replies).filter(|reply| reply.status >= 400);
        let failed = replies.map(|reply| format!("{} {} gave {}", reply.method, reply.url, reply.status));
        let failed: Vec<String> = failed.filter(|own| !self.step.failed_requests.contains(own)).collect();
        self.step.failed_requests.extend(failed);
        self.seen_replies = self.memory.activity.responses.len();
        for error in self.memory.activity.errors.clone() {
            if self.reported_errors.insert(error.message.clone()) {
                self.note(NoteKind::PageError, error.message);
            }
        }
    }

    /// At the end of a step: its page errors are warnings, and under `--strict` a failure.
    pub async fn report_errors(&mut self) -> Result<(), Halt> {
        self.memory.activity = self.session.activity().await?;
        self.note_errors();
        match self.step.notes.iter().find(|note| note.kind == NoteKind::PageError).filter(|_| self.plan.options.strict)
        {
            Some(error) => Err(Stop::failed(format!("the page had an error: {}", error.message)).into()),
            None => Ok(()),
        }
    }
}
