//! A folder of files to run sayso in, and the sample app to run it against.

use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

/// With this flag, any attempt to start a browser ends in exit 4.
pub const NO_BROWSER: &str = "--browser-path=./no-such-browser";

pub struct Project(TempDir);

pub struct Output {
    pub code: Option<i32>,
    /// Standard output, then standard error.
    pub text: String,
}

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            std::fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
            std::fs::write(project.path(name), text).unwrap();
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The arguments are parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_sayso"));
        command.args(arguments.split_whitespace());
        command
    }

    /// The developer's own settings are kept out, but for the browser.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(&self.0).env_remove("CLICOLOR_FORCE").env_remove("GITHUB_ACTIONS");
        for (name, _) in
            std::env::vars().filter(|(name, _)| name.starts_with("SAYSO_") && !name.starts_with("SAYSO_BROWSER"))
        {
            command.env_remove(name);
        }
        command
    }

    pub fn sayso(&self, arguments: &str) -> Output {
        Output::of(&mut self.command(arguments))
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        Self { code: output.status.code(), text: String::from_utf8([output.stdout, output.stderr].concat()).unwrap() }
    }
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.text.contains(words), "{words:?} is not in:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Self {
        assert!(!self.text.contains(words), "{words:?} is in:\n{}", self.text);
        self
    }
}

/// `sayso demo --serve`, until it is dropped.
pub struct SampleApp {
    pub url: String,
    process: Child,
}

impl SampleApp {
    pub fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sayso"));
        let mut process = command.args(["demo", "--serve", "--port=0"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { url: line.split_whitespace().next_back().unwrap().into(), process }
    }
}

impl Drop for SampleApp {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// An address on this machine at which nothing listens.
pub fn dead_url() -> String {
    format!("http://{}", std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}
