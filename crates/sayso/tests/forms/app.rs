//! The server behind the forms.

use crate::booking;
use crate::loopback::serve;
use crate::project::{Output, Project};
use axum::extract::{Form, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use minijinja::{Environment, context};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

pub type Fields = BTreeMap<String, String>;

#[derive(Default)]
pub struct Data {
    is_buggy: bool,
    /// What each submit held, and whether it was an "accept", a "reject" or a "crash".
    pub log: Mutex<Vec<(Fields, &'static str)>>,
}

pub struct App {
    pub url: String,
    pub data: Arc<Data>,
    _runtime: tokio::runtime::Runtime,
}

type Shared = State<Arc<Data>>;

fn page(template: &str, values: minijinja::Value) -> Response {
    Html(Environment::new().render_named_str("page.html", template, values).unwrap()).into_response()
}

fn owner_page(sent: &Fields, faults: &Fields) -> Response {
    page(include_str!("pages/owner.html"), context! { sent, faults })
}

impl Data {
    fn note(&self, sent: &Fields, verdict: &'static str) {
        self.log.lock().unwrap().push((sent.clone(), verdict));
    }

    fn has(&self, field: &str, value: &str) -> bool {
        self.log
            .lock()
            .unwrap()
            .iter()
            .any(|(sent, verdict)| *verdict == "accept" && sent.get(field).is_some_and(|own| own == value))
    }

    fn booking_page(&self, sent: &Fields, faults: bool) -> Response {
        page(include_str!("pages/booking.html"), context! { sent, faults, is_buggy => self.is_buggy })
    }
}

/// As in PetClinic: nothing may be blank, and a telephone is ten digits.
async fn add_owner(State(data): Shared, Form(sent): Form<Fields>) -> Response {
    let blank = sent.iter().filter(|(_, value)| value.trim().is_empty());
    let mut faults: Fields = blank.map(|(name, _)| (name.clone(), "must not be blank".into())).collect();
    if sent["telephone"].len() != 10 || sent["telephone"].parse::<u64>().is_err() {
        faults.insert("telephone".into(), "Telephone must be a 10-digit number".into());
    }
    data.note(&sent, if faults.is_empty() { "accept" } else { "reject" });
    let shown = "<h2>Owner Information</h2><p>{{ sent.firstName }} {{ sent.lastName }}<p>{{ sent.city }}";
    if faults.is_empty() { page(shown, context! { sent }) } else { owner_page(&sent, &faults) }
}

/// It answers a script, always with the status 200.
async fn register(State(data): Shared, Form(sent): Form<Fields>) -> &'static str {
    let is_sound = sent["telephone"].len() == 10
        && sent["balance"].parse::<u32>().is_ok()
        && !sent["username"].trim().is_empty()
        && !sent["password"].is_empty()
        && !data.has("username", &sent["username"]);
    data.note(&sent, if is_sound { "accept" } else { "reject" });
    if is_sound { "Registered successfully" } else { "Register failed" }
}

async fn book(State(data): Shared, Form(sent): Form<Fields>) -> Response {
    let is_taken = data.has("user", &sent["user"]) || data.has("email", &sent["email"]);
    let verdict = booking::verdict(&sent, is_taken, data.is_buggy);
    data.note(&sent, verdict);
    match verdict {
        "accept" => Redirect::to("/booked").into_response(),
        "reject" => data.booking_page(&sent, true),
        _ => (StatusCode::INTERNAL_SERVER_ERROR, "Internal Server Error").into_response(),
    }
}

/// It answers on the spot, in words that are no known sign of an error.
async fn sign_up_for_talk(State(data): Shared, Form(sent): Form<Fields>) -> Html<&'static str> {
    let is_sound = sent["seats"].parse().is_ok_and(|seats: u8| (1..=6).contains(&seats)) && sent.contains_key("terms");
    data.note(&sent, if is_sound { "accept" } else { "reject" });
    Html(if is_sound {
        "<h1>Talk</h1><p>Your place is confirmed."
    } else {
        "<h1>Talk</h1><p>One to six, on our terms."
    })
}

impl App {
    pub fn start(is_buggy: bool) -> Self {
        let data = Arc::new(Data { is_buggy, ..Data::default() });
        let two_ways = "<h1>Start</h1><section><h2>Owners</h2><a href=/owners/new>New</a></section><section><h2>Rooms</h2><a href=/booking>New</a></section>";
        let sign_in = "<form action=/><label>User <input></label><label>Password <input type=password></label><label>Team <input></label><button>Log in</button></form>";
        let talk = "<form method=post><label>Seats <input name=seats> (1-6)</label><label><input type=checkbox name=terms> I accept the conditions</label><label><input type=checkbox> Send me news</label><button>Book</button></form>";
        let filter = "<h1>Rooms</h1><form><label>Floor <input name=floor></label><label>Beds <input name=beds></label><button>Apply</button></form>";
        let routes = axum::Router::new()
            .route("/", get(Html(two_ways)))
            .route("/sign-in", get(Html(sign_in)))
            .route("/owners/new", get(async || owner_page(&Fields::new(), &Fields::new())).post(add_owner))
            .route("/register", get(Html(include_str!("pages/register.html"))).post(register))
            .route("/booking", get(async |State(data): Shared| data.booking_page(&Fields::new(), false)).post(book))
            .route("/talk", get(Html(talk)).post(sign_up_for_talk))
            .route("/rooms", get(Html(filter)))
            .route("/booked", get(Html("<h1>Your room is booked</h1>")))
            .with_state(data.clone());
        let (url, runtime) = serve(routes);
        Self { url, data, _runtime: runtime }
    }

    /// Runs sayso against it. Each of `more` is one argument.
    pub fn sayso(&self, project: &Project, arguments: &str, more: &[&str]) -> Output {
        Output::of(project.command(&format!("{arguments} --base-url {}", self.url)).args(more))
    }

    pub fn submits(&self) -> usize {
        self.data.log.lock().unwrap().len()
    }
}
