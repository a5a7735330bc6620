//! Plays one row in the browser, and reads what the app made of it.

use crate::subject::{Subject, replace_words};
use crate::table::{Row, Table};
use sayso_browser::Browser;
use sayso_judge::Outcome;
use sayso_judge::SubmitResult;
use sayso_lock::{Entry, Part, render};
use sayso_page::{Action, Operation, Tone};
use sayso_run::{Plan, Rehearsal, ScenarioId, Setback, Status, page_path};
use sayso_view::FieldKind;
use serde::Serialize;
use std::time::Duration;

/// For the scenario's own checks, which are made only once the page has come to rest.
const CHECK_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Observed {
    Accept,
    Reject,
    Crash,
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Observation {
    pub observed: Observed,
    /// The app's words, or the sign by which it showed.
    pub detail: String,
    /// The browser held each value exactly.
    pub is_held: bool,
    /// `None` if nothing was sent.
    pub submit_result: Option<SubmitResult>,
}

pub struct Stage<'s> {
    pub plan: &'s Plan,
    pub id: ScenarioId,
    pub browser: &'s dyn Browser,
    pub subject: &'s Subject,
    /// What follows a submit that is known to be accepted.
    pub success: Option<SubmitResult>,
}

impl Observation {
    fn unsent(observed: Observed, detail: String) -> Self {
        Self { observed, detail, is_held: true, submit_result: None }
    }
}

fn literal(mut operation: Operation) -> Entry {
    operation.visit_texts(&mut |text| *text = render(&[Part::Literal(text.clone())]));
    Entry::of(operation)
}

