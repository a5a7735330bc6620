use crate::app::App;
use crate::project::{Project, SampleApp};
use crate::{all, explore};

#[test]
fn a_suite_reaches_pages_and_creates_and_deletes_and_replays_on_fresh_data() {
    let (app, project) = (SampleApp::start(), Project::with(&[("in.txt", "1. I am signed in\n")]));
    project.sayso("demo --init .").exits(0);
    let arguments = format!("{} --setup in.txt --steps 40 --suite first --html r.html --avoid report", app.url);
    let report = explore(&project, &arguments, 0);
    let names = all(&report["suite"], "name");
    for start in ["Reach the page", "Submit", "Delete what"] {
        assert!(names.iter().any(|name| name.starts_with(start)), "{start}: {names:#?}");
    }
    let fresh = SampleApp::start();
    project.sayso(&format!("run first --frozen --base-url {}", fresh.url)).exits(0);
    for file in std::fs::read_dir(project.path("first")).unwrap() {
        assert!(!std::fs::read_to_string(file.unwrap().path()).unwrap().contains("open-sesame-42"));
    }
    assert!(project.read("r.html").contains("state tested"));

    // Without its last act, each has to fail: its checks were false before.
    for (number, path) in all(&report["suite"], "scenario").iter().enumerate() {
        let text = project.read(path);
        let mut lines: Vec<&str> = text.lines().collect();
        let Some(act) = lines.iter().rposition(|line| line.contains(" I click ")) else { continue };
        lines.remove(act);
        std::fs::write(project.path(&format!("{number}.feature")), lines.join("\n")).unwrap();
        project.sayso(&format!("run {number}.feature --timeout 1s --base-url {}", fresh.url)).exits(1);
    }
}

#[test]
fn a_suite_edits_and_deletes_only_its_own_record_and_replaces_no_edited_file() {
    let (app, project) = (App::start(), Project::with(&[]));
    let run = || explore(&project, &format!("{}/loans --steps 2 --suite first", app.url), 0);
    let files = all(&run()["suite"], "scenario");
    let [deletes, edits, _reaches, creates] = &files[..] else { panic!("{files:?}") };
    assert!(project.read(edits).contains("I click \"Edit\" for \"title{{unique}}\""), "{}", project.read(edits));
    assert!(project.read(deletes).contains("I click \"Delete\" for \"title{{unique}}\""), "{}", project.read(deletes));
    project.sayso(&format!("vary {creates} --out cases.feature")).exits(0);
    assert!(project.read("cases.feature").contains("<Title>") || project.read("cases.feature").contains("<title>"));

    let forgetful = project.read(creates).replace("/loans", "/loans?forgetful");
    std::fs::write(project.path(creates), &forgetful).unwrap();
    project.sayso(&format!("run {creates} --timeout 1s")).exits(1);
    assert!(!all(&run()["suite"], "scenario").contains(creates));
    assert_eq!(project.read(creates), forgetful);
}

#[test]
fn after_a_suite_exploring_goes_back_to_the_forms_that_the_survey_left_alone() {
    let (app, project) = (SampleApp::start(), Project::with(&[("in.txt", "1. I am signed in\n")]));
    project.sayso("demo --init .").exits(0);
    let report = explore(&project, &format!("{} --setup in.txt --steps 300 --suite first", app.url), 1);
    assert_eq!(all(&report["findings"], "kind"), ["exception"]);
}

#[test]
fn pages_with_one_heading_get_names_of_their_own_and_a_message_is_checked_without_its_button() {
    let (app, project) = (App::start(), Project::with(&[]));
    let report = explore(&project, &format!("{}/desk --steps 12 --suite first", app.url), 0);
    let names = [r#"Reach the page "Desk""#, r#"Reach the page "Desk" at "/annex""#, r#"Submit "Send" on "Desk""#];
    assert_eq!(all(&report["suite"], "name"), names);
    assert!(project.read("first/submit-send-on-desk.feature").contains(r#"I should see "Your wish was sent""#));
}

#[test]
fn deleting_agrees_to_nothing_else_and_is_checked_where_the_record_was() {
    let (app, project) = (App::start(), Project::with(&[]));
    let names = |query: &str| {
        let report = explore(&project, &format!("{}/crates{query} --steps 2 --suite first", app.url), 0);
        all(&report["suite"], "name").join("\n")
    };
    names("");
    assert!(!app.was_asked_for("/delete-all"));
    let names = names("?astray");
    assert!(names.contains("Submit") && !names.contains("Delete"), "{names}");
}

#[test]
fn a_secret_in_an_address_is_written_in_no_spelling() {
    let (app, project) = (App::start(), Project::with(&[]));
    let arguments = format!("{}/annex?key=p%40ss%2Fw0rd --steps 2 --suite first", app.url);
    assert_eq!(all(&explore(&project, &arguments, 0)["suite"], "name").len(), 1);
    let files = all(&explore(&project, &format!("{arguments} --secret key=p@ss/w0rd"), 0)["suite"], "scenario");
    let written: String =
        files.iter().flat_map(|own| [project.read(own), project.read(&format!("{own}.lock"))]).collect();
    assert!(!(written + &project.read("r.json")).contains("w0rd"));
}
