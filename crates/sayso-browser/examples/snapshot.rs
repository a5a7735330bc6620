//! Saves the snapshot of each HTML file beside it, for tests that need no browser:
//! `cargo run -p sayso-browser --example snapshot -- crates/sayso-view/tests/pages/*.html`.

use sayso_browser::{ContextOptions, LaunchOptions, launch};
use sayso_page::Action;
use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;
use url::Url;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let browser = launch(&LaunchOptions::default()).await?;
    for file in std::env::args_os().skip(1).map(PathBuf::from) {
        let url = Url::from_file_path(file.canonicalize()?).map_err(|()| "the path is no URL")?;
        let mut session = browser.open(&ContextOptions::default()).await?;
        session.perform(&Action::Open { url: url.to_string() }, Duration::from_secs(30)).await?;
        let mut snapshot = session.snapshot().await?;
        snapshot.tabs.clear();
        let json = serde_json::to_string(&snapshot)?.replace(url.as_str(), "http://app.test/page");
        std::fs::write(file.with_extension("json"), json + "\n")?;
    }
    browser.close().await;
    Ok(())
}
