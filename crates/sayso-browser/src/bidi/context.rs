//! The driver for one user context.

use super::frames::Frames;
use super::input;
use crate::bidi::sandbox::{SANDBOX, reporter};
use crate::driver::{Document, Driver, Mouse, Quality, Spot, TabId, Travel, decode_image};
use crate::keys::Chord;
use crate::rpc::{Connection, ROOT, text};
use crate::{BrowserError, Fence, Result, lock, script};
use async_trait::async_trait;
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};

pub struct Context {
    id: String,
    connection: Connection,
    frames: Arc<Frames>,
    /// It holds requests for the whole browser, and so has to end with the context.
    intercept: Mutex<Option<Value>>,
}

impl Context {
    pub fn new(id: &str, connection: Connection, frames: Arc<Frames>) -> Self {
        Self { id: id.into(), connection, frames, intercept: Mutex::default() }
    }

    async fn to_frame(&self, frame: &str, method: &str, mut params: Value) -> Result<Value> {
        params["context"] = frame.into();
        self.connection.send(ROOT, method, params).await
    }

    /// The protocol's description of the result.
    async fn run(&self, frame: &str, method: &str, mut params: Value) -> Result<Value> {
        params["target"] = json!({ "context": frame, "sandbox": SANDBOX });
        params["awaitPromise"] = true.into();
        let mut reply = self.connection.send(ROOT, method, params).await?;
        if let Some(details) = reply.get("exceptionDetails") {
            return Err(BrowserError::Failed(format!("sayso's script threw {}", text(&details["text"]))));
        }
        Ok(reply["result"].take())
    }

    /// The expression must not be undefined, which stands for another document.
    async fn evaluate(&self, document: &Document, expression: &str) -> Result<Value> {
        let guarded = format!("if (globalThis.saysoDocument === {:?}) {expression}", document.realm);
        let result = self.run(&document.frame, "script.evaluate", json!({ "expression": guarded })).await?;
        if result["type"] == "undefined" {
            self.frames.replace(&document.frame, Some(&document.realm), None);
            return Err(BrowserError::Stale);
        }
        Ok(result)
    }

    /// `null` if the node is gone.
    async fn part_of(&self, document: &Document, node: u32, part: &str) -> Result<Value> {
        self.evaluate(document, &format!("try {{ sayso.nodeOf({node}){part} }} catch {{ null }}")).await
    }

    /// The browser's own pages, and a frame's first empty one, run no preloaded script.
    async fn document_in(&self, frame: &str) -> Result<Document> {
        if let Some(document) = self.frames.document(frame) {
            return Ok(document);
        }
        let install = json!({ "functionDeclaration": *script::BIDI_ISOLATED, "arguments": reporter() });
        let name = self.run(frame, "script.callFunction", install).await?;
        self.frames.replace(frame, None, name["value"].as_str());
        self.frames.document(frame).ok_or(BrowserError::Stale)
    }

    async fn act(&self, document: &Document, source: Value) -> Result<()> {
        if self.frames.document(&document.frame).as_ref() != Some(document) {
            return Err(BrowserError::Stale);
        }
        self.to_frame(&document.frame, "input.performActions", json!({ "actions": [source] })).await.map(drop)
    }

    async fn press_all(&self, document: &Document, chords: &[Chord]) -> Result<()> {
        let lacking = || BrowserError::BadInput("Firefox cannot be sent this key".into());
        self.act(document, input::key_actions(chords).ok_or_else(lacking)?).await
    }

    async fn give_files(&self, frame: &str, input: &Value, files: &[String]) -> Result<()> {
        let element = json!({ "sharedId": input["sharedId"].as_str().ok_or(BrowserError::Stale)? });
        self.to_frame(frame, "input.setFiles", json!({ "element": element, "files": files })).await.map(drop)
    }

    pub async fn hold_requests(&self) -> Result<()> {
        if lock(&self.intercept).is_none() {
            let phases = json!({ "phases": ["beforeRequestSent", "authRequired"] });
            let added = self.connection.send(ROOT, "network.addIntercept", phases).await?;
            *lock(&self.intercept) = Some(added);
        }
        Ok(())
    }

    fn partition(&self) -> Value {
        json!({ "type": "storageKey", "userContext": self.id })
    }
}

#[async_trait]
impl Driver for Context {
    async fn top_document(&self, tab: &TabId) -> Result<Document> {
        self.document_in(&tab.0).await
    }

    async fn framed_document(&self, outer: &Document, frame: u32) -> Result<Document> {
        let window = self.part_of(outer, frame, ".contentWindow").await?;
        self.document_in(window["value"]["context"].as_str().ok_or(BrowserError::Stale)?).await
    }

    fn documents(&self, tab: &TabId) -> Vec<Document> {
        self.frames.documents(tab)
    }

    async fn call(&self, document: &Document, method: &str, args: &str) -> Result<String> {
        Ok(text(&self.evaluate(document, &format!("sayso.call({method:?}, {args})")).await?["value"]).into())
    }

