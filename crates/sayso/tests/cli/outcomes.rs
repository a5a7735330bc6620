use crate::project::{NO_BROWSER, Project, SampleApp, dead_url};
use serde_json::Value;

const PASSES: (&str, &str) = ("passes.txt", "1. Open \"/sign-in\"\n2. Verify that \"Borrow what you need\" is shown\n");
const FAILS: (&str, &str) =
    ("fails.txt", "1. Open \"/sign-in\"\n2. Verify that \"<b> & hunter22\" is shown\n3. Reload the page\n");
const UNCLEAR: (&str, &str) = ("unclear.txt", "1. Open \"/sign-in\"\n2. Click the wheelbarrow\n");

fn statuses(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["status"].as_str().unwrap()).collect()
}

#[test]
fn a_failure_outranks_an_unclear_step_and_both_are_reported() {
    let (app, project) = (SampleApp::start(), Project::with(&[PASSES, FAILS, UNCLEAR]));
    let flags = format!("--base-url {} --timeout 1s --secret pw=hunter22", app.url);
    project
        .sayso(&format!("run . {flags} --jobs 2 --json r.json --junit r.xml"))
        .exits(1)
        .says("failed   fails.txt:2\n  2 │ 2. Verify that")
        .says("3 scenarios: 1 passed, 1 failed, 1 unclear")
        .never_says("hunter22")
        .never_says("\x1b");

    let report = project.json("r.json");
    let failed = &report["scenarios"][0];
    assert_eq!(statuses(&report["scenarios"]), ["failed", "passed", "unclear"]);
    assert_eq!(statuses(&failed["steps"]), ["passed", "failed", "skipped"]);
    assert_eq!((&failed["file"], &failed["steps"][1]["line"]), (&"fails.txt".into(), &2.into()));
    assert!(project.path(failed["steps"][1]["problem"]["screenshot"].as_str().unwrap()).is_file());
    let junit = project.read("r.xml");
    assert!(
        junit.contains("tests=\"3\"") && junit.contains("failures=\"2\"") && junit.contains("&lt;b&gt; &amp;"),
        "{junit}"
    );
    assert!(!junit.contains("hunter22") && !project.read("r.json").contains("hunter22"));

    project.sayso(&format!("run passes.txt unclear.txt {flags}")).exits(3);
    project
        .sayso(&format!("run passes.txt {flags} --frozen --verbose"))
        .exits(0)
        .says("2 replayed")
        .says("✓   2  Verify");
}

#[test]
fn no_browser_is_the_environments_fault() {
    let project = Project::with(&[PASSES]);
    project
        .sayso(&format!("run . --base-url {} {NO_BROWSER} --json r.json --junit r.xml", dead_url()))
        .exits(4)
        .says("--browser-path");
    assert_eq!(statuses(&project.json("r.json")["scenarios"]), ["skipped"]);
    assert!(project.read("r.xml").contains("errors=\"1\""));
}

#[test]
fn no_app_is_the_environments_fault() {
    let (project, url) = (Project::with(&[PASSES]), dead_url());
    project.sayso(&format!("run . --base-url {url} --json r.json")).exits(4).says(&url);
    assert_eq!(statuses(&project.json("r.json")["scenarios"]), ["error"]);
}
