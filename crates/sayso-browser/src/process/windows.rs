use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsRawHandle, RawHandle};
use std::path::Path;
use std::process::{Child, Command};
use win32job::{ExtendedLimitInfo, Job};

const HANDLE_FLAG_INHERIT: u32 = 1;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
}

/// Windows has no numbered descriptors, so the browser inherits its pipes and is told their handles.
pub fn spawn(mut command: Command, reads: PipeReader, writes: PipeWriter) -> io::Result<Tree> {
    let handles = [reads.as_raw_handle(), writes.as_raw_handle()];
    for handle in handles {
        // SAFETY: the handle stays open until this function returns.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    let mut child =
        command.arg(format!("--remote-debugging-io-pipes={},{}", handles[0] as usize, handles[1] as usize)).spawn()?;
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
    match job.and_then(|job| job.assign_process(child.as_raw_handle() as isize).map(|()| job)) {
        Ok(job) => Ok(Tree { child, job: Some(job) }),
        Err(error) => child.kill().and(Err(io::Error::other(error))),
    }
}

/// Windows ends every process of the job once its handle closes, even if we are killed outright.
pub struct Tree {
    pub child: Child,
    job: Option<Job>,
}

impl Tree {
    pub fn kill(&mut self) {
        self.job = None;
    }
}

/// Here the job sees to that.
pub fn ending_with_us(program: &Path) -> Command {
    Command::new(program)
}

pub fn is_root() -> bool {
    false
}
