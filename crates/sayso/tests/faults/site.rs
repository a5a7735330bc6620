//! One page that a test gives, with routes that never answer, fail, or note that they were asked.

use crate::loopback::serve;
use crate::project::Project;
use axum::Router;
use axum::http::StatusCode;
use axum::response::Html;
use axum::routing::{any, get};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Site {
    url: String,
    marks: Arc<AtomicUsize>,
    _runtime: tokio::runtime::Runtime,
}

impl Site {
    pub fn of(page: &str) -> Self {
        let (page, marks) = (format!("<!doctype html><meta charset=utf-8>{page}"), Arc::<AtomicUsize>::default());
        let counted = marks.clone();
        let routes = Router::new()
            .route("/", get(async move || Html(page)))
            .route("/silent", any(std::future::pending::<()>))
            .route("/broken", any(async || StatusCode::INTERNAL_SERVER_ERROR))
            .route("/mark", any(async move || counted.fetch_add(1, Ordering::Relaxed).to_string()));
        let (url, _runtime) = serve(routes);
        Self { url, marks, _runtime }
    }

    pub fn project(&self, file: &str, text: &str) -> Project {
        Project::with(&[("sayso.toml", &format!("base_url = '{}'\ntimeout = '1s'", self.url)), (file, text)])
    }

    pub fn marks(&self) -> usize {
        self.marks.load(Ordering::Relaxed)
    }
}
