//! The reports are opened in a real browser, by sayso itself.

use crate::echo::Echo;
use crate::feature;
use crate::loopback::serve;
use crate::project::{Project, SampleApp};
use axum::response::Html;

const MARKUP: &str = "<img src=x onerror=alert(1)></script><b>bold</b>";

/// Plays the steps on the project's `r.html`.
fn look(project: &Project, steps: &[&str]) {
    let page = project.read("r.html");
    let (url, _server) = serve(axum::Router::new().fallback(async || Html(page)));
    let steps =
        format!("Feature: R\nScenario: R\n* open \"/\"\n* {}\n* the page should have no errors", steps.join("\n* "));
    let viewer = Project::with(&[("r.feature", &steps)]);
    viewer.sayso(&format!("run r.feature --base-url {url} --timeout 20s")).exits(0).never_says("dismissed");
}

#[test]
fn a_failure_is_found_by_filter_and_followed_to_its_screenshot_in_any_browser() {
    let (app, typed) =
        (Echo::start(), format!("type \"{MARKUP}\" into \"Word\"; click \"Send\"; I should see \"<i>thanks</i>\""));
    let scenarios = feature(&[("", "enter a word; I should see \"Echo\""), ("", "click \"Nothing\""), ("", &typed)]);
    let scenarios = scenarios.replace(": 1", ": Fine").replace(": 3", ": <u>Typed</u>");
    let project = Project::with(&[("sayso.toml", &app.settings("")), ("a.feature", &scenarios)]);
    project.sayso("run --html r.html").exits(1);
    look(
        &project,
        &[
            "I should see \"1 of 3 scenarios passed\"",
            "\"<u>Typed</u>\" appears before \"Fine\"",
            "click \"Failed 2\"",
            "I should not see \"Fine\"",
            "press the \"/\" key",
            "type \"typed\" into \"Search\"",
            "I should see \"1 of 3 shown\"",
            "press Tab",
            "press Enter",
            &format!("I should see `type \"{MARKUP}\" into \"Word\"`"),
            "I should see `the only button named \"Send\"`",
            "I should see \"gave 404\"",
            "there should be 2 elements with CSS \"#scenario-2 .shot i\"",
            "click \"Screenshot of the stop at 13\"",
            "the element with CSS \"dialog img[src^='data:image/']\" is visible",
            "press Escape",
            "click \"Light or dark\"",
            "the element with CSS \"html[style*=dark] h1\" is visible",
            "there should be 0 elements with CSS \"body:has(u, img[src=x], b b) h1\"",
        ],
    );
    assert!(project.read("r.html").contains("<b>made up</b>"));
}

#[test]
fn a_report_of_a_thousand_scenarios_is_searched() {
    let (app, scenarios) =
        (Echo::start(), feature(&[("", "click \"Send\"; reload; reload; reload; I should see \"Echo\"")]));
    let project = Project::with(&[("sayso.toml", &app.settings("")), ("a.feature", &scenarios)]);
    project.sayso("run --json r.json").exits(0);
    let mut report = project.json("r.json");
    let copy = |number| {
        let mut scenario = report["scenarios"][0].clone();
        scenario["name"] = format!("case-{number:04}").into();
        scenario
    };
    report["scenarios"] = (0..1000).map(copy).collect();
    std::fs::write(project.path("r.json"), report.to_string()).unwrap();
    project.sayso("report r.json --html r.html").exits(0);
    look(&project, &["type \"case-0777\" into the element with CSS \"#search\"", "I should see \"1 of 1000 shown\""]);
}

#[test]
fn vary_shows_its_findings_and_table_and_explore_its_map_and_curve() {
    let (app, project) = (SampleApp::start(), Project::with(&[]));
    project.sayso("demo --init .").exits(0);
    project.sayso(&format!("vary 5-vary-me.feature --run --seed 1 --html r.html --base-url {}", app.url)).exits(1);
    look(
        &project,
        &[
            "I should see \"sayso run .sayso/vary\"",
            "click \"Not as expected\"",
            "there should be at least 1 element with CSS \"tr[data-kind=wrong]\"",
            "there should be 0 elements with CSS \"tr[data-kind=right]\"",
        ],
    );
    let app = Echo::start();
    project.sayso(&format!("explore {} --steps 12 --seed 1 -j1 --html r.html", app.url)).exits(1);
    look(
        &project,
        &[
            "I should see \"Error: broken\"",
            "there should be 3 elements with CSS \"figure:has(polyline[points*=','])\"",
            "the element with CSS \"svg.map\" is visible",
        ],
    );
}
