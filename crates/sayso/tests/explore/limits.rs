use crate::app::App;
use crate::project::{NO_BROWSER, Project, dead_url};
use crate::{all, explore};
use std::process::{Command, Stdio};
use std::time::Duration;

#[test]
fn it_stays_on_the_origin_logged_in_and_away_from_what_is_avoided_in_any_browser() {
    let (outside, project) = (App::start(), Project::with(&[]));
    let app = App::beside(&outside.url);
    let report = explore(&project, &format!("{}/gates --steps 40 --avoid purge --avoid /danger/", app.url), 0);
    assert_eq!(*outside.requests.lock().unwrap(), [""; 0]);
    assert_eq!(["/logout", "/bye", "/purge", "/danger/zone"].map(|path| app.was_asked_for(path)), [false; 4]);
    assert!(app.was_asked_for("/allowed") && app.was_asked_for("/away"));
    assert_eq!(all(&report["unconfirmed"], "message"), [""; 0]);
    project.sayso(&format!("explore {}/away", app.url)).exits(2).says("leads to another origin");
    assert_eq!(*outside.requests.lock().unwrap(), [""; 0]);
}

#[test]
fn bad_input_is_refused_before_a_browser_starts() {
    let two = "Feature: A\nScenario: B\nWhen I go back\nScenario: C\nWhen I go back\n";
    let project = Project::with(&[("two.feature", two), ("notes.json", "{}"), ("new.json", "{\"format\": 9}")]);
    for (arguments, words) in [
        ("http://shop.test", "--allow-host shop.test"),
        ("/basket", "there is no base URL"),
        ("file:///", "only http and https"),
        ("http://localhost --steps 0", "--steps"),
        ("http://localhost --time soon", "--time"),
        ("http://localhost --policy clever", "least-tried"),
        ("http://localhost --clickability llm", "needs a model"),
        ("http://localhost --setup two.feature", "this file has 2"),
        ("http://localhost --policy-file notes.json", "no policy that sayso saved"),
        ("http://localhost --policy-file new.json", "format 9"),
        ("http://localhost --out notes.json", "cannot write"),
    ] {
        project.sayso(&format!("explore {arguments} {NO_BROWSER} --json r.json")).exits(2).says(words);
        assert_eq!(project.json("r.json")["findings"], serde_json::json!([]));
    }
    assert_eq!(project.read("notes.json"), "{}");
}

#[test]
fn an_app_that_is_down_and_a_setup_that_fails_are_named() {
    let (app, project) = (App::start(), Project::with(&[("in.txt", "1. Click \"Log in\"\n")]));
    project.sayso(&format!("explore {}", dead_url())).exits(4).says("cannot reach");
    project.sayso(&format!("explore {} --setup in.txt --timeout 300ms", app.url)).exits(1).says("in.txt:1");
}

#[test]
fn ctrl_c_still_writes_the_report() {
    let (app, project) = (App::start(), Project::with(&[]));
    let mut command = project.command(&format!("explore {}/rows --time 30m --json r.json", app.url));
    let mut sayso = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while app.requests.lock().unwrap().iter().filter(|path| *path == "/once").count() < 4 {
        assert!(sayso.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", sayso.id())]).status().unwrap().success());
    assert_eq!(sayso.wait().unwrap().code(), Some(130));
    let report = project.json("r.json");
    assert!(all(&report["unconfirmed"], "kind").contains(&"server-error".into()));
    assert_eq!(report, project.json(".sayso/explore/report.json"));
}

#[test]
fn a_start_that_shows_no_page_is_named() {
    let (app, project) = (App::start(), Project::with(&[]));
    project.sayso(&format!("explore {}/empty", app.url)).exits(2).says("shows no page");
}
