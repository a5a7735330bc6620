use crate::server::{GOOD, KEY, Request, Server, hasty, prompt, says};
use sayso_model::{Model, ModelError};
use serde_json::{Value, json};

async fn request(provider: &str) -> Request {
    let server = Server::start([says(provider, GOOD)]).await;
    let model = server.model(provider, hasty());
    assert_eq!(model.ask(&prompt("Which?")).await, Ok(json!({ "pick": "2" })));
    let usage = model.usage();
    assert_eq!((usage.calls, usage.prompt_tokens, usage.reply_tokens), (1, 40, 5));
    server.requests.lock().unwrap().remove(0)
}

fn messages() -> Value {
    json!([{ "role": "system", "content": "Pick one." }, { "role": "user", "content": "Which?" }])
}

#[tokio::test]
async fn openai() {
    let Request { path, headers, body } = request("openai").await;
    assert_eq!(path, "/chat/completions");
    assert_eq!(headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!((&body["model"], &body["messages"]), (&json!("tiny"), &messages()));
    let format = &body["response_format"];
    assert_eq!((&format["type"], &format["json_schema"]["strict"]), (&json!("json_schema"), &json!(true)));
    assert_eq!(format["json_schema"]["schema"], prompt("").schema);
}

#[tokio::test]
async fn anthropic() {
    let Request { path, headers, body } = request("anthropic").await;
    assert_eq!(path, "/v1/messages");
    assert_eq!(headers["x-api-key"], KEY);
    assert!(headers.contains_key("anthropic-version") && body["max_tokens"].is_u64());
    assert_eq!((&body["system"], &body["messages"][0]), (&json!("Pick one."), &messages()[1]));
    assert_eq!(body["output_config"]["format"], json!({ "type": "json_schema", "schema": prompt("").schema }));
}

#[tokio::test]
async fn gemini() {
    let Request { path, headers, body } = request("gemini").await;
    assert_eq!(path, "/v1beta/models/tiny:generateContent");
    assert_eq!(headers["x-goog-api-key"], KEY);
    assert_eq!(body["systemInstruction"]["parts"][0]["text"], "Pick one.");
    assert_eq!(body["contents"][0]["parts"][0]["text"], "Which?");
    assert_eq!(body["generationConfig"]["responseMimeType"], "application/json");
    assert_eq!(body["generationConfig"]["responseJsonSchema"], prompt("").schema);
}

#[tokio::test]
async fn ollama() {
    let Request { path, body, .. } = request("ollama").await;
    assert_eq!(path, "/api/chat");
    assert_eq!((&body["messages"], &body["format"]), (&messages(), &prompt("").schema));
    assert_eq!((&body["stream"], &body["truncate"]), (&json!(false), &json!(false)));
}

#[test]
fn a_hosted_model_needs_its_key() {
    let error = Model::new("anthropic:any".parse().unwrap(), hasty(), &|_| None).err();
    assert_eq!(error, Some(ModelError::NoKey("ANTHROPIC_API_KEY")));
}
