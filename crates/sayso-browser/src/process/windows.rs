use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsRawHandle, RawHandle};
use std::path::Path;
use std::process::{Child, Command};

const HANDLE_FLAG_INHERIT: u32 = 1;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
}

/// Windows has no numbered descriptors, so the browser inherits its pipes and is told their handles.
pub fn spawn(mut command: Command, reads: PipeReader, writes: PipeWriter) -> io::Result<Child> {
    let handles = [reads.as_raw_handle(), writes.as_raw_handle()];
    for handle in handles {
        // SAFETY: the handle stays open until this function returns.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    command.arg(format!("--remote-debugging-io-pipes={},{}", handles[0] as usize, handles[1] as usize)).spawn()
}

/// Windows has no shell to watch the pipe, so such a browser outlives a sayso that is killed outright.
pub fn ending_with_us(program: &Path) -> Command {
    Command::new(program)
}

pub fn kill_tree(child: &Child) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &child.id().to_string()]).output();
}

pub fn is_root() -> bool {
    false
}
