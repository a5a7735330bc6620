//! How Firefox is started. It adds its own preferences for automation to these.

use crate::kind::Startup;
use serde_json::{Map, Value, json};
use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::Command;

pub fn preferences() -> Map<String, Value> {
    let preferences = [
        // Nothing opens or loads but the app.
        ("browser.startup.page", json!(0)),
        ("browser.newtabpage.enabled", json!(false)),
        ("browser.newtab.preload", json!(false)),
        ("browser.aboutwelcome.enabled", json!(false)),
        ("browser.chrome.site_icons", json!(false)),
        ("browser.formfill.enable", json!(false)),
        ("browser.download.alwaysOpenPanel", json!(false)),
        ("media.gmp-manager.updateEnabled", json!(false)),
        ("app.normandy.enabled", json!(false)),
        ("dom.security.https_first", json!(false)),
        // A page that comes back from this cache runs no scripts and makes no requests, so we would not see it load.
        ("browser.sessionhistory.max_total_viewers", json!(0)),
        // Nothing comes between a step and the page.
        ("dom.confirm_repost.testing.always_accept", json!(true)),
        ("remote.bidi.dismiss_file_pickers.enabled", json!(true)),
        ("general.smoothScroll", json!(false)),
        ("toolkit.cosmeticAnimations.enabled", json!(false)),
        ("layout.spellcheckDefault", json!(0)),
        ("dom.min_background_timeout_value", json!(0)),
        ("dom.timeout.enable_budget_timer_throttling", json!(false)),
        // One lasting process for all pages, and nothing kept on disk: this halves the processor time of a run.
        ("fission.webContentIsolationStrategy", json!(0)),
        ("dom.ipc.processCount", json!(1)),
        ("dom.ipc.keepProcessesAlive.web", json!(1)),
        ("dom.ipc.processPrelaunch.enabled", json!(false)),
        ("browser.tabs.remote.separatePrivilegedContentProcess", json!(false)),
        ("extensions.webextensions.remote", json!(false)),
        ("network.process.enabled", json!(false)),
        ("layers.gpu-process.enabled", json!(false)),
        ("browser.cache.disk.enable", json!(false)),
        ("places.history.enabled", json!(false)),
        ("toolkit.storage.synchronous", json!(0)),
        ("accessibility.force_disabled", json!(1)),
        // A mouse that hovers, and scroll bars that take no room, as in Chromium.
        ("ui.primaryPointerCapabilities", json!(6)),
        ("ui.allPointerCapabilities", json!(6)),
        ("ui.useOverlayScrollbars", json!(1)),
    ];
    preferences.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

pub fn command(startup: &Startup, folder: &Path) -> io::Result<Command> {
    let Startup { program, headed, flags, certificate } = startup;
    certificate.iter().try_for_each(|own| std::fs::write(folder.join("cert_override.txt"), own.firefox_exception()))?;
    let lines = preferences().into_iter().map(|(name, value)| format!("user_pref({name:?}, {value});\n"));
    std::fs::write(folder.join("user.js"), lines.collect::<String>())?;
    let mut command = crate::process::ending_with_us(program);
    command.args(["--no-remote", "--remote-debugging-port=0", "--profile"].map(OsStr::new)).arg(folder).args(flags);
    command.args((!headed).then_some("--headless")).env("MOZ_CRASHREPORTER_DISABLE", "1").env("TMPDIR", folder);
    // Without it, the address of Firefox's settings service cannot be turned off.
    command.env("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1");
    Ok(command)
}
