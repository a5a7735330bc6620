//! The little that a protocol has to provide. All judgement is above this, in `live` and the in-page script.

use crate::keys::Chord;
use crate::{BrowserError, Fence, Result};
use async_trait::async_trait;
use base64::Engine;
use sayso_page::DialogKind;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct TabId(pub String);

/// One document in one frame. Calls on it give `Stale` once it is gone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Document {
    pub tab: TabId,
    pub frame: String,
    /// The isolated world in which our script runs.
    pub realm: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// One place on screen, as each document sees it: the target's first, the top one last.
pub type Spot = Vec<(Document, Point)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mouse {
    Move,
    /// A move with the left button held.
    Drag,
    Down {
        right: bool,
        count: u8,
    },
    Up {
        right: bool,
        count: u8,
    },
}

#[derive(Debug, Clone, Copy)]
pub enum Travel<'a> {
    To(&'a str),
    Back,
    Forward,
    Reload,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quality {
    /// PNG.
    Exact,
    Small,
}

/// Drives one context, and writes what happens in it to a [`Journal`](crate::journal::Journal). A call may block
/// while a dialog is up or a page hangs: bounding it is the caller's job.
#[async_trait]
pub trait Driver: Send + Sync {
    async fn top_document(&self, tab: &TabId) -> Result<Document>;

    /// The document inside a frame element, which is named by its number in the in-page script.
    async fn framed_document(&self, outer: &Document, frame: u32) -> Result<Document>;

    /// The tab's documents in which the script is running.
    fn documents(&self, tab: &TabId) -> Vec<Document>;

    /// Awaits `sayso.call(method, args)`. Arguments and answer are JSON.
    async fn call(&self, document: &Document, method: &str, args: &str) -> Result<String>;

    /// Sends all the events before awaiting any, so that a dialog cannot leave a button held down.
    async fn mouse(&self, spot: &Spot, events: &[Mouse]) -> Result<()>;

    fn drags_between_frames(&self) -> bool;

    async fn press(&self, document: &Document, chord: &Chord) -> Result<()>;

    /// Enters text at once, as an input method does.
    async fn insert_text(&self, document: &Document, text: &str) -> Result<()>;

    async fn set_files(&self, document: &Document, input: u32, files: &[String]) -> Result<()>;

    /// Answers the file chooser that opened last.
    async fn choose_files(&self, files: &[String]) -> Result<()>;

    /// Starts a navigation, and is false if the history has no such entry. The journal shows how it goes.
    async fn travel(&self, tab: &TabId, travel: Travel<'_>) -> Result<bool>;

    async fn stop_loading(&self, tab: &TabId) -> Result<()>;

    async fn answer_dialog(&self, tab: &TabId, accept: bool, text: &str) -> Result<()>;

    async fn bring_to_front(&self, tab: &TabId) -> Result<()>;

    async fn close_tab(&self, tab: &TabId) -> Result<()>;

    /// Of the viewport.
    async fn screenshot(&self, tab: &TabId, quality: Quality) -> Result<Vec<u8>>;

    /// In the protocol's own form.
    async fn cookies(&self) -> Result<Value>;

    async fn set_cookies(&self, cookies: &Value) -> Result<()>;

    /// Runs `source` in our world of each document that the tab loads, before the page's scripts. Returns its id.
    async fn add_preload(&self, tab: &TabId, source: &str) -> Result<String>;

    fn remove_preload(&self, tab: &TabId, id: &str);

    /// Like a preload, but in the page's own world, and for as long as the context lasts.
    async fn add_page_script(&self, tab: &TabId, source: &str) -> Result<()>;

    async fn confine(&self, fence: &Fence) -> Result<()>;

    /// Discards the context without waiting. Dropping the driver does so too.
    fn close(&self);
}

/// Both protocols take their names from the DOM.
pub fn dialog_kind(name: &str) -> DialogKind {
    match name {
        "confirm" => DialogKind::Confirm,
        "prompt" => DialogKind::Prompt,
        "beforeunload" => DialogKind::BeforeUnload,
        _ => DialogKind::Alert,
    }
}

pub fn decode_image(base64: &str) -> Result<Vec<u8>> {
    let decoded = base64::engine::general_purpose::STANDARD.decode(base64);
    decoded.map_err(|error| BrowserError::Failed(format!("its screenshot is damaged: {error}")))
}
