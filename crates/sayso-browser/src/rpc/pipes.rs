//! Chromium's debugging pipes, where each message ends in a zero byte.

use super::{Connection, Listener};
use crate::process::Pipes;
use std::io::{BufRead, BufReader, Write};
use std::sync::Arc;

impl Connection {
    pub fn over_pipes(Pipes { from_browser, mut to_browser }: Pipes, listener: Arc<dyn Listener>) -> Self {
        let (connection, mut outgoing) = Self::new();
        std::thread::spawn(move || {
            std::iter::from_fn(|| outgoing.blocking_recv())
                .try_for_each(|message| to_browser.write_all((message + "\0").as_bytes()))
        });
        let reader = connection.clone();
        std::thread::spawn(move || {
            for bytes in BufReader::with_capacity(1 << 16, from_browser).split(0).map_while(std::io::Result::ok) {
                reader.receive(&String::from_utf8_lossy(&bytes), &*listener);
            }
            reader.close();
            listener.disconnected();
        });
        connection
    }
}
