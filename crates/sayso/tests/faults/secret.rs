use crate::echo::Echo;
use crate::model::ModelServer;
use crate::project::{Output, Project};
use std::io::{Seek, Write};

/// Its middle is the same in every encoding.
const SECRET: &str = "p&w \\\"zq7Kx9vv/é<";
const MIDDLE: &str = "zq7kx9vv";
const STEPS: &str =
    "1. Open \"/\"\n2. Type \"{{pin}}\" into \"Word\"\n3. Click \"Send\"\n4. Verify that \"Said\" is shown\n";

#[test]
fn a_planted_secret_is_in_no_artefact_of_any_command() {
    let (app, model) = (Echo::start(), ModelServer::start(|_| serde_json::json!({})));
    let settings = "basic_auth = 'qa:{{pin}}'\n[commands]\nleak = 'echo \"$1\" >&2; exit 1'";
    let stops = ["Verify that \"{{pin}} and more\" is shown", "Run \"leak\" with \"{{pin}}\"", "Frobnicate widgets"];
    let stops: String =
        stops.iter().map(|stop| format!("Test Case 1: Stop\n{STEPS}5. Click \"Break\"\n6. {stop}\n\n")).collect();
    let project = Project::with(&[("sayso.toml", &app.settings(settings)), ("ok.txt", STEPS), ("stops.txt", &stops)]);
    let exports = ["robot", "playwright", "pytest", "junit", "genia-json"]
        .map(|target| (format!("export ok.txt --to {target}"), 0));
    let commands = [
        ("run --verbose --json run.json --junit run.xml --html run.html --model openai:any --transcript t.jsonl", 4),
        ("report run.json --json all.json --junit all.xml --html all.html", 4),
        ("check", 3),
        ("doctor", 0),
        ("clarify ok.txt --json clarify.json", 0),
        ("vary ok.txt --run --seed 1 --json vary.json --html vary.html", 1),
        (
            "explore / --setup ok.txt --steps 10 -j1 --json explore.json --html explore.html --policy-file policy.json",
            1,
        ),
        ("repl / --out repl.feature", 0),
    ];
    let mut texts = Vec::new();
    for (arguments, exit) in commands.map(|(own, exit)| (own.to_owned(), exit)).into_iter().chain(exports) {
        let mut typed = tempfile::tempfile().unwrap();
        write!(typed, "type `{SECRET}` into \"Word\"\nclick \"Send\"\n:list\n:steps\n")
            .and_then(|()| typed.rewind())
            .unwrap();
        let mut command = project.command(&arguments);
        command
            .env("SAYSO_SECRET_PIN", SECRET)
            .env("GITHUB_ACTIONS", "true")
            .env("OPENAI_BASE_URL", &model.url)
            .stdin(typed);
        texts.push((arguments, Output::of(command.env_remove("OPENAI_API_KEY")).exits(exit).text));
    }
    for file in walkdir::WalkDir::new(project.path("")).into_iter().flatten().filter(|own| own.file_type().is_file()) {
        texts.push((
            file.path().display().to_string(),
            String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).into(),
        ));
    }
    texts.push(("the prompts".into(), format!("{:?}", model.requests.lock().unwrap())));
    assert!(
        app.header("zq7Kx9vv", "authorization").starts_with("Basic") && project.read("t.jsonl").contains("Frobnicate")
    );
    for (source, text) in texts {
        let line = text.lines().find(|line| line.to_lowercase().contains(MIDDLE));
        assert!(line.is_none(), "{source}: {line:?}");
    }
}

#[test]
fn screenshots_do_not_depend_on_the_secret() {
    let app = Echo::start();
    let project = Project::with(&[
        ("sayso.toml", &app.settings("")),
        ("a.txt", "1. Open \"/?word={{pin}}\"\n2. Verify that \"Gone\" is shown"),
    ]);
    let pictures = |flag: &str| {
        project.sayso(&format!("run --html r.html {flag}")).exits(1);
        let in_report: Vec<String> = project
            .read("r.html")
            .split("src=\"data:image")
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap().into())
            .collect();
        (in_report, std::fs::read(project.path(".sayso/screenshots/a-txt-1-line-2.png")).unwrap())
    };
    let first = pictures("--secret pin=xxxxxx");
    assert!(!first.0.is_empty() && first == pictures("--secret pin=oooooo"));
    assert!(pictures("--var pin=xxxxxx").0 != pictures("--var pin=oooooo").0);
}
