//! Compares a scenario with its form, asks about what is missing, and works the answers into its text.

mod answer;
mod question;
mod rewrite;
mod summary;

pub use answer::read_answer;
pub use question::{Question, Topic};
pub use summary::Summary;

use crate::VaryError;
use crate::roles::{WordQuestion, ask};
use sayso_browser::Browser;
use sayso_run::{Options, Recording, ScenarioId, ScenarioResult, Status, Submission, prepare};
use sayso_scenario::{Document, Scenario};

/// One scenario of a document, as it stands after the answers so far.
pub struct Clarifier<'c> {
    pub document: Document,
    pub questions: Vec<Question>,
    index: usize,
    options: &'c Options,
    browser: &'c dyn Browser,
    /// `None` while the scenario has no address to start from.
    recording: Option<Recording>,
}

impl<'c> Clarifier<'c> {
    /// Plays the scenario with this index up to its last form, which it does not send.
    pub async fn new(
        document: Document,
        index: usize,
        options: &'c Options,
        browser: &'c dyn Browser,
    ) -> Result<Self, VaryError> {
        let id = ScenarioId { document: 0, scenario: index };
        let mut recording = None;
        if !question::lacks_address(&document, &document.scenarios[index], options) {
            let plan = prepare(vec![document.clone()], vec![id], options.clone()).map_err(VaryError::Input)?;
            recording = Some(plan.record(id, browser, &|own: &Submission| !own.is_last).await);
        }
        let questions = question::all(&document, &document.scenarios[index], recording.as_ref(), options);
        Ok(Self { document, questions, index, options, browser, recording })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.document.scenarios[self.index]
    }

    /// The run, if it stopped for a reason that no question would settle.
    pub fn stop(&self) -> Option<&ScenarioResult> {
        let result = &self.recording.as_ref()?.result;
        let is_explained = self.questions.iter().any(|own| matches!(own.topic, Topic::Field(_) | Topic::Choice { .. }));
        Some(result).filter(|result| !matches!(result.status, Status::Passed | Status::Skipped) && !is_explained)
    }

    pub fn summary(&self) -> Summary {
        Summary::of(&self.document, self.scenario(), self.recording.as_ref(), self.options)
    }

    /// One sentence that asks for all the missing fields, if there are any.
    pub async fn overall_question(&self) -> Result<Option<String>, VaryError> {
        let fields = self.questions.iter().filter(|own| matches!(own.topic, Topic::Field(_)));
        let labels: Vec<String> = fields.map(|own| own.field.clone()).collect();
        let Some((last, others)) = labels.split_last() else { return Ok(None) };
        let step = self.scenario().texts().last().unwrap_or_default();
        let worded =
            ask(self.options, &WordQuestion { step: &step, labels: &labels }).await?.map(|reply| reply.question);
        let list = if others.is_empty() { last.clone() } else { format!("{} and {last}", others.join(", ")) };
        Ok(worded
            .filter(|text| text.len() < 400 && text.contains(['?', '？']))
            .or(Some(format!("What should go into {list}?"))))
    }

    /// Works in the answers of one topic, and returns the others with their questions' fields. Each wording is tried in
    /// the browser, and kept only if it does what the answers say.
    pub async fn apply(&mut self, answers: Vec<(Question, String)>) -> Result<Vec<(String, String)>, VaryError> {
        let Some(topic) = answers.first().map(|(question, _)| std::mem::discriminant(&question.topic)) else {
            return Ok(Vec::new());
        };
        let (now, later): (Vec<_>, Vec<_>) =
            answers.into_iter().partition(|(own, _)| std::mem::discriminant(&own.topic) == topic);
        let mut why = String::from("no wording was found for it");
        for source in rewrite::candidates(&self.document, self.scenario(), self.recording.as_ref(), &now, self.options)?
        {
            let Some(document) = sayso_scenario::parse(&self.document.path, &source)
                .ok()
                .filter(|new| new.scenarios.len() == self.document.scenarios.len())
            else {
                continue;
            };
            let next = Self::new(document, self.index, self.options, self.browser).await?;
            if next.has_taken(&now, self) {
                *self = next;
                return Ok(later.into_iter().map(|(question, answer)| (question.field, answer)).collect());
            }
            let problem =
                next.recording.iter().flat_map(|own| &own.result.steps).find_map(|step| step.problem.as_ref());
            why = problem.map_or(why, |own| {
                [own.message.clone()].into_iter().chain(own.help.clone()).collect::<Vec<_>>().join("; ")
            });
        }
        let fields: Vec<&str> = now.iter().map(|(question, _)| question.field.as_str()).collect();
        Err(VaryError::Answer(format!("the answer for {} does not work on the page: {why}", fields.join(", "))))
    }

    /// The questions are gone, each field holds its answer, and the other fields what they held before.
    fn has_taken(&self, answers: &[(Question, String)], before: &Self) -> bool {
        let fields = |own: &Self| {
            own.recording
                .iter()
                .flat_map(|own| &own.submissions)
                .flat_map(|own| own.form.named())
                .cloned()
                .collect::<Vec<_>>()
        };
        let (now, earlier) = (fields(self), fields(before));
        let is_settled = |(question, answer): &(Question, String)| {
            let is_still_asked = self.questions.iter().any(|own| own.field == question.field);
            let holds = |field: &sayso_view::Field| {
                let is_verbatim = field.options.is_empty()
                    && ["text", ""].contains(&field.input_type.as_str())
                    && !answer.contains("{{");
                field.label == question.field
                    && if is_verbatim { field.value == *answer } else { field.value.is_empty() == answer.is_empty() }
            };
            !is_still_asked && (!matches!(question.topic, Topic::Field(_)) || now.iter().any(holds))
        };
        let is_given = |own: &&sayso_view::Field| before.document.source.contains(&own.value) && !own.value.is_empty();
        let is_kept =
            |old: &sayso_view::Field| now.iter().any(|own| (&own.label, &own.value) == (&old.label, &old.value));
        answers.iter().all(is_settled) && earlier.iter().filter(is_given).all(is_kept)
    }
}