    async fn mouse(&self, spot: &Spot, events: &[Mouse]) -> Result<()> {
        let (document, point) = spot.first().ok_or(BrowserError::Stale)?;
        self.act(document, input::mouse_actions(*point, events)).await
    }

    fn drags_between_frames(&self) -> bool {
        false
    }

    async fn press(&self, document: &Document, chord: &Chord) -> Result<()> {
        self.press_all(document, std::slice::from_ref(chord)).await
    }

    async fn insert_text(&self, document: &Document, text: &str) -> Result<()> {
        if self.call(document, "insertText", &json!([text]).to_string()).await? == r#"{"value":true}"# {
            return Ok(());
        }
        self.press_all(document, &text.chars().filter(|c| !c.is_control()).map(Chord::typing).collect::<Vec<_>>()).await
    }

    async fn set_files(&self, document: &Document, input: u32, files: &[String]) -> Result<()> {
        self.give_files(&document.frame, &self.part_of(document, input, "").await?, files).await
    }

    async fn choose_files(&self, files: &[String]) -> Result<()> {
        let (frame, input) = self.frames.take_chooser().ok_or(BrowserError::Stale)?;
        self.give_files(&frame, &input, files).await
    }

    async fn travel(&self, tab: &TabId, travel: Travel<'_>) -> Result<bool> {
        let (command, params) = match travel {
            Travel::To(url) => ("navigate", json!({ "url": url, "wait": "none" })),
            Travel::Reload => ("reload", json!({ "wait": "none" })),
            Travel::Back => ("traverseHistory", json!({ "delta": -1 })),
            Travel::Forward => ("traverseHistory", json!({ "delta": 1 })),
        };
        match self.to_frame(&tab.0, &format!("browsingContext.{command}"), params).await {
            Err(BrowserError::Failed(why)) if why.starts_with("no such history entry") => Ok(false),
            // The journal has the cause.
            Err(BrowserError::Failed(why)) if why.contains("NS_") => Ok(true),
            other => other.map(|_| true),
        }
    }

    async fn stop_loading(&self, tab: &TabId) -> Result<()> {
        self.run(&tab.0, "script.evaluate", json!({ "expression": "window.stop()" })).await.map(drop)
    }

    async fn answer_dialog(&self, tab: &TabId, accept: bool, text: &str) -> Result<()> {
        let answer = json!({ "accept": accept, "userText": text });
        self.to_frame(&tab.0, "browsingContext.handleUserPrompt", answer).await.map(drop)
    }

    async fn bring_to_front(&self, tab: &TabId) -> Result<()> {
        self.to_frame(&tab.0, "browsingContext.activate", json!({})).await.map(drop)
    }

    async fn close_tab(&self, tab: &TabId) -> Result<()> {
        self.to_frame(&tab.0, "browsingContext.close", json!({})).await.map(drop)
    }

    async fn screenshot(&self, tab: &TabId, quality: Quality) -> Result<Vec<u8>> {
        let format = match quality {
            Quality::Exact => json!({}),
            Quality::Small => json!({ "format": { "type": "image/webp", "quality": 0.4 } }),
        };
        decode_image(text(&self.to_frame(&tab.0, "browsingContext.captureScreenshot", format).await?["data"]))
    }

    async fn cookies(&self) -> Result<Value> {
        Ok(self.connection.send(ROOT, "storage.getCookies", json!({ "partition": self.partition() })).await?["cookies"]
            .take())
    }

    async fn set_cookies(&self, cookies: &Value) -> Result<()> {
        for cookie in cookies.as_array().into_iter().flatten() {
            let params = json!({ "cookie": cookie, "partition": self.partition() });
            self.connection.send(ROOT, "storage.setCookie", params).await?;
        }
        Ok(())
    }

    async fn add_preload(&self, tab: &TabId, source: &str) -> Result<String> {
        let function = format!("() => {{ {source} }}");
        let params = json!({ "functionDeclaration": function, "sandbox": SANDBOX, "contexts": [tab.0] });
        Ok(text(&self.connection.send(ROOT, "script.addPreloadScript", params).await?["script"]).into())
    }

    fn remove_preload(&self, _: &TabId, id: &str) {
        self.connection.post(ROOT, "script.removePreloadScript", json!({ "script": id }));
    }

    async fn add_page_script(&self, _: &TabId, source: &str) -> Result<()> {
        let params = json!({ "functionDeclaration": format!("() => {{\n{source}}}"), "userContexts": [self.id] });
        self.connection.send(ROOT, "script.addPreloadScript", params).await.map(drop)
    }

    async fn confine(&self, fence: &Fence) -> Result<()> {
        self.frames.confine(fence);
        self.hold_requests().await
    }

    fn close(&self) {
        if let Some(intercept) = lock(&self.intercept).take() {
            self.connection.post(ROOT, "network.removeIntercept", intercept);
        }
        if self.frames.end(&self.id) {
            self.connection.post(ROOT, "browser.removeUserContext", json!({ "userContext": self.id }));
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.close();
    }
}
