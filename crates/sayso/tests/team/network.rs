use crate::echo::Echo;
use crate::feature;
use crate::project::{NO_BROWSER, Project};

#[test]
fn headers_and_basic_auth_go_to_the_app_alone_in_any_browser() {
    let (app, outside) = (Echo::start(), Echo::start());
    let profile = "[headers]\nX-Run = 'r-{{token}}'\n[profiles.qa]\nlocale = 'de-DE'\nbasic_auth = 'qa:{{token}}'";
    let steps = format!(
        "open \"/gate?word=a\"; I should see \"de-DE 1.234,5\"; open \"/away?{}/there\"; I should see \"Echo\"",
        outside.url
    );
    let project = Project::with(&[("sayso.toml", &app.settings(profile)), ("a.feature", &feature(&[("", &steps)]))]);
    project.sayso("run --profile qa --secret token=t0k3n").exits(0);
    for path in ["/gate", "/missing"] {
        assert_eq!([app.header(path, "x-run"), app.header(path, "authorization")], ["r-t0k3n", "Basic cWE6dDBrM24="]);
    }
    assert!(app.header("/gate", "accept-language").starts_with("de-DE"));
    assert!(app.header("/gate", "user-agent").starts_with("Mozilla"));
    assert_eq!([outside.header("/there", "x-run"), outside.header("/there", "authorization")], ["", ""]);
}

#[test]
fn a_proxy_gets_the_requests_and_its_password_in_any_browser() {
    let proxy = Echo::start();
    let settings = format!("base_url = 'http://app.test'\nproxy = '{}'", proxy.url.replace("//", "//me:p%40ss@"));
    let project =
        Project::with(&[("sayso.toml", &settings), ("a.txt", "1. Open \"/page\"\n2. Verify that \"Echo\" is shown")]);
    project.sayso("run").exits(0);
    assert_eq!(proxy.header("http://app.test/page", "proxy-authorization"), "Basic bWU6cEBzcw==");
}

#[test]
fn a_slip_in_the_settings_is_named_before_a_browser_starts() {
    let project = Project::with(&[("a.txt", "1. Open \"http://localhost/\"")]);
    for (settings, flags, words) in [
        ("[profiles.qa]\njobs = 2", "--profile live", "it has qa"),
        ("[profiles.qa]\nbase_urk = 'x'", "", "sayso.toml:2: unknown setting \"base_urk\""),
        ("[hooks]\nbefore_scenarios = 'x'", "", "did you mean \"before_scenario\"?"),
        ("[headers]\nX-Key = '{{key}}'", "", "set the environment variable SAYSO_SECRET_KEY"),
        ("[headers]\n'X Key' = 'a'", "", "no header can"),
        ("locale = 'German'", "", "a language tag"),
        ("proxy = 'ftp://me:hunter2@p'", "", "an address such as"),
    ] {
        std::fs::write(project.path("sayso.toml"), settings).unwrap();
        project.sayso(&format!("run {flags} {NO_BROWSER}")).exits(2).says(words).never_says("hunter2");
    }
}
