//! `sayso init`.

use crate::args::InitArgs;
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::settings::value;
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

const IGNORED: &str = ".sayso/";

pub fn init(args: &InitArgs) -> Exit {
    let console = Console::default();
    match write(args, &console) {
        Ok(()) => Exit::Passed,
        Err(error) => {
            console.errors(&[*error]);
            Exit::BadInput
        }
    }
}

fn write(args: &InitArgs, console: &Console) -> Result<(), Box<Diagnostic>> {
    value::url(&args.base_url).map_err(|error| Diagnostic::new(format!("--base-url: {error}")))?;
    let url = toml::Value::from(args.base_url.as_str()).to_string();
    let files = [
        ("sayso.toml", include_str!("../../starter/sayso.toml").replace("BASE_URL", &url)),
        ("tests/start-page.feature", include_str!("../../starter/start-page.feature").into()),
    ];
    let folder = args.folder.clone().unwrap_or_default();
    create_all(&folder, &files, console)?;
    let ignore = folder.join(".gitignore");
    keep_out_of_git(&ignore).map_err(|error| Diagnostic::unwritten(&ignore, error))?;
    console.print(&format!(
        "\nWith your app at {}, try:\n  sayso run                 runs all in tests/: Gherkin, steps, CSV or XLSX\n  \
         sayso repl /              writes a scenario with you, one step at a time\n",
        console.safe(&args.base_url)
    ));
    Ok(())
}

/// Writes nothing if any of the files is there already.
pub(super) fn create_all(folder: &Path, files: &[(&str, String)], console: &Console) -> Result<(), Box<Diagnostic>> {
    if let Some(path) = files.iter().map(|(name, _)| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        let error = Diagnostic::new("this file exists, so nothing was written").at(&path, None);
        return Err(error.with_help("name a new folder").into());
    }
    for (name, text) in files {
        let path = folder.join(name);
        let create = || {
            std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
            std::fs::File::create_new(&path)?.write_all(text.as_bytes())
        };
        create().map_err(|error| Diagnostic::unwritten(&path, error))?;
        console.print(&console.wrote(&path));
    }
    Ok(())
}

fn keep_out_of_git(path: &Path) -> io::Result<()> {
    let old = String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned();
    if old.lines().any(|line| line.trim().trim_matches('/') == IGNORED.trim_matches('/')) {
        return Ok(());
    }
    let gap = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
    writeln!(OpenOptions::new().create(true).append(true).open(path)?, "{gap}{IGNORED}")
}
