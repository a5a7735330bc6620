//! Finds an installed browser.

use crate::BrowserError;
use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

/// They start about three times faster than a full browser, but cannot show a window.
const HEADLESS_SHELLS: &[&str] = &["chromium-headless-shell", "chrome-headless-shell", "headless_shell"];

const FULL_BROWSERS: &[&str] = &[
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];

/// `explicit` if given, which may be a bare command; else those installed, the best first.
pub fn chromiums(headed: bool, explicit: Option<&Path>) -> Result<Vec<PathBuf>, BrowserError> {
    let shells = if headed { &[] } else { HEADLESS_SHELLS };
    let help = format!(
        "install Chromium, Chrome or Edge ({}), or give the path of one in the settings",
        install_command(headed)
    );
    installed(explicit, &[shells, FULL_BROWSERS].concat(), usual_places(), help)
}

pub fn firefoxes(explicit: Option<&Path>) -> Result<Vec<PathBuf>, BrowserError> {
    let in_program_files =
        env::var_os("PROGRAMFILES").map(|root| Path::new(&root).join(r"Mozilla Firefox\firefox.exe"));
    let usual = in_program_files.into_iter().chain(["/Applications/Firefox.app/Contents/MacOS/firefox".into()]);
    let help = "install Firefox (on Debian, `apt install firefox-esr`), or give its path in the settings";
    installed(explicit, &["firefox", "firefox-esr"], usual.collect(), help.into())
}

fn installed(
    explicit: Option<&Path>,
    names: &[&str],
    usual: Vec<PathBuf>,
    help: String,
) -> Result<Vec<PathBuf>, BrowserError> {
    if let Some(path) = explicit {
        return Ok(vec![find_explicit(path)?]);
    }
    let (named, mut seen) = (names.iter().filter_map(|name| on_path(Path::new(name))), HashSet::new());
    let all: Vec<PathBuf> =
        named.chain(usual).filter(|path| is_program(path) && seen.insert(path.canonicalize().ok())).collect();
    if all.is_empty() { Err(BrowserError::NotFound(help)) } else { Ok(all) }
}

/// A snap has a temporary folder of its own, and sees no hidden one in the home folder. This one both sides can read.
pub fn snap_folder(program: &Path) -> Option<PathBuf> {
    // Ubuntu's `/usr/bin/firefox` is a short script that starts the snap.
    let script = program.metadata().is_ok_and(|own| own.len() < 1 << 14).then(|| std::fs::read_to_string(program).ok());
    let text = format!("{}\n{}", program.display(), script.flatten().unwrap_or_default());
    let name = text.split_once("/snap/bin/")?.1.split(|c: char| !c.is_alphanumeric() && c != '-').next()?;
    Some(env::home_dir()?.join("snap").join(name).join("common"))
}

fn find_explicit(path: &Path) -> Result<PathBuf, BrowserError> {
    let found = if is_program(path) {
        std::path::absolute(path).ok()
    } else if path.components().count() == 1 {
        on_path(path)
    } else {
        None
    };
    found.ok_or_else(|| {
        BrowserError::NotFound(format!(
            "{} is not a program; correct that setting, or remove it to use an installed browser",
            path.display()
        ))
    })
}

fn install_command(headed: bool) -> &'static str {
    match env::consts::OS {
        "macos" => "`brew install --cask google-chrome`",
        "windows" => "`winget install Google.Chrome`",
        _ if headed => "on Debian, `apt install chromium`",
        _ => "on Debian, `apt install chromium-headless-shell`",
    }
}

fn on_path(name: &Path) -> Option<PathBuf> {
    let mut file = name.as_os_str().to_owned();
    if name.extension().is_none() {
        file.push(env::consts::EXE_SUFFIX);
    }
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&file)).find(|path| is_program(path))
}

fn usual_places() -> Vec<PathBuf> {
    let variable = |name: &str| env::var_os(name).map(PathBuf::from);
    let (roots, programs): (Vec<PathBuf>, &[&str]) = match env::consts::OS {
        "macos" => (
            [Some("/".into()), variable("HOME")].into_iter().flatten().collect(),
            &[
                "Applications/Chromium.app/Contents/MacOS/Chromium",
                "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
                "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
            ],
        ),
        "windows" => (
            ["LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"].into_iter().filter_map(variable).collect(),
            &[
                r"Chromium\Application\chrome.exe",
                r"Google\Chrome\Application\chrome.exe",
                r"Microsoft\Edge\Application\msedge.exe",
            ],
        ),
        _ => (vec!["/".into()], &["opt/google/chrome/chrome", "opt/microsoft/msedge/msedge", "snap/bin/chromium"]),
    };
    programs.iter().flat_map(|program| roots.iter().map(move |root| root.join(program))).collect()
}

#[cfg(unix)]
fn is_program(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_program(path: &Path) -> bool {
    path.is_file()
}
