use crate::project::{Output, Project};
use crate::site::Site;

fn node(project: &Project, script: &str, argument: &str) {
    let script = format!("{}/tests/pointing/{script}", env!("CARGO_MANIFEST_DIR"));
    Output::of(project.program("node").args([&script, argument])).exits(0);
}

#[test]
fn the_official_client_drives_all_five_tools() {
    let site = Site::start();
    let project = site.project(&[("mine.feature", "mine")]);
    node(&project, "agent.mjs", env!("CARGO_BIN_EXE_sayso"));
    project.sayso("run tests --frozen --secret pass=other").exits(0).says("More for Ann");
    assert_eq!(site.deeds(), ["more Ann"; 3]);
}

#[test]
fn cucumber_messages_keep_to_their_schema() {
    let site = Site::start();
    let feature = "Feature: F\n@one\nScenario: A\nGiven I open \"/\"\nThen \"Cy\" is shown\nAnd \"Ann\" is shown\nScenario: B\n* click Remind";
    let project = site.project(&[("a.feature", feature)]);
    project.sayso("run a.feature --messages a.ndjson").exits(1);
    node(&project, "messages.mjs", "a.ndjson");
    let lines = project.read("a.ndjson");
    let messages = lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let statuses: Vec<_> =
        messages.filter_map(|own| own.pointer("/testStepFinished/testStepResult/status").cloned()).collect();
    assert_eq!(statuses, ["PASSED", "FAILED", "SKIPPED", "AMBIGUOUS"]);
}
