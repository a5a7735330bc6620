//! What a model is asked while clarifying and varying.

use sayso_model::{Model, ModelError, Prompt, Role, schema};
use sayso_run::{Mask, Options};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

/// `None` with no model, and where it has no answer.
pub async fn ask<R: Role>(options: &Options, role: &R) -> Result<Option<R::Reply>, ModelError> {
    let Some(model): Option<&Model> = options.model.as_deref() else { return Ok(None) };
    let prompt = role.prompt();
    match model.ask(&Prompt { question: Mask::new(&options.secrets).apply(&prompt.question), ..prompt }).await {
        Ok(reply) => Ok(serde_json::from_value(reply).ok()),
        Err(error) if error.is_no_answer() => Ok(None),
        Err(error) => Err(error),
    }
}

fn quoted(text: &str) -> Value {
    text.into()
}

fn list(labels: &[String]) -> String {
    labels.iter().map(|label| quoted(label).to_string()).collect::<Vec<_>>().join(", ")
}

pub struct Classify<'r> {
    pub label: &'r str,
    pub hint: &'r str,
    pub sample: &'r str,
}

#[derive(Deserialize, JsonSchema)]
pub struct Example {
    pub name: String,
    pub value: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Classified {
    pub accepted: Vec<Example>,
    pub refused: Vec<Example>,
}

impl Role for Classify<'_> {
    const NAME: &'static str = "partition";
    const INSTRUCTIONS: &'static str = include_str!("../prompts/partition.txt");
    type Reply = Classified;

    fn question(&self) -> String {
        format!(
            "Field: {}\nIts text: {}\nGood value: {}",
            quoted(self.label),
            quoted(self.hint.trim()),
            quoted(self.sample)
        )
    }
}

pub struct Instantiate<'r> {
    pub label: &'r str,
    pub class: &'r str,
    pub sample: &'r str,
}

#[derive(Deserialize, JsonSchema)]
pub struct Instances {
    pub values: Vec<String>,
}

impl Role for Instantiate<'_> {
    const NAME: &'static str = "examples";
    const INSTRUCTIONS: &'static str = include_str!("../prompts/examples.txt");
    type Reply = Instances;

    fn question(&self) -> String {
        format!("Field: {}\nGood value: {}\nClass: {}", quoted(self.label), quoted(self.sample), quoted(self.class))
    }
}

pub struct WordQuestion<'r> {
    pub step: &'r str,
    pub labels: &'r [String],
}

#[derive(Deserialize, JsonSchema)]
pub struct Worded {
    pub question: String,
}

impl Role for WordQuestion<'_> {
    const NAME: &'static str = "question";
    const INSTRUCTIONS: &'static str = include_str!("../prompts/question.txt");
    type Reply = Worded;

    fn question(&self) -> String {
        format!("A step of the test: {}\nFields: {}", self.step, list(self.labels))
    }
}

pub struct ReadAnswer<'r> {
    pub answer: &'r str,
    pub labels: &'r [String],
}

#[derive(Deserialize, JsonSchema)]
pub struct Given {
    pub field: String,
    pub value: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Answered {
    pub answers: Vec<Given>,
}

impl Role for ReadAnswer<'_> {
    const NAME: &'static str = "answer";
    const INSTRUCTIONS: &'static str = include_str!("../prompts/answer.txt");
    type Reply = Answered;

    fn question(&self) -> String {
        format!("Fields: {}\nAnswer: {}", list(self.labels), self.answer)
    }

    fn schema(&self) -> Value {
        schema::with_choices::<Answered>("/properties/answers/items/properties/field", self.labels.to_vec())
    }
}
