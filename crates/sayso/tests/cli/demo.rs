use crate::project::{Project, SampleApp};

#[test]
fn the_demo_passes_replays_and_leaves_no_files() {
    let project = Project::with(&[]);
    project.sayso("demo").exits(0).says("6 scenarios: 6 passed").says("replayed");
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 0);
}

#[test]
fn init_writes_a_project_that_checks_and_never_overwrites() {
    let project = Project::with(&[("mine/2-add-a-tool.md", "mine")]);
    project.sayso("demo --init mine").exits(2).says("2-add-a-tool.md");
    assert_eq!(project.read("mine/2-add-a-tool.md"), "mine");
    assert!(!project.path("mine/sayso.toml").exists());

    let project = Project::with(&[]);
    project.sayso("demo --init .").exits(0);
    project.sayso("check .").exits(0).says("6 scenarios");
}

#[test]
fn the_sample_app_shows_markup_as_text() {
    let steps = "I am signed in\nOpen \"/tools/new\"\nType \"<i>Saw</i>\" into \"Name\"\nSelect \"Garden\" from \"Category\"\n\
                 Type \"5\" into \"Deposit\"\nClick \"Save\"\nI should see \"<i>Saw</i> was added\"\n";
    let (app, project) = (SampleApp::start(), Project::with(&[("markup.txt", steps)]));
    project.sayso("demo --init .").exits(0);
    project.sayso(&format!("run markup.txt --base-url {}", app.url)).exits(0);
}

#[test]
fn a_port_in_use_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Project::with(&[]).sayso(&format!("demo --serve --port {port}")).exits(4).says("--port");
}
