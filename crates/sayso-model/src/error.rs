use reqwest::header::HeaderMap;
use serde_json::Value;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use thiserror::Error;

const LONGEST_DETAIL: usize = 300;
/// How OpenAI, vLLM, Anthropic, Gemini, llama.cpp and Ollama say that a prompt is too long.
const OVERFULL: [&str; 6] =
    ["context_length", "context length", "too long", "exceeds the maximum number", "context size", "context window"];

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum ModelError {
    #[error("\"{0}\" is no model: write openai:NAME, anthropic:NAME, gemini:NAME, ollama:NAME or transcript:FILE")]
    BadName(String),
    #[error("{0} is no http or https address")]
    BadAddress(&'static str),
    #[error("the model needs a key: set {0}")]
    NoKey(&'static str),
    #[error("the model's provider refused the key: {0}")]
    WrongKey(String),
    #[error("the model's quota or credit is used up: {0}")]
    NoQuota(String),
    #[error("the model cannot be reached: {0}")]
    Unreachable(String),
    #[error("the model did not answer in time")]
    TimedOut,
    #[error("the model's provider is busy or down, and answered {status}: {detail}")]
    Busy { status: u16, detail: String, retry_after: Option<Duration> },
    #[error("the prompt does not fit the model's context: {0}")]
    Overfull(String),
    #[error("the model's provider answered {status}: {detail}")]
    Rejected { status: u16, detail: String },
    #[error("the model's reply was cut off at its limit of tokens, even with more room")]
    CutOff,
    #[error("the model refused to answer")]
    Refused,
    #[error("the model's reply was not the JSON that was asked for")]
    Malformed,
    #[error("the model's budget of {0} tokens is used up")]
    OverBudget(u64),
    #[error("the transcript has no reply to this question of the role \"{0}\"")]
    NotInTranscript(&'static str),
    #[error("the transcript {}: {cause}", path.display())]
    Transcript { path: PathBuf, cause: String },
}

impl ModelError {
    /// The endpoint works, and this question has no answer. A step is then as unclear as with no model.
    pub fn is_no_answer(&self) -> bool {
        matches!(self, Self::CutOff | Self::Refused | Self::Malformed | Self::OverBudget(_))
    }

    pub fn help(&self) -> Option<&'static str> {
        Some(match self {
            Self::WrongKey(_) => "correct the key in the environment",
            Self::Unreachable(_) => "start the model's server, or correct its address",
            Self::TimedOut => "raise model_timeout, or use a faster model",
            Self::Busy { .. } => "try again later; what has been answered is in the cache",
            Self::Overfull(_) => "use a model with a context of 4,096 tokens or more",
            Self::Rejected { .. } => "see that the model's name is right, and that it has structured output",
            Self::OverBudget(_) => "raise model_budget",
            Self::NotInTranscript(_) => "the step or the page has changed; record the transcript again",
            _ => return None,
        })
    }

    /// What an HTTP status other than success means.
    pub(crate) fn of_response(status: u16, headers: &HeaderMap, body: &str) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let message = [&json["error"]["message"], &json["error"], &json["message"]].into_iter().find_map(Value::as_str);
        let words: Vec<&str> = message.unwrap_or(body).split_whitespace().collect();
        let detail: String = words.join(" ").chars().take(LONGEST_DETAIL).collect();
        let says = |words: &str| body.to_lowercase().contains(words);
        match status {
            401 | 403 => Self::WrongKey(detail),
            // Gemini gives a wrong key the status of a bad request.
            400 if says("api_key_invalid") => Self::WrongKey(detail),
            402 => Self::NoQuota(detail),
            // So does Anthropic an empty account.
            400 if says("credit balance") || says("usage limits") => Self::NoQuota(detail),
            429 if says("insufficient_quota") => Self::NoQuota(detail),
            413 => Self::Overfull(detail),
            400 | 500 if OVERFULL.into_iter().any(says) => Self::Overfull(detail),
            408 | 409 | 429 | 500.. => Self::Busy { status, detail, retry_after: retry_after(headers, &json) },
            _ => Self::Rejected { status, detail },
        }
    }

    pub(crate) fn of_transport(error: &reqwest::Error) -> Self {
        let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
        let place = error.url().map(|url| format!(" at {}", url.origin().ascii_serialization())).unwrap_or_default();
        match causes.last() {
            _ if error.is_timeout() => Self::TimedOut,
            cause => Self::Unreachable(format!("{}{place}", cause.map(ToString::to_string).unwrap_or_default())),
        }
    }

    /// A provider may quote the key back.
    pub(crate) fn without(mut self, key: &str) -> Self {
        if let Self::WrongKey(detail)
        | Self::NoQuota(detail)
        | Self::Busy { detail, .. }
        | Self::Rejected { detail, .. } = &mut self
            && !key.is_empty()
        {
            *detail = detail.replace(key, "•••");
        }
        self
    }
}

/// In seconds or as a date in the header; Gemini has it in the body.
fn retry_after(headers: &HeaderMap, body: &Value) -> Option<Duration> {
    let header = headers.get("retry-after").and_then(|value| value.to_str().ok());
    let in_body = || body["error"]["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str());
    let text = header.or_else(|| in_body()?.strip_suffix('s'))?;
    let until = || Some(httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).unwrap_or_default());
    text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).or_else(until)
}
