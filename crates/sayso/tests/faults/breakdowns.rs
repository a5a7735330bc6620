use crate::echo::Echo;
use crate::project::{Output, Project, dead_url};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

const FINE: &str = "1. Open \"/\"\n2. Verify that \"Echo\" is shown";

/// The browser is started by a script that leaves its process group's id in `pid`, and its arguments in `arguments`.
fn project(settings: &str, files: &[(&str, &str)]) -> Project {
    let browser = sayso_browser::chromiums(false, std::env::var_os("SAYSO_BROWSER_PATH").as_ref().map(AsRef::as_ref))
        .unwrap()
        .remove(0);
    let script = format!(
        "#!/bin/sh\nulimit -S -f unlimited\necho $$ > pid\necho \"$@\" > arguments\nexec '{}' \"$@\"",
        browser.display()
    );
    let project = Project::with(&[files, &[("sayso.toml", settings), ("script", &script)]].concat());
    // Another process writes it: while ours had it open, one that another test starts would keep it from being run.
    assert!(project.program("install").args(["script", "browser"]).status().unwrap().success());
    project
}

/// `a.txt` ends in an error with these words, and the scenarios after it pass.
fn only_the_first_is_an_error(steps: &str, words: &str) {
    let app = Echo::start();
    let commands = "[commands]\nsignal = 'kill -s $1 -- -$(cat pid)'";
    let project = project(&app.settings(commands), &[("a.txt", steps), ("b.txt", FINE), ("c.txt", FINE)]);
    project
        .sayso("run --browser-path ./browser --json r.json --junit r.xml --html r.html")
        .exits(4)
        .says(words)
        .says("2 passed, 1 error");
    assert_eq!(project.json("r.json")["scenarios"][0]["status"], "error");
    assert!(project.read("r.xml").contains(words) && project.read("r.html").contains(words));
    assert!(!project.path("a.txt.lock").exists());
    project.sayso("run b.txt c.txt --frozen").exits(0);
}

#[test]
fn the_browser_crashes() {
    only_the_first_is_an_error(
        "1. Open \"/\"\n2. Run \"signal\" with \"KILL\"\n3. Click \"Send\"",
        "the browser failed",
    );
}

#[test]
fn the_browser_hangs() {
    only_the_first_is_an_error("1. Open \"/\"\n2. Run \"signal\" with \"STOP\"\n3. Click \"Send\"", "did not respond");
}

#[test]
fn the_page_loops_forever() {
    only_the_first_is_an_error("1. Open \"/loop\"\n2. Click \"Spin\"", "the page did not respond");
}

#[test]
fn the_page_is_too_large() {
    only_the_first_is_an_error("1. Open \"/huge\"\n2. Click \"Send\"", "the limit is 200000 elements");
}

#[test]
fn the_server_drops_the_connection() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let steps = format!("1. Open \"http://{}/\"", server.local_addr().unwrap());
    std::thread::spawn(move || server.incoming().for_each(drop));
    only_the_first_is_an_error(&steps, "cannot reach");
}

#[test]
fn the_server_never_answers() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    only_the_first_is_an_error(
        &format!("1. Open \"http://{}/\"", server.local_addr().unwrap()),
        "no reply after 30 seconds",
    );
}

#[test]
fn the_disk_is_full() {
    let app = Echo::start();
    let project = project(&app.settings(""), &[("a.txt", FINE), ("b.txt", FINE)]);
    project.sayso("run a.txt").exits(0);
    let lock = project.read("a.txt.lock");
    std::fs::write(project.path("a.txt"), format!("{FINE}\n3. Reload")).unwrap();
    // No file of sayso's can grow. A pipe still takes a report, and /dev/full does not.
    let full =
        "trap '' XFSZ; ulimit -S -f 0; exec \"$0\" run --browser-path ./browser --json /dev/stdout --junit /dev/full";
    let output = Output::of(project.program("sh").args(["-c", full, env!("CARGO_BIN_EXE_sayso")])).exits(2);
    output
        .says("2 passed")
        .says("a.txt.lock was not saved")
        .says("\"passed\": 2")
        .says("/dev/full: cannot write the report: No space");
    assert_eq!(project.read("a.txt.lock"), lock);
    assert!(
        std::fs::read_dir(project.path("")).unwrap().all(|file| !file
            .unwrap()
            .file_name()
            .to_string_lossy()
            .starts_with(".lock"))
    );
}