impl Stage<'_> {
    /// An error is one of the browser or the network, which would meet every row.
    pub async fn play(&self, table: &Table, row: &Row) -> Result<Observation, Setback> {
        let mut rehearsal = self.plan.rehearse(self.id, self.browser).await?;
        let observation = self.send(&mut rehearsal, table, row).await;
        rehearsal.close().await;
        match observation {
            Err(setback) if setback.status != Status::Error => {
                Ok(Observation::unsent(Observed::Unknown, setback.problem.message))
            }
            other => other,
        }
    }

    /// The move that gives a parameter the row's value. `None` where that is to choose nothing.
    fn giving(&self, table: &Table, row: &Row, at: usize) -> Option<Entry> {
        let (parameter, value) = (&table.parameters[at], table.value(row, at));
        let (field, Operation::Act(action)) = (&parameter.field, &self.subject.moves[parameter.at].done) else {
            return None;
        };
        let target = action.target()?.clone();
        Some(literal(Operation::Act(match field.kind {
            FieldKind::Checkbox => Action::Tick { target, checked: value == "yes" },
            FieldKind::Radio => {
                let option = field.options.iter().position(|option| option.label == value)?;
                Action::Tick { target: field.targets[option].clone(), checked: true }
            }
            FieldKind::Select if value.is_empty() => {
                let blank = field.options.iter().find(|option| option.value.is_empty() && !option.disabled)?;
                Action::Select { target, options: vec![blank.label.clone()] }
            }
            FieldKind::Select => Action::Select { target, options: vec![value] },
            _ => Action::Fill { target, value },
        })))
    }

    async fn send(&self, rehearsal: &mut Rehearsal<'_>, table: &Table, row: &Row) -> Result<Observation, Setback> {
        let (moves, submit, timeout) = (&self.subject.moves, self.subject.submission.at, self.plan.options().timeout);
        let first = table.parameters.iter().map(|own| own.at).min().unwrap_or(submit);
        let not_held = |at: usize, why: String| Observation {
            is_held: false,
            ..Observation::unsent(
                if table.source(row, at).1.is_valid { Observed::Unknown } else { Observed::Reject },
                format!("the browser would not hold the value of {}: {why}", table.parameters[at].field.label),
            )
        };
        for (index, own) in moves.iter().enumerate().take(submit) {
            match table.parameters.iter().position(|parameter| parameter.at == index) {
                Some(at) => {
                    let Some(entry) = self.giving(table, row, at) else { continue };
                    match rehearsal.replay(&entry, timeout).await {
                        Err(setback) if setback.status != Status::Error && rehearsal.finds(&entry).await? => {
                            return Ok(not_held(at, setback.problem.message));
                        }
                        other => other?,
                    }
                }
                // A check on the way is about the scenario's own values.
                None if index > first && matches!(own.done, Operation::Check(_)) => {}
                None => rehearsal.replay(&own.entry, timeout).await?,
            }
        }
        let filled = rehearsal.form_being_filled().await?.unwrap_or_default();
        for (at, parameter) in
            table.parameters.iter().enumerate().filter(|(_, own)| own.field.kind != FieldKind::Checkbox)
        {
            let held = filled.fields.iter().filter(|own| own.label == parameter.field.label).collect::<Vec<_>>();
            if !held.is_empty() && held.iter().all(|own| own.value != table.value(row, at)) {
                return Ok(Observation { observed: Observed::Unknown, ..not_held(at, "the page changed it".into()) });
            }
        }
        if rehearsal.is_disabled(&moves[submit].entry).await? {
            return Ok(Observation::unsent(Observed::Reject, "the button stays disabled".into()));
        }
        rehearsal.replay(&moves[submit].entry, timeout).await?;
        let mut after = submit + 1;
        let mut submit_result = rehearsal.submit_result(false).await?;
        // A question such as "Really send?" is part of the submit.
        if let Some(answer) = moves.get(after).filter(|own| matches!(own.done, Operation::Act(Action::Answer { .. })))
            && submit_result.dialog.as_ref().is_some_and(|(message, _)| message.trim_end().ends_with('?'))
        {
            rehearsal.replay(&answer.entry, timeout).await?;
            (after, submit_result) = (after + 1, rehearsal.submit_result(false).await?);
        }
        if submit_result.dialog.is_none() && !self.is_final(&submit_result) {
            submit_result = rehearsal.submit_result(true).await?;
        }
        let (observed, detail) = match self.read(&submit_result) {
            Some(verdict) => verdict,
            None => self.by_checks(rehearsal, table, row, after, &submit_result).await?,
        };
        Ok(Observation { observed, detail, is_held: true, submit_result: Some(submit_result) })
    }

    /// The server has answered with a page, so that there is nothing more to wait for.
    fn is_final(&self, submit_result: &SubmitResult) -> bool {
        submit_result.has_navigated && self.success.is_some() && self.read(submit_result).is_some()
    }

    /// The outcome judge's verdict, held against what success looks like in this app. `None` if that leaves a doubt.
    fn read(&self, now: &SubmitResult) -> Option<(Observed, String)> {
        let success = self.success.as_ref();
        let is_usual = |line: &&String| success.is_none_or(|success| success.complaints.contains(line));
        let complaint = now.complaints.iter().find(|line| !is_usual(line));
        let lands_alike = success.is_some_and(|success| {
            page_path(&success.url) == page_path(&now.url) && success.keeps_form == now.keeps_form
        });
        let thrown =
            now.exception.as_ref().filter(|_| success.is_some_and(|success| success.exception != now.exception));
        Some(match (&now.outcome, &now.dialog) {
            (Outcome::Crashed(why), _) => (Observed::Crash, why.clone()),
            _ if let Some(message) = thrown => (Observed::Crash, format!("a script threw: {message}")),
            (_, Some(dialog)) if success.is_some_and(|success| success.dialog.as_ref() == Some(dialog)) => {
                (Observed::Accept, dialog.0.clone())
            }
            (_, Some((message, Tone::Success))) => (Observed::Accept, message.clone()),
            (_, Some((message, tone)))
                if *tone == Tone::Error || success.is_some_and(|success| success.dialog.is_none()) =>
            {
                (Observed::Reject, message.clone())
            }
            (_, Some(_)) => return None,
            (Outcome::Refused(_), _)
                if lands_alike && success.is_some_and(|success| success.outcome == now.outcome) =>
            {
                (Observed::Accept, String::new())
            }
            (Outcome::Refused(why), _) => (Observed::Reject, why.clone()),
            _ if let Some(line) = complaint => (Observed::Reject, line.clone()),
            (Outcome::Accepted, _) if lands_alike => (Observed::Accept, String::new()),
            (Outcome::Unknown, _) if now.keeps_form && success.is_some_and(|success| !success.keeps_form) => {
                (Observed::Reject, "the form stays".into())
            }
            _ => return None,
        })
    }

    /// The checks that follow the submit in the scenario, with the row's values in them.
    async fn by_checks(
        &self,
        rehearsal: &mut Rehearsal<'_>,
        table: &Table,
        row: &Row,
        from: usize,
        now: &SubmitResult,
    ) -> Result<(Observed, String), Setback> {
        let values =
            table.parameters.iter().enumerate().map(|(at, own)| (own.field.value.clone(), table.value(row, at)));
        let values: Vec<(String, String)> = values.collect();
        let checks: Vec<_> =
            self.subject.moves.iter().skip(from).take_while(|own| matches!(own.done, Operation::Check(_))).collect();
        for own in &checks {
            let mut check = own.done.clone();
            check.visit_texts(&mut |text| *text = replace_words(text, &values));
            // An app may take a value and show it in another way.
            let check_has_value = check != own.done;
            match rehearsal.replay(&literal(check), CHECK_TIMEOUT).await {
                Ok(()) => {}
                Err(setback) if setback.status == Status::Error => return Err(setback),
                Err(setback) => {
                    let knows_success = self.success.as_ref().is_some_and(|own| own.outcome == Outcome::Accepted);
                    let is_refusal = (now.keeps_form || knows_success && !check_has_value)
                        && now.outcome == Outcome::Unknown
                        && setback.status == Status::Failed;
                    return Ok((
                        if is_refusal { Observed::Reject } else { Observed::Unknown },
                        setback.problem.message,
                    ));
                }
            }
        }
        Ok(match checks.is_empty() && now.outcome != Outcome::Accepted {
            true => (Observed::Unknown, "the page shows neither success nor refusal".into()),
            false => (Observed::Accept, String::new()),
        })
    }
}
