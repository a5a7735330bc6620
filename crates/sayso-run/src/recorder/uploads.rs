//! Keeps the files that a person uploads beside their scenario.

use base64::Engine;
use std::io::{self, Write};
use std::path::Path;

/// Returns its path from the scenario's folder. A file that is there already is never replaced.
pub fn keep(scenario: &Path, name: &str, content: Option<&str>) -> io::Result<String> {
    let content = content.ok_or_else(|| io::Error::other("it is larger than 20 MB, or cannot be read"))?;
    let bytes = base64::engine::general_purpose::STANDARD.decode(content).map_err(io::Error::other)?;
    let name = Path::new(name).file_name().ok_or(io::ErrorKind::InvalidFilename)?.to_string_lossy();
    let folder = sayso_disk::folder_of(scenario);
    let mut paths = [name.to_string()].into_iter().chain((2..).map(|number| format!("files-{number}/{name}")));
    let is_free = |own: &String| {
        folder.join(own).symlink_metadata().is_err() || std::fs::read(folder.join(own)).is_ok_and(|own| own == bytes)
    };
    let relative = paths.find(is_free).unwrap_or_default();
    let path = folder.join(&relative);
    if !path.exists() {
        std::fs::create_dir_all(sayso_disk::folder_of(&path))?;
        std::fs::File::create_new(path)?.write_all(&bytes)?;
    }
    Ok(relative)
}
