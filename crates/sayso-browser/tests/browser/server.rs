//! Serves a test's pages on loopback. The query shapes the reply: `delay=MS`, `status=N`, `to=URL`, `type=MIME`,
//! `never` for no reply, `drop` to hang up, and `endless` for a body that does not end.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

/// In a page, `OTHER` stands for a different site with the same pages. The server ends with the test's runtime.
pub async fn serve(pages: &[(&str, &str)]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    let other = format!("http://localhost:{port}");
    let pages: Arc<HashMap<_, _>> =
        Arc::new(pages.iter().map(|(path, html)| (path.to_string(), html.replace("OTHER", &other))).collect());
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(reply(stream, pages.clone()));
        }
    });
    format!("http://127.0.0.1:{port}")
}

async fn reply(stream: TcpStream, pages: Arc<HashMap<String, String>>) -> Option<()> {
    let mut lines = BufReader::new(stream).lines();
    let request = lines.next_line().await.ok()??;
    while !lines.next_line().await.ok()??.is_empty() {}
    let url = url::Url::parse(&format!("http://test{}", request.split(' ').nth(1)?)).ok()?;
    let query: HashMap<_, _> = url.query_pairs().into_owned().collect();
    if query.contains_key("drop") {
        return None;
    }
    if query.contains_key("never") {
        return std::future::pending().await;
    }
    if let Some(delay) = query.get("delay") {
        tokio::time::sleep(Duration::from_millis(delay.parse().ok()?)).await;
    }
    let page = pages.get(url.path());
    let status =
        query.get("status").map_or(if page.is_some() || !query.is_empty() { "200" } else { "404" }, |status| status);
    let script = url.path().ends_with(".js");
    let kind =
        query.get("type").map_or(if script { "text/javascript" } else { "text/html; charset=utf-8" }, |kind| kind);
    let location = query.get("to").map(|to| format!("Location: {to}\r\n")).unwrap_or_default();
    let body =
        page.map(|page| if script { page.clone() } else { format!("<!doctype html>{page}") }).unwrap_or_default();
    let length =
        if query.contains_key("endless") { String::new() } else { format!("Content-Length: {}\r\n", body.len()) };
    let head = format!("HTTP/1.1 {status} X\r\nContent-Type: {kind}\r\n{location}{length}Connection: close\r\n\r\n");
    lines.get_mut().write_all((head + &body).as_bytes()).await.ok()?;
    if query.contains_key("endless") {
        return std::future::pending().await;
    }
    // Closing with a request body unread would reset the connection.
    while lines.next_line().await.ok()?.is_some() {}
    None
}
