//! Commands, replies and events, which CDP and WebDriver BiDi frame alike.

mod pipes;
mod socket;

use crate::{BrowserError, Result, lock};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use tokio::sync::{mpsc, oneshot};

/// The session of the browser itself. BiDi has no other.
pub const ROOT: &str = "";

/// How a browser says that what a command was for no longer exists.
const SIGNS_OF_GONE: &[&str] = &[
    "context was destroyed",
    "cannot find context",
    "uniquecontextid not found",
    "navigated or closed",
    "session with given id not found",
    "no frame for given id",
    "not attached to an active page",
    "no target with given id",
    "promise was collected",
    "could not find object",
    "no such frame",
    "no such node",
    "no such alert",
    "discardedbrowsingcontext",
    "destroyed before query",
];

/// Hears every event, in order and before any later reply is delivered. It must not block.
pub trait Listener: Send + Sync {
    fn event(&self, connection: &Connection, session: &str, method: &str, params: &Value);
    fn disconnected(&self);
}

#[derive(Deserialize)]
struct Message {
    id: Option<u64>,
    #[serde(default, rename = "sessionId")]
    session: String,
    #[serde(default)]
    method: String,
    #[serde(default, alias = "result")]
    params: Value,
    /// In CDP an object with a message; in BiDi a code, with the message beside it.
    error: Option<Value>,
    #[serde(default)]
    message: String,
}

#[derive(Default)]
struct Calls {
    last_id: u64,
    awaited: HashMap<u64, (String, oneshot::Sender<Result<Value>>)>,
    /// Absent once the browser has gone.
    outbox: Option<mpsc::UnboundedSender<String>>,
}

#[derive(Clone)]
pub struct Connection(Arc<Mutex<Calls>>);

impl Connection {
    /// With the messages that are to be sent.
    fn new() -> (Self, mpsc::UnboundedReceiver<String>) {
        let (outbox, outgoing) = mpsc::unbounded_channel();
        (Self(Arc::new(Mutex::new(Calls { outbox: Some(outbox), ..Calls::default() }))), outgoing)
    }

    /// The command is sent at once, whenever its reply is awaited.
    pub fn send(&self, session: &str, method: &str, params: Value) -> impl Future<Output = Result<Value>> + use<> {
        let (replier, reply) = oneshot::channel();
        let mut calls = lock(&self.0);
        calls.last_id += 1;
        let id = calls.last_id;
        let mut message = json!({ "id": id, "method": method, "params": params });
        if session != ROOT {
            message["sessionId"] = session.into();
        }
        if calls.outbox.as_ref().is_some_and(|outbox| outbox.send(message.to_string()).is_ok()) {
            calls.awaited.insert(id, (session.to_owned(), replier));
        }
        async { reply.await.unwrap_or_else(|_| Err(BrowserError::Failed("it has exited".into()))) }
    }

    /// Sends a command whose reply is of no interest.
    pub fn post(&self, session: &str, method: &str, params: Value) {
        drop(self.send(session, method, params));
    }

    /// A session that has ended answers nothing.
    pub fn abandon(&self, session: &str) {
        for (_, (_, replier)) in lock(&self.0).awaited.extract_if(|_, (owner, _)| owner == session) {
            let _ = replier.send(Err(BrowserError::Stale));
        }
    }

    /// Every command, under way or to come, fails.
    pub fn close(&self) {
        *lock(&self.0) = Calls::default();
    }

    fn receive(&self, json: &str, listener: &dyn Listener) {
        let Ok(message) = crate::json::parse::<Message>(json) else { return };
        let Some(id) = message.id else {
            return listener.event(self, &message.session, &message.method, &message.params);
        };
        if let Some((_, replier)) = lock(&self.0).awaited.remove(&id) {
            let _ = replier.send(match message.error {
                None => Ok(message.params),
                Some(Value::String(code)) => Err(refusal(format!("{code}: {}", message.message))),
                Some(error) => Err(refusal(text(&error["message"]).into())),
            });
        }
    }
}

fn refusal(message: String) -> BrowserError {
    let lower = message.to_lowercase();
    if SIGNS_OF_GONE.iter().any(|sign| lower.contains(sign)) {
        BrowserError::Stale
    } else {
        BrowserError::Failed(message)
    }
}

/// Fields come and go between versions of a protocol, so one that is missing is just empty.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
