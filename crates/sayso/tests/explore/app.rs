//! Serves `pages/`, and keeps the path of each request.

use crate::loopback::serve;
use axum::Router;
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use std::path::Path;
use std::sync::{Arc, Mutex};

pub struct App {
    pub url: String,
    pub requests: Arc<Mutex<Vec<String>>>,
    _runtime: tokio::runtime::Runtime,
}

fn respond(path: &str, body: &str, is_first: bool, outside: &str) -> Response {
    let file = match path {
        "/order" if body.ends_with("copies=0") => return (StatusCode::INTERNAL_SERVER_ERROR, "Oops").into_response(),
        "/once" if is_first => return StatusCode::BAD_GATEWAY.into_response(),
        "/order" => return Redirect::to("/shop").into_response(),
        "/boxed" => return ([("content-security-policy", "sandbox")], Html("<h1>A file</h1>")).into_response(),
        "/empty" => return StatusCode::NO_CONTENT.into_response(),
        "/away" => return Redirect::to(&format!("{outside}/by-redirect")).into_response(),
        "/" => "tests/explore/pages/index.html".into(),
        "/delegated.js" => "../../target/widgets/delegated.js".into(),
        "/museum.js" => "tests/explore/pages/museum.js".into(),
        _ if path.starts_with("/exhibits/") => "tests/explore/pages/exhibit.html".into(),
        _ => format!("tests/explore/pages{path}.html"),
    };
    match std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&file)) {
        Ok(script) if file.ends_with(".js") => ([("content-type", "text/javascript")], script).into_response(),
        Ok(page) => Html(page.replace("OUTSIDE", outside)).into_response(),
        Err(_) => (StatusCode::NOT_FOUND, Html("<h1>Not found</h1>")).into_response(),
    }
}

impl App {
    pub fn start() -> Self {
        Self::beside("")
    }

    /// `outside` is another origin, which some pages lead to.
    pub fn beside(outside: &str) -> Self {
        let requests = Arc::<Mutex<Vec<String>>>::default();
        let (log, outside) = (requests.clone(), outside.to_owned());
        let router = Router::new().fallback(async move |uri: Uri, body: String| {
            let mut log = log.lock().unwrap();
            let is_first = !log.iter().any(|path| path == uri.path());
            log.push(uri.path().into());
            respond(uri.path(), &body, is_first, &outside)
        });
        let (url, runtime) = serve(router);
        Self { url, requests, _runtime: runtime }
    }

    pub fn was_asked_for(&self, path: &str) -> bool {
        self.requests.lock().unwrap().iter().any(|own| own == path)
    }
}
