//! Prints the snapshot of a page as JSON: `cargo run -p sayso-browser --example snapshot -- URL`.

use sayso_browser::{ContextOptions, LaunchOptions, launch};
use sayso_page::Action;
use std::error::Error;
use std::io::Write;
use std::time::Duration;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let url = std::env::args().nth(1).ok_or("give the URL of a page")?;
    let browser = launch(&LaunchOptions::default()).await?;
    let mut session = browser.open(&ContextOptions::default()).await?;
    session.perform(&Action::Open { url }, Duration::from_secs(5)).await?;
    let snapshot = session.snapshot().await?;
    browser.close().await;
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&snapshot)?)?)
}
