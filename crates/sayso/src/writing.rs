//! Writes a file whole or not at all.

use std::io::{self, Write};
use std::path::Path;

/// A pipe, a device or a link, such as `/dev/stdout`, is written through and never replaced.
pub fn is_stream(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    if is_stream(path) {
        return std::fs::write(path, text);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Made by `File::create_new`, it gets the usual permissions rather than a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
