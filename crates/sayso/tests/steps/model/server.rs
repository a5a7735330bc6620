//! An OpenAI-compatible server on loopback, whose model is a function of the question.

use crate::loopback::serve;
use axum::http::StatusCode;
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};

pub struct Question {
    pub role: String,
    pub text: String,
    pub has_picture: bool,
}

impl Question {
    pub fn step(&self) -> &str {
        self.text.lines().find(|line| line.starts_with("Step")).unwrap_or(&self.text)
    }

    /// The first ref after these words in the outline.
    pub fn reference(&self, words: &str) -> String {
        let outline = self.text.split_once("\nPage:\n").map_or("", |(_, outline)| outline);
        let rest = outline.split_once(words).map_or("", |(_, rest)| rest);
        rest.split([' ', ':', '\n']).find(|word| sayso_view::node_of(word).is_some()).unwrap_or_default().into()
    }

    /// Each move is `verb|words before its ref|value`. Asked what the step asks for, it says `effect`.
    pub fn answer(&self, moves: &[&str], effect: &str) -> Value {
        let one = |text: &&str| {
            let parts: Vec<&str> = text.split('|').collect();
            let reference = if parts[1].is_empty() { String::new() } else { self.reference(parts[1]) };
            json!({ "do": parts[0], "ref": reference, "value": parts[2] })
        };
        match self.role.as_str() {
            "effect" => json!({ "effect": effect }),
            _ => json!({ "moves": moves.iter().map(one).collect::<Value>(), "status": "done", "why": "" }),
        }
    }
}

pub struct ModelServer {
    pub url: String,
    /// The bodies of the requests.
    pub requests: Arc<Mutex<Vec<String>>>,
    _runtime: tokio::runtime::Runtime,
}

impl ModelServer {
    /// A reply that is a number is sent as an HTTP status.
    pub fn start(model: impl Fn(&Question) -> Value + Send + Sync + 'static) -> Self {
        let (requests, model) = (Arc::<Mutex<Vec<String>>>::default(), Arc::new(model));
        let seen = requests.clone();
        let answer = move |body: String| async move {
            let request: Value = serde_json::from_str(&body).unwrap();
            seen.lock().unwrap().push(body);
            let text = |pointer: &str| request.pointer(pointer).unwrap().as_str().unwrap().to_string();
            // OpenAI's JSON mode refuses a prompt that does not mention JSON.
            assert!(text("/messages/0/content").contains("JSON"));
            let has_picture = request["messages"][1]["content"].is_array();
            let question = text(if has_picture { "/messages/1/content/0/text" } else { "/messages/1/content" });
            let reply =
                model(&Question { role: text("/response_format/json_schema/name"), text: question, has_picture });
            let status = reply.as_u64().map_or(StatusCode::OK, |code| StatusCode::from_u16(code as u16).unwrap());
            let choice = json!({ "message": { "content": reply.to_string() }, "finish_reason": "stop" });
            (status, [("content-type", "application/json")], json!({ "choices": [choice] }).to_string())
        };
        let (url, runtime) = serve(axum::Router::new().fallback(answer));
        Self { url, requests, _runtime: runtime }
    }
}
