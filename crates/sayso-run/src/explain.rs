//! How each step reads, with no browser.

use crate::script::{Endless, doubt_of, units};
use crate::values::Values;
use crate::{Mask, Options, Problem, command};
use sayso_page::Stop;
use sayso_parse::parse;
use sayso_scenario::{Document, Scenario, Step};
use serde_json::Value;

#[derive(Debug, Clone)]
pub struct Explanation {
    pub line: usize,
    pub text: String,
    pub clauses: Vec<String>,
    /// One for each step that it stands for. Secrets are masked in it.
    pub typed: Vec<serde_json::Value>,
    pub problem: Option<Problem>,
    /// The problem is one of wording, which a language model may get past.
    pub is_for_model: bool,
}

/// One for each of the scenario's steps.
pub fn explain(document: &Document, scenario: &Scenario, options: &Options) -> Vec<Explanation> {
    let (values, mask) = (Values::new(options, scenario.example.as_ref()), Mask::new(&options.secrets));
    let fill = |step: &Step| values.fill(step, document.language.as_ref());
    let blank = |step| Explanation {
        text: mask.apply(&fill(step).shown()),
        line: step.line,
        clauses: Vec::new(),
        typed: Vec::new(),
        problem: None,
        is_for_model: false,
    };
    let mut explanations: Vec<Explanation> = scenario.steps.iter().map(blank).collect();
    match units(scenario, options) {
        Err(Endless(index)) => {
            explanations[index].problem = Some(Problem { message: Endless::MESSAGE.into(), ..Problem::default() })
        }
        Ok(units) => {
            for unit in &units {
                let (text, explanation) = (fill(&unit.step).text, &mut explanations[unit.index]);
                match doubt_of(&unit.step).map(Err).or_else(|| command::read(&text.text, &options.commands)) {
                    Some(Ok(operation)) => explanation.clauses.push(mask.apply(&operation.to_string())),
                    Some(Err(stop)) => explanation.problem = Some(Problem::from(stop).masked(&mask)),
                    None => explanation.add(&parse(&text), &mask),
                }
            }
        }
    }
    explanations
}

impl Explanation {
    fn add(&mut self, step: &sayso_step::Step, mask: &Mask) {
        self.clauses.extend(step.statements.iter().map(|own| mask.apply(&own.clause.to_string())));
        self.typed.push(masked(serde_json::to_value(step).unwrap_or_default(), mask));
        let Some(doubt) = &step.doubt else { return };
        let (message, help) = doubt.reason.explain(&doubt.words.text);
        self.is_for_model |= doubt.reason.is_of_wording();
        self.problem.get_or_insert_with(|| {
            Problem::from(Stop::unread(message).help(help).about(&doubt.words.text)).masked(mask)
        });
    }
}

fn masked(value: Value, mask: &Mask) -> Value {
    match value {
        Value::String(text) => mask.apply(&text).into(),
        Value::Array(items) => items.into_iter().map(|own| masked(own, mask)).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, own)| (key, masked(own, mask))).collect(),
        other => other,
    }
}
