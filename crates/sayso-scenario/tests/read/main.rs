//! Reads small files through the public interface.

#![cfg(test)]

mod encodings;
mod gherkin;
mod markdown;
mod numbered;
mod properties;
mod prose;
mod sheets;
mod tags;

use sayso_scenario::{Document, Intent, ReadError, parse};

fn document(source: &str) -> Document {
    parse("case.txt", source).unwrap()
}

fn error(source: &str) -> ReadError {
    parse("case.txt", source).unwrap_err()
}

/// Each scenario as `name: step | step`. A context step starts with `^`, and an outcome with `=`.
fn outline(source: &str) -> Vec<String> {
    let scenarios = document(source).scenarios.into_iter();
    scenarios
        .map(|scenario| {
            let marks = scenario.steps.iter().map(|step| match step.intent {
                Intent::Context => "^",
                Intent::Outcome => "=",
                _ => "",
            });
            let steps: Vec<_> = marks.zip(scenario.texts()).map(|(mark, text)| format!("{mark}{text}")).collect();
            format!("{}: {}", scenario.name, steps.join(" | "))
        })
        .collect()
}
