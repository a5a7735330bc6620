use crate::app::App;
use crate::project::{Project, SampleApp};
use crate::{all, explore};
use serde_json::Value;

fn fails_again(project: &Project, finding: &Value, flags: &str) {
    let (scenario, message) = (finding["scenario"].as_str().unwrap(), finding["message"].as_str().unwrap());
    assert!(project.read(scenario).ends_with("Then the page should have no errors\n"));
    project.sayso(&format!("run {scenario} {flags}")).exits(1).says(message);
}

#[test]
fn faults_at_depths_one_to_six_are_found_and_each_fails_again() {
    let (app, project) = (App::start(), Project::with(&[]));
    let report = explore(&project, &format!("{} --steps 1000", app.url), 1);
    let expected = [
        ("exception", "Error: fault 1".into(), 2),
        ("broken-resource", format!("GET {}/annual-report gave 404", app.url), 2),
        ("server-error", format!("POST {}/order gave 500", app.url), 5),
        ("unhandled-rejection", "Error: fault 4".into(), 7),
        ("console-error", "fault 5".into(), 8),
        ("blank-page", format!("the page {}/members is blank", app.url), 9),
    ];
    let findings = report["findings"].as_array().unwrap();
    assert_eq!((findings.len(), &report["steps"]), (6, &1000.into()), "{report:#}");
    for (kind, message, steps) in expected {
        let finding = findings.iter().find(|own| own["kind"] == kind).unwrap();
        assert_eq!(
            (&finding["message"], finding["steps"].as_array().unwrap().len()),
            (&message.into(), steps),
            "{finding:#}"
        );
        fails_again(&project, finding, "");
        fails_again(&project, finding, "--frozen");
    }
    // The clock, the counter and the thirty exhibits make no states of their own.
    let routes = all(&report["states"], "route");
    assert_eq!(routes.iter().filter(|route| route.starts_with("/exhibits")).count(), 2, "{routes:?}");
    assert!(routes.len() <= 15, "{routes:?}");
}

#[test]
fn duplicates_are_merged_and_what_does_not_come_again_is_listed_apart() {
    let (app, project) = (App::start(), Project::with(&[]));
    let report = explore(&project, &format!("{}/rows --steps 12 --out found", app.url), 1);
    assert_eq!(all(&report["findings"], "kind"), ["console-error"]);
    assert!(report["findings"][0]["sightings"].as_u64().unwrap() >= 3);
    fails_again(&project, &report["findings"][0], "");
    assert!(all(&report["unconfirmed"], "message").contains(&format!("GET {}/once gave 502", app.url)));
    let map = project.read("found/map.svg");
    assert!(map.contains("Rows &#60;script&#62;") && !map.contains("<script"));
}

#[test]
fn a_page_that_hangs_is_a_finding() {
    let (app, project) = (App::start(), Project::with(&[]));
    let report = explore(&project, &format!("{}/hang --steps 5", app.url), 1);
    assert_eq!((all(&report["findings"], "kind"), &report["steps"]), (vec!["hung-page".into()], &5.into()));
    fails_again(&project, &report["findings"][0], "");
}

#[test]
fn the_demos_fault_is_found_behind_a_setup_whose_secret_is_written_nowhere() {
    let (app, project) = (SampleApp::start(), Project::with(&[("in.txt", "1. I am signed in\n")]));
    project.sayso("demo --init .").exits(0);
    let report = explore(&project, &format!("{} --setup in.txt --steps 150", app.url), 1);
    assert!(all(&report["states"], "route").contains(&"/tools/new".into()));
    assert!(!all(&report["states"], "route").contains(&"/sign-in".into()));
    assert_eq!(all(&report["findings"], "kind"), ["exception"]);
    fails_again(&project, &report["findings"][0], &format!("--base-url {}", app.url));
    project.sayso(&format!("explore {} --setup in.txt --steps 5 --out few", app.url)).never_says("open-sesame-42");
    for file in std::fs::read_dir(project.path(".sayso/explore")).unwrap() {
        assert!(!std::fs::read_to_string(file.unwrap().path()).unwrap().contains("open-sesame-42"));
    }
}

#[test]
fn a_later_run_replaces_a_scenario_unless_it_was_edited() {
    let (app, project) = (App::start(), Project::with(&[]));
    let run = || all(&explore(&project, &format!("{}/rows --steps 6 --out found", app.url), 1)["findings"], "scenario");
    assert_eq!([run(), run()].concat(), ["found/finding-1.feature"; 2]);
    let edited = project.read("found/finding-1.feature") + "# mine\n";
    std::fs::write(project.path("found/finding-1.feature"), &edited).unwrap();
    assert_eq!(run(), ["found/finding-2.feature"]);
    assert_eq!(project.read("found/finding-1.feature"), edited);
}

#[test]
fn raw_values_and_dead_controls_are_found_and_their_look_alikes_are_not() {
    let (outside, project) = (App::start(), Project::with(&[]));
    let app = App::beside(&outside.url);
    for (page, expected) in [
        ("flaws", &["a click on \"Book a tour\" does nothing", "the page shows \"Dr undefined\""][..]),
        ("template", &["the page shows \"Hello, {{ visitor.name }}!\""]),
    ] {
        let report = explore(&project, &format!("{}/{page} --steps 20", app.url), 1);
        assert!(app.was_asked_for("/boxed"));
        assert_eq!(all(&report["findings"], "message"), expected);
        assert_eq!(all(&report["unconfirmed"], "message"), [""; 0]);
        for scenario in all(&report["findings"], "scenario") {
            project.sayso(&format!("run {scenario} --frozen --timeout 1s")).exits(1).says("expected that");
        }
    }
}

#[test]
fn a_saved_value_that_is_gone_after_a_reload_is_found_and_a_kept_one_is_not() {
    let (app, project) = (App::start(), Project::with(&[]));
    explore(&project, &format!("{}/notes --steps 20", app.url), 0);
    let report = explore(&project, &format!("{}/notes?forgetful --steps 20", app.url), 1);
    assert_eq!(all(&report["findings"], "kind"), ["lost-value"]);
    let scenario = &all(&report["findings"], "scenario")[0];
    project.sayso(&format!("run {scenario} --frozen --timeout 1s")).exits(1).says("expected that");
    let mended = project.read(scenario).replace("?forgetful", "");
    std::fs::write(project.path("mended.feature"), mended).unwrap();
    project.sayso("run mended.feature").exits(0);
}

#[test]
fn an_error_in_the_setup_is_a_finding_and_a_page_with_many_lost_pictures_is_one() {
    let (app, project) = (App::start(), Project::with(&[("in.txt", "1. Open \"/porch\"\n2. Open \"/about\"\n")]));
    let report = explore(&project, &format!("{}/gallery --setup in.txt --steps 3", app.url), 1);
    assert_eq!(all(&report["findings"], "kind"), ["broken-resource", "exception"]);
    assert!(all(&report["findings"], "message").contains(&"Error: the bell is broken".into()));
}
