//! Serves a test's pages on loopback, and keeps what they record.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Where `npm run widgets` puts the component libraries.
pub const WIDGETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/widgets");

#[derive(Default)]
struct State {
    pages: HashMap<String, String>,
    /// The effects in each browser context, which is known by its lack of our cookie.
    visits: Vec<Vec<String>>,
}

pub struct Site {
    pub url: String,
    /// The same pages at another origin.
    pub other: String,
    state: Arc<Mutex<State>>,
}

impl Site {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let state = Arc::<Mutex<State>>::default();
        let shared = Arc::downgrade(&state);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let Some(state) = shared.upgrade() else { break };
                std::thread::spawn(move || reply(&stream, &state));
            }
        });
        Self { url: format!("http://127.0.0.1:{port}"), other: format!("http://localhost:{port}"), state }
    }

    pub fn serve(&self, path: &str, html: &str) {
        let head = format!("<!doctype html><script>{}</script>", include_str!("record.js"));
        let page = if path.contains('.') { html.into() } else { head + &html.replace("OTHER", &self.other) };
        self.state.lock().unwrap().pages.insert(path.into(), page);
    }

    pub fn take_visits(&self) -> Vec<Vec<String>> {
        std::mem::take(&mut self.state.lock().unwrap().visits)
    }
}

impl Drop for Site {
    /// Wakes the listener, which then finds the site gone.
    fn drop(&mut self) {
        self.state = Arc::default();
        drop(TcpStream::connect(self.url.trim_start_matches("http://")));
    }
}

impl State {
    fn record(&mut self, effect: &str) {
        let Some(effects) = self.visits.last_mut() else { return };
        let field = effect.split_inclusive('=').next().filter(|field| field.starts_with("set "));
        effects.pop_if(|last| field.is_some_and(|field| last.starts_with(field)));
        effects.push(effect.into());
    }
}

fn reply(mut stream: &TcpStream, state: &Mutex<State>) -> Option<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    reader.read_exact(&mut vec![0; header("Content-Length").map_or(Some(0), |length| length.parse().ok())?]).ok()?;
    let url = url::Url::parse(&format!("http://site{}", head.first()?.split(' ').nth(1)?)).ok()?;
    let query: HashMap<_, _> = url.query_pairs().into_owned().collect();
    std::thread::sleep(Duration::from_millis(query.get("delay").map_or(Some(0), |delay| delay.parse().ok())?));

    let mut state = state.lock().unwrap();
    let mut headers = String::new();
    if header("Sec-Fetch-Dest") == Some("document") && header("Cookie").is_none() && header("Host")?.starts_with("127")
    {
        state.visits.push(Vec::new());
        headers += "Set-Cookie: visit=1; Path=/\r\n";
    }
    if let Some(effect) = query.get("effect") {
        state.record(effect);
    }
    let widget = || std::fs::read(Path::new(WIDGETS).join(url.path().strip_prefix("/widgets/")?)).ok();
    let body = state.pages.get(url.path()).map(|page| page.clone().into_bytes()).or_else(widget);
    drop(state);

    let status = match query.get("to") {
        Some(to) => {
            headers += &format!("Location: {to}\r\n");
            "303"
        }
        None if body.is_none() && query.is_empty() => "404",
        None => query.get("status").map_or("200", String::as_str),
    };
    let kind = match url.path().rsplit_once('.') {
        Some((_, "js")) => "javascript",
        Some((_, suffix)) => suffix,
        None => "html",
    };
    let body = body.unwrap_or_default();
    headers += &format!("Content-Type: text/{kind}; charset=utf-8\r\nContent-Length: {}\r\n", body.len());
    stream.write_all(format!("HTTP/1.1 {status} X\r\n{headers}Connection: close\r\n\r\n").as_bytes()).ok()?;
    stream.write_all(&body).ok()
}
