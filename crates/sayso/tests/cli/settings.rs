use crate::project::{NO_BROWSER, Output, Project};

#[test]
fn flags_win_over_variables_and_those_over_the_file() {
    let project = Project::with(&[("sayso.toml", "timeout = \"7s\"\njobs = 2\nstrict = false\n"), ("sub/x", "")]);
    let mut command = project.command(&format!("doctor {NO_BROWSER} --strict"));
    Output::of(command.current_dir(project.path("sub")).env("SAYSO_JOBS", "3").env("SAYSO_STRICT", "no"))
        .says("7s  (from ../sayso.toml)")
        .says("3  (from SAYSO_JOBS)")
        .says("true  (from --strict)");
}

#[test]
fn a_wrong_setting_is_named_with_its_line() {
    for (file, complaint) in [
        (
            "jobs = 2\nbase-url = \"x\"\n",
            "sayso.toml:2: unknown setting \"base-url\"\n  help: did you mean \"base_url\"?",
        ),
        ("\ntimeout = \"soon\"\n", "sayso.toml:2: timeout:"),
        ("synonyms = [\"a\", \"b\"]\n", "sayso.toml:1: expected a list"),
        ("[secrets]\npw = { evn = \"X\" }\n", "sayso.toml:2: expected a text"),
        ("[vars]\nbrowser_path = \"x\"\n", "sayso.toml:2: the setting browser_path must stand above"),
    ] {
        Project::with(&[("sayso.toml", file)]).sayso("run .").exits(2).says(complaint);
    }
    Output::of(Project::with(&[]).command("run .").env("SAYSO_BASEURL", "x"))
        .exits(2)
        .says("did you mean SAYSO_BASE_URL?");
}

#[test]
fn a_secret_comes_from_the_variable_that_the_file_names() {
    let project = Project::with(&[
        ("sayso.toml", "base_url = \"http://127.0.0.1\"\n[secrets]\npin = { env = \"APP_PIN\" }\n"),
        ("a.txt", "1. Type \"{{pin}}\" into \"PIN\"\n"),
    ]);
    let run = format!("run a.txt {NO_BROWSER}");
    project.sayso(&run).exits(2).says("APP_PIN");
    // Only the browser is missing now.
    Output::of(project.command(&run).env("APP_PIN", "90210")).exits(4);
    Output::of(project.command(&run).env("SAYSO_SECRET_PIN", "90210")).exits(4);
}

#[test]
fn a_secret_stays_one_when_a_variable_overrides_it() {
    let project = Project::with(&[("sayso.toml", "[secrets]\npin = \"11111\"\n")]);
    project.sayso(&format!("doctor {NO_BROWSER} --var pin=90210")).says("secrets           pin").never_says("90210");
}
