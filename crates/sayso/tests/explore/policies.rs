use crate::app::App;
use crate::model::{ModelServer, Question};
use crate::project::{Output, Project};
use crate::{all, explore};
use serde_json::{Value, json};

#[test]
fn the_same_seed_gives_the_same_run() {
    let project = Project::with(&[]);
    let run = |flags: &str| {
        let app = App::start();
        project.sayso(&format!("explore {}/shop --steps 70 --jobs 1 --avoid hours {flags}", app.url)).says("70 steps");
        let requests = app.requests.lock().unwrap().clone();
        (
            requests.into_iter().filter(|path| !path.contains("favicon")).collect::<Vec<_>>(),
            project.json(".sayso/explore/report.json")["curve"].clone(),
        )
    };
    let first = run("--seed 7");
    assert_eq!(first, run("--seed 7"));
    for other in ["--seed 8", "--seed 7 --policy random", "--seed 7 --policy least-tried"] {
        assert_ne!(first, run(other));
    }
}

#[test]
fn a_policy_of_format_1_is_carried_on_and_a_frozen_one_is_left_as_it_is() {
    let (app, sample) = (App::start(), include_str!("policy-1.json"));
    let project = Project::with(&[("policy.json", sample)]);
    let before = project.json("policy.json");
    explore(&project, &format!("{}/rows --steps 8 --policy-file policy.json --frozen", app.url), 1);
    assert_eq!(project.read("policy.json"), sample);
    explore(&project, &format!("{}/rows --steps 8 --policy-file policy.json", app.url), 1);
    let carried = project.json("policy.json");
    let direct = |policy: &Value| policy["weights"]["direct"].as_array().unwrap().clone();
    assert!(carried["format"] == 2 && direct(&carried).starts_with(&direct(&before)), "eight steps make no update");
    explore(&project, &format!("{}/rows --steps 60 --policy-file policy.json", app.url), 1);
    let after = project.json("policy.json");
    assert_eq!(after["steps"].as_u64(), before["steps"].as_u64().map(|steps| steps + 68));
    assert_ne!(after["weights"], carried["weights"]);
}

#[test]
fn a_policy_of_format_2_opens() {
    let (app, project) = (App::start(), Project::with(&[("policy.json", include_str!("policy-2.json"))]));
    let before = project.json("policy.json");
    explore(&project, &format!("{}/rows --steps 8 --policy-file policy.json", app.url), 1);
    assert_eq!(project.json("policy.json")["weights"], before["weights"]);
}

#[test]
fn listeners_show_delegated_handlers_that_markup_does_not_in_any_browser() {
    let (app, project) = (App::start(), Project::with(&[]));
    let heard = |source: &str, steps: usize, code| {
        all(
            &explore(&project, &format!("{}/delegated --steps {steps} --clickability {source}", app.url), code)["findings"],
            "message",
        )
    };
    let all_three = ["heard by React", "heard by jQuery", "heard directly"];
    assert_eq!(heard("listeners", 20, 1), all_three);
    assert_eq!(heard("builtin", 20, 0), [""; 0]);
    assert_eq!(heard("none", 20, 1), all_three);
}

#[test]
fn a_model_is_asked_once_for_each_kind_of_element() {
    let (app, project) = (App::start(), Project::with(&[]));
    let says =
        |question: &Question| json!({ "clickable": if question.text.contains("by-jquery") { "yes" } else { "no" } });
    let model = ModelServer::start(says);
    let arguments =
        format!("explore {}/delegated --steps 10 --clickability llm --model openai:any -j1 --json r.json", app.url);
    Output::of(project.command(&arguments).env("OPENAI_BASE_URL", &model.url).env_remove("OPENAI_API_KEY")).exits(1);
    assert_eq!(all(&project.json("r.json")["findings"], "message"), ["heard by jQuery"]);
    assert_eq!(model.requests.lock().unwrap().len(), 2);
}
