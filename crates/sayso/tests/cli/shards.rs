use crate::project::{NO_BROWSER, Project, SampleApp, dead_url};
use serde_json::Value;
use std::collections::BTreeSet;

const OUTLINE: &str = "Feature: F\nScenario Outline: Row <n>\n* open \"/sign-in\"\n* I see \"<n>\"\nExamples:\n|n|\n|Email|\n|Password|\n|Nothing|";

fn suite() -> Project {
    Project::with(&[("s/a.feature", OUTLINE), ("s/b.txt", "Open \"/sign-in\""), ("s/c.txt", "Open \"/\"")])
}

fn names(report: &Value) -> Vec<String> {
    report["scenarios"].as_array().unwrap().iter().map(|own| format!("{} {}", own["file"], own["name"])).collect()
}

#[test]
fn shards_have_no_overlap_and_no_gap_whatever_the_order_of_the_files() {
    let (project, url) = (suite(), dead_url());
    for total in 1..=6 {
        let shard = |index: usize| {
            let files = if index.is_multiple_of(2) { "s" } else { "s/c.txt s/b.txt s/a.feature" };
            project.sayso(&format!("run {files} {NO_BROWSER} --base-url {url} --shard {index}/{total} --json r.json"));
            names(&project.json("r.json"))
        };
        let shards: Vec<Vec<String>> = (1..=total).map(shard).collect();
        assert!(shards.iter().all(|own| own.len() <= 5_usize.div_ceil(total)), "{shards:?}");
        assert_eq!((shards.concat().len(), BTreeSet::from_iter(shards.concat()).len()), (5, 5), "{shards:?}");
    }
    project.sayso(&format!("run s {NO_BROWSER} --base-url {url} --shard 6/6")).exits(0).says("this shard has none");
    for bad in ["0/2", "3/2", "2", "a/b"] {
        project.sayso(&format!("run s --shard {bad}")).exits(2).says("as in 2/3");
    }
}

#[test]
fn reports_merge_into_one_that_passes_only_if_whole() {
    let (project, app) = (suite(), SampleApp::start());
    let run = |flags: &str| project.sayso(&format!("run s --base-url {} --timeout 300ms {flags}", app.url));
    run("--shard 1/2 --json 1.json").exits(1);
    run("--shard 2/2 --json 2.json").exits(0);
    run("--json whole.json").exits(1);
    let merged = project.sayso("report 2.json 1.json --json all.json --junit all.xml").exits(1);
    merged.says("5 scenarios in 2 reports: 4 passed, 1 failed").says("s/a.feature:4");
    let (all, whole) = (project.json("all.json"), project.json("whole.json"));
    assert_eq!((names(&all), &all["summary"]), (names(&whole), &whole["summary"]));
    assert!(project.read("all.xml").contains("tests=\"5\" failures=\"1\""));

    project.sayso("report 2.json --junit all.xml").exits(2).says("shard 1/2 is missing");
    assert!(project.read("all.xml").contains("errors=\"1\""));
    project.sayso("report 1.json 2.json 2.json").exits(2).says("is also in");
    project.sayso("report 1.json 2.json --json 1.json").exits(2).says("overwritten");
    project.sayso("report 1.json 2.json whole.json").exits(2).says("is no shard");
    project.sayso("report whole.json whole.json").exits(2).says("the same run");
    project.sayso("report s/b.txt").exits(2).says("no JSON report");
    std::fs::write(
        project.path("cut.json"),
        project.read("whole.json").replace("\"exit_code\": 1", "\"exit_code\": null"),
    )
    .unwrap();
    project.sayso("report cut.json").exits(2).says("did not finish");
    std::fs::remove_file(project.path("s/c.txt")).unwrap();
    run("--shard 2/2 --json 2.json").exits(0);
    project.sayso("report 1.json 2.json").exits(2).says("another suite");
}

#[test]
fn a_report_of_format_1_from_before_shards_is_read() {
    let project = Project::with(&[("old.json", include_str!("report-format-1.json"))]);
    project.sayso("report old.json --junit old.xml").exits(1).says("1 passed, 1 failed").says("\"Nothing\"");
}

/// The suite's report, in which all passed, and the last scenario took as long as ten others.
fn timed_suite(url: &str) -> Project {
    let project = suite();
    project.sayso(&format!("run s {NO_BROWSER} --base-url {url} --json times.json"));
    let mut report = project.json("times.json");
    for (at, scenario) in report["scenarios"].as_array_mut().unwrap().iter_mut().rev().enumerate() {
        scenario["status"] = "passed".into();
        scenario["duration_ms"] = if at == 0 { 10_000 } else { 1000 }.into();
    }
    std::fs::write(project.path("times.json"), report.to_string()).unwrap();
    project
}

#[test]
fn shards_are_balanced_by_recorded_times() {
    let url = dead_url();
    let project = timed_suite(&url);
    let shard = |flags: &str, file: &str| {
        project.sayso(&format!("run s {NO_BROWSER} --base-url {url} --json {file} --shard {flags}"));
        names(&project.json(file))
    };
    let all = names(&project.json("times.json"));
    assert_eq!(shard("1/2 --times times.json", "1.json"), all[4..]);
    assert_eq!(shard("2/2 --times times.json", "2.json"), all[..4]);
    shard("2/2", "2.json");
    project.sayso("report 1.json 2.json").says("another suite or split");
    project.sayso("run s --times s/b.txt").exits(2).says("no JSON report");
}

#[test]
fn with_several_jobs_the_longest_starts_first() {
    let app = SampleApp::start();
    let project = Project::with(&[
        ("s/a.txt", "Go to /\nWait 3 seconds"),
        ("s/b.txt", "Go to /\nWait 3 seconds"),
        ("s/c.txt", "Go to /\nGo to /\nI should see \"Nothing of the kind\""),
    ]);
    let statuses = |jobs: usize| {
        project.sayso(&format!("run s --base-url {} --timeout 100ms --fail-fast -j {jobs} --json r.json", app.url));
        project.json("r.json")["scenarios"]
            .as_array()
            .unwrap()
            .iter()
            .map(|own| own["status"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(statuses(1), ["passed", "passed", "failed"]);
    assert_eq!(statuses(2), ["passed", "skipped", "failed"]);
}