fn until(holds: impl Fn() -> bool) {
    assert!((0..1200).any(|_| holds() || {
        std::thread::sleep(Duration::from_millis(50));
        false
    }));
}

/// The folders in /proc of a group's living processes.
fn members(group: &str) -> Vec<std::path::PathBuf> {
    let is_member = |stat: String| {
        stat.rsplit(") ").next().is_some_and(|rest| !rest.starts_with('Z') && rest.split(' ').nth(2) == Some(group))
    };
    let all = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    all.filter(|process| std::fs::read_to_string(process.join("stat")).is_ok_and(is_member)).collect()
}

#[test]
fn chromium_has_no_port_and_neither_it_nor_the_app_outlives_kill_9() {
    let url = dead_url();
    let (address, sayso) = (url.trim_start_matches("http://"), env!("CARGO_BIN_EXE_sayso"));
    let start = format!("'{sayso}' demo --serve --port {}; true", address.rsplit(':').next().unwrap());
    let settings = format!("base_url = '{url}'\napp.start = \"{start}\"\ncommands.wait = 'touch waiting; sleep 60'");
    let project = project(&settings, &[("a.txt", "1. Open \"/\"\n2. Run \"wait\"")]);
    let mut run = project.command("run --browser-path ./browser").stdout(Stdio::null()).spawn().unwrap();
    until(|| project.path("waiting").exists());

    let (group, arguments) = (project.read("pid").trim().to_owned(), project.read("arguments"));
    let tables =
        ["tcp", "tcp6"].map(|table| std::fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default()).concat();
    let rows = tables.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let listening: Vec<String> = rows.filter(|row| row[3] == "0A").map(|row| format!("socket:[{}]", row[9])).collect();
    let files = members(&group)
        .into_iter()
        .flat_map(|process| std::fs::read_dir(process.join("fd")).into_iter().flatten().flatten());
    let files: Vec<_> = files.filter_map(|file| Some(file.path().read_link().ok()?.to_str()?.to_owned())).collect();
    assert!(!files.is_empty() && !listening.is_empty() && !files.iter().any(|file| listening.contains(file)));
    let folder = arguments.split_once("--user-data-dir=").unwrap().1.split_once("/profile").unwrap().0;
    assert_eq!(std::fs::metadata(folder).unwrap().permissions().mode() & 0o077, 0);

    run.kill().unwrap();
    run.wait().unwrap();
    until(|| members(&group).is_empty() && TcpStream::connect(address).is_err());
    assert!(Command::new("rm").args(["-rf", folder]).status().unwrap().success());
}

#[test]
fn two_runs_in_one_folder_keep_each_others_entries() {
    let app = Echo::start();
    let scenarios: String = (0..8).map(|number| format!("Scenario: {number}\n* click \"Send\"\n")).collect();
    let meet = "[hooks]\nafter_scenario = '[ $SCENARIO_NAME -lt 6 ] || { touch $SCENARIO_NAME; until [ -e 6 -a -e 7 ]; do sleep 0.01; done; }'";
    let project = Project::with(&[("sayso.toml", &app.settings(meet)), ("a.feature", &scenarios)]);
    let start = |shard| {
        project.command(&format!("run --shard {shard}/2 --json r.json")).stdout(Stdio::piped()).spawn().unwrap()
    };
    [1, 2].map(start).into_iter().for_each(|run| drop(Output::from(run.wait_with_output().unwrap()).exits(0)));
    assert_eq!(project.json("r.json")["summary"]["passed"], 4);
    project.sayso("run --frozen").exits(0).says("8 passed");
}
