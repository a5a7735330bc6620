//! The sample app's pages and forms.

use super::shed::{CATEGORIES, Draft, Faults, Shed};
use crate::demo::account::{EMAIL, PASSWORD};
use axum::Router;
use axum::extract::{Form, Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use minijinja::{Environment, Value, context};
use serde::Deserialize;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const COOKIE: &str = "toolshed";

/// Their names end in `.html`, which has every value in them escaped.
const TEMPLATES: [(&str, &str); 6] = [
    ("layout.html", include_str!("../../demo/app/layout.html")),
    ("sign-in.html", include_str!("../../demo/app/sign-in.html")),
    ("tools.html", include_str!("../../demo/app/tools.html")),
    ("add.html", include_str!("../../demo/app/add.html")),
    ("rules.html", include_str!("../../demo/app/rules.html")),
    ("missing.html", include_str!("../../demo/app/missing.html")),
];

struct App {
    templates: Environment<'static>,
    sheds: Mutex<HashMap<String, Shed>>,
}

type Shared = State<Arc<App>>;

pub fn router() -> Result<Router, minijinja::Error> {
    let mut templates = Environment::new();
    TEMPLATES.iter().try_for_each(|(name, source)| templates.add_template(name, source))?;
    let style = ([(header::CONTENT_TYPE, "text/css")], include_str!("../../demo/app/style.css"));
    let router = Router::new()
        .route("/", get(Redirect::to("/tools")))
        .route("/style.css", get(style))
        .route("/sign-in", get(sign_in_form).post(sign_in))
        .route("/sign-out", post(sign_out))
        .route("/rules", get(rules))
        .route("/tools", get(tools))
        .route("/tools/new", get(add_form).post(add))
        .route("/tools/{id}/{action}", post(change))
        .fallback(|State(app): Shared| async move { app.page(StatusCode::NOT_FOUND, "missing.html", context! {}) });
    Ok(router.with_state(Arc::new(App { templates, sheds: Mutex::default() })))
}

impl App {
    fn page(&self, status: StatusCode, name: &str, values: Value) -> Response {
        match self.templates.get_template(name).and_then(|template| template.render(values)) {
            Ok(html) => (status, Html(html)).into_response(),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
        }
    }

    fn sheds(&self) -> MutexGuard<'_, HashMap<String, Shed>> {
        self.sheds.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn signed_in(&self, headers: &HeaderMap, respond: impl FnOnce(&mut Shed) -> Response) -> Response {
        self.sheds().get_mut(session(headers)).map_or_else(|| Redirect::to("/sign-in").into_response(), respond)
    }

    fn add_page(&self, status: StatusCode, draft: &Draft, faults: &Faults) -> Response {
        self.page(status, "add.html", context! { signed_in => true, categories => CATEGORIES, draft, faults })
    }
}

fn session(headers: &HeaderMap) -> &str {
    let cookies = headers.get(header::COOKIE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    cookies.split(';').find_map(|cookie| cookie.trim().strip_prefix(COOKIE)?.strip_prefix('=')).unwrap_or_default()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Credentials {
    email: String,
    password: String,
}

async fn sign_in_form(State(app): Shared) -> Response {
    app.page(StatusCode::OK, "sign-in.html", context! {})
}

async fn sign_in(State(app): Shared, Form(given): Form<Credentials>) -> Response {
    if !given.email.trim().eq_ignore_ascii_case(EMAIL) || given.password != PASSWORD {
        return app.page(StatusCode::OK, "sign-in.html", context! { email => given.email, refused => true });
    }
    let session = format!("{:x}", RandomState::new().hash_one(()));
    let cookie = format!("{COOKIE}={session}; Path=/; HttpOnly; SameSite=Lax");
    app.sheds().insert(session, Shed::stocked());
    ([(header::SET_COOKIE, cookie)], Redirect::to("/tools")).into_response()
}

async fn sign_out(State(app): Shared, headers: HeaderMap) -> Redirect {
    app.sheds().remove(session(&headers));
    Redirect::to("/sign-in")
}

async fn rules(State(app): Shared, headers: HeaderMap) -> Response {
    let signed_in = app.sheds().contains_key(session(&headers));
    app.page(StatusCode::OK, "rules.html", context! { signed_in })
}

async fn tools(State(app): Shared, headers: HeaderMap) -> Response {
    app.signed_in(&headers, |shed| {
        let notice = shed.notice.take();
        app.page(StatusCode::OK, "tools.html", context! { signed_in => true, tools => shed.tools, notice })
    })
}

async fn add_form(State(app): Shared, headers: HeaderMap) -> Response {
    app.signed_in(&headers, |_| app.add_page(StatusCode::OK, &Draft::default(), &Faults::new()))
}

async fn add(State(app): Shared, headers: HeaderMap, Form(draft): Form<Draft>) -> Response {
    app.signed_in(&headers, |shed| match shed.add(&draft) {
        Ok(()) => Redirect::to("/tools").into_response(),
        Err(faults) => app.add_page(StatusCode::OK, &draft, &faults),
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Change {
    Lend,
    Return,
    Delete,
}

async fn change(State(app): Shared, headers: HeaderMap, Path((id, change)): Path<(usize, Change)>) -> Response {
    app.signed_in(&headers, |shed| {
        match change {
            Change::Lend => shed.set_on_loan(id, true),
            Change::Return => shed.set_on_loan(id, false),
            Change::Delete => shed.delete(id),
        }
        Redirect::to("/tools").into_response()
    })
}
