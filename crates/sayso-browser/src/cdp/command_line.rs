//! How Chromium is started.

use crate::kind::Startup;
use crate::process::is_root;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

const FLAGS: &[&str] = &[
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-search-engine-choice-screen",
    // On Windows, the browser would otherwise start itself anew, and lose our pipes.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
    // No traffic but the app's.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-domain-reliability",
    "--disable-client-side-phishing-detection",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-breakpad",
    "--no-pings",
    // Every tab runs at full speed, in front or not.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    // Nothing comes between a step and the page.
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--disable-hang-monitor",
    "--disable-smooth-scrolling",
    "--allow-pre-commit-input",
    "--password-store=basic",
    "--use-mock-keychain",
    // A page that comes back from this cache runs no scripts and makes no requests, so we would not see it load.
    "--disable-back-forward-cache",
    // Containers give little shared memory.
    "--disable-dev-shm-usage",
    // Each process and each frame less saves processor time. A spare renderer would be for the wrong context.
    "--enable-features=NetworkServiceInProcess2",
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess,\
     WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,Translate,MediaRouter,\
     OptimizationHints,AutofillServerCommunication,NetworkTimeServiceQuerying,HttpsUpgrades,PaintHolding,Prerender2,\
     PasswordLeakDetection",
];

const HEADLESS_FLAGS: &[&str] = &[
    "--headless",
    "--mute-audio",
    "--hide-scrollbars",
    "--disable-gpu",
    "--in-process-gpu",
    // Otherwise pages take it for a touch screen, and `@media (hover: hover)` does not apply.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

/// The browser makes a socket in its temporary folder, and the path of a socket has to be short.
const LONGEST_TEMPORARY_PATH: usize = 50;

/// Those that also suit a browser that a Grid starts.
pub fn flags(startup: &Startup) -> Vec<String> {
    let ours = FLAGS.iter().chain(if startup.headed { &[] } else { HEADLESS_FLAGS }).map(|flag| flag.to_string());
    ours.chain(startup.certificate.iter().map(|own| own.chromium_flag())).chain(startup.flags.clone()).collect()
}

pub fn command(startup: &Startup, folder: &Path) -> Command {
    let mut profile = OsString::from("--user-data-dir=");
    profile.push(folder.join("profile"));
    let mut command = Command::new(&startup.program);
    command.args(["--remote-debugging-pipe", "--no-startup-window"]).args(flags(startup)).arg(profile);
    if is_root() {
        command.arg("--no-sandbox");
    }
    if folder.as_os_str().len() <= LONGEST_TEMPORARY_PATH {
        command.env("TMPDIR", folder);
    }
    command
}
