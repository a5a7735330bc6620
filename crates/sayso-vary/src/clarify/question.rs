//! What there is to ask about a scenario.

use crate::subject::{expects_refusal, main_form, readings};
use sayso_run::{Options, Recording, Submission};
use sayso_scenario::{Document, Scenario};
use sayso_view::Field;
use sayso_view::FieldKind;
use sayso_view::Vocabulary;

#[derive(Debug, Clone)]
pub struct Question {
    /// A field's label, the words that fit several things, "URL" or "check".
    pub field: String,
    pub text: String,
    /// What may be answered, if not just anything.
    pub choices: Vec<String>,
    pub topic: Topic,
}

#[derive(Debug, Clone)]
pub enum Topic {
    Address,
    /// The step with this index fits several things.
    Choice {
        step: usize,
    },
    Field(Box<Field>),
    Check,
}

pub fn lacks_address(document: &Document, scenario: &Scenario, options: &Options) -> bool {
    let first = readings(document, scenario).into_iter().find(|reading| !reading.is_idle());
    let uses_phrase = !options.phrases.is_empty();
    options.base_url.is_none()
        && document.urls.is_empty()
        && !uses_phrase
        && !first.is_some_and(|reading| reading.opens_first())
}

/// The form to ask about: one that the app has just refused, or else the scenario's main one.
pub fn form_in_question(recording: &Recording) -> Option<&Submission> {
    let refused =
        recording.submissions.last().filter(|last| recording.was_refused && last.form.missing().next().is_some());
    refused.or(main_form(recording).filter(|own| !own.form.logs_in || own.is_last))
}

pub fn all(
    document: &Document,
    scenario: &Scenario,
    recording: Option<&Recording>,
    options: &Options,
) -> Vec<Question> {
    let ask = |field: &str, text: &str, topic| Question {
        field: field.into(),
        text: text.into(),
        choices: Vec::new(),
        topic,
    };
    let mut questions = Vec::new();
    let Some(recording) = recording else {
        questions.push(ask("URL", "At what address does the scenario start?", Topic::Address));
        return questions.into_iter().chain(check(document, scenario, None)).collect();
    };
    for (step, result) in recording.result.steps.iter().enumerate() {
        let Some(problem) = result.problem.as_ref().filter(|problem| problem.is_tie) else { continue };
        let words = problem.words.as_deref().unwrap_or(&result.text);
        let text = format!("Line {}: {} {words}. Which is meant?", result.line, problem.message);
        questions.push(Question {
            choices: problem.suggestions.clone(),
            ..ask(words.trim_matches('"'), &text, Topic::Choice { step })
        });
    }
    let vocabulary = Vocabulary::new(&options.synonyms);
    let step_of = |own: &Submission| own.step.or(recording.moves.last().map(|last| last.step)).unwrap_or_default();
    // What a scenario that expects a refusal leaves out may be its very point.
    let form =
        form_in_question(recording).filter(|own| !expects_refusal(document, scenario, step_of(own), &vocabulary));
    // Steps that were not reached may yet fill it.
    let is_cut_short = |own: &&Submission| {
        own.step.is_none()
            && readings(document, scenario).iter().skip(step_of(own) + 1).any(|later| later.gives_values())
    };
    for field in form.filter(|own| !is_cut_short(own)).into_iter().flat_map(|own| own.form.missing()) {
        let options =
            field.options.iter().filter(|own| !own.disabled && !own.value.is_empty()).map(|own| own.label.clone());
        let (text, choices) = match field.kind {
            FieldKind::Checkbox => (format!("Should \"{}\" be ticked?", field.label), vec!["yes".into(), "no".into()]),
            FieldKind::File => (format!("Which file goes into \"{}\"?", field.label), Vec::new()),
            FieldKind::Select | FieldKind::Radio => {
                (format!("What should be chosen for \"{}\"?", field.label), options.collect())
            }
            _ => (format!("What goes into \"{}\"?", field.label), Vec::new()),
        };
        questions.push(Question { choices, ..ask(&field.label, &text, Topic::Field(Box::new(field.clone()))) });
    }
    questions.into_iter().chain(check(document, scenario, main_form(recording).and_then(|own| own.step))).collect()
}

/// A check before the form is sent says nothing of what became of it.
fn check(document: &Document, scenario: &Scenario, submit: Option<usize>) -> Option<Question> {
    let has_one = readings(document, scenario).iter().skip(submit.unwrap_or_default()).any(sayso_step::Step::has_check);
    let text = "The scenario checks nothing at its end. What text should the page show then?";
    (!has_one).then(|| Question { field: "check".into(), text: text.into(), choices: Vec::new(), topic: Topic::Check })
}
