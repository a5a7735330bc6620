//! The cache, the budget and transcripts.

use crate::server::{GOOD, Server, hasty, prompt, says};
use sayso_model::{Model, ModelError, ModelName, ModelOptions};
use serde_json::json;
use std::path::Path;

fn replay(path: &Path) -> Result<Model, ModelError> {
    Model::new(ModelName::Transcript(path.into()), hasty(), &|_| None)
}

#[tokio::test]
async fn a_question_is_paid_for_once() {
    let (server, folder) = (Server::start([says("openai", GOOD)]).await, tempfile::tempdir().unwrap());
    let options = ModelOptions { cache: Some(folder.path().join("cache")), ..hasty() };
    for question in ["One?", "One?", "Two?"] {
        assert!(server.model("openai", options.clone()).ask(&prompt(question)).await.is_ok());
    }
    assert_eq!(server.calls(), 2);
    for entry in std::fs::read_dir(folder.path().join("cache")).unwrap() {
        std::fs::write(entry.unwrap().path(), "{").unwrap();
    }
    assert!(server.model("openai", options).ask(&prompt("One?")).await.is_ok());
    assert_eq!(server.calls(), 3);
}

#[tokio::test]
async fn nothing_is_sent_past_the_budget() {
    let server = Server::start([says("openai", GOOD)]).await;
    let model = server.model("openai", ModelOptions { budget: 46, ..hasty() });
    assert!(model.ask(&prompt("One?")).await.is_ok());
    assert_eq!(model.ask(&prompt("Two?")).await, Err(ModelError::OverBudget(46)));
    assert_eq!(server.calls(), 1);
}

#[tokio::test]
async fn a_transcript_grows_and_replays() {
    let (server, folder) = (Server::start([says("ollama", GOOD)]).await, tempfile::tempdir().unwrap());
    let path = folder.path().join("talk.jsonl");
    for question in ["One?", "Two?"] {
        let model = server.model("ollama", ModelOptions { transcript: Some(path.clone()), ..hasty() });
        model.ask(&prompt(question)).await.unwrap();
    }
    let model = replay(&path).unwrap();
    for question in ["Two?", "One?"] {
        assert_eq!(model.ask(&prompt(question)).await, Ok(json!({ "pick": "2" })));
    }
    assert_eq!(model.ask(&prompt("Three?")).await, Err(ModelError::NotInTranscript("pick")));
    assert_eq!((model.usage().calls, model.usage().recalled), (0, 2));
}

#[tokio::test]
async fn format_1_opens_as_windows_saves_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.jsonl");
    std::fs::write(&path, format!("\u{feff}{}\r\n", include_str!("format-1.jsonl").replace('\n', "\r\n"))).unwrap();
    let model = replay(&path).unwrap();
    assert_eq!(model.ask(&prompt("One?")).await, Ok(json!({ "pick": "1" })));
    assert_eq!(model.ask(&prompt("Two?")).await, Err(ModelError::Malformed));
}

#[test]
fn a_file_that_is_no_transcript_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes");
    let newer = r#"{"format":9,"model":"any"}"#;
    for (text, cause) in
        [("Feature: A", "first line"), (newer, "format 9"), (&format!("{}\n{{", newer.replace('9', "1")), "line 2")]
    {
        std::fs::write(&path, text).unwrap();
        let options = ModelOptions { transcript: Some(path.clone()), ..hasty() };
        let error = Model::new("ollama:any".parse().unwrap(), options, &|_| None).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}
