use crate::echo::Echo;
use crate::feature;
use crate::project::Project;
use rexpect::session::{PtySession, spawn_command};

fn terminal(project: &Project, arguments: &str) -> PtySession {
    let mut command = project.command(arguments);
    command.env("NO_COLOR", "1").env("TERM", "xterm");
    spawn_command(command, Some(120_000)).unwrap()
}

#[test]
fn repl_saves_the_steps_that_worked_and_they_pass() {
    let (app, project) = (Echo::start(), Project::with(&[("mine.txt", "keep me")]));
    let mut repl = terminal(&project, &format!("repl {}/page --timeout 500ms --secret pin=s3cret", app.url));
    for (line, answer) in [
        (":list wor", "type \"…\" into \"Word\""),
        ("click \"Sned\"", "click \"Send\""),
        ("type \"s3cret\" into \"Word\"", "fill the \"Word\" field with \"•••\""),
        ("hover over \"Break\"", "hover over the"),
        (":undo", "is forgotten"),
        ("Then \"Echo\" is shown", "check that"),
        ("click \"Send\"", "click the \"Send\" button"),
        (":save mine.txt", "this file exists"),
        (":save first", "first.feature"),
        ("I should see \"Said {{pin}}\"", "check that"),
    ] {
        repl.exp_string("sayso> ").unwrap();
        repl.send_line(line).unwrap();
        repl.exp_string("\n").unwrap();
        repl.exp_string(&answer.bytes().map(char::from).collect::<String>()).unwrap();
    }
    repl.exp_string("sayso> ").unwrap();
    repl.send_control('d').unwrap();
    repl.exp_eof().unwrap();
    let steps = "* open \"/page\"\n    * type \"{{pin}}\" into \"Word\"\n    Then \"Echo\" is shown\n    When click \"Send\"\n    * I should see";
    assert!(project.read("first.feature").contains(steps), "{}", project.read("first.feature"));
    assert_eq!(project.read("mine.txt"), "keep me");
    project.sayso("run first.feature --secret pin=other").exits(0).says("5 steps");
}

#[test]
fn repl_saves_no_secret_that_a_step_spells_in_another_way() {
    let (app, project) = (Echo::start(), Project::with(&[]));
    let mut repl = terminal(&project, &format!("repl {}/page --secret pin=s3cret", app.url));
    for (line, answer) in [("type \"S3CRET\" into \"Word\"", "fill the"), (":save mine", "holds a secret")] {
        repl.exp_string("sayso> ").unwrap();
        repl.send_line(line).unwrap();
        repl.exp_string(answer).unwrap();
    }
    repl.exp_string("sayso> ").unwrap();
    repl.send_control('d').unwrap();
    repl.exp_eof().unwrap();
    assert!(!project.path("mine.feature").exists() && !project.path("scenario-1.feature").exists());
}

#[test]
fn watch_runs_only_what_has_changed() {
    let (app, scenarios) = (Echo::start(), feature(&[("", "open \"/a\""), ("", "open \"/b\"")]));
    let project = Project::with(&[("sayso.toml", &app.settings("")), ("a.feature", &scenarios)]);
    let mut watch = terminal(&project, "run --watch");
    for (answer, file, text) in [
        ("2 scenarios: 2 passed", "a.feature", format!("# A line above\n{}", scenarios.replace("/b", "/c"))),
        ("1 scenario: 1 passed", "b.feature", "Scenario: A\nWhne it rains".into()),
        ("did you mean", "b.feature", feature(&[("", "reload"), ("", "open \"/{{nowhere}}\"")])),
        ("nowhere", "b.feature", feature(&[("", "reload")])),
        ("1 scenario: 1 passed", "sayso.toml", app.settings("jobs = 2")),
    ] {
        watch.exp_string(answer).unwrap();
        watch.exp_string("Watching").unwrap();
        std::fs::write(project.path(file), text).unwrap();
    }
    watch.exp_string("3 scenarios: 3 passed").unwrap();
    app.header("/c", "host");
    watch.send_control('c').unwrap();
    watch.exp_eof().unwrap();
}

#[test]
fn init_overwrites_nothing_and_its_hints_are_settings() {
    let project = Project::with(&[(".gitignore", "dist")]);
    project.sayso("init").exits(0);
    assert_eq!(project.read(".gitignore"), "dist\n.sayso/\n");
    project.sayso("init").exits(2).says("nothing was written");
    let settings = project.read("sayso.toml");
    let hints = settings.lines().filter(|line| !line.ends_with('.')).map(|line| line.trim_start_matches("# "));
    std::fs::write(project.path("sayso.toml"), hints.collect::<Vec<_>>().join("\n")).unwrap();
    project.sayso("check --profile staging").exits(0);
}

#[test]
fn bash_completes_a_flag() {
    let project = Project::with(&[]);
    let script = project.sayso("completions bash").exits(0).text;
    let ask = "COMP_WORDS=(sayso run --last); COMP_CWORD=2; _sayso sayso --last run; echo $COMPREPLY";
    std::fs::write(project.path("ask"), script + ask).unwrap();
    let answer = std::process::Command::new("bash").arg(project.path("ask")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&answer.stdout), "--last-failed\n");
}

#[test]
fn repl_saves_a_label_that_is_a_secret_too_and_says_so_when_it_cannot_save() {
    let (app, project) = (Echo::start(), Project::with(&[]));
    let typing = |text: &str, secret: &str| {
        let mut repl = terminal(&project, &format!("repl {}/page --secret pin={secret}", app.url));
        repl.exp_string("> ").unwrap();
        repl.send_line(&format!("type \"{text}\" into \"Word\"")).unwrap();
        repl.exp_string("fill the").unwrap();
        repl.send_line(":quit").unwrap();
        (repl.exp_eof().unwrap(), format!("{:?}", repl.process().wait().unwrap()))
    };
    assert!(typing("x", "word").1.ends_with(" 0)") && project.read("scenario-1.feature").contains("into \"Word\""));
    let (said, exit) = typing("S3CRET", "s3cret");
    assert!(said.contains("holds a secret") && exit.ends_with(" 2)"), "{said} {exit}");
}
