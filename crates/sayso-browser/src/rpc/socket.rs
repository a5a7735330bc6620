//! A WebSocket, to Firefox or through a Grid.

use super::{Connection, Listener};
use crate::{BrowserError, Result};
use futures_util::{SinkExt, StreamExt};
use std::sync::Arc;
use tokio::sync::oneshot;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::protocol::{Message, WebSocketConfig};

/// The snapshot of a very large page comes in one frame.
const LARGEST_MESSAGE: usize = 512 << 20;

impl Connection {
    /// It has a thread of its own, so that events are timed as they come, however busy the caller is.
    pub async fn over_socket(url: &str, authorization: Option<&str>, listener: Arc<dyn Listener>) -> Result<Self> {
        let failed = |why: &dyn ToString| BrowserError::Launch(format!("no WebSocket at {url}: {}", why.to_string()));
        let request = ClientRequestBuilder::new(url.parse().map_err(|error| failed(&error))?);
        let request = authorization.into_iter().fold(request, |own, value| own.with_header("Authorization", value));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let ((connection, mut outgoing), (opened, outcome)) = (Self::new(), oneshot::channel());
        let reader = connection.clone();
        let serve = async move {
            let sizes = WebSocketConfig::default().max_message_size(Some(LARGEST_MESSAGE)).max_frame_size(None);
            let (mut sink, mut stream) =
                match tokio_tungstenite::connect_async_with_config(request, Some(sizes), true).await {
                    Ok((socket, _)) => socket.split(),
                    Err(error) => return drop(opened.send(Err(error))),
                };
            if opened.send(Ok(())).is_err() {
                return;
            }
            let write = async {
                while let Some(message) = outgoing.recv().await
                    && sink.send(Message::text(message)).await.is_ok()
                {}
            };
            let read = async {
                while let Some(Ok(message)) = stream.next().await {
                    match message {
                        Message::Text(text) => reader.receive(&text, &*listener),
                        Message::Close(_) => break,
                        _ => {}
                    }
                }
            };
            tokio::select! { () = write => {}, () = read => {} }
            reader.close();
            listener.disconnected();
        };
        let runtime = runtime.map_err(|error| failed(&error))?;
        std::thread::spawn(move || runtime.block_on(serve));
        outcome.await.map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        Ok(connection)
    }
}
