//! Finds an installed browser.

use crate::BrowserError;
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

/// The browser for a headless run: `explicit` if given, else the best one installed.
pub fn find_browser(explicit: Option<&Path>) -> Result<PathBuf, BrowserError> {
    find_browser_for(false, explicit)
}

/// As [`find_browser`], but passes over the headless shell if a window is wanted. `explicit` may be a bare command.
pub fn find_browser_for(headed: bool, explicit: Option<&Path>) -> Result<PathBuf, BrowserError> {
    if let Some(path) = explicit {
        return find_explicit(path);
    }
    let shells = if headed { &[] } else { HEADLESS_SHELLS };
    shells
        .iter()
        .chain(FULL_BROWSERS)
        .find_map(|name| on_path(Path::new(name)))
        .or_else(|| usual_places().into_iter().find(|path| is_program(path)))
        .ok_or_else(|| {
            BrowserError::NotFound(format!(
                "install Chromium, Chrome or Edge ({}), or give the path of one in the settings",
                install_command(headed)
            ))
        })
}

/// `explicit` if given, else the one installed.
pub fn find_firefox(explicit: Option<&Path>) -> Result<PathBuf, BrowserError> {
    if let Some(path) = explicit {
        return find_explicit(path);
    }
    let in_program_files =
        env::var_os("PROGRAMFILES").map(|root| Path::new(&root).join(r"Mozilla Firefox\firefox.exe"));
    let usual = in_program_files.into_iter().chain(["/Applications/Firefox.app/Contents/MacOS/firefox".into()]);
    let found = ["firefox", "firefox-esr"]
        .iter()
        .filter_map(|name| on_path(Path::new(name)))
        .chain(usual)
        .find(|path| is_program(path));
    found.ok_or_else(|| {
        let help = "install Firefox (on Debian, `apt install firefox-esr`), or give its path in the settings";
        BrowserError::NotFound(help.into())
    })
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
