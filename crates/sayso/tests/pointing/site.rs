//! A page that tells what was done to it, and where its elements are.

use crate::loopback::serve;
use crate::project::Project;
use axum::Router;
use axum::response::Html;
use axum::routing::{get, post};
use std::sync::{Arc, Mutex};

pub struct Site {
    url: String,
    deeds: Arc<Mutex<Vec<String>>>,
    /// As JSON, how far each element is from the mouse.
    pub places: Arc<Mutex<Option<String>>>,
    _runtime: tokio::runtime::Runtime,
}

impl Site {
    pub fn start() -> Self {
        let (deeds, places) = (Arc::<Mutex<Vec<String>>>::default(), Arc::<Mutex<Option<String>>>::default());
        let (noted, placed) = (deeds.clone(), places.clone());
        let routes = Router::new()
            .route("/", get(Html(include_str!("club.html"))))
            .route("/deed", post(async move |deed: String| noted.lock().unwrap().push(deed)))
            .route("/places", post(async move |json: String| *placed.lock().unwrap() = Some(json)));
        let (url, _runtime) = serve(routes);
        Self { url, deeds, places, _runtime }
    }

    pub fn project(&self, files: &[(&str, &str)]) -> Project {
        let settings = format!("base_url = '{}'\ntimeout = '2s'\nbrowser_flags = '--window-size=1400,950'", self.url);
        Project::with(&[files, &[("sayso.toml", settings.as_str())]].concat())
    }

    /// Those since it was last asked.
    pub fn deeds(&self) -> Vec<String> {
        std::mem::take(&mut self.deeds.lock().unwrap())
    }
}
