//! How each step reads, with no browser.

use crate::script::{Endless, doubt_of, units};
use crate::values::Values;
use crate::{Mask, Options, Problem, command};
use sayso_ground::Reading;
use sayso_scenario::{Document, Scenario, Step};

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
    let fill = |step: &Step| values.fill(step, document.language.as_ref());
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
            explanations[index].problem = Some(Problem { message: Endless::MESSAGE.into(), ..Problem::default() })
        }
        Ok(units) => {
            for unit in &units {
                let (text, explanation) = (fill(&unit.step).text, &mut explanations[unit.index]);
                match doubt_of(&unit.step).map(Err).or_else(|| command::read(&text.text, &options.commands)) {
                    Some(Ok(operation)) => explanation.clauses.push(mask.apply(&operation.to_string())),
                    Some(Err(stop)) => explanation.problem = Some(Problem::from(stop).masked(&mask)),
                    None => explanation.add(&Reading::new(&text), &mask),
                }
            }
        }
    }
    explanations
}

impl Explanation {
    fn add(&mut self, reading: &Reading, mask: &Mask) {
        self.clauses.extend(reading.explain().iter().map(|clause| mask.apply(clause)));
        self.is_for_model |= reading.fault().is_none() && reading.doubt().is_some();
        let stop = reading.fault().or(reading.doubt());
        self.problem = self.problem.take().or(stop.map(|stop| Problem::from(stop).masked(mask)));
    }
}
