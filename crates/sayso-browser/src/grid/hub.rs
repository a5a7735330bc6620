//! The HTTP side of a Grid.

use crate::rpc::text;
use crate::{BrowserError, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;
use reqwest::{Client, Method, StatusCode};
use serde_json::{Value, json};
use std::error::Error;
use std::io::{Cursor, Write};
use std::path::Path;
use std::time::Duration;
use url::Url;

const CONNECTING: Duration = Duration::from_secs(10);
const ANSWERING: Duration = Duration::from_secs(30);
/// A Grid ends the wait in its queue by itself, by default after five minutes.
const QUEUEING: Duration = Duration::from_secs(3600);

pub struct Hub {
    /// Without credentials, so that no message can hold them.
    url: Url,
    credentials: Option<(String, String)>,
    client: Client,
}

/// The address as it may be shown.
pub fn without_credentials(url: &Url) -> Url {
    let mut bare = url.clone();
    let _ = (bare.set_username(""), bare.set_password(None));
    bare
}

impl Hub {
    pub fn new(url: &Url) -> Result<Self> {
        let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let credentials = Some((decoded(url.username()), decoded(url.password().unwrap_or_default())))
            .filter(|(user, password)| !user.is_empty() || !password.is_empty());
        // The WebSocket goes through no proxy, so neither does this.
        let client = Client::builder().connect_timeout(CONNECTING).no_proxy().build();
        Ok(Self {
            url: without_credentials(url),
            credentials,
            client: client.map_err(|error| BrowserError::Launch(error.to_string()))?,
        })
    }

    pub fn authorization(&self) -> Option<String> {
        self.credentials
            .as_ref()
            .map(|(user, password)| format!("Basic {}", STANDARD.encode(format!("{user}:{password}"))))
    }

    /// A Grid often advertises an address that is good only inside its own network, so only the path is its word.
    pub fn socket(&self, advertised: &str) -> Option<String> {
        let mut url = self.url.join(Url::parse(advertised).ok()?.path()).ok()?;
        url.set_scheme(if self.url.scheme() == "https" { "wss" } else { "ws" }).ok()?;
        (url.host() == self.url.host()).then(|| url.into())
    }

    pub async fn status(&self) -> Result<Value> {
        self.send(Method::GET, "status", None, ANSWERING).await
    }

    pub async fn new_session(&self, capabilities: &Value) -> Result<Value> {
        self.send(Method::POST, "session", Some(json!({ "capabilities": { "alwaysMatch": capabilities } })), QUEUEING)
            .await
    }

    pub async fn end_session(&self, id: &str) -> Result<()> {
        self.send(Method::DELETE, &format!("session/{id}"), None, ANSWERING).await.map(drop)
    }

    /// Returns the file's path on the session's node.
    pub async fn upload(&self, id: &str, file: &Path) -> Result<String> {
        let zipped =
            zipped(file).map_err(|error| BrowserError::BadInput(format!("cannot read {}: {error}", file.display())))?;
        let body = json!({ "file": STANDARD.encode(zipped) });
        Ok(text(&self.send(Method::POST, &format!("session/{id}/se/file"), Some(body), QUEUEING).await?).into())
    }

    async fn send(&self, method: Method, path: &str, body: Option<Value>, limit: Duration) -> Result<Value> {
        let mut request = self.client.request(method, format!("{}/{path}", self.url.as_str().trim_end_matches('/')));
        if let Some(authorization) = self.authorization() {
            request = request.header("Authorization", authorization);
        }
        // A Grid refuses JSON that does not name its encoding.
        let request = request.timeout(limit).header("Content-Type", "application/json; charset=utf-8");
        let request = body.iter().fold(request, |request, body| request.json(body));
        let response = request.send().await.map_err(|error| {
            let causes = std::iter::successors(Some(&error as &dyn Error), |error| (*error).source());
            self.fault(&format!("cannot be reached: {}", causes.last().map(ToString::to_string).unwrap_or_default()))
        })?;
        let status = response.status();
        let value = response.json::<Value>().await.ok().and_then(|mut reply| reply.get_mut("value").map(Value::take));
        match (status, value) {
            (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, _) => {
                Err(self.fault("wants another user name and password, as in https://USER:PASSWORD@host"))
            }
            (_, Some(value)) if status.is_success() => Ok(value),
            (_, Some(value)) => {
                Err(self.fault(&format!("says: {}", text(&value["message"]).lines().next().unwrap_or_default())))
            }
            (_, None) => Err(self.fault(&format!("answers {status}, and not as a Selenium Grid does"))),
        }
    }

    pub fn fault(&self, what: &str) -> BrowserError {
        let secrets = self.credentials.iter().flat_map(|(user, password)| [password, user]).filter(|own| own.len() > 2);
        let is_quoted = what.starts_with("says: ");
        let what = secrets.filter(|_| is_quoted).fold(what.to_owned(), |what, secret| what.replace(secret, "•••"));
        BrowserError::Grid(format!("the Grid at {} {}", self.url, what.trim_end()))
    }
}

fn zipped(file: &Path) -> std::io::Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    // Java reads a stored entry only if its size comes first, which a seekable writer sees to.
    let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    archive.start_file(file.file_name().unwrap_or_default().to_string_lossy(), options)?;
    archive.write_all(&std::fs::read(file)?)?;
    Ok(archive.finish()?.into_inner())
}
