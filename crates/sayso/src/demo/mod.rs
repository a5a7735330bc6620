//! Toolshed, the sample app, and the sample project that tests it.

mod account;
mod project;
mod routes;
mod shed;

pub use crate::demo::account::EMAIL;
pub use crate::demo::account::PASSWORD;
pub use project::project;

use std::io;
use std::net::Ipv4Addr;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

pub const DEFAULT_PORT: u16 = 4280;

/// Serves on the loopback address until it is dropped.
pub struct Server {
    pub port: u16,
    task: JoinHandle<io::Result<()>>,
}

impl Server {
    pub async fn start(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let port = listener.local_addr()?.port();
        let router = routes::router().map_err(io::Error::other)?;
        Ok(Self { port, task: tokio::spawn(axum::serve(listener, router).into_future()) })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.port)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}
