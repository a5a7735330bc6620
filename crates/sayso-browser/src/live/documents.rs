//! Names the nodes of every document with one run of handles, and calls the in-page script, always within a bound.

use crate::driver::{Document, TabId};
use crate::journal::{Phase, State};
use crate::live::scope::Node;
use crate::live::scope::Scope;
use crate::live::session::LiveSession;
use crate::{BrowserError, Result, lock};
use futures_util::future::join_all;
use sayso_page::Handle;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::timeout;

/// A page that is silent for this long is taken to be in an endless loop.
const HANG: Duration = Duration::from_secs(15);
/// A frame that hangs is passed over, and the page around it stays usable.
const FRAME_HANG: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Answer<T> {
    Value(T),
    Stale,
}

pub async fn bounded<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let hung = |_| Err(BrowserError::Failed(format!("the page did not respond for {} seconds", HANG.as_secs())));
    timeout(HANG, work).await.unwrap_or_else(hung)
}

/// For work after which it is fine for the element or its page to be gone.
pub fn unless_gone<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(BrowserError::Stale) => Ok(None),
        other => other.map(Some),
    }
}

impl LiveSession {
    pub(super) fn node(&self, handle: Handle) -> Result<Node> {
        let tab = self.tab()?.id;
        let scope = lock(&self.scopes.0).get((handle.0 >> 32) as usize).cloned();
        let scope = scope.filter(|scope| scope.document.tab == tab).ok_or(BrowserError::Stale)?;
        Ok(Node { scope, number: handle.0 as u32 })
    }

    pub(super) async fn top(&self) -> Result<Arc<Scope>> {
        let tab = self.tab()?.id;
        Ok(self.scopes.of(self.while_staying(&tab, self.driver.top_document(&tab)).await?, None))
    }

    pub(super) async fn inside(&self, frame: &Node) -> Result<Arc<Scope>> {
        let document = frame.document();
        let inner = self.while_staying(&document.tab, self.driver.framed_document(document, frame.number)).await?;
        Ok(self.scopes.of(inner, Some(frame.clone())))
    }

    /// The browser holds calls back while a tab fetches its next page, and by then they are for the wrong document.
    async fn while_staying<T>(&self, tab: &TabId, work: impl Future<Output = Result<T>>) -> Result<T> {
        let leaving = |state: &State| state.tabs.get(tab).is_none_or(|tab| tab.phase == Phase::Fetching || tab.crashed);
        tokio::select! {
            biased;
            () = self.journal.until(leaving) => self.tab().and(Err(BrowserError::Stale)),
            done = bounded(work) => done,
        }
    }

    /// `args` is an array.
    pub(super) async fn ask<T: DeserializeOwned>(&self, document: &Document, method: &str, args: Value) -> Result<T> {
        let json = self.while_staying(&document.tab, self.driver.call(document, method, &args.to_string())).await?;
        match crate::json::parse(&json) {
            Ok(Answer::Value(value)) => Ok(value),
            Ok(Answer::Stale) => Err(BrowserError::Stale),
            Err(error) => Err(BrowserError::Failed(format!("sayso's script gave a bad answer to {method}: {error}"))),
        }
    }

    pub(super) async fn tell(&self, document: &Document, method: &str, args: Value) -> Result<()> {
        self.ask::<IgnoredAny>(document, method, args).await.map(drop)
    }

    /// Calls a method whose one argument is the node.
    pub(super) async fn ask_about<T: DeserializeOwned>(&self, node: &Node, method: &str) -> Result<T> {
        self.ask(node.document(), method, serde_json::json!([node.number])).await
    }

    /// Calls several such methods in one round trip. `T` is a tuple of their answers.
    pub(super) async fn ask_in_turn<T: DeserializeOwned>(&self, node: &Node, methods: &[&str]) -> Result<T> {
        let calls = methods.iter().map(|method| serde_json::json!([method, node.number]));
        self.ask(node.document(), "inTurn", calls.collect()).await
    }

    /// Comes just before input, of which a later `Stale` is taken to be the result.
    pub(super) fn ensure_there(&self, document: &Document) -> Result<()> {
        if self.driver.documents(&document.tab).contains(document) { Ok(()) } else { Err(BrowserError::Stale) }
    }

    /// In the documents that a snapshot has shown.
    pub(super) async fn listening(&self) -> Result<Vec<Handle>> {
        let documents = self.driver.documents(&self.tab()?.id);
        let scopes: Vec<_> =
            lock(&self.scopes.0).iter().filter(|own| documents.contains(&own.document)).cloned().collect();
        let handles = scopes.iter().map(|scope| async {
            let numbers: Option<Vec<u32>> =
                in_frame(self.ask(&scope.document, "listening", Value::Array(Vec::new()))).await;
            numbers.into_iter().flatten().map(|number| scope.handle(number)).collect::<Vec<_>>()
        });
        Ok(join_all(handles).await.concat())
    }

    /// Whether the current tab has no frames.
    pub(super) fn is_only(&self, document: &Document) -> bool {
        self.driver.documents(&document.tab) == std::slice::from_ref(document)
    }

    /// The answers of those documents of the current tab that are there to give one.
    pub(super) async fn ask_all<T: DeserializeOwned>(&self, method: &str, args: Value) -> Result<Vec<T>> {
        let tab = self.tab()?.id;
        let documents = self.driver.documents(&tab);
        let answers = documents.iter().map(|document| async {
            let answer = self.ask(document, method, args.clone());
            if document.frame == tab.0 { unless_gone(answer.await) } else { Ok(in_frame(answer).await) }
        });
        join_all(answers).await.into_iter().filter_map(Result::transpose).collect()
    }
}

/// Whatever goes wrong in a frame, the page around it is still good.
pub async fn in_frame<T>(work: impl Future<Output = Result<T>>) -> Option<T> {
    timeout(FRAME_HANG, work).await.ok()?.ok()
}
