//! What the command will not do, and a user's own templates.

use crate::project::Project;
use crate::shop::locked_project;
use serde_json::{Value, json};

const EXPORT: &str = "export shop.feature --to robot --out out";

/// One step, locked to one operation.
fn project_with(step: &str, operation: Value) -> Project {
    let steps = json!([{ "step": step, "engine": "built-in", "operations": [operation] }]);
    let lock = json!({ "format": 1, "scenarios": [{ "name": "A", "steps": steps }] });
    Project::with(&[
        ("shop.feature", &format!("Scenario: A\n  When {step}\n")),
        ("shop.feature.lock", &lock.to_string()),
    ])
}

#[test]
fn a_missing_or_stale_lock_is_named() {
    let project = project_with("I reload", json!({ "do": "reload" }));
    std::fs::write(project.path("shop.feature"), "Scenario: A\n  When I reload\n  And I go back\n").unwrap();
    project.sayso(EXPORT).exits(2).says("shop.feature:3").says("stale").says("--run");
    std::fs::remove_file(project.path("shop.feature.lock")).unwrap();
    project.sayso(EXPORT).exits(2).says("no lock");
    assert!(!project.path("out").exists());
}

#[test]
fn what_a_target_cannot_express_fails_that_test_alone() {
    let project = project_with("I reload", json!({ "conditional": "if it is stale, reload" }));
    project.sayso(EXPORT).exits(0).says("shop.feature:2").says("cannot be exported to robot");
    assert!(project.read("out/tests/shop.robot").contains("Fail    this step cannot be exported"));
}

#[test]
fn robot_lets_a_form_arrive_before_it_leaves_the_page() {
    let project = project_with("I reload", json!({ "do": "reload" }));
    project.sayso(EXPORT).exits(0);
    assert!(project.read("out/tests/shop.robot").contains("Wait Until Page Has Loaded\n    Reload Page"));
}

#[test]
fn a_phrase_becomes_one_function() {
    let open = |url: &str| json!({ "step": format!("open \"{url}\""), "engine": "built-in", "operations": [{ "do": "open", "url": url }] });
    let reload = json!({ "step": "reload", "engine": "built-in", "operations": [{ "do": "reload" }] });
    let scenarios = ["/a", "/b"].map(|url| json!({ "name": url, "steps": [open("/"), open(url), reload.clone()] }));
    let project = Project::with(&[
        ("sayso.toml", "[phrases]\n'revisit {place}' = ['open {place}', 'reload']"),
        (
            "shop.feature",
            &["/a", "/b"].map(|url| format!("Scenario: {url}\n* open \"/\"\n* revisit \"{url}\"\n")).concat(),
        ),
        ("shop.feature.lock", &json!({ "format": 4, "scenarios": scenarios }).to_string()),
    ]);
    project.sayso("export shop.feature --to playwright --out out --base-url http://app.test").exits(0);
    let (tests, steps) = (project.read("out/tests/shop.spec.ts"), project.read("out/steps.ts"));
    assert!(
        tests.contains("await revisit(page, \"/a\");") && tests.contains("await revisit(page, \"/b\");"),
        "{tests}"
    );
    assert_eq!(steps.matches("await page.goto(place);").count(), 1, "{steps}");
}

#[test]
fn an_address_that_was_found_for_other_values_is_not_used() {
    let target = json!({ "role": "button", "name": "{{variable:size}}", "xpath": "//button[@id='small']" });
    let click = json!({ "do": "click", "target": target, "addressed_for": [["size", "Small"]] });
    let project = project_with("I click {{size}}", click);
    project.sayso(&format!("{EXPORT} --var size=Large")).exits(2).says("other values");
    project.sayso(&format!("{EXPORT} --var size=Small")).exits(0);
}

#[test]
fn a_secret_that_the_files_spell_out_stays_out_of_the_export() {
    let project = project_with("I open \"/?key=hunter2\"", json!({ "do": "open", "url": "/?key=hunter2" }));
    project.sayso(&format!("{EXPORT} --secret key=hunter2")).exits(0);
    let suite = project.read("out/tests/shop.robot");
    assert!(suite.contains("Go To    /?key=%{SAYSO_SECRET_KEY}") && !suite.contains("hunter2"), "{suite}");
}

#[test]
fn only_untouched_exports_are_overwritten() {
    let project = locked_project();
    std::fs::create_dir(project.path("out")).unwrap();
    std::fs::write(project.path("out/README.md"), "mine").unwrap();
    project.sayso(EXPORT).exits(2).says("README.md").says("did not write");
    assert_eq!((project.read("out/README.md").as_str(), project.path("out/tests").exists()), ("mine", false));
    project.sayso(&format!("{EXPORT} --force")).exits(0);
    project.sayso(&format!("{EXPORT} --tags @smoke")).exits(0);
    assert!(!project.read("out/tests/shop.robot").contains("Look around"));
    std::fs::write(project.path("out/tests/shop.robot"), "edited").unwrap();
    project.sayso(EXPORT).exits(2).says("was edited");
    assert_eq!(project.read("out/tests/shop.robot"), "edited");
}

#[test]
fn a_users_templates_replace_and_add_to_the_built_in_ones() {
    let project = project_with("I reload", json!({ "do": "reload" }));
    let write = |name: &str, text: &str| std::fs::write(project.path(name), text).unwrap();
    std::fs::create_dir(project.path("own")).unwrap();
    write("own/suite.jinja", "{{ suite.tests[0].steps[0].code | join('; ') }}");
    write("own/index.txt.jinja", "{{ suites[0].source }}");
    project.sayso(&format!("{EXPORT} --template own")).exits(0);
    assert_eq!(project.read("out/tests/shop.robot"), "Go To    ${EMPTY}; Wait Until Page Has Loaded; Reload Page");
    assert_eq!(project.read("out/index.txt"), "shop.feature");
    write("own/suite.jinja", "\n{{ suite.nothing }}");
    project.sayso(&format!("{EXPORT} --template own")).exits(2).says("suite.jinja:2");
}
