//! A real Ollama with a very small model. `make test-ollama` starts it, and runs these.

use crate::project::{Project, SampleApp};
use serde_json::Value;

const BOTH_APIS: [&str; 2] = ["ollama:smollm2", "openai:smollm2"];

#[test]
#[ignore = "needs Ollama"]
fn every_role_gets_a_reply_that_fits_its_schema() {
    for model in BOTH_APIS {
        let project = Project::with(&[("sayso.toml", "model_timeout = \"5m\"")]);
        project.sayso(&format!("doctor --model {model} --transcript talk.jsonl")).exits(4).says("not good enough");
        let talk = project.read("talk.jsonl");
        let exchanges: Vec<Value> = talk.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        for role in ["read", "pick", "goal", "check", "value"] {
            assert!(
                exchanges.iter().any(|own| own["role"] == role && own["reply"].is_object()),
                "{model} {role}: {talk}"
            );
        }
    }
}

#[test]
#[ignore = "needs Ollama"]
fn an_unknown_model_is_named() {
    for model in ["ollama:absent", "openai:absent"] {
        Project::with(&[]).sayso(&format!("doctor --model {model}")).exits(4).says("404").says("not found");
    }
}

#[test]
#[ignore = "needs Ollama"]
fn a_prompt_that_overfills_the_context_is_an_error() {
    // Each digit is a token, so this is more than the context holds and less than a step's limit.
    let step = format!("Feature: A\nScenario: B\nWhen je saisis \"{}\" dans le champ", "1".repeat(9000));
    let (project, app) = (Project::with(&[("a.feature", &step)]), SampleApp::start());
    let run = project.sayso(&format!("run a.feature --model ollama:smollm2 --base-url {}", app.url));
    run.exits(4).says("does not fit the model's context");
}
