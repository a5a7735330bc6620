use crate::app::App;
use crate::booking::{DEFECTS, SCENARIO};
use crate::clarify::COMPLETE;
use crate::project::{Project, SampleApp};
use serde_json::Value;

pub fn list<'j>(report: &'j Value, key: &str) -> &'j [Value] {
    report[key].as_array().unwrap()
}

/// Each row that reached the server was read as the server decided it, and each other row as a refusal.
fn assert_no_outcome_is_misread(app: &App, report: &Value, fields: &[(&str, &str)]) {
    let log = app.data.log.lock().unwrap();
    for variant in list(report, "variants") {
        let is_it =
            |sent: &crate::app::Fields| fields.iter().all(|(name, label)| variant["values"][label] == sent[*name]);
        let verdict = log.iter().rev().find(|(sent, _)| is_it(sent)).map_or("reject", |(_, verdict)| verdict);
        assert_eq!(variant["observed"], verdict, "{variant}");
    }
}

fn vary_booking(is_buggy: bool) -> (App, Project, Value) {
    let (app, project) = (App::start(is_buggy), Project::with(&[("book.feature", SCENARIO)]));
    let output =
        app.sayso(&project, "vary book.feature --run --seed 1 --json out.json", &[]).exits(i32::from(is_buggy));
    let report = project.json("out.json");
    assert!(list(&report, "variants").len() > 60, "{}", output.text);
    assert_no_outcome_is_misread(&app, &report, &[("user", "Username"), ("email", "Email"), ("name", "Full name")]);
    (app, project, report)
}

#[test]
fn every_seeded_defect_is_found_once_and_reproduces() {
    let (app, project, report) = vary_booking(true);
    let findings = list(&report, "findings");
    let messages: Vec<String> =
        findings.iter().map(|own| format!("{} {}", own["basis"], own["message"].as_str().unwrap())).collect();
    for (basis, words) in DEFECTS {
        assert!(messages.iter().any(|own| own.contains(words) && own.contains(basis)), "{words} in {messages:#?}");
    }
    assert_eq!(findings.len(), DEFECTS.len(), "{messages:#?}");
    let files: Vec<&str> = findings.iter().map(|own| own["scenario"].as_str().unwrap()).collect();
    app.sayso(&project, "run --timeout 1s --jobs 3 --json again.json", &files).exits(1);
    let again = project.json("again.json");
    for file in files {
        let last = list(&again, "scenarios").iter().rfind(|own| own["file"] == file).unwrap();
        let stop = list(last, "steps").iter().find(|step| step["status"] != "passed");
        let is_at_check = |step: &Value| step["text"].as_str().unwrap().contains("should");
        assert!(stop.is_some_and(is_at_check), "{last}");
    }
}

#[test]
fn a_sound_form_has_no_finding() {
    let (.., report) = vary_booking(false);
    assert_eq!(report["findings"], serde_json::json!([]));
}

#[test]
fn toasts_are_read_and_no_value_is_repaired() {
    let steps = "Open \"/register\"\nEnter username \"abc\", password \"{{pass}}\", telephone \"6095916230\" and initial balance \"10\"\n\
                 Enter \"Onward\" into Motto\nClick Register\nVerify that \"Registered successfully\" is shown";
    let (app, project) = (App::start(false), Project::with(&[("join.txt", steps)]));
    let output = app.sayso(&project, "vary join.txt --run --strength 1 --secret pass=hunter2-Ab --json out.json", &[]);
    output.exits(1).never_says("hunter2");
    let report = project.json("out.json");
    assert_no_outcome_is_misread(
        &app,
        &report,
        &[("username", "Username"), ("telephone", "Telephone"), ("motto", "Motto (optional)")],
    );
    let too_long =
        list(&report, "variants").iter().find(|own| own["flaw"] == "Motto (optional): 13 characters").unwrap();
    assert!(too_long["held"] == false && too_long["detail"].as_str().unwrap().contains("would not hold"));
    assert!(list(&report, "findings").iter().all(|own| own["basis"] == "convention"));
    let outline = project.read(report["outline"].as_str().unwrap());
    assert!(outline.contains("{{pass}}") && !(outline + &project.read("out.json")).contains("hunter2"));
}

#[test]
fn terms_are_asked_about_and_a_refusal_in_plain_words_is_read() {
    let steps = "Open \"/talk\"\nEnter \"2\" into Seats\nClick Book\nVerify that \"Your place is confirmed\" is shown";
    let (app, project) = (App::start(false), Project::with(&[("talk.txt", steps)]));
    app.sayso(&project, "clarify talk.txt", &[]).exits(3).says("1 open question").says("I accept the conditions");
    app.sayso(&project, "clarify talk.txt --write", &["--answer", "I accept the conditions=yes"]).exits(0);
    app.sayso(&project, "vary talk.txt --run --strength 1 --json out.json", &[]).exits(0);
    let report = project.json("out.json");
    let agrees = |own: &Value| own["observed"] == own["expected"];
    assert!(list(&report, "variants").len() > 8 && list(&report, "variants").iter().all(agrees), "{report}");
}

#[test]
fn without_run_nothing_is_sent_and_a_seed_decides_the_rows() {
    let (app, project) = (App::start(false), Project::with(&[("book.feature", SCENARIO), ("mine.feature", "mine")]));
    let rows = |seed: u8| {
        app.sayso(&project, &format!("vary book.feature --seed {seed} --out rows.feature --json out.json"), &[])
            .exits(0);
        (project.json("out.json")["variants"].clone(), project.read("rows.feature"))
    };
    let first = rows(1);
    assert!(first == rows(1) && first != rows(2));
    assert_eq!(app.submits(), 0);
    project.sayso("check rows.feature").exits(0);
    std::fs::write(project.path("rows.feature"), first.1 + "# mine now\n").unwrap();
    for file in ["rows.feature", "mine.feature"] {
        app.sayso(&project, &format!("vary book.feature --out {file}"), &[]).exits(2).says("edited since");
    }
}

#[test]
fn a_scenario_that_does_not_pass_or_has_no_form_is_not_varied() {
    let wrong = COMPLETE.replace("6095916230", "12");
    let (app, project) = (App::start(false), Project::with(&[("wrong.feature", &wrong), ("look.txt", "Open \"/\"")]));
    app.sayso(&project, "vary wrong.feature --run --timeout 500ms --json out.json", &[]).exits(1).says("does not pass");
    assert_eq!((app.submits(), &project.json("out.json")["variants"]), (1, &serde_json::json!([])));
    app.sayso(&project, "vary look.txt", &[]).exits(2).says("no form");
}

#[test]
fn the_demo_has_a_defect_and_its_outline_runs() {
    let (app, project) = (SampleApp::start(), Project::with(&[]));
    project.sayso("demo --init .").exits(0);
    let flags = format!("--base-url {} --jobs 2", app.url);
    let output = project.sayso(&format!("vary 5-vary-me.feature --run --strength 1 --out rows.feature {flags}"));
    output
        .exits(1)
        .says("declared  Deposit = \"-1\" was accepted, though the page asks for at least 0")
        .says("1 finding");
    project.sayso(&format!("run rows.feature --timeout 1s {flags}")).exits(1).says("passed, 1 failed (");
}
