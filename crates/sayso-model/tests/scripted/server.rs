use axum::http::{HeaderMap, StatusCode, Uri};
use sayso_model::{Model, ModelError, ModelOptions, Prompt};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub const PROVIDERS: [&str; 4] = ["openai", "anthropic", "gemini", "ollama"];
pub const KEY: &str = "key-1234567890";
pub const GOOD: &str = r#"{"pick":"2"}"#;

#[derive(Clone, Default)]
pub struct Reply {
    pub status: u16,
    pub body: String,
    pub retry_after: Option<&'static str>,
    pub hangs: bool,
}

pub struct Request {
    pub path: String,
    pub headers: HeaderMap,
    pub body: Value,
}

pub struct Server {
    pub url: String,
    pub requests: Arc<Mutex<Vec<Request>>>,
}

pub fn status(status: u16, body: Value) -> Reply {
    Reply { status, body: body.to_string(), ..Reply::default() }
}

/// A completion as this provider sends it. `stop` is in its own words.
pub fn stopped(provider: &str, text: &str, stop: &str) -> Reply {
    let body = match provider {
        "openai" => json!({
            "choices": [{ "index": 0, "message": { "role": "assistant", "content": text }, "finish_reason": stop }],
            "usage": { "prompt_tokens": 40, "completion_tokens": 5, "total_tokens": 45 },
        }),
        "anthropic" => json!({
            "type": "message", "role": "assistant", "content": [{ "type": "text", "text": text }], "stop_reason": stop,
            "usage": { "input_tokens": 40, "output_tokens": 5 },
        }),
        "gemini" => json!({
            "candidates": [{ "content": { "role": "model", "parts": [{ "text": text }] }, "finishReason": stop }],
            "usageMetadata": { "promptTokenCount": 40, "candidatesTokenCount": 5, "totalTokenCount": 45 },
        }),
        _ => json!({
            "message": { "role": "assistant", "content": text }, "done": true, "done_reason": stop,
            "prompt_eval_count": 40, "eval_count": 5,
        }),
    };
    status(200, body)
}

pub fn says(provider: &str, text: &str) -> Reply {
    let stop = [("anthropic", "end_turn"), ("gemini", "STOP")].into_iter().find(|(own, _)| *own == provider);
    stopped(provider, text, stop.map_or("stop", |(_, stop)| stop))
}

pub fn prompt(question: &str) -> Prompt {
    let schema = json!({ "type": "object", "properties": { "pick": { "type": "string", "enum": ["1", "2", "none"] } }, "required": ["pick"], "additionalProperties": false });
    Prompt { role: "pick", instructions: "Pick one.", question: question.into(), schema, picture: None }
}

pub fn hasty() -> ModelOptions {
    ModelOptions { backoff: Duration::from_millis(1), ..ModelOptions::default() }
}

impl Server {
    /// The last reply is given for ever.
    pub async fn start(replies: impl IntoIterator<Item = Reply>) -> Self {
        let replies = Arc::new(Mutex::new(VecDeque::from_iter(replies)));
        let requests = Arc::<Mutex<Vec<Request>>>::default();
        let seen = requests.clone();
        let answer = move |uri: Uri, headers: HeaderMap, body: String| async move {
            let body = serde_json::from_str(&body).unwrap();
            seen.lock().unwrap().push(Request { path: uri.to_string(), headers, body });
            let reply = {
                let mut replies = replies.lock().unwrap();
                if replies.len() > 1 { replies.pop_front().unwrap() } else { replies[0].clone() }
            };
            if reply.hangs {
                std::future::pending::<()>().await;
            }
            let mut headers = HeaderMap::new();
            headers.insert("content-type", "application/json".parse().unwrap());
            reply.retry_after.map(|wait| headers.insert("retry-after", wait.parse().unwrap()));
            (StatusCode::from_u16(reply.status).unwrap(), headers, reply.body)
        };
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(answer)).into_future());
        Self { url, requests }
    }

    pub fn model(&self, provider: &str, options: ModelOptions) -> Model {
        self.named(&format!("{provider}:tiny"), "", options)
    }

    pub fn named(&self, name: &str, path: &str, options: ModelOptions) -> Model {
        let variable = |name: &str| Some(if name.ends_with("_KEY") { KEY.into() } else { self.url.clone() + path });
        Model::new(name.parse().unwrap(), options, &variable).unwrap()
    }

    pub fn calls(&self) -> usize {
        self.requests.lock().unwrap().len()
    }
}

/// What one question comes to, and how many requests that took.
pub async fn ask(provider: &str, replies: impl IntoIterator<Item = Reply>) -> (Result<Value, ModelError>, usize) {
    let server = Server::start(replies).await;
    (server.model(provider, hasty()).ask(&prompt("Which?")).await, server.calls())
}
