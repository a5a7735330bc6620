//! Runs each `sayso` command in the manual's shell blocks, in order, against the sample app.

use crate::SAYSO;
use crate::project::{Output, Project, SampleApp};
use std::path::Path;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// The exit code of commands that hold these words. A finding is 1. Here there is no Grid and no model.
const EXITS: [(&str, i32); 7] = [
    ("vary ", 1),
    ("--suite ", 0),
    ("explore ", 1),
    ("finding-1", 1),
    ("--grid", 4),
    ("--model", 2),
    ("report shard", 0),
];

fn blocks<'t>(text: &'t str, kind: &'t str) -> impl Iterator<Item = &'t str> {
    text.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(kind)?.strip_prefix('\n'))
}

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(name)).unwrap()
}

/// The files that the manual speaks of, and the sample app's settings for once `init` has run.
fn furnish(project: &Project, url: &str) {
    let manual = page("docs/spreadsheets.md");
    let rows = manual.lines().filter(|line| line.starts_with('|') && !line.contains("---")).take(5);
    let settings = page("crates/sayso/demo/scenarios/sayso.toml")
        .replace("http://127.0.0.1:4280\"", &format!("{url}\"\npaths = ['tests']"));
    std::fs::create_dir_all(project.path("tests")).unwrap();
    for (name, text) in [
        ("sayso.toml", settings),
        ("tests/sign-in.txt", blocks(&page("README.md"), "text").collect()),
        ("cases.csv", rows.collect::<Vec<_>>().join("\n")),
        ("add-tool.feature", page("crates/sayso/demo/scenarios/5-vary-me.feature")),
        ("log-in.txt", "I am signed in".into()),
    ] {
        std::fs::write(project.path(name), text).unwrap();
    }
}

fn run_page(name: &str) {
    let (app, project, text) = (SampleApp::start(), Project::with(&[]), page(name));
    if !text.contains("\nsayso init") {
        furnish(&project, &app.url);
    }
    if text.contains("--frozen --") {
        project.sayso("run").exits(0);
    }
    for line in
        blocks(&text, "sh").flat_map(str::lines).filter(|line| line.contains("sayso ") && !line.starts_with("cargo "))
    {
        let line = line
            .split(" #")
            .next()
            .unwrap()
            .replace("http://localhost:3000", &app.url)
            .replace("http://localhost:8000", &app.url);
        let line =
            line.replace("--time 5m", "--steps 150 --seed 1 -j1").replace("--steps 100", "--steps 100 --seed 1 -j1");
        let line = line.replace("--suite ", "--steps 10 --seed 1 -j1 --suite ");
        let line = line.replace("https://USER:PASSWORD@grid.example.test", &crate::project::dead_url());
        let script = match line.split_once("2/3") {
            Some(_) => {
                format!("for n in 1 2 3; do {} || exit; done", line.replace("2/3", "$n/3").replace("-2.", "-$n."))
            }
            // It stays until it is stopped, which it is as soon as it has run.
            None if line.contains("--watch") => {
                format!("{line} > log & until grep -q Watching log; do sleep 0.1; done; kill $!; grep '1 passed' log")
            }
            None => line.clone(),
        };
        let path = format!("{}:{}", Path::new(SAYSO).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut shell = project.program("sh");
        let output = Output::of(
            shell.args(["-c", &script]).env("PATH", path).env_remove("OPENAI_API_KEY").env_remove("OPENAI_BASE_URL"),
        );
        let exit = EXITS.iter().find(|(words, _)| line.contains(words)).map_or(0, |(_, exit)| *exit);
        assert_eq!(output.code, Some(exit), "{name}: {line}\n{}", output.text);
        if line.starts_with("sayso init") {
            project.sayso("run").exits(0);
            furnish(&project, &app.url);
        }
    }
}

#[test]
fn the_readmes_commands_work() {
    run_page("README.md");
}

#[test]
fn the_manuals_commands_work() {
    let names = std::fs::read_dir(Path::new(ROOT).join("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    names.filter(|name| name.ends_with(".md")).for_each(|name| run_page(&name));
}

#[test]
fn the_examples_in_the_help_are_command_lines() {
    let project = Project::with(&[]);
    let examples = include_str!("../../src/examples.rs").lines().filter_map(|line| line.strip_prefix("  sayso "));
    for example in examples.map(|line| line.split("  ").next().unwrap().split(['>', '"']).next().unwrap()) {
        project.sayso(&format!("{example} --help")).exits(0).says("Examples:");
    }
}
