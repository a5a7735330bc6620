//! An app that shows what it was sent, and keeps it. It serves as a proxy too, for any host.

use crate::loopback::serve;
use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use std::sync::{Arc, Mutex};

/// Whatever is typed comes back in the text, the title, the address, the console and failed requests.
const PAGE: &str = r#"<!doctype html><meta charset="utf-8"><title>Echo</title><h1>Echo</h1>
<style>output, input { font: 16px monospace }</style>
<form><label>Word <input name="word" required></label> <label>Day <input type="date" name="day"></label> <button>Send</button></form>
<p>Said <output></output></p><p id="locale"></p><button onclick="throw new Error('broken ' + word)">Break</button>
<script>
  const word = new URLSearchParams(location.search).get("word") ?? "";
  document.querySelector("output").textContent = word;
  locale.textContent = `${navigator.language} ${(1234.5).toLocaleString()}`;
  if (word) {
    document.title = word;
    console.error(JSON.stringify({ word }));
    fetch("/missing?word=" + encodeURIComponent(word));
  }
</script>"#;

pub struct Echo {
    pub url: String,
    requests: Arc<Mutex<Vec<(Uri, HeaderMap)>>>,
    _runtime: tokio::runtime::Runtime,
}

fn respond(uri: &Uri, headers: &HeaderMap) -> Response {
    match uri.path() {
        _ if uri.host().is_some() && !headers.contains_key("proxy-authorization") => {
            (StatusCode::PROXY_AUTHENTICATION_REQUIRED, [("proxy-authenticate", "Basic realm=\"p\"")]).into_response()
        }
        "/gate" if !headers.contains_key("authorization") => {
            (StatusCode::UNAUTHORIZED, [("www-authenticate", "Basic realm=\"g\"")], "Keep out").into_response()
        }
        "/away" => Redirect::to(uri.query().unwrap()).into_response(),
        "/missing" => StatusCode::NOT_FOUND.into_response(),
        "/upload" => Html("<label>Photo <input type=file></label>").into_response(),
        "/loop" => Html("<button onclick='for (;;);'>Spin</button>").into_response(),
        "/huge" => Html(format!("<div hidden>{}</div>", "<i></i>".repeat(200_001))).into_response(),
        _ => Html(PAGE).into_response(),
    }
}

impl Echo {
    pub fn start() -> Self {
        let requests = Arc::<Mutex<Vec<_>>>::default();
        let log = requests.clone();
        let router = Router::new().fallback(async move |uri: Uri, headers: HeaderMap| {
            let response = respond(&uri, &headers);
            log.lock().unwrap().push((uri, headers));
            response
        });
        let (url, runtime) = serve(router);
        Self { url, requests, _runtime: runtime }
    }

    /// A header of the last request whose address holds `part`. It is empty if that had none.
    #[track_caller]
    pub fn header(&self, part: &str, name: &str) -> String {
        let requests = self.requests.lock().unwrap();
        let (_, headers) = requests.iter().rfind(|(uri, _)| uri.to_string().contains(part)).expect(part);
        headers.get(name).map_or("", |value| value.to_str().unwrap()).into()
    }

    /// With a first line for `sayso.toml`.
    pub fn settings(&self, more: &str) -> String {
        format!("base_url = \"{}\"\ntimeout = \"2s\"\n{more}", self.url)
    }
}
