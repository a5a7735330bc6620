use crate::project::Project;
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::time::Duration;

/// The processes whose command line holds `text`.
fn processes_naming(text: &str) -> usize {
    let lines = std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| std::fs::read(entry.path().join("cmdline")).ok());
    lines.filter(|line| String::from_utf8_lossy(line).contains(text)).count()
}

fn leaves_nothing_behind(signal: &str, code: i32) {
    let silent_app = TcpListener::bind("127.0.0.1:0").unwrap();
    silent_app.set_nonblocking(true).unwrap();
    let project = Project::with(&[("a.txt", "1. Open \"/\"\n")]);
    let temporary = tempfile::tempdir().unwrap();
    let profiles = temporary.path().to_str().unwrap();
    let arguments =
        format!("run a.txt --base-url http://{} --timeout 1m --json r.json", silent_app.local_addr().unwrap());
    let mut sayso = project.command(&arguments).env("TMPDIR", profiles).stderr(Stdio::null()).spawn().unwrap();

    let _request = loop {
        assert!(sayso.try_wait().unwrap().is_none(), "sayso ended before it reached the app");
        match silent_app.accept() {
            Ok(request) => break request,
            Err(_) => std::thread::sleep(Duration::from_millis(20)),
        }
    };
    assert!(processes_naming(profiles) > 0);
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", sayso.id())]).status().unwrap().success());

    assert_eq!(sayso.wait().unwrap().code(), Some(code));
    assert_eq!(processes_naming(profiles), 0);
    assert_eq!(std::fs::read_dir(profiles).unwrap().count(), 0);
    let report = project.json("r.json");
    assert_eq!((&report["exit_code"], &report["scenarios"][0]["status"]), (&code.into(), &"skipped".into()));
}

#[test]
fn ctrl_c_leaves_a_report_and_no_browser() {
    leaves_nothing_behind("INT", 130);
}

#[test]
fn sigterm_leaves_a_report_and_no_browser() {
    leaves_nothing_behind("TERM", 143);
}
