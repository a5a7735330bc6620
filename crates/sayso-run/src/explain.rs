//! How each step reads, with no browser.

use crate::script::{Endless, units};
use crate::values::Values;
use crate::{Mask, Options, Problem};
use sayso_ground::Reading;
use sayso_scenario::{Document, Scenario};

#[derive(Debug, Clone)]
pub struct Explanation {
    pub line: usize,
    pub text: String,
    pub clauses: Vec<String>,
    pub problem: Option<Problem>,
    /// The problem is one of wording, which a language model may get past.
    pub is_for_model: bool,
}

/// One for each of the scenario's steps.
pub fn explain(document: &Document, scenario: &Scenario, options: &Options) -> Vec<Explanation> {
    let (values, mask) = (Values::new(options, scenario.example.as_ref()), Mask::new(&options.secrets));
    let fill = |step| values.fill(step, document.language.as_ref());
    let blank = |step| Explanation {
        text: mask.apply(&fill(step).shown()),
        line: step.line,
        clauses: Vec::new(),
        problem: None,
        is_for_model: false,
    };
    let mut explanations: Vec<Explanation> = scenario.steps.iter().map(blank).collect();
    match units(scenario, options) {
        Err(Endless(index)) => {
            explanations[index].problem =
                Some(Problem { message: "this phrase never comes to an end".into(), ..Problem::default() })
        }
        Ok(units) => {
            for unit in &units {
                let (reading, explanation) = (
                    Reading::new(&values.fill(&unit.step, document.language.as_ref()).text),
                    &mut explanations[unit.index],
                );
                explanation.clauses.extend(reading.explain().iter().map(|clause| mask.apply(clause)));
                explanation.is_for_model |= reading.fault().is_none() && reading.doubt().is_some();
                explanation.problem = explanation
                    .problem
                    .take()
                    .or(reading.fault().or(reading.doubt()).map(|stop| Problem::from(stop).masked(&mask)));
            }
        }
    }
    explanations
}
