//! Writes a file whole or not at all, and keeps temporary folders.

mod scratch;

pub use scratch::Scratch;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// The working folder for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the folder if need be. A file that is there keeps its permissions. A link is replaced, and not followed.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    let folder = folder_of(path);
    std::fs::create_dir_all(folder)?;
    // Made by `File::create_new`, it gets the usual permissions rather than a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = path.symlink_metadata().ok().filter(|old| old.is_file()) {
        // Some shared folders have no permissions to set.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    file.write_all(content.as_ref())?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::replace;
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    #[test]
    fn a_file_keeps_its_permissions_and_nothing_is_left_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file");
        replace(&path, "one").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        replace(&path, "two").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "two");
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }

    #[test]
    fn what_a_link_points_at_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (link, other) = (folder.path().join("link"), folder.path().join("other"));
        fs::write(&other, "theirs").unwrap();
        symlink(&other, &link).unwrap();
        replace(&link, "ours").unwrap();
        assert_eq!([link, other].map(|path| fs::read_to_string(path).unwrap()), ["ours", "theirs"]);
    }
}
