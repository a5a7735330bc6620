use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

/// Starts the browser in a process group of its own, with its pipes on descriptors 3 and 4.
pub fn spawn(mut command: Command, reads: PipeReader, writes: PipeWriter) -> io::Result<Tree> {
    let (reads, writes) = (reads.as_raw_fd(), writes.as_raw_fd());
    let place_pipes = move || {
        // Either pipe may sit on 3 or 4 already, so both move out of the way first.
        // SAFETY: `fcntl` and `dup2` touch no memory, and both descriptors stay open until `spawn` returns.
        let placed = unsafe {
            let reads = libc::fcntl(reads, libc::F_DUPFD_CLOEXEC, 5);
            let writes = libc::fcntl(writes, libc::F_DUPFD_CLOEXEC, 5);
            libc::dup2(reads, 3) == 3 && libc::dup2(writes, 4) == 4
        };
        if placed { Ok(()) } else { Err(io::Error::last_os_error()) }
    };
    // SAFETY: the closure makes only calls that are safe between `fork` and `exec`.
    unsafe { command.pre_exec(place_pipes) };
    Ok(Tree { child: command.process_group(0).spawn()? })
}

/// For a browser that does not read its pipe: a shell does, and ends the process group once our end has closed.
pub fn ending_with_us(program: &Path) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", r#"(read -r _ <&3; kill -s KILL 0) 2>&- & exec "$0" "$@" 3<&- 4>&-"#]).arg(program);
    command
}

/// Distributions wrap the browser in a shell script, so killing the child alone would leave it running.
pub struct Tree {
    pub child: Child,
}

impl Tree {
    pub fn kill(&mut self) {
        if let Ok(group) = libc::pid_t::try_from(self.child.id()) {
            // SAFETY: `killpg` touches no memory. The child has not been waited for, so its id is still its own.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
    }
}

pub fn is_root() -> bool {
    // SAFETY: `geteuid` has no preconditions.
    unsafe { libc::geteuid() == 0 }
}
