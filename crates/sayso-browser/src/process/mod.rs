//! A browser's processes and its profile folder, neither of which may outlive us.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

pub(crate) use platform::{ending_with_us, is_root};

use crate::lock;
use sayso_disk::Scratch;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const KEPT_LOG_LINES: usize = 8;

static RUNNING: Mutex<Vec<Running>> = Mutex::new(Vec::new());

struct Running {
    tree: platform::Tree,
    folder: Scratch,
}

/// Kills every browser that this program launched, and removes their profiles. It blocks only briefly and needs no
/// runtime, so it suits a panic hook or the task that handles Ctrl-C.
pub fn kill_all() {
    // The lock is held throughout, so that a second caller cannot exit while the first is still cleaning up.
    lock(&RUNNING).drain(..).for_each(Running::end);
}

impl Running {
    fn end(mut self) {
        self.tree.kill();
        let _ = self.tree.child.wait();
        // A dying helper process may still write a last file.
        for _ in 0..50 {
            if std::fs::remove_dir_all(self.folder.path()).is_ok() || !self.folder.path().exists() {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

/// Our ends of the browser's debugging pipes. The browser exits when they close, even if we are killed outright.
pub(crate) struct Pipes {
    pub from_browser: PipeReader,
    pub to_browser: PipeWriter,
}

pub(crate) struct Process {
    folder: PathBuf,
    log: Arc<Mutex<VecDeque<String>>>,
}

impl Process {
    /// `command` is given a fresh folder for all that the browser writes.
    pub fn spawn(program: &Path, command: impl FnOnce(&Path) -> io::Result<Command>) -> io::Result<(Self, Pipes)> {
        let mut running = lock(&RUNNING);
        let scratch = crate::find::snap_folder(program)
            .map_or_else(Scratch::new, |own| std::fs::create_dir_all(&own).and_then(|()| Scratch::inside(&own)))?;
        let folder = scratch.path().to_owned();
        let (browser_reads, to_browser) = io::pipe()?;
        let (from_browser, browser_writes) = io::pipe()?;
        let mut command = command(&folder)?;
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut tree = platform::spawn(command, browser_reads, browser_writes)?;
        let log = tree.child.stderr.take().map(keep_last_lines).unwrap_or_default();
        running.push(Running { tree, folder: scratch });
        Ok((Self { folder, log }, Pipes { from_browser, to_browser }))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// As far as its error output tells, which stays open while any of its processes runs.
    pub fn is_running(&self) -> bool {
        Arc::strong_count(&self.log) > 1
    }

    /// The end of the browser's error output, which says why it would not start.
    pub async fn last_words(&self) -> String {
        // The thread that reads the output lets go of the log when the output ends.
        for _ in 0..50 {
            if !self.is_running() {
                break;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        lock(&self.log).make_contiguous().join("\n")
    }

    pub fn end(&self) {
        lock(&RUNNING).extract_if(.., |running| running.folder.path() == self.folder).for_each(Running::end);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn keep_last_lines(output: ChildStderr) -> Arc<Mutex<VecDeque<String>>> {
    let log = Arc::new(Mutex::new(VecDeque::new()));
    let kept = Arc::clone(&log);
    std::thread::spawn(move || {
        for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
            let mut lines = lock(&kept);
            if lines.len() == KEPT_LOG_LINES {
                // A crash prints its cause first, and then a long trace.
                let is_cause = lines.front().is_some_and(|line: &String| line.to_lowercase().contains("sandbox"));
                lines.remove(usize::from(is_cause));
            }
            lines.push_back(String::from_utf8_lossy(&line).into_owned());
        }
    });
    log
}
