use crate::echo::Echo;
use crate::project::{Output, Project};
use crate::{feature, statuses};

const OPEN: &str = "open \"/\"";
const FAIL: &str = "open \"/\"; I should see \"100%, gone\"";

#[test]
fn a_line_names_its_scenario_or_its_row() {
    let text = "Feature: F\nScenario: A\n* go back\n* reload\n\nScenario Outline: B <n>\n* go back\nExamples:\n| n |\n| 1 |\n| 2 |";
    let project = Project::with(&[("a.feature", text)]);
    project.sayso("check a.feature:4").exits(0).says("1 scenario, 2 steps");
    project.sayso("check a.feature:6").exits(0).says("B 1").says("B 2");
    project.sayso("check a.feature:11:2").exits(0).never_says("B 1").says("2 scenarios");
    project.sayso("check a.feature:11 .").exits(0).says("3 scenarios");
    project.sayso("check a.feature:5").exits(2).says("no scenario is at line 5");
    project.sayso("check").exits(2).says("sayso init");
}

#[test]
fn fail_fast_keeps_what_passed_and_last_failed_runs_the_rest() {
    let (app, scenarios) = (Echo::start(), feature(&[("", OPEN), ("", FAIL), ("", OPEN), ("@Manual", FAIL)]));
    let project = Project::with(&[("sayso.toml", &app.settings("")), ("a.feature", &scenarios)]);
    let mut command = project.command("run --fail-fast --json r.json");
    let output = Output::of(command.env("GITHUB_ACTIONS", "true").env_remove("GITHUB_WORKSPACE")).exits(1);
    output.says("\n::error file=a.feature,line=8,title=failed%3A 2::I should see \"100%25, gone\"%0A");
    assert_eq!(statuses(&project.json("r.json")), ["passed", "failed", "skipped", "skipped"]);
    assert_eq!(project.json("a.feature.lock")["scenarios"][0]["name"], "1");

    std::fs::write(project.path("a.feature"), scenarios.replace("100%, gone", "Echo")).unwrap();
    project.sayso("run --last-failed").exits(0).says("1 scenario: 1 passed").says("passed   2");
    project.sayso("run --last-failed").exits(0).says("so all are run").says("3 passed, 1 skipped");
    project.sayso("run --tags @Manual").exits(2).says("each selected scenario is @manual");
}

#[test]
fn a_serial_scenario_has_no_other_beside_it() {
    let app = Echo::start();
    let hooks =
        "[hooks]\nbefore_scenario = 'printf \"($SCENARIO_NAME\" >> log'\nafter_scenario = 'printf \")\" >> log'";
    let scenarios = feature(&[("", OPEN), ("", OPEN), ("@serial", OPEN), ("@serial", OPEN), ("", OPEN)]);
    let project = Project::with(&[("sayso.toml", &app.settings(hooks)), ("a.feature", &scenarios)]);
    project.sayso("run --jobs 4").exits(0);
    assert!(project.read("log").ends_with(")(3)(4)(5)"), "{}", project.read("log"));
    project.sayso("run --shard 2/2").exits(0).says("1 scenario:");
}

#[test]
fn stops_are_grouped_and_what_the_summary_offers_settles_them() {
    let (app, member) = (Echo::start(), |name: &str| format!("the patron \"{name}\" has a season ticket"));
    let scenarios = feature(&[
        ("", "type \"a\" into the wordbox"),
        ("", &member("Ann")),
        ("", &member("Bob")),
        ("", "enter \"b\" in the wordbox field"),
        ("", &member("Cy")),
    ]);
    let project =
        Project::with(&[("sayso.toml", &app.settings("")), ("a.feature", &scenarios.replace("* the", "Given the"))]);
    project
        .sayso("run --json r.json --timeout 300ms")
        .says("3 × unclear  the patron \"{value1}\" has a season ticket")
        .says("2 × unclear  wordbox");
    let stops = &project.json("r.json")["stops"];
    let (phrase, synonym) = (stops[0]["phrase"].as_str().unwrap().replace('…', "open /"), &stops[1]["synonym"]);
    std::fs::write(project.path("sayso.toml"), app.settings(&format!("synonyms = [{synonym}]\n[phrases]\n{phrase}")))
        .unwrap();
    project.sayso("run").exits(0);
}
