use crate::echo::Echo;
use crate::project::{Project, dead_url};
use crate::{feature, statuses};

const HOOKS: &str = r#"[hooks]
before_run = "echo before >> log"
after_run = "echo after >> log"
before_scenario = 'echo "start $SCENARIO_NAME" >> log; [ "$SCENARIO_TAGS" != dirty ] || { echo no database >&2; exit 3; }'
after_scenario = 'echo "end $SCENARIO_STATUS" >> log; [ "$SCENARIO_TAGS" != sticky ]'
"#;

#[test]
fn hooks_run_in_order_and_one_that_fails_is_an_error() {
    let (app, open) = (Echo::start(), "open \"/\"");
    let scenarios =
        feature(&[("", open), ("@dirty", open), ("@sticky", open)]).replace(": 1", ": $(touch a) `touch b`");
    let project = Project::with(&[("sayso.toml", &app.settings(HOOKS)), ("a.feature", &scenarios)]);
    project.sayso("run --json r.json").exits(4).says("the hook before_scenario ended with exit status: 3: no database");
    assert_eq!(statuses(&project.json("r.json")), ["passed", "error", "error"]);
    let log = "before\nstart $(touch a) `touch b`\nend passed\nstart 2\nend error\nstart 3\nend passed\nafter\n";
    assert_eq!(project.read("log"), log);
    assert!(!project.path("a").exists() && !project.path("b").exists());
}

#[test]
fn a_step_runs_a_command_and_remembers_its_output_also_in_a_replay() {
    let app = Echo::start();
    let commands =
        "command_timeout = 3\n[commands]\ncode = 'printf %s \"$1\" > asked; cat mail'\nslow = ['sleep', '60']";
    let steps = "I run \"code\" with \"{{who}} $(touch a)\" and remember the output as \"the code\"; \
                 type \"{{the code}}\" into \"Word\"; click \"Send\"; I should see \"Said {{the code}}\"";
    let others = feature(&[
        ("", "run \"slow\""),
        ("", "run the command \"gone\""),
        ("", "run \"code\" unless it rains"),
        ("", "run \"code\" as \"ann\""),
    ]);
    let project = Project::with(&[
        ("sayso.toml", &app.settings(commands)),
        ("a.feature", &feature(&[("", steps)])),
        ("b.feature", &others),
    ]);
    for (code, who, flag) in [("4711", "ann\";x", ""), ("9042", "bob", "--frozen")] {
        std::fs::write(project.path("mail"), format!("{code}\n")).unwrap();
        project.sayso(&format!("run a.feature --var who={who} {flag}")).exits(0);
        assert_eq!(project.read("asked"), format!("{who} $(touch a)"));
        app.header(&format!("word={code}"), "host");
    }
    assert_eq!(project.json("a.feature.lock")["format"], 4);
    assert!(!project.path("a").exists());
    project.sayso("export a.feature --var who=x --to robot").exits(0).says("no code for a command");
    project.sayso("run b.feature --json r.json").says("did not end within 3s").says("has no command \"gone\"");
    assert_eq!(statuses(&project.json("r.json")), ["error", "unclear", "unclear", "unclear"]);
}

#[test]
fn a_lock_of_format_3_replays() {
    let (app, lock) = (Echo::start(), include_str!("../steps/samples/format-3.txt.lock"));
    let steps = "1. Run \"say\" with \"hello\" and remember the output as \"said\"\n2. Open \"/?word={{said}}\"";
    let project = Project::with(&[
        ("sayso.toml", &app.settings("commands.say = ['echo']")),
        ("a.txt", steps),
        ("a.txt.lock", lock),
    ]);
    project.sayso("run --frozen").exits(0);
    app.header("word=hello", "host");
}

#[test]
fn an_app_that_does_not_come_up_is_named_with_its_last_words() {
    let project = Project::with(&[("a.txt", "1. Open \"/\"")]);
    for (app, words) in [
        ("start = 'echo no port >&2; exit 9'", "exit status: 9: no port"),
        ("start = 'echo waiting; sleep 60'\ntimeout = 2", "not ready within 2s: waiting"),
    ] {
        std::fs::write(project.path("sayso.toml"), format!("base_url = '{}'\n[app]\n{app}", dead_url())).unwrap();
        project.sayso("run --json r.json").exits(4).says(words);
        assert_eq!(statuses(&project.json("r.json")), ["skipped"]);
    }
    let app = Echo::start();
    project.sayso(&format!("run --base-url {}", app.url)).exits(0).says("answers already");
}

#[test]
fn a_date_is_named_in_the_lock_and_not_kept() {
    let (app, steps) =
        (Echo::start(), "type \"{{today+3}}\" into \"Day\"; type \"{{today:YYYY}}\" into \"Word\"; click \"Send\"");
    let project = Project::with(&[
        ("sayso.toml", &app.settings("")),
        ("a.feature", &feature(&[("", steps)])),
        ("b.txt", "1. Open \"/{{today+x}}\""),
    ]);
    let before = jiff::Zoned::now().date();
    project.sayso("run a.feature").exits(0);
    let output = project.sayso("run a.feature --frozen --verbose").exits(0);
    let days = [before, jiff::Zoned::now().date()].map(|day| (day + jiff::Span::new().days(3)).to_string());
    let day = days.iter().find(|day| output.text.contains(&format!("with \"{day}\""))).unwrap();
    app.header(&format!("day={day}"), "host");
    assert!(!project.read("a.feature.lock").contains(day));
    project.sayso("run b.txt").exits(2).says("write a date as in");
}
