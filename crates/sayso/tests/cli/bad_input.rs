use crate::project::{NO_BROWSER, Output, Project};

const GOOD: &str = "1. Open \"/\"\n2. Verify that \"Hello\" is shown\n";

/// Exit 2 with no browser at hand shows that the input was judged first. The report must say so too.
fn refused(project: &Project, arguments: &str) -> Output {
    let output = project.sayso(&format!("run {NO_BROWSER} --json out/report.json {arguments}")).exits(2);
    let report = project.json("out/report.json");
    assert_eq!((&report["format"], &report["exit_code"]), (&1.into(), &2.into()));
    assert!(report["errors"][0]["message"].is_string() && report["scenarios"].is_array());
    output
}

#[test]
fn every_bad_file_is_named() {
    let project = Project::with(&[("empty.txt", "\n"), ("title.feature", "Feature: F\n"), ("docs/README.md", "Hello")]);
    refused(&project, "missing.txt empty.txt title.feature docs")
        .says("missing.txt: no such file")
        .says("empty.txt: the file is empty")
        .says("title.feature: the file has no scenario")
        .says("docs: this folder has no scenario files");
}

#[test]
fn a_misspelt_keyword_is_pointed_at() {
    let project = Project::with(&[("a.feature", "Feature: F\n  Scenario: S\n    Whne I click \"Save\"\n")]);
    refused(&project, "a.feature").says("a.feature:3\n  3 │     Whne I click").says("did you mean \"When\"?");
}

#[test]
fn a_scenario_needs_steps() {
    let project = Project::with(&[("a.feature", "Scenario: S\n  When I reload\nScenario: T\n")]);
    refused(&project, "a.feature").says("a.feature:3").says("has no steps");
}

#[test]
fn tags_must_parse_and_select_something() {
    let project = Project::with(&[("a.feature", "@smoke\nScenario: S\n  When I reload\n")]);
    refused(&project, "a.feature --tags @smok").says("no scenario was selected").says("@smoke");
    refused(&project, "a.feature --tags (@smoke").says("parentheses");
}

#[test]
fn flags_are_judged() {
    let project = Project::with(&[("a.txt", GOOD)]);
    refused(&project, "a.txt --frozn").says("--frozen");
    refused(&project, "a.txt --timeout soon").says("--timeout: \"soon\" is not a duration");
    refused(&project, "a.txt --jobs 0").says("--jobs");
    refused(&project, "a.txt --base-url localhost:3000").says("http://localhost:3000");
    refused(&project, "a.txt --var name").says("NAME=VALUE");
}

#[test]
fn steps_need_their_base_url_variables_and_lock() {
    let project = Project::with(&[("a.txt", GOOD), ("b.txt", "1. Type \"{{nickname}}\" into \"Name\"\n")]);
    refused(&project, "a.txt").says("a.txt:1");
    refused(&project, "b.txt --base-url http://127.0.0.1").says("b.txt:1").says("nickname");
    refused(&project, "a.txt --base-url http://127.0.0.1 --frozen").says("lock");
}

#[test]
fn a_corrupt_lock_is_named_and_left_alone() {
    let project = Project::with(&[("a.txt", GOOD), ("a.txt.lock", "<<<<<<< HEAD\n")]);
    refused(&project, "a.txt --base-url http://127.0.0.1").says("a.txt.lock");
    assert_eq!(project.read("a.txt.lock"), "<<<<<<< HEAD\n");
}

#[test]
fn a_lock_is_passed_over_only_beside_its_scenario() {
    let project = Project::with(&[("a.txt", GOOD), ("a.txt.lock", "")]);
    project.sayso("check a.txt a.txt.lock").exits(0);
    refused(&project, "a.txt.lock").says("this is a lock file");
}

#[test]
fn a_report_never_replaces_a_scenario() {
    let project = Project::with(&[("a.txt", GOOD), ("b.txt", GOOD), ("c.genia.json", "{}")]);
    for file in ["a.txt", "c.genia.json"] {
        let command = format!("run {NO_BROWSER} --base-url http://127.0.0.1 --json {file} b.txt");
        project.sayso(&command).exits(2).says("overwrite");
    }
    project.sayso("run --json a.txt").exits(2);
    assert_eq!(project.read("a.txt"), GOOD);
}

#[test]
fn errors_keep_secrets() {
    let project = Project::with(&[("a.feature", "Scenario: S\n  Whne I type \"hunter22\"\n")]);
    for arguments in [
        "--secret pw=hunter22",
        "--secret pw hunter22",
        "--secrte=pw=hunter22",
        "--secret=pw=hunter22 --strict=hunter22",
    ] {
        refused(&project, &format!("a.feature {arguments}")).never_says("hunter22");
        assert!(!project.read("out/report.json").contains("hunter22"));
    }
    Project::with(&[("sayso.toml", "[secrets]\npw = hunter22\n")])
        .sayso("check .")
        .exits(2)
        .says("sayso.toml:2")
        .never_says("hunter22");
}

#[test]
fn a_grids_password_is_shown_in_no_mistake() {
    let project = Project::with(&[("a.txt", "Open \"/\"")]);
    let dead = crate::project::dead_url().replace("//", "//ann:s3cret@");
    for (arguments, code) in [
        (format!("run a.txt {dead}"), 2),
        (format!("run a.txt --gird {dead}"), 2),
        (format!("check a.txt --grid={dead} --tags"), 2),
        ("run a.txt --grid http://ann:s3cret/x@127.0.0.1".into(), 2),
        (format!("run a.txt --base-url {} --grid {dead}", crate::project::dead_url()), 4),
    ] {
        let json = if arguments.starts_with("run") { "--json r.json" } else { "" };
        project.sayso(&format!("{arguments} {json}")).exits(code).never_says("s3cret");
        assert!(!project.read("r.json").contains("s3cret"), "{arguments}");
    }
    project.sayso(&format!("doctor {dead}")).exits(2).never_says("s3cret");
}
