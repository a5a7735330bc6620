//! Times the snapshot of a page with 10,000 elements: `cargo run --release -p sayso-browser --example large_page`.

use sayso_browser::{ContextOptions, LaunchOptions, launch};
use sayso_page::Action;
use std::error::Error;
use std::io::Write;
use std::time::{Duration, Instant};

const ROUNDS: usize = 9;
/// Each has ten elements.
const ROWS: [(&str, &str); 2] = [
    (
        "no controls",
        "<td>N</td><td><b>Order N</b></td><td>Customer N</td><td><span class=badge>Open</span></td><td><i>Paid</i><br></td>",
    ),
    (
        "3,000 controls",
        "<td><input type=checkbox aria-label=N></td><td><a href=/N>Order N</a></td><td>Customer N</td>\
         <td><span class=badge>Open</span></td><td><button>Edit</button></td>",
    ),
];

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let (browser, timeout) = (launch(&LaunchOptions::default()).await?, Duration::from_secs(30));
    for (name, row) in ROWS {
        let rows: String = (0..1000).map(|at| format!("<tr>{}</tr>", row.replace('N', &at.to_string()))).collect();
        let mut session = browser.open(&ContextOptions::default()).await?;
        session
            .perform(&Action::Open { url: format!("data:text/html,<!doctype html><table>{rows}</table>") }, timeout)
            .await?;
        let mut times = Vec::new();
        for _ in 0..ROUNDS {
            // Any action makes the next snapshot a new one.
            session.perform(&Action::Pause { millis: 0 }, timeout).await?;
            let start = Instant::now();
            session.snapshot().await?;
            times.push(start.elapsed().as_millis());
        }
        times.sort_unstable();
        let (least, median, most) = (times[0], times[ROUNDS / 2], times[ROUNDS - 1]);
        writeln!(std::io::stdout(), "snapshot of 10,000 elements, {name}: {median} ms ({least}–{most})")?;
    }
    browser.close().await;
    Ok(())
}
