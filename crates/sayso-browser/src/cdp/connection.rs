//! JSON-RPC over the browser's debugging pipes, where each message ends in a zero byte.

use crate::process::Pipes;
use crate::{BrowserError, Result, lock};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::sync::{Arc, Mutex, mpsc};
use tokio::sync::oneshot;

/// The session of the browser itself.
pub const ROOT: &str = "";

/// How the browser says that what a command was for no longer exists.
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
    error: Option<Value>,
}

#[derive(Default)]
struct Calls {
    last_id: u64,
    awaited: HashMap<u64, (String, oneshot::Sender<Result<Value>>)>,
    /// Absent once the browser has gone.
    outbox: Option<mpsc::Sender<String>>,
}

#[derive(Clone)]
pub struct Connection(Arc<Mutex<Calls>>);

pub fn exited() -> BrowserError {
    BrowserError::Failed("it has exited".into())
}

impl Connection {
    pub fn open(Pipes { from_browser, mut to_browser }: Pipes, listener: Arc<dyn Listener>) -> Self {
        let (outbox, outgoing) = mpsc::channel::<String>();
        let connection = Self(Arc::new(Mutex::new(Calls { outbox: Some(outbox), ..Calls::default() })));
        std::thread::spawn(move || outgoing.iter().try_for_each(|message| to_browser.write_all(message.as_bytes())));
        let reader = connection.clone();
        std::thread::spawn(move || {
            for bytes in BufReader::with_capacity(1 << 16, from_browser).split(0).map_while(std::io::Result::ok) {
                if let Ok(message) = crate::json::parse(&String::from_utf8_lossy(&bytes)) {
                    reader.receive(message, &*listener);
                }
            }
            *lock(&reader.0) = Calls::default();
            listener.disconnected();
        });
        connection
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
        if calls.outbox.as_ref().is_some_and(|outbox| outbox.send(format!("{message}\0")).is_ok()) {
            calls.awaited.insert(id, (session.to_owned(), replier));
        }
        async { reply.await.unwrap_or_else(|_| Err(exited())) }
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

    fn receive(&self, message: Message, listener: &dyn Listener) {
        let Some(id) = message.id else {
            return listener.event(self, &message.session, &message.method, &message.params);
        };
        if let Some((_, replier)) = lock(&self.0).awaited.remove(&id) {
            let _ = replier.send(message.error.map_or(Ok(message.params), |error| Err(refusal(&error))));
        }
    }
}

fn refusal(error: &Value) -> BrowserError {
    let message = text(&error["message"]);
    let lower = message.to_lowercase();
    if SIGNS_OF_GONE.iter().any(|sign| lower.contains(sign)) {
        BrowserError::Stale
    } else {
        BrowserError::Failed(message.into())
    }
}

/// Fields come and go between versions of the protocol, so one that is missing is just empty.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
