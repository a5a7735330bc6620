//! Starts the Grid, and asks it how it stands.

use serde_json::Value;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Where `scripts/install-tools grid` puts the server and geckodriver.
const TOOLS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../.tools");
/// `s3cret@/x`, as a URL has it.
pub const PASSWORD: &str = "s3cret%40%2Fx";
const AUTHORIZATION: &str = "Basic dGVzdGVyOnMzY3JldEAveA==";

pub struct Grid {
    port: u16,
    /// The hub comes first.
    processes: Vec<Child>,
    folder: TempDir,
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(90), "it never came to be that {what}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

pub fn signal(name: &str, process: &str) {
    Command::new("sh").args(["-c", &format!("kill -s {name} -- {process}")]).status().unwrap();
}

fn on_path(names: &[&str]) -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    let folders: Vec<PathBuf> =
        std::env::split_paths(&path).chain([Path::new(TOOLS).join("geckodriver/bin")]).collect();
    let mut places = names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    places.find(|place| place.is_file()).unwrap_or_else(|| panic!("{names:?} is not installed")).canonicalize().unwrap()
}

fn node_settings() -> String {
    let chromium = on_path(&["chromium", "google-chrome"]);
    let chrome = serde_json::json!({
        "browserName": "chrome",
        "goog:chromeOptions": { "binary": chromium, "args": if is_root() { vec!["--no-sandbox"] } else { vec![] } },
    });
    let firefox = serde_json::json!({
        "browserName": "firefox",
        "moz:firefoxOptions": { "binary": on_path(&["firefox-esr", "firefox"]) },
    });
    let slots = [("chrome", "chromedriver", chrome), ("firefox", "geckodriver", firefox)].map(|(name, driver, stereotype)| {
        let driver = on_path(&[driver]);
        format!("[[node.driver-configuration]]\ndisplay-name = {name:?}\nwebdriver-executable = {driver:?}\nstereotype = '{stereotype}'\nmax-sessions = 1\n")
    });
    format!("[node]\ndetect-drivers = false\nselenium-manager = false\nmax-sessions = 1\n{}", slots.concat())
}

fn is_root() -> bool {
    Command::new("id").arg("-u").output().unwrap().stdout == b"0\n"
}

impl Grid {
    pub fn start() -> Self {
        let listeners = [(); 5].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [port, publish, subscribe, one, two] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let mut grid = Self { port, processes: Vec::new(), folder: tempfile::tempdir().unwrap() };
        std::fs::write(grid.folder.path().join("node.toml"), node_settings()).unwrap();
        let common = format!(
            "--host 127.0.0.1 --bind-host true --tracing false \
             --publish-events tcp://127.0.0.1:{publish} --subscribe-events tcp://127.0.0.1:{subscribe}"
        );
        grid.spawn(&format!("hub {common} --port {port} --username tester --password s3cret@/x"));
        for node in [one, two] {
            grid.spawn(&format!("node {common} --port {node} --config node.toml --register-cycle 1"));
        }
        let is_up = |node: &&Value| node["availability"] == "UP";
        until("both nodes are up", || grid.nodes().iter().filter(is_up).count() == 2);
        grid
    }

    fn spawn(&mut self, arguments: &str) {
        let (folder, mut java) = (self.folder.path(), Command::new("java"));
        let log = std::fs::File::create(folder.join(format!("{}.log", self.processes.len()))).unwrap();
        java.arg("-XX:TieredStopAtLevel=1").arg(format!("-Djava.io.tmpdir={}", folder.display()));
        java.args(["-cp", &format!("{TOOLS}/grid/*"), "org.openqa.selenium.grid.Main"])
            .args(arguments.split_whitespace());
        java.env("TMPDIR", folder).env("SE_AVOID_STATS", "true").env("SE_OFFLINE", "true").current_dir(folder);
        self.processes.push(java.stdout(log.try_clone().unwrap()).stderr(log).process_group(0).spawn().unwrap());
    }

    pub fn url(&self) -> String {
        format!("http://tester:{PASSWORD}@127.0.0.1:{}", self.port)
    }

    fn get(&self, path: &str) -> Option<Vec<u8>> {
        let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", self.port)).ok()?, Vec::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nAuthorization: {AUTHORIZATION}\r\n\r\n").ok()?;
        stream.read_to_end(&mut reply).ok()?;
        Some(reply.split_off(reply.iter().position(|byte| *byte == b'{')?))
    }

    fn value(&self, path: &str) -> Option<Value> {
        Some(serde_json::from_slice::<Value>(&self.get(path)?).ok()?["value"].take())
    }

    fn nodes(&self) -> Vec<Value> {
        self.value("/status").and_then(|status| status["nodes"].as_array().cloned()).unwrap_or_default()
    }

    /// The hub hears of a session's end by an event, a moment after the node has answered. A session that was left
    /// open would outlast this wait, since a node ends an idle one only after five minutes.
    #[track_caller]
    pub fn is_left_empty(&self) {
        until("no session is open or asked for", || self.queued() == 0 && self.sessions() == 0);
    }

    fn sessions(&self) -> usize {
        let nodes = self.nodes();
        assert_eq!(nodes.len(), 2);
        nodes
            .iter()
            .flat_map(|node| node["slots"].as_array().unwrap())
            .filter(|slot| slot["session"].is_object())
            .count()
    }

    pub fn queued(&self) -> usize {
        self.value("/se/grid/newsessionqueue/queue").unwrap().as_array().unwrap().len()
    }

    /// Among the nodes' temporary files.
    pub fn has_file(&self, name: &str) -> bool {
        walkdir::WalkDir::new(&self.folder).into_iter().flatten().any(|entry| entry.file_name() == name)
    }

    /// With its driver and browser, as when its machine goes.
    pub fn kill_a_node(&mut self) {
        let mut node = self.processes.pop().unwrap();
        signal("KILL", &format!("-{}", node.id()));
        node.wait().unwrap();
    }
}

impl Drop for Grid {
    fn drop(&mut self) {
        for number in (0..3).filter(|_| std::thread::panicking()) {
            eprintln!(
                "{}",
                std::fs::read_to_string(self.folder.path().join(format!("{number}.log"))).unwrap_or_default()
            );
        }
        while !self.processes.is_empty() {
            self.kill_a_node();
        }
    }
}
