//! Writes what a command makes to a file or a stream.

use std::io;
use std::path::Path;

/// A pipe, a device or a link, such as `/dev/stdout`, is written through and never replaced.
pub fn is_stream(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    if is_stream(path) { std::fs::write(path, text) } else { sayso_disk::replace(path, text) }
}
