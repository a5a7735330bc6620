use crate::project::{NO_BROWSER, Project, SampleApp, dead_url};

#[test]
fn it_finds_the_browser_and_the_app() {
    let app = SampleApp::start();
    Project::with(&[])
        .sayso(&format!("doctor --base-url {}", app.url))
        .exits(0)
        .says("ok       browser")
        .says("ok       app");
}

#[test]
fn it_shows_every_fault_with_its_remedy() {
    Project::with(&[])
        .sayso(&format!("doctor {NO_BROWSER} --base-url {}", dead_url()))
        .exits(4)
        .says("--browser-path")
        .says("start the app");
}
