//! The fixture page on loopback, and its scenarios with their lock.

use crate::loopback::serve;
use crate::project::Project;
use axum::response::Html;
use axum::routing::{get, post};
use std::sync::{Arc, Mutex, OnceLock};

pub const PIN: &str = "s3cret-pin";
const FILES: [(&str, &str); 2] = [("shop.feature", include_str!("fixture/shop.feature")), ("letter.csv", "Dear shop")];

pub struct Shop {
    pub url: String,
    records: Arc<Mutex<Vec<String>>>,
    _server: tokio::runtime::Runtime,
}

impl Shop {
    /// A broken shop refuses to sign anyone up, takes no order, moves no card, and shows a toast that is nearly right.
    pub fn open(broken: bool) -> Self {
        let records = Arc::<Mutex<Vec<String>>>::default();
        let (kept, page) = (records.clone(), |html: &str| Html(html.replace("BROKEN", &broken.to_string())));
        let routes = axum::Router::new()
            .route("/", get(page(include_str!("fixture/shop.html"))))
            .route("/board", get(page(include_str!("fixture/board.html"))))
            .route(
                "/help",
                get(([("content-security-policy", "script-src 'none'")], Html("<title>Help</title>Ask us"))),
            )
            .route("/record", post(move |text: String| async move { kept.lock().unwrap().push(text) }));
        let (url, server) = serve(routes);
        Self { url, records, _server: server }
    }

    /// Sorted, since frameworks order tests as they like.
    #[track_caller]
    pub fn assert_got_every_text(&self) {
        let mut records = self.records.lock().unwrap().clone();
        records.sort();
        let awkward = "# it's \"so\" C:\\users\\n ${x} %{y} @{z} `a`   b=c\n é [0] ";
        assert_eq!(records, ["", awkward, r"C:\users", &format!("{PIN} Large true Dear shop"), "value=1"]);
    }
}

/// The lock is made once, by `--run`.
pub fn locked_project() -> Project {
    static LOCK: OnceLock<String> = OnceLock::new();
    let lock = LOCK.get_or_init(|| {
        let (project, shop) = (Project::with(&FILES), Shop::open(false));
        project
            .sayso(&format!("export shop.feature --run --to robot --secret pin={PIN} --base-url {}", shop.url))
            .exits(0);
        shop.assert_got_every_text();
        assert!(project.path("sayso-robot/tests/shop.robot").exists());
        project.read("shop.feature.lock")
    });
    Project::with(&[FILES[0], FILES[1], ("shop.feature.lock", lock)])
}
