//! However the program ends, its browser does too. Each test runs itself again as that program.

use crate::harness::{AMPLE, launcher};
use sayso_browser::{ContextOptions, kill_all};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

const AS_PROGRAM: &str = "SAYSO_TEST_AS_PROGRAM";

/// Keeps a browser open until its input ends, then leaves as a signal handler would.
async fn be_the_program_if_asked() {
    if std::env::var_os(AS_PROGRAM).is_some() {
        let browser = launcher().launch().await.unwrap();
        let _session = browser.open(&ContextOptions::default()).await.unwrap();
        println!("ready");
        std::io::stdin().lines().for_each(drop);
        kill_all();
        std::process::exit(0);
    }
}

async fn start_program(test: &str, folder: &Path) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([test, "--nocapture"]).env(AS_PROGRAM, "1").env("TMPDIR", folder);
    let mut program = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(program.stdout.as_mut().unwrap()).lines();
    while !lines.next_line().await.unwrap().unwrap().ends_with("ready") {}
    assert!(browser_runs_in(folder));
    program
}

fn browser_runs_in(folder: &Path) -> bool {
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    let mut commands = processes.filter_map(|process| std::fs::read_to_string(process.path().join("cmdline")).ok());
    commands.any(|command| command.contains(folder.to_str().unwrap()))
}

async fn browser_ends(folder: &Path) -> bool {
    let gone = async {
        while browser_runs_in(folder) {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(AMPLE, gone).await.is_ok()
}

#[tokio::test]
async fn kill_all_leaves_no_process_and_no_file() {
    be_the_program_if_asked().await;
    let folder = tempfile::tempdir().unwrap();
    let mut program = start_program("kill_all_leaves_no_process_and_no_file", folder.path()).await;
    assert!(program.wait().await.unwrap().success());
    assert!(browser_ends(folder.path()).await);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn the_browser_dies_when_we_are_killed_outright() {
    be_the_program_if_asked().await;
    let folder = tempfile::tempdir().unwrap();
    let mut program = start_program("the_browser_dies_when_we_are_killed_outright", folder.path()).await;
    program.kill().await.unwrap();
    assert!(browser_ends(folder.path()).await);
}
