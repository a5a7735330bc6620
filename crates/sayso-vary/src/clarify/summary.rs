//! What WebMAC's clarification hands on, under its key names.

use crate::subject::{expects_refusal, main_form, replace_words};
use sayso_run::{Options, Recording};
use sayso_scenario::{Document, Scenario, Step};
use sayso_view::Vocabulary;
use serde::Serialize;

#[derive(Debug, Clone, Serialize)]
pub struct Summary {
    pub scenario: String,
    /// The labels of the fields that it gives a value, in lower case.
    pub parameter_list: Vec<String>,
    /// It expects its values to be accepted.
    pub is_effective: bool,
    /// With `<parameter>` in the place of each value.
    pub scenario_template: String,
}

impl Summary {
    pub fn of(document: &Document, scenario: &Scenario, recording: Option<&Recording>, options: &Options) -> Self {
        let form = recording.and_then(main_form);
        let fields = || form.into_iter().flat_map(|own| own.form.named()).filter(|field| !field.value.is_empty());
        let columns: Vec<_> =
            fields().map(|own| (own.value.clone(), format!("<{}>", own.label.to_lowercase()))).collect();
        let line = |step: &Step| {
            let rows = step
                .filled_table(scenario.example.as_ref())
                .into_iter()
                .map(|row| format!("\n| {} |", row.join(" | ")));
            let text = step.text(scenario.example.as_ref()) + &rows.collect::<String>();
            format!("\n{}", format!("{} {text}", step.keyword).trim_start())
        };
        let steps: String = scenario.steps.iter().map(line).collect();
        let title = format!("Feature: {}", if document.name.is_empty() { &scenario.name } else { &document.name });
        let from = form.and_then(|own| own.step).unwrap_or_default();
        Self {
            scenario_template: format!("{title}{}", replace_words(&steps, &columns)),
            scenario: title + &steps,
            parameter_list: fields().map(|field| field.label.to_lowercase()).collect(),
            is_effective: !expects_refusal(document, scenario, from, &Vocabulary::new(&options.synonyms)),
        }
    }
}
