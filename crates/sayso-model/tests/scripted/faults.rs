use crate::server::{GOOD, KEY, PROVIDERS, Reply, Server, ask, hasty, prompt, says, status, stopped};
use sayso_model::{ModelError, ModelOptions};
use serde_json::json;
use std::time::Duration;

fn error(code: u16, message: &str) -> Reply {
    status(code, json!({ "error": { "message": message } }))
}

#[tokio::test]
async fn a_busy_provider_is_tried_again_but_not_for_ever() {
    for provider in PROVIDERS {
        let limited = Reply { retry_after: Some("0"), ..error(429, "slow down") };
        let (reply, calls) = ask(provider, [limited, error(529, "Overloaded"), says(provider, GOOD)]).await;
        assert_eq!((reply.is_ok(), calls), (true, 3), "{provider}");
        let (reply, calls) = ask(provider, [error(503, "down")]).await;
        assert!(matches!((&reply, calls), (Err(ModelError::Busy { status: 503, .. }), 4)), "{provider}: {reply:?}");
    }
}

#[tokio::test]
async fn a_long_retry_after_is_not_waited_for() {
    let delay = json!({ "@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "3600s" });
    for (provider, reply) in [
        ("anthropic", Reply { retry_after: Some("3600"), ..error(429, "slow down") }),
        ("openai", Reply { retry_after: Some("Fri, 01 Jan 2100 00:00:00 GMT"), ..error(429, "slow down") }),
        ("gemini", status(429, json!({ "error": { "status": "RESOURCE_EXHAUSTED", "details": [delay] } }))),
    ] {
        let (Err(ModelError::Busy { retry_after, .. }), 1) = ask(provider, [reply]).await else { panic!("{provider}") };
        assert!(retry_after >= Some(Duration::from_secs(3600)));
    }
}

#[tokio::test]
async fn a_server_that_never_answers_is_given_up() {
    for provider in PROVIDERS {
        let server = Server::start([Reply { hangs: true, ..Reply::default() }]).await;
        let model = server.model(provider, ModelOptions { timeout: Duration::from_millis(50), ..hasty() });
        assert_eq!(model.ask(&prompt("One?")).await, Err(ModelError::TimedOut));
        assert_eq!(model.ask(&prompt("Two?")).await, Err(ModelError::TimedOut));
        assert_eq!(model.usage().calls, 2, "{provider}");
    }
}

#[tokio::test]
async fn a_dead_address_is_named() {
    let url = format!("http://{}", std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    for provider in PROVIDERS {
        let model = Server { url: url.clone(), requests: Default::default() }.model(provider, hasty());
        let message = model.ask(&prompt("Which?")).await.unwrap_err().to_string();
        assert!(message.contains("cannot be reached") && message.contains(&url), "{message}");
    }
}

#[tokio::test]
async fn a_cut_off_reply_gets_more_room_once() {
    for (provider, stop) in PROVIDERS.into_iter().zip(["length", "max_tokens", "MAX_TOKENS", "length"]) {
        // Even a text that happens to be whole is not trusted.
        assert_eq!(ask(provider, [stopped(provider, GOOD, stop)]).await, (Err(ModelError::CutOff), 2), "{provider}");
        assert!(ask(provider, [stopped(provider, "{\"pi", stop), says(provider, GOOD)]).await.0.is_ok());
    }
}

#[tokio::test]
async fn a_model_that_thinks_gets_more_room_than_one_that_runs_on() {
    for (text, room) in [("", 16_384), ("{\"pi", 4096)] {
        let server = Server::start([stopped("openai", text, "length"), says("openai", GOOD)]).await;
        assert!(server.model("openai", hasty()).ask(&prompt("Which?")).await.is_ok());
        assert_eq!(server.requests.lock().unwrap()[1].body["max_tokens"], room);
    }
}

#[tokio::test]
async fn a_refusal_is_final() {
    let declined = json!({ "message": { "content": null, "refusal": "No." }, "finish_reason": "stop" });
    for (provider, reply) in [
        ("openai", status(200, json!({ "choices": [declined] }))),
        ("openai", stopped("openai", "", "content_filter")),
        ("anthropic", stopped("anthropic", "", "refusal")),
        ("gemini", status(200, json!({ "promptFeedback": { "blockReason": "SAFETY" } }))),
        ("gemini", status(200, json!({ "candidates": [{ "finishReason": "SAFETY" }] }))),
    ] {
        assert_eq!(ask(provider, [reply]).await, (Err(ModelError::Refused), 1), "{provider}");
    }
}

#[tokio::test]
async fn a_reply_must_fit_the_schema() {
    for provider in PROVIDERS {
        for text in ["The second.", "", r#"{"pick":"7"}"#, r#"{"pick":2}"#, r#"{"pick":"2","run":"x"}"#, "{}"] {
            assert_eq!(ask(provider, [says(provider, text)]).await, (Err(ModelError::Malformed), 2), "{text}");
        }
        assert!(ask(provider, [says(provider, &format!("```json\n{GOOD}\n```"))]).await.0.is_ok());
    }
}

#[tokio::test]
async fn a_wrong_key_is_neither_tried_again_nor_shown() {
    let invalid = json!({ "message": "API key not valid.", "details": [{ "reason": "API_KEY_INVALID" }] });
    for (provider, reply) in [
        ("openai", error(401, &format!("Incorrect API key provided: {KEY}"))),
        ("anthropic", status(401, json!({ "type": "error", "error": { "type": "authentication_error" } }))),
        ("gemini", status(400, json!({ "error": invalid }))),
        ("ollama", status(401, json!({ "error": "unauthorized" }))),
    ] {
        let (Err(error @ ModelError::WrongKey(_)), 1) = ask(provider, [reply]).await else { panic!("{provider}") };
        assert!(!error.to_string().contains(KEY));
    }
}

#[tokio::test]
async fn spent_credit_is_no_rate_limit() {
    let spent = status(429, json!({ "error": { "message": "See your plan.", "code": "insufficient_quota" } }));
    assert_eq!(ask("openai", [spent]).await, (Err(ModelError::NoQuota("See your plan.".into())), 1));
    let empty = status(
        400,
        json!({ "type": "error", "error": { "type": "invalid_request_error", "message": "Your credit balance is too low." } }),
    );
    assert!(matches!(ask("anthropic", [empty]).await, (Err(ModelError::NoQuota(_)), 1)));
    let passed_on = status(200, json!({ "error": { "message": "No credit.", "code": 402 } }));
    assert_eq!(ask("openai", [passed_on]).await, (Err(ModelError::NoQuota("No credit.".into())), 1));
}

#[tokio::test]
async fn an_overfull_context_is_named() {
    for (provider, reply) in [
        ("openai", status(400, json!({ "error": { "message": "Reduce it.", "code": "context_length_exceeded" } }))),
        ("openai", error(400, "the request exceeds the available context size")),
        ("anthropic", error(400, "prompt is too long: 9 tokens > 8 maximum")),
        ("anthropic", error(413, "request_too_large")),
        ("gemini", error(400, "The input token count (9) exceeds the maximum number of tokens allowed (8).")),
        ("ollama", status(400, json!({ "error": "the input length exceeds the context length" }))),
    ] {
        assert!(matches!(ask(provider, [reply]).await, (Err(ModelError::Overfull(_)), 1)), "{provider}");
    }
}

#[tokio::test]
async fn an_unknown_model_is_reported_in_the_providers_words() {
    let (reply, calls) = ask("ollama", [status(404, json!({ "error": "model 'tiny' not found" }))]).await;
    assert_eq!((reply, calls), (Err(ModelError::Rejected { status: 404, detail: "model 'tiny' not found".into() }), 1));
}
