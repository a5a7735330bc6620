//! An OpenAI-compatible server on loopback, whose model is a function of the question.

use crate::loopback::serve;
use axum::http::StatusCode;
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};

pub struct Question {
    pub role: String,
    pub text: String,
}

impl Question {
    /// The number of the first option that has these words, or else "none".
    pub fn option(&self, words: &str) -> String {
        let mut options = self
            .text
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter(|(number, _)| number.parse::<u8>().is_ok());
        options.find(|(_, option)| option.contains(words)).map_or("none", |(number, _)| number).into()
    }

    pub fn is_foil(&self) -> bool {
        self.text.contains("herring")
    }

    pub fn vote(&self, pick: &str, value: &str) -> Value {
        if self.role == "pick" { json!({ "pick": pick }) } else { json!({ "pick": pick, "value": value }) }
    }

    /// As a model that is sure of these words, and careful about all else.
    pub fn sure_of(&self, words: &str) -> Value {
        self.vote(&if self.is_foil() { "none".into() } else { self.option(words) }, "")
    }
}

/// Each clause is `act|target|within|value`.
pub fn reading(clauses: &[&str]) -> Value {
    let clause = |text: &&str| {
        let parts: Vec<&str> = text.split('|').collect();
        json!({ "act": parts[0], "target": parts[1], "within": parts[2], "value": parts[3] })
    };
    json!({ "clauses": clauses.iter().map(clause).collect::<Value>() })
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
            let text = |pointer| request.pointer(pointer).unwrap().as_str().unwrap().to_string();
            let reply =
                model(&Question { role: text("/response_format/json_schema/name"), text: text("/messages/1/content") });
            let status = reply.as_u64().map_or(StatusCode::OK, |code| StatusCode::from_u16(code as u16).unwrap());
            let choice = json!({ "message": { "content": reply.to_string() }, "finish_reason": "stop" });
            (status, [("content-type", "application/json")], json!({ "choices": [choice] }).to_string())
        };
        let (url, runtime) = serve(axum::Router::new().fallback(answer));
        Self { url, requests, _runtime: runtime }
    }
}
