//! A real Selenium Grid on loopback: a hub, and two nodes with one place each. `make test-grid` installs it, and runs these.

#![cfg(test)]
#![cfg(unix)]

mod app;
mod grid;
#[path = "../cli/loopback.rs"]
mod loopback;
#[expect(dead_code, reason = "shared with the tests of the command line")]
#[path = "../cli/project.rs"]
mod project;

use app::App;
use grid::{Grid, PASSWORD, signal, until};
use project::{Output, Project};
use serde_json::{Value, json};
use std::process::{Child, Stdio};

const HELD: &str = "Open \"/\"\nClick \"Go\"\nVerify that \"Done\" is shown";

fn held_scenarios(count: usize) -> Project {
    let names: Vec<String> = (0..count).map(|number| format!("suite/{number}.txt")).collect();
    Project::with(&names.iter().map(|name| (name.as_str(), HELD)).collect::<Vec<_>>())
}

fn start(project: &Project, grid: &Grid, app: &App, flags: &str) -> Child {
    let arguments =
        format!("run suite --grid {} --base-url {} --timeout 2m --json r.json {flags}", grid.url(), app.url);
    project.command(&arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn once(mut sayso: Child, what: &str, holds: impl Fn() -> bool) -> Child {
    until(what, || holds() || sayso.try_wait().unwrap().is_some());
    assert!(sayso.try_wait().unwrap().is_none(), "it ended before {what}:\n{}", finish(sayso).text);
    sayso
}

fn finish(sayso: Child) -> Output {
    Output::from(sayso.wait_with_output().unwrap()).never_says("s3cret")
}

fn scenarios(project: &Project) -> Vec<Value> {
    assert!(!project.read("r.json").contains("s3cret"));
    project.json("r.json")["scenarios"].as_array().unwrap().clone()
}

#[test]
#[ignore = "needs a Grid"]
fn a_full_queue_waits_and_every_session_is_closed() {
    let (grid, app, project) = (Grid::start(), App::start(), held_scenarios(5));
    let sayso = start(&project, &grid, &app, "--jobs 4");
    let sayso = once(sayso, "two scenarios run and two wait", || app.held() == 2 && grid.queued() == 2);
    app.release();
    finish(sayso).exits(0).says("5 passed");
    grid.is_left_empty();

    let wrong = grid.url().replace(PASSWORD, "s3cret-not");
    project
        .sayso(&format!("run suite --base-url {} --grid {wrong}", app.url))
        .exits(4)
        .says("password")
        .never_says("s3cret");
    project.sayso(&format!("doctor --grid {}", grid.url())).exits(0).says("on the Grid").never_says("s3cret");
}

#[test]
#[ignore = "needs a Grid"]
fn files_are_carried_to_the_node_in_both_browsers() {
    let steps = "Open \"/\"\nUpload \"../menü 1.csv\" to \"List\"\nVerify that \"menü 1.csv: soup\" is shown\nClick \"Go\"\nVerify that \"Done\" is shown";
    let (grid, project) = (Grid::start(), Project::with(&[("suite/a.txt", steps), ("menü 1.csv", "soup")]));
    for flags in ["--browser chromium", "--browser firefox --frozen"] {
        let app = App::start();
        let sayso = start(&project, &grid, &app, flags);
        let sayso = once(sayso, "the file has been read", || app.held() == 1);
        let is_carried = grid.has_file("menü 1.csv");
        app.release();
        finish(sayso).exits(0);
        assert!(is_carried, "the file was not on the node with {flags}");
        grid.is_left_empty();
    }
}

#[test]
#[ignore = "needs a Grid"]
fn a_scenario_whose_node_is_killed_runs_again_elsewhere() {
    let (mut grid, app, project) = (Grid::start(), App::start(), held_scenarios(3));
    let sayso = start(&project, &grid, &app, "--jobs 2");
    let sayso = once(sayso, "both nodes are busy", || app.held() == 2);
    grid.kill_a_node();
    app.release();
    finish(sayso).exits(0).says("3 passed").says("try 1, error").never_says("flaky");
    let tries: Vec<Value> =
        scenarios(&project).iter().flat_map(|own| own["earlier_tries"].as_array().unwrap().clone()).collect();
    assert_eq!(
        tries.iter().map(|own| json!([own["status"], own["lost"]])).collect::<Value>(),
        json!([["error", true]])
    );
}

#[test]
#[ignore = "needs a Grid"]
fn ctrl_c_closes_the_sessions_that_run_and_those_that_wait() {
    let (grid, app, project) = (Grid::start(), App::start(), held_scenarios(4));
    let sayso = start(&project, &grid, &app, "--jobs 3");
    let sayso = once(sayso, "two scenarios run and one waits", || app.held() == 2 && grid.queued() == 1);
    signal("INT", &sayso.id().to_string());
    finish(sayso).exits(130);
    grid.is_left_empty();
    assert!(scenarios(&project).iter().all(|own| own["status"] == "skipped"));
}
