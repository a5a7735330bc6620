//! The driver for one browser context.

use super::targets::{Targets, WORLD};
use super::{events, input};
use crate::driver::{Document, Driver, Mouse, Quality, Spot, TabId, Travel, decode_image};
use crate::keys::Chord;
use crate::rpc::{Connection, ROOT, text};
use crate::{BrowserError, Fence, Result, script};
use async_trait::async_trait;
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use std::sync::Arc;

pub struct Context {
    id: String,
    connection: Connection,
    targets: Arc<Targets>,
}

impl Context {
    pub fn new(id: &str, connection: Connection, targets: Arc<Targets>) -> Self {
        Self { id: id.into(), connection, targets }
    }

    async fn to_tab(&self, tab: &TabId, method: &str, params: Value) -> Result<Value> {
        self.connection.send(&self.targets.frame_session(&tab.0)?, method, params).await
    }

    async fn to_document(&self, document: &Document, method: &str, params: Value) -> Result<Value> {
        self.connection.send(&self.targets.document_session(document)?, method, params).await
    }

    async fn send_all(&self, session: &str, method: &str, events: Vec<Value>) -> Result<()> {
        let replies: Vec<_> = events.into_iter().map(|event| self.connection.send(session, method, event)).collect();
        try_join_all(replies).await.map(drop)
    }

    /// The protocol's description of the result.
    async fn evaluate(&self, document: &Document, expression: &str) -> Result<Value> {
        let params = json!({ "expression": expression, "uniqueContextId": document.realm, "awaitPromise": true });
        let mut reply = self.to_document(document, "Runtime.evaluate", params).await?;
        if let Some(details) = reply.get("exceptionDetails") {
            return Err(BrowserError::Failed(format!("sayso's script threw {}", events::exception_message(details))));
        }
        Ok(reply["result"].take())
    }

    async fn object_id(&self, document: &Document, node: u32) -> Result<Value> {
        let lookup = format!("try {{ sayso.nodeOf({node}) }} catch {{}}");
        self.evaluate(document, &lookup).await?.get("objectId").cloned().ok_or(BrowserError::Stale)
    }

    /// A frame's first, empty document gets no world until one is asked for.
    async fn document_in(&self, frame: &str, session: &str) -> Result<Document> {
        if let Some(document) = self.targets.document(frame) {
            return Ok(document);
        }
        self.connection
            .send(session, "Page.createIsolatedWorld", json!({ "frameId": frame, "worldName": WORLD }))
            .await?;
        self.targets.document(frame).ok_or(BrowserError::Stale)
    }

    async fn step_through_history(&self, tab: &TabId, step: isize) -> Result<bool> {
        let history = self.to_tab(tab, "Page.getNavigationHistory", json!({})).await?;
        let index =
            history["currentIndex"].as_u64().and_then(|index| usize::try_from(index).ok()?.checked_add_signed(step));
        // The blank page that a tab starts on is not one that the tester has been to.
        let entry = index
            .and_then(|index| history["entries"].get(index).filter(|entry| index > 0 || entry["url"] != "about:blank"));
        let Some(entry) = entry else { return Ok(false) };
        self.to_tab(tab, "Page.navigateToHistoryEntry", json!({ "entryId": entry["id"] })).await.map(|_| true)
    }
}

#[async_trait]
impl Driver for Context {
    async fn top_document(&self, tab: &TabId) -> Result<Document> {
        self.document_in(&tab.0, &self.targets.frame_session(&tab.0)?).await
    }

    async fn framed_document(&self, outer: &Document, frame: u32) -> Result<Document> {
        let element = json!({ "objectId": self.object_id(outer, frame).await? });
        let described = self.to_document(outer, "DOM.describeNode", element).await?;
        let frame = described["node"]["frameId"].as_str().ok_or(BrowserError::Stale)?;
        let session = self.targets.frame_session(frame).or_else(|_| self.targets.document_session(outer))?;
        self.document_in(frame, &session).await
    }

    fn documents(&self, tab: &TabId) -> Vec<Document> {
        self.targets.documents(tab)
    }

    async fn call(&self, document: &Document, method: &str, args: &str) -> Result<String> {
        let expression = format!("globalThis.sayso?.call?.({method:?}, {args})");
        let mut answer = self.evaluate(document, &expression).await?;
        if answer["type"] == "undefined" {
            self.evaluate(document, &script::ISOLATED).await?;
            answer = self.evaluate(document, &expression).await?;
        }
        Ok(text(&answer["value"]).into())
    }

