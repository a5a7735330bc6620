use crate::server::{GOOD, KEY, PROVIDERS, Request, Server, hasty, prompt, says};
use sayso_model::{Model, ModelError, Prompt};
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
    let mut expected = messages();
    expected[1]["images"] = json!([]);
    assert_eq!((&body["messages"], &body["format"]), (&expected, &prompt("").schema));
    assert_eq!((&body["stream"], &body["truncate"]), (&json!(false), &json!(false)));
}

#[test]
fn a_hosted_model_needs_its_key() {
    let error = Model::new("anthropic:any".parse().unwrap(), hasty(), &|_| None).err();
    assert_eq!(error, Some(ModelError::NoKey("ANTHROPIC_API_KEY")));
}

#[tokio::test]
async fn a_name_that_ends_like_an_effort_is_sent_whole() {
    for (provider, ending) in [("openai", "max"), ("anthropic", "high"), ("gemini", "low"), ("ollama", "medium")] {
        let server = Server::start([says(provider, GOOD)]).await;
        server.named(&format!("{provider}:tiny-{ending}"), "", hasty()).ask(&prompt("Which?")).await.unwrap();
        let Request { path, body, .. } = server.requests.lock().unwrap().remove(0);
        let name = body["model"].as_str().map_or(path.replace("%2D", "-"), String::from);
        assert!(name.split(['/', ':']).any(|own| own == format!("tiny-{ending}")), "{provider}: {name}");
        assert!(!body.to_string().contains("effort") && !body.to_string().contains("thinking"), "{body}");
    }
}

#[tokio::test]
async fn an_azure_deployment_gets_the_cap_that_new_models_take() {
    let server = Server::start([says("openai", GOOD)]).await;
    server.named("openai:our-tests", "/openai/v1/", hasty()).ask(&prompt("Which?")).await.unwrap();
    let body = server.requests.lock().unwrap().remove(0).body;
    assert_eq!((&body["max_completion_tokens"], &body["max_tokens"]), (&json!(4096), &Value::Null));
}

#[tokio::test]
async fn a_picture_goes_with_its_question() {
    for provider in PROVIDERS {
        let server = Server::start([says(provider, GOOD)]).await;
        let with_picture = Prompt { picture: Some("iVBORw0KGgo=".into()), ..prompt("Which?") };
        server.model(provider, hasty()).ask(&with_picture).await.unwrap();
        let body = server.requests.lock().unwrap().remove(0).body.to_string();
        assert!(body.contains("iVBORw0KGgo=") && body.contains("Which?"), "{body}");
    }
}
