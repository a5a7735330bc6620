//! One request to one provider, with no retry.

use crate::provider::{Endpoint, Provider};
use crate::{ModelError, Prompt};
use genai::adapter::AdapterKind;
use genai::chat::{ChatMessage, ChatOptions, ChatRequest, ContentPart, JsonSpec, ReasoningEffort, StopReason};
use genai::resolver::AuthData;
use genai::{ModelIden, ServiceTarget, webc};
use serde_json::{Value, json};
use std::time::Duration;

pub struct Client {
    provider: Provider,
    name: String,
    endpoint: Endpoint,
    http: reqwest::Client,
    chat: genai::Client,
}

/// A reply that has been paid for, whether or not it is of use.
pub struct Completion {
    pub text: Result<String, ModelError>,
    /// Some of the reply itself was written, and not only thoughts.
    pub has_begun: bool,
    pub prompt_tokens: Option<u64>,
    pub reply_tokens: Option<u64>,
}

impl Client {
    pub fn new(provider: Provider, name: &str, endpoint: Endpoint, timeout: Duration) -> Result<Self, ModelError> {
        // A redirect would carry the key to another host.
        let http = reqwest::Client::builder().timeout(timeout).redirect(reqwest::redirect::Policy::none());
        // No proxy can reach this machine's own server.
        let is_local = match endpoint.url.host() {
            Some(url::Host::Ipv4(own)) => own.is_loopback() || own.is_unspecified(),
            Some(url::Host::Ipv6(own)) => own.is_loopback(),
            name => name == Some(url::Host::Domain("localhost")),
        };
        let http = if is_local { http.no_proxy() } else { http }.build();
        let http = http.map_err(|error| ModelError::of_transport(&error))?;
        let chat = genai::Client::builder().with_reqwest(http.clone()).build().map_err(explain)?;
        Ok(Self { provider, name: name.into(), endpoint, http, chat })
    }

    /// What tells this model from another of its name.
    pub fn identity(&self) -> String {
        format!("{:?} {} {}", self.provider, self.endpoint.url, self.name)
    }

    pub async fn complete(&self, prompt: &Prompt, most_tokens: u32) -> Result<Completion, ModelError> {
        let completion = match self.provider {
            Provider::OpenAi => self.by_library(AdapterKind::OpenAI, prompt, most_tokens).await,
            Provider::Anthropic => self.by_library(AdapterKind::Anthropic, prompt, most_tokens).await,
            Provider::Gemini => self.by_library(AdapterKind::Gemini, prompt, most_tokens).await,
            Provider::Ollama => self.by_ollama(prompt, most_tokens).await,
        };
        completion.map_err(|error| error.without(&self.endpoint.key))
    }

    /// It sets no temperature, since reasoning models refuse a request that does.
    async fn by_library(&self, kind: AdapterKind, prompt: &Prompt, most_tokens: u32) -> Result<Completion, ModelError> {
        let target = ServiceTarget {
            endpoint: genai::resolver::Endpoint::from_owned(self.endpoint.url.as_str()),
            auth: AuthData::from_single(&self.endpoint.key),
            model: ModelIden::new(kind, shielded(kind, &self.name)),
        };
        let picture = prompt.picture.iter().map(|own| ContentPart::from_binary_base64("image/png", own.as_str(), None));
        let parts: Vec<ContentPart> = [ContentPart::from_text(&prompt.question)].into_iter().chain(picture).collect();
        let request = ChatRequest::new(vec![ChatMessage::user(parts)]).with_system(prompt.instructions);
        // `genai` picks this key by the model's name, which an Azure deployment need not have.
        let host = self.endpoint.url.host_str().unwrap_or_default();
        let is_openai =
            kind == AdapterKind::OpenAI && (host == "api.openai.com" || self.endpoint.url.path().contains("/openai/"));
        let mut body = if kind == AdapterKind::Gemini { json!({}) } else { json!({ "model": self.name }) };
        let options = if is_openai {
            body["max_completion_tokens"] = most_tokens.into();
            ChatOptions::default()
        } else {
            ChatOptions::default().with_max_tokens(most_tokens)
        };
        let options = options
            .with_extra_body(body)
            .with_response_format(JsonSpec::new(prompt.role, prompt.schema.clone()))
            .with_normalize_reasoning_content(true)
            .with_capture_raw_body(true);
        let response = self.chat.exec_chat(target, request, Some(&options)).await.map_err(explain)?;
        let body = response.captured_raw_body.as_ref().unwrap_or(&Value::Null);
        let text = match (&response.stop_reason, error_in(body)) {
            (_, Some(error)) => return Err(error),
            (Some(StopReason::MaxTokens(_)), _) => Err(ModelError::CutOff),
            (Some(StopReason::ContentFilter(_)), _) => Err(ModelError::Refused),
            _ => response.first_text().map(String::from).ok_or(ModelError::Malformed),
        };
        let count = |tokens: Option<i32>| u64::try_from(tokens?).ok();
        let usage = &response.usage;
        let has_begun = response.first_text().is_some_and(|text| text.trim_start().starts_with('{'));
        Ok(Completion {
            text,
            has_begun,
            prompt_tokens: count(usage.prompt_tokens),
            reply_tokens: count(usage.completion_tokens),
        })
    }

