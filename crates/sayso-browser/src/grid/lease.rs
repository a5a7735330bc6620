//! Sessions on a Grid, each of which is ended however its scenario ends.

use super::hub::Hub;
use crate::rpc::{Connection, ROOT, text};
use crate::{BrowserError, Result};
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{oneshot, watch};
use tokio::time::{sleep, timeout};

const PULSE: Duration = Duration::from_secs(2);
/// A browser answers the question at once, whatever its page does.
const SILENCE: Duration = Duration::from_secs(20);

/// One session. Dropping it ends it too.
pub struct Lease {
    hub: Arc<Hub>,
    id: String,
    pub capabilities: Value,
    connection: Option<Connection>,
    /// Takes the way to tell whether the session was still there.
    ending: Option<oneshot::Sender<oneshot::Sender<bool>>>,
}

impl Lease {
    /// A task asks for the session and ends it, so that neither is cut short when the caller is. It holds `busy`
    /// until it is done.
    pub async fn take(hub: Arc<Hub>, capabilities: Value, busy: watch::Receiver<()>) -> Result<Self> {
        let (grant, granted) = oneshot::channel();
        tokio::spawn(async move {
            let _busy = busy;
            let mut session = match hub.new_session(&capabilities).await {
                Ok(session) => session,
                Err(error) => return drop(grant.send(Err(error))),
            };
            let (id, (ending, ended)) = (text(&session["sessionId"]).to_owned(), oneshot::channel());
            let capabilities = session["capabilities"].take();
            let lease = Self { hub: hub.clone(), id: id.clone(), capabilities, connection: None, ending: Some(ending) };
            drop(grant.send(Ok(lease)));
            let asker = ended.await;
            let was_there = hub.end_session(&id).await.is_ok() || hub.end_session(&id).await.is_ok();
            let _ = asker.map(|asker| asker.send(was_there));
        });
        granted.await.map_err(|_| BrowserError::Failed("the request for a session was cut short".into()))?
    }

    /// A hub keeps our socket open after the node has gone, so the browser is asked `question` now and then. That also
    /// keeps the Grid from ending a session that only waits.
    pub fn watch(&mut self, connection: Connection, question: &'static str) {
        self.connection = Some(connection.clone());
        tokio::spawn(async move {
            while let Ok(Ok(_)) = timeout(SILENCE, connection.send(ROOT, question, json!({}))).await {
                sleep(PULSE).await;
            }
            connection.close();
        });
    }

    /// Copies a file to the browser's machine, and returns its path there.
    pub async fn carry(&self, file: &str) -> Result<String> {
        self.hub.upload(&self.id, Path::new(file)).await
    }

    /// Whether the session was still there.
    pub async fn end(mut self) -> bool {
        let (asker, answer) = oneshot::channel();
        let _ = self.ending.take().map(|ending| ending.send(asker));
        drop(self);
        answer.await.unwrap_or(false)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.connection.iter().for_each(Connection::close);
    }
}
