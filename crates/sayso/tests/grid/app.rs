//! An app that holds each scenario in the middle until the test lets it go.

use crate::loopback::serve;
use axum::response::Html;
use axum::routing::{get, post};
use tokio::sync::watch;

const PAGE: &str = "<!doctype html><meta charset=utf-8><label>List <input type=file onchange='read(files[0])'></label>
<button onclick='go()'>Go</button><p id=out><script>
const read = async (file) => (out.textContent = `${file.name}: ${await file.text()}`);
const go = async () => (out.textContent = await (await fetch('/hold', { method: 'POST' })).text());
</script>";

pub struct App {
    pub url: String,
    released: watch::Sender<bool>,
    _runtime: tokio::runtime::Runtime,
}

impl App {
    pub fn start() -> Self {
        let released = watch::Sender::new(false);
        let gate = released.clone();
        let hold = async move || gate.subscribe().wait_for(|released| *released).await.map_or("", |_| "Done");
        let routes = axum::Router::new().route("/", get(Html(PAGE))).route("/hold", post(hold));
        let (url, runtime) = serve(routes);
        Self { url, released, _runtime: runtime }
    }

    pub fn held(&self) -> usize {
        self.released.receiver_count()
    }

    pub fn release(&self) {
        self.released.send_replace(true);
    }
}