    /// Events sent to the top page can miss a frame in another process, so they go to the frame's own session.
    async fn mouse(&self, spot: &Spot, events: &[Mouse]) -> Result<()> {
        let session = self.targets.document_session(&spot.first().ok_or(BrowserError::Stale)?.0)?;
        let served =
            spot.iter().take_while(|(document, _)| self.targets.document_session(document).as_ref() == Ok(&session));
        let &(_, point) = served.last().ok_or(BrowserError::Stale)?;
        let events = events.iter().map(|&event| input::mouse_event(point, event)).collect();
        self.send_all(&session, "Input.dispatchMouseEvent", events).await
    }

    fn drags_between_frames(&self) -> bool {
        true
    }

    async fn press(&self, document: &Document, chord: &Chord) -> Result<()> {
        self.send_all(&self.targets.document_session(document)?, "Input.dispatchKeyEvent", input::key_events(chord))
            .await
    }

    async fn insert_text(&self, document: &Document, text: &str) -> Result<()> {
        self.to_document(document, "Input.insertText", json!({ "text": text })).await.map(drop)
    }

    async fn set_files(&self, document: &Document, input: u32, files: &[String]) -> Result<()> {
        let params = json!({ "objectId": self.object_id(document, input).await?, "files": files });
        self.to_document(document, "DOM.setFileInputFiles", params).await.map(drop)
    }

    async fn choose_files(&self, files: &[String]) -> Result<()> {
        let (session, node) = self.targets.take_chooser(&self.id).ok_or(BrowserError::Stale)?;
        self.connection
            .send(&session, "DOM.setFileInputFiles", json!({ "backendNodeId": node, "files": files }))
            .await
            .map(drop)
    }

    async fn travel(&self, tab: &TabId, travel: Travel<'_>) -> Result<bool> {
        match travel {
            Travel::To(url) => self.to_tab(tab, "Page.navigate", json!({ "url": url })).await.map(|_| true),
            Travel::Reload => self.to_tab(tab, "Page.reload", json!({})).await.map(|_| true),
            Travel::Back => self.step_through_history(tab, -1).await,
            Travel::Forward => self.step_through_history(tab, 1).await,
        }
    }

    async fn stop_loading(&self, tab: &TabId) -> Result<()> {
        self.to_tab(tab, "Page.stopLoading", json!({})).await.map(drop)
    }

    async fn answer_dialog(&self, tab: &TabId, accept: bool, text: &str) -> Result<()> {
        self.to_tab(tab, "Page.handleJavaScriptDialog", json!({ "accept": accept, "promptText": text })).await.map(drop)
    }

    async fn bring_to_front(&self, tab: &TabId) -> Result<()> {
        self.to_tab(tab, "Page.bringToFront", json!({})).await.map(drop)
    }

    async fn close_tab(&self, tab: &TabId) -> Result<()> {
        self.connection.send(ROOT, "Target.closeTarget", json!({ "targetId": tab.0 })).await.map(drop)
    }

    async fn screenshot(&self, tab: &TabId, quality: Quality) -> Result<Vec<u8>> {
        let format = match quality {
            Quality::Exact => json!({ "format": "png", "optimizeForSpeed": true }),
            Quality::Small => json!({ "format": "webp", "quality": 40 }),
        };
        let shot = self.to_tab(tab, "Page.captureScreenshot", format).await?;
        decode_image(text(&shot["data"]))
    }

    async fn cookies(&self) -> Result<Value> {
        let mut reply =
            self.connection.send(ROOT, "Storage.getCookies", json!({ "browserContextId": self.id })).await?;
        Ok(reply["cookies"].take())
    }

    async fn set_cookies(&self, cookies: &Value) -> Result<()> {
        let params = json!({ "browserContextId": self.id, "cookies": cookies });
        self.connection.send(ROOT, "Storage.setCookies", params).await.map(drop)
    }

    async fn add_preload(&self, tab: &TabId, source: &str) -> Result<String> {
        let params = json!({ "source": source, "worldName": WORLD });
        Ok(text(&self.to_tab(tab, "Page.addScriptToEvaluateOnNewDocument", params).await?["identifier"]).into())
    }

    fn remove_preload(&self, tab: &TabId, id: &str) {
        if let Ok(session) = self.targets.frame_session(&tab.0) {
            self.connection.post(&session, "Page.removeScriptToEvaluateOnNewDocument", json!({ "identifier": id }));
        }
    }

    async fn add_page_script(&self, tab: &TabId, source: &str) -> Result<()> {
        self.to_tab(tab, "Page.addScriptToEvaluateOnNewDocument", json!({ "source": source })).await.map(drop)
    }

    async fn confine(&self, fence: &Fence) -> Result<()> {
        for (session, holding) in self.targets.confine(&self.id, fence) {
            self.connection.send(&session, "Fetch.enable", holding).await?;
        }
        Ok(())
    }

    fn close(&self) {
        if self.targets.remove_context(&self.id) {
            self.connection.post(ROOT, "Target.disposeBrowserContext", json!({ "browserContextId": self.id }));
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.close();
    }
}
