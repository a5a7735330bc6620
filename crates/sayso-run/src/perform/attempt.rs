//! One try at one operation of any kind.

use super::waiting::{Attempt, Patience};
use crate::NoteKind;
use crate::files::under_base;
use crate::halt::Halt;
use crate::player::Player;
use crate::reason::reason;
use sayso_judge::judge;
use sayso_judge::read_place;
use sayso_lock::Entry;
use sayso_page::Cause;
use sayso_page::Stop;
use sayso_page::{Action, Operation, Selector, Snapshot, Test, UrlPart};
use sayso_resolve::Decision;
use sayso_view::Scene;
use sayso_view::Selections;
use sayso_view::View;
use std::time::Duration;

impl Player<'_> {
    pub async fn look(&mut self, selectors: &[Selector]) -> Result<(Snapshot, Selections), Halt> {
        // Until something is opened, there is only a blank tab.
        let blank = || Snapshot { url: "about:blank".into(), ..Snapshot::default() };
        let snapshot = if self.tab.is_blank { blank() } else { self.tab.session.snapshot().await? };
        let mut selections = Selections::new();
        for selector in selectors.iter().filter(|_| snapshot.dialog.is_none()) {
            selections.insert(selector.clone(), self.tab.session.select(selector).await?);
        }
        self.history.activity = self.tab.session.activity().await?;
        Ok((snapshot, selections))
    }

    pub async fn open_base(&mut self, timeout: Duration) -> Result<(), Halt> {
        let (snapshot, selections) = (Snapshot::default(), Selections::new());
        let open = Decision::new(Operation::Act(Action::Open { url: String::new() }));
        self.trail.push(&Entry::of(open.operation.clone()), open.operation.clone());
        self.attempt(&View::new(&snapshot, &self.plan.vocabulary, &selections), open, &mut Patience::new(timeout))
            .await
            .map(drop)
    }

    pub async fn attempt(
        &mut self,
        page: &View<'_>,
        decision: Decision,
        patience: &mut Patience,
    ) -> Result<Attempt, Halt> {
        let Decision { mut operation, made_up, looks_inside, .. } = decision;
        let read = match &mut operation {
            Operation::Act(action) => match self.act(page, action, made_up, patience).await? {
                Attempt::Done => None,
                other => return Ok(other),
            },
            Operation::Check(check) if check.needs_rest() && !patience.settled && page.snapshot.dialog.is_none() => {
                self.settle(patience).await?;
                return Ok(Attempt::Again);
            }
            Operation::Check(check) => {
                if let (Test::Url { text, part: UrlPart::Is }, Some(base)) = (&mut check.test, &self.tab.base) {
                    *text = under_base(text, base);
                }
                self.log.has_checked = true;
                let scene = Scene { page, history: &self.history };
                let verdict = match sayso_judge::list_to_scroll(scene, check) {
                    Some(window) => self.judge_each_screen(check, window, patience.timeout).await?,
                    None => judge(scene, check),
                };
                match verdict {
                    Ok(evidence) => {
                        if evidence.is_of_one_page {
                            self.note(
                                NoteKind::Warning,
                                "the list has more pages, and only this one was judged".into(),
                            );
                        }
                        evidence.element
                    }
                    // Errors that have happened will not go away.
                    Err(stop) => {
                        let has_errors = self.history.errors().next().is_some();
                        let is_final = check.test == Test::Errors && check.negated && has_errors;
                        return Ok(Attempt::Not(Stop {
                            cause: if is_final { Cause::Final } else { stop.cause },
                            ..stop
                        }));
                    }
                }
            }
            Operation::Run { run, with, remember } => {
                self.run_command(run, with, remember.as_deref()).await?;
                None
            }
            Operation::Note { note } | Operation::Conditional { conditional: note } => {
                self.note(NoteKind::Skipped, format!("nothing is done or checked for \"{note}\""));
                return Ok(Attempt::Done);
            }
            Operation::Prompt { prompt } => {
                self.pending.prompt = Some(prompt.clone());
                None
            }
            Operation::Remember { remember, from } => match read_place(Scene { page, history: &self.history }, from) {
                Ok((value, evidence)) => {
                    self.values.remember(remember, value);
                    evidence.element
                }
                Err(stop) => return Ok(Attempt::Not(stop)),
            },
        };
        if looks_inside {
            self.note(NoteKind::LookedInside, format!("to look inside, sayso had to {operation}"));
        }
        self.log.step.did.push(operation.to_string());
        self.log.step.reasons.extend(operation.targets_mut().into_iter().map(|target| reason(target)));
        // A goal's closing check has no element, and would replace the picture of its last click.
        if matches!(operation, Operation::Check(_) | Operation::Remember { .. }) && self.log.step.picture.is_none() {
            self.take_picture(read, false).await;
        }
        Ok(Attempt::Done)
    }

    /// Notes the errors of the page that are new.
    pub(super) fn note_errors(&mut self) {
        let replies = self.history.activity.responses.iter().skip(self.log.replies).filter(|reply| reply.status >= 400);
        let failed = replies.map(|reply| format!("{} {} gave {}", reply.method, reply.url, reply.status));
        let failed: Vec<String> = failed.filter(|own| !self.log.step.failed_requests.contains(own)).collect();
        self.log.step.failed_requests.extend(failed);
        self.log.replies = self.history.activity.responses.len();
        for error in self.history.activity.errors.clone() {
            if self.log.errors.insert(error.message.clone()) {
                self.note(NoteKind::PageError, error.message);
            }
        }
    }

    /// At the end of a step: its page errors are warnings, and under `--strict` a failure.
    pub async fn report_errors(&mut self) -> Result<(), Halt> {
        self.history.activity = self.tab.session.activity().await?;
        self.note_errors();
        match self
            .log
            .step
            .notes
            .iter()
            .find(|note| note.kind == NoteKind::PageError)
            .filter(|_| self.plan.options.strict)
        {
            Some(error) => Err(Stop::failed(format!("the page had an error: {}", error.message)).into()),
            None => Ok(()),
        }
    }
}
