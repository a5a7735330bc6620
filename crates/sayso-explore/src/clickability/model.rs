//! Clickability by a language model, which is asked once for each kind of element.

use super::{candidates, infer};
use crate::route::without_numbers;
use sayso_model::{Model, ModelError, Role, schema};
use sayso_page::{Element, Snapshot};
use sayso_run::Mask;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

const LONGEST_TEXT: usize = 60;

struct IsClickable(String);

#[derive(Deserialize, JsonSchema)]
struct Verdict {
    clickable: String,
}

impl Role for IsClickable {
    const NAME: &'static str = "clickable";
    const INSTRUCTIONS: &'static str = include_str!("../../prompts/clickable.txt");
    type Reply = Verdict;

    fn question(&self) -> String {
        self.0.clone()
    }

    fn schema(&self) -> Value {
        schema::with_choices::<Verdict>("/properties/clickable", ["yes", "no"])
    }
}

pub struct Oracle {
    model: Option<Arc<Model>>,
    mask: Mask,
    /// By an element's markup. `None` where the model had no answer.
    verdicts: RefCell<HashMap<String, Option<bool>>>,
}

impl Oracle {
    pub fn new(options: &sayso_run::Options) -> Self {
        Self { model: options.model.clone(), mask: Mask::new(&options.secrets), verdicts: RefCell::default() }
    }

    /// For each of the snapshot's elements. Where the model has no answer, the built-in one stands.
    pub async fn infer(&self, snapshot: &Snapshot) -> Result<Vec<bool>, ModelError> {
        let mut verdicts = infer(snapshot);
        for (node, _) in candidates(snapshot).into_iter().enumerate().filter(|(_, is_candidate)| *is_candidate) {
            verdicts[node] = self.ask(snapshot, node).await?.unwrap_or(verdicts[node]);
        }
        Ok(verdicts)
    }

    pub async fn ask(&self, snapshot: &Snapshot, node: usize) -> Result<Option<bool>, ModelError> {
        let (Some(model), element) = (&self.model, &snapshot.elements[node]) else { return Ok(None) };
        let markup = markup(element, &self.mask);
        if let Some(known) = self.verdicts.borrow().get(&markup) {
            return Ok(*known);
        }
        let texts = snapshot.elements.iter().skip(node).take(8).filter(|own| own.parent == Some(node));
        let text =
            if element.name.is_empty() { texts.map(|own| own.text.as_str()).collect() } else { element.name.clone() };
        let text: String = self.mask.apply(text.trim()).chars().take(LONGEST_TEXT).collect();
        let verdict = match model.ask(&IsClickable(format!("{markup}\nText: {}", Value::from(text))).prompt()).await {
            Ok(reply) => Verdict::deserialize(reply).ok().map(|verdict| verdict.clickable == "yes"),
            Err(error) if error.is_no_answer() => None,
            Err(error) => return Err(error),
        };
        self.verdicts.borrow_mut().insert(markup, verdict);
        Ok(verdict)
    }
}

fn markup(element: &Element, mask: &Mask) -> String {
    let facts = [
        (!element.href.is_empty(), "it has an address"),
        (element.clickable, "it has a pointer cursor, a click attribute or a tab stop"),
        (element.controls.is_some(), "it is tied to another element"),
        (element.has_popup, "it has a popup"),
        (element.disabled, "it is disabled"),
    ];
    let facts: Vec<&str> = facts.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words).collect();
    let classes: String = without_numbers(&mask.apply(&element.class)).chars().take(2 * LONGEST_TEXT).collect();
    let facts = if facts.is_empty() { "none".into() } else { facts.join("; ") };
    format!("Tag: {}\nRole: {}\nClasses: {}\nFacts: {facts}", element.tag, element.role.noun(), Value::from(classes))
}
