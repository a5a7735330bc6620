//! A path as a Gherkin file that runs with no flags.

use crate::options::ExploreOptions;
use crate::stride::Line;
use sayso_run::{resolve_url, with_secrets_named};
use sayso_scenario::quoted;
use url::{Position, Url};

const LONGEST_TITLE: usize = 100;

pub fn as_step(line: &Line) -> String {
    match line {
        Line::Open(address) => format!("I open {}", quoted(address)),
        Line::Step(step) => step.clone(),
    }
}

/// How many of its steps are the setup's.
pub fn setup_length(options: &ExploreOptions) -> usize {
    options.setup.map_or(0, |(plan, id)| plan.scenario(id).1.steps.len())
}

fn base(options: &ExploreOptions) -> Url {
    options.run.base_url.clone().or(options.start.join("/").ok()).unwrap_or(options.start.clone())
}

/// Addresses are relative wherever that means the same, so that `--base-url` can move the scenario.
pub fn steps(options: &ExploreOptions, path: &[Line]) -> Vec<String> {
    let relative = |address: &String| {
        let path = Url::parse(address).ok()?[Position::BeforePath..].to_string();
        (resolve_url(&path, Some(&base(options))).ok()?.as_str() == address).then_some(Line::Open(path))
    };
    let step = |line: &Line| match line {
        Line::Open(address) if let Some(relative) = relative(address) => as_step(&relative),
        _ => as_step(line),
    };
    path.iter().map(step).collect()
}

pub fn feature(options: &ExploreOptions, message: &str, path: &[Line]) -> String {
    let title: String = message.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_TITLE).collect();
    let base = base(options);
    let mut text = format!("Feature: Found by exploring\n  urls = [\"{base}\"]\n\n  Scenario: {title}\n");
    let setup = options.setup.into_iter().map(|(plan, id)| plan.scenario(id).1);
    let setup =
        setup.flat_map(|own| own.steps.iter().map(|step| step.as_gherkin(own.example.as_ref(), &|text| text.into())));
    let parts = [
        ("Given", setup.collect()),
        ("When", steps(options, path)),
        ("Then", vec!["the page should have no errors".into()]),
    ];
    for (keyword, steps) in parts {
        for (at, step) in steps.iter().enumerate() {
            text += &format!("    {} {step}\n", if at == 0 { keyword } else { "And" });
        }
    }
    with_secrets_named(&text, &options.run.secrets)
}
