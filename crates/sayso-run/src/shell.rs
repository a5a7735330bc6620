//! The project's own commands, from `sayso.toml`. A scenario's text reaches them only as arguments and variables.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;
use thiserror::Error;
use tokio::io::AsyncWriteExt;
use tokio::process::{Child, ChildStdin, Command};

const MOST_OUTPUT: u64 = 1 << 20;
const SHOWN_LINES: usize = 6;
/// Runs its arguments, beside a watcher that reads our end of a pipe. If that closes with no word, we have died, and
/// the watcher ends the whole process group.
#[cfg(unix)]
const WATCHED: &str = r#"exec 3<&0 </dev/null
(trap '' TERM; read -r word <&3; [ "$word" = done ] && exit; kill -s TERM 0
if [ "$word" = stop ]; then read -r word <&3; else sleep 1; fi; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-"#;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Program {
    Shell(String),
    /// A program and its arguments.
    Direct(Vec<String>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Script {
    /// As messages call it.
    pub name: String,
    pub program: Program,
    /// Where it runs.
    pub folder: PathBuf,
}

#[derive(Debug, Error)]
pub enum ScriptError {
    #[error("{name} cannot be run: {cause}")]
    Io { name: String, cause: io::Error },
    #[error("{name} ended with {status}{last_words}")]
    Failed { name: String, status: ExitStatus, last_words: String },
    #[error("{name} did not end within {limit:?}{last_words}")]
    TooSlow { name: String, limit: Duration, last_words: String },
}

/// Dropping it ends the command, and all that this has started.
pub struct Running {
    name: String,
    child: Child,
    watcher: Option<ChildStdin>,
    /// Files and not pipes, which something left in the background would hold open.
    output: File,
    errors: File,
    #[cfg(windows)]
    job: win32job::Job,
}

impl Script {
    pub fn start(&self, arguments: &[String], variables: &[(&str, String)]) -> Result<Running, ScriptError> {
        let start = || {
            let (output, errors, mut command) =
                (tempfile::tempfile()?, tempfile::tempfile()?, self.command(arguments)?);
            command.current_dir(self.folder.join(".")).envs(variables.iter().cloned());
            let mut child =
                command.stdin(Stdio::piped()).stdout(output.try_clone()?).stderr(errors.try_clone()?).spawn()?;
            Ok(Running {
                #[cfg(windows)]
                job: job_of(&child)?,
                name: self.name.clone(),
                watcher: child.stdin.take(),
                child,
                output,
                errors,
            })
        };
        start().map_err(|cause| ScriptError::Io { name: self.name.clone(), cause })
    }

    /// Returns what it printed, trimmed.
    pub async fn run(
        &self,
        arguments: &[String],
        variables: &[(&str, String)],
        limit: Duration,
    ) -> Result<String, ScriptError> {
        let (mut running, name) = (self.start(arguments, variables)?, self.name.clone());
        let Ok(ended) = tokio::time::timeout(limit, running.ended()).await else {
            return Err(ScriptError::TooSlow { name, limit, last_words: running.last_words() });
        };
        running.let_go().await;
        ended.map(|()| tail(&running.output).trim().into())
    }

    #[cfg(unix)]
    fn command(&self, arguments: &[String]) -> io::Result<Command> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", WATCHED, "sayso"]).process_group(0);
        match &self.program {
            Program::Shell(line) => command.args(["/bin/sh", "-c", line, "sayso"]).args(arguments),
            Program::Direct(words) => command.args(words).args(arguments),
        };
        Ok(command)
    }

    #[cfg(windows)]
    fn command(&self, arguments: &[String]) -> io::Result<Command> {
        let words = match &self.program {
            Program::Shell(line) if arguments.is_empty() => {
                // `cmd` has its own rules for quotes. With /S it takes off just the outer pair.
                let mut command = Command::new("cmd");
                command.raw_arg(format!("/D /S /C \"{line}\""));
                return Ok(command);
            }
            Program::Shell(_) => return Err(io::Error::other("to take arguments here, it must be written as a list")),
            Program::Direct(words) => [words, arguments].concat(),
        };
        // `npm` is `npm.cmd`, which Windows does not look for by itself.
        let program = which::which_in(
            words.first().ok_or(io::ErrorKind::NotFound)?,
            std::env::var_os("PATH"),
            self.folder.join("."),
        );
        let mut command = Command::new(program.map_err(io::Error::other)?);
        command.args(&words[1..]);
        Ok(command)
    }
}

/// Closing it ends the command and all that this has started.
#[cfg(windows)]
fn job_of(child: &Child) -> io::Result<win32job::Job> {
    let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())
        .map_err(io::Error::other)?;
    child.raw_handle().map_or(Ok(()), |handle| job.assign_process(handle as isize)).map_err(io::Error::other)?;
    Ok(job)
}

impl Running {
    /// An error unless it ends well.
    pub async fn ended(&mut self) -> Result<(), ScriptError> {
        let name = self.name.clone();
        match self.child.wait().await {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(ScriptError::Failed { name, status, last_words: self.last_words() }),
            Err(cause) => Err(ScriptError::Io { name, cause }),
        }
    }

    pub fn has_ended_well(&mut self) -> bool {
        self.child.try_wait().is_ok_and(|status| status.is_some_and(|status| status.success()))
    }

    /// Asks it to end. What is left when it is dropped is killed.
    pub async fn ask_to_end(&mut self) {
        self.tell("stop\n").await;
    }

    /// To follow a message.
    pub fn last_words(&self) -> String {
        let text =
            Some(tail(&self.errors)).filter(|text| !text.trim().is_empty()).unwrap_or_else(|| tail(&self.output));
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let last = &lines[lines.len().saturating_sub(SHOWN_LINES)..];
        if last.is_empty() { String::new() } else { format!(": {}", last.join(" ⏎ ")) }
    }

    /// What it has left in the background may go on.
    async fn let_go(&mut self) {
        #[cfg(windows)]
        let _ = self.job.set_extended_limit_info(&win32job::ExtendedLimitInfo::new());
        self.tell("done\n").await;
    }

    async fn tell(&mut self, word: &str) {
        if let Some(watcher) = &mut self.watcher {
            let _ = watcher.write_all(word.as_bytes()).await;
        }
    }
}

fn tail(mut file: &File) -> String {
    let (start, mut bytes) = (file.metadata().map_or(0, |own| own.len()).saturating_sub(MOST_OUTPUT), Vec::new());
    let _ = file.seek(SeekFrom::Start(start)).and_then(|_| file.take(MOST_OUTPUT).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into()
}