    /// `genai` drops the schema on its way to Ollama, which would also cut a long prompt short without a word.
    async fn by_ollama(&self, prompt: &Prompt, most_tokens: u32) -> Result<Completion, ModelError> {
        let body = json!({
            "model": self.name,
            "messages": [
                { "role": "system", "content": prompt.instructions },
                { "role": "user", "content": prompt.question, "images": prompt.picture.as_slice() },
            ],
            "format": prompt.schema,
            "stream": false,
            "truncate": false,
            "shift": false,
            "options": { "temperature": 0, "num_predict": most_tokens },
        });
        let mut request = self.http.post(format!("{}api/chat", self.endpoint.url)).json(&body);
        if !self.endpoint.key.is_empty() {
            request = request.bearer_auth(&self.endpoint.key);
        }
        let response = request.send().await.map_err(|error| ModelError::of_transport(&error))?;
        let (status, headers) = (response.status(), response.headers().clone());
        let text = response.text().await.map_err(|error| ModelError::of_transport(&error))?;
        if !status.is_success() {
            return Err(ModelError::of_response(status.as_u16(), &headers, &text));
        }
        let reply: Value = serde_json::from_str(&text).map_err(|_| no_api())?;
        let text = match reply["done_reason"].as_str() {
            Some("length") => Err(ModelError::CutOff),
            _ => reply["message"]["content"].as_str().map(String::from).ok_or(ModelError::Malformed),
        };
        Ok(Completion {
            text,
            has_begun: reply["message"]["content"].as_str().is_some_and(|text| !text.is_empty()),
            prompt_tokens: reply["prompt_eval_count"].as_u64(),
            reply_tokens: reply["eval_count"].as_u64(),
        })
    }
}

/// `genai` takes a closing `-max` or `-high` off a name, as an effort. So it gets a name with no such ending, and the
/// body gets the real one. Gemini has the name in its address, where an escaped hyphen serves.
fn shielded(kind: AdapterKind, name: &str) -> String {
    match (ReasoningEffort::from_model_name(name), name.rsplit_once('-')) {
        ((Some(_), _), Some((stem, last))) if kind == AdapterKind::Gemini => format!("{stem}%2D{last}"),
        ((Some(_), _), _) => format!("{name}."),
        _ => name.into(),
    }
}

fn no_api() -> ModelError {
    ModelError::Unreachable("what answers at its address speaks no JSON".into())
}

/// A fault that comes with the status 200.
fn error_in(body: &Value) -> Option<ModelError> {
    let is_refused =
        body["choices"][0]["message"]["refusal"].is_string() || body["promptFeedback"]["blockReason"].is_string();
    // OpenRouter passes on the status of the provider behind it.
    let status = body["error"]["code"].as_u64().and_then(|code| u16::try_from(code).ok());
    let passed_on = status.map(|status| ModelError::of_response(status, &Default::default(), &body.to_string()));
    passed_on.or(is_refused.then_some(ModelError::Refused))
}

fn explain(error: genai::Error) -> ModelError {
    match error {
        genai::Error::WebModelCall { webc_error, .. } => match webc_error {
            webc::Error::ResponseFailedStatus { status, body, headers } => {
                ModelError::of_response(status.as_u16(), &headers, &body)
            }
            webc::Error::Reqwest(error) => ModelError::of_transport(&error),
            _ => no_api(),
        },
        genai::Error::ChatResponseGeneration { response_body, .. } => {
            let stop = response_body["candidates"][0]["finishReason"].as_str().map(|why| why.to_string().into());
            error_in(&response_body).unwrap_or(match stop {
                Some(StopReason::MaxTokens(_)) => ModelError::CutOff,
                Some(StopReason::ContentFilter(_)) => ModelError::Refused,
                _ => ModelError::Malformed,
            })
        }
        other => ModelError::Unreachable(other.to_string()),
    }
}
