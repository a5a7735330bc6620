//! Which session serves which tab and frame, and in which context.

use super::events;
use super::gate::Gate;
use crate::driver::{Document, TabId};
use crate::journal::Journal;
use crate::rpc::{Connection, Listener, ROOT, text};
use crate::{BrowserError, ContextOptions, Fence, Result, lock, script};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::Mutex;

pub const WORLD: &str = "sayso";

pub fn auto_attach() -> Value {
    json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true })
}

struct ContextEntry {
    gate: Gate,
    journal: Journal,
    viewport: (u32, u32),
    records: bool,
    /// The session and node of the file chooser that opened last.
    chooser: Option<(String, Value)>,
}

/// A tab, or a frame that has a process of its own. A tab's id is also that of its top frame.
#[derive(Clone)]
struct Target {
    context: String,
    tab: TabId,
    frame: String,
}

struct Frame {
    tab: TabId,
    session: String,
    realm: Option<String>,
}

#[derive(Default)]
struct Tables {
    contexts: HashMap<String, ContextEntry>,
    sessions: HashMap<String, Target>,
    frames: HashMap<String, Frame>,
    /// The context of each download.
    downloads: HashMap<String, Journal>,
}

#[derive(Default)]
pub struct Targets(Mutex<Tables>);

impl Targets {
    pub fn add_context(&self, id: &str, journal: Journal, options: &ContextOptions) {
        let (gate, viewport) = (Gate::new(options.network.clone()), options.viewport);
        journal.write(|state| state.signs.is_recording = options.records);
        lock(&self.0)
            .contexts
            .insert(id.to_owned(), ContextEntry { gate, journal, viewport, records: options.records, chooser: None });
    }

    /// Whether it was still there.
    pub fn remove_context(&self, id: &str) -> bool {
        let removed = lock(&self.0).contexts.remove(id);
        removed
            .map(|context| context.journal.write(|state| state.fault = Some("the session is closed".into())))
            .is_some()
    }

    /// Returns the sessions that the context has so far, each with the requests that it is to hold.
    pub fn confine(&self, id: &str, fence: &Fence) -> Vec<(String, Value)> {
        let mut tables = lock(&self.0);
        let holding = tables.contexts.get_mut(id).and_then(|context| {
            context.gate.fence = Some(fence.clone());
            context.gate.holding()
        });
        let sessions = tables.sessions.iter().filter(|(_, target)| target.context == id);
        sessions.filter_map(|(session, _)| Some((session.clone(), holding.clone()?))).collect()
    }

    pub fn frame_session(&self, frame: &str) -> Result<String> {
        lock(&self.0).frames.get(frame).map(|frame| frame.session.clone()).ok_or(BrowserError::Stale)
    }

    pub fn document_session(&self, document: &Document) -> Result<String> {
        let tables = lock(&self.0);
        let frame = tables.frames.get(&document.frame).filter(|frame| frame.realm.as_ref() == Some(&document.realm));
        frame.map(|frame| frame.session.clone()).ok_or(BrowserError::Stale)
    }

    pub fn document(&self, frame: &str) -> Option<Document> {
        lock(&self.0).frames.get_key_value(frame).and_then(document_in)
    }

    pub fn documents(&self, tab: &TabId) -> Vec<Document> {
        lock(&self.0).frames.iter().filter(|(_, frame)| frame.tab == *tab).filter_map(document_in).collect()
    }

    pub fn take_chooser(&self, context: &str) -> Option<(String, Value)> {
        lock(&self.0).contexts.get_mut(context)?.chooser.take()
    }
}

fn document_in((id, frame): (&String, &Frame)) -> Option<Document> {
    Some(Document { tab: frame.tab.clone(), frame: id.clone(), realm: frame.realm.clone()? })
}

impl Listener for Targets {
    fn event(&self, connection: &Connection, session: &str, method: &str, params: &Value) {
        let mut tables = lock(&self.0);
        match method {
            "Target.attachedToTarget" => tables.attached(connection, session, params),
            "Target.detachedFromTarget" => tables.detached(connection, text(&params["sessionId"])),
            "Browser.downloadWillBegin" | "Browser.downloadProgress" => tables.download(method, params),
            _ => tables.page_event(connection, session, method, params),
        }
    }

    fn disconnected(&self) {
        for context in lock(&self.0).contexts.values() {
            context.journal.write(|state| state.fault = Some("it has exited".into()));
        }
    }
}

impl Tables {
    fn attached(&mut self, connection: &Connection, parent: &str, params: &Value) {
        let (session, info) = (text(&params["sessionId"]), &params["targetInfo"]);
        let frame = text(&info["targetId"]).to_owned();
        let target = match text(&info["type"]) {
            "page" if parent == ROOT && info["subtype"].is_null() => {
                Some(Target { context: text(&info["browserContextId"]).into(), tab: TabId(frame.clone()), frame })
            }
            "iframe" => self.sessions.get(parent).map(|parent| Target { frame, ..parent.clone() }),
            _ => None,
        };
        let Some((context, target)) = target.and_then(|target| Some((self.contexts.get(&target.context)?, target)))
        else {
            connection.post(session, "Runtime.runIfWaitingForDebugger", json!({}));
            return connection.post(parent, "Target.detachFromTarget", json!({ "sessionId": session }));
        };
        let is_tab = parent == ROOT;
        if let Some(holding) = context.gate.holding() {
            connection.post(session, "Fetch.enable", holding);
        }
        if let Some(locale) = &context.gate.network.locale {
            connection.post(session, "Emulation.setLocaleOverride", json!({ "locale": locale }));
            let languages = json!({ "userAgent": "", "acceptLanguage": locale });
            connection.post(session, "Emulation.setUserAgentOverride", languages);
        }
        set_up(connection, session, is_tab.then_some(context.viewport), context.records);
        if is_tab {
            let opener = info["openerId"].as_str().map(|id| TabId(id.into()));
            context.journal.write(|state| state.tabs.opened(&target.tab, opener));
        }
        self.frames
            .insert(target.frame.clone(), Frame { tab: target.tab.clone(), session: session.into(), realm: None });
        self.sessions.insert(session.into(), target);
    }

    fn detached(&mut self, connection: &Connection, session: &str) {
        let Some(target) = self.sessions.remove(session) else { return };
        let is_tab = target.frame == target.tab.0;
        self.frames.retain(|_, frame| frame.session != session && !(is_tab && frame.tab == target.tab));
        if let Some(context) = self.contexts.get(&target.context) {
            context
                .journal
                .write(|state| if is_tab { state.tab_closed(&target.tab) } else { state.frame_gone(&target.frame) });
        }
        connection.abandon(session);
        for (inner, _) in self.sessions.extract_if(|_, inner| is_tab && inner.tab == target.tab) {
            connection.abandon(&inner);
        }
    }

    fn download(&mut self, method: &str, params: &Value) {
        let id = text(&params["guid"]);
        if method == "Browser.downloadWillBegin" {
            let target = self.frames.get(text(&params["frameId"])).and_then(|frame| self.sessions.get(&frame.session));
            if let Some(context) = target.and_then(|target| self.contexts.get(&target.context)) {
                context.journal.write(|state| state.download_began(id, text(&params["suggestedFilename"])));
                self.downloads.insert(id.into(), context.journal.clone());
            }
        } else if params["state"] != "inProgress"
            && let Some(journal) = self.downloads.remove(id)
        {
            journal.write(|state| state.download_ended(id, params["state"] == "completed", text(&params["filePath"])));
        }
    }

    fn page_event(&mut self, connection: &Connection, session: &str, method: &str, params: &Value) {
        let Some(target) = self.sessions.get(session) else { return };
        let Some(context) = self.contexts.get_mut(&target.context) else { return };
        let own_frames = self.frames.values_mut().filter(|frame| frame.session == session);
        match method {
            "Runtime.executionContextCreated" if params["context"]["name"] == WORLD => {
                let realm = Some(text(&params["context"]["uniqueId"]).into());
                let frame = Frame { tab: target.tab.clone(), session: session.into(), realm };
                self.frames.insert(text(&params["context"]["auxData"]["frameId"]).into(), frame);
            }
            "Runtime.executionContextDestroyed" => own_frames
                .filter(|frame| frame.realm.as_deref() == params["executionContextUniqueId"].as_str())
                .for_each(|frame| frame.realm = None),
            "Runtime.executionContextsCleared" => own_frames.for_each(|frame| frame.realm = None),
            "Page.frameDetached" if params["reason"] != "swap" => drop(self.frames.remove(text(&params["frameId"]))),
            "Fetch.requestPaused" => {
                let (command, answer) = context.gate.pass(params, params["frameId"] == target.tab.0);
                connection.post(session, command, answer);
            }
            "Fetch.authRequired" => connection.post(session, "Fetch.continueWithAuth", context.gate.log_in(params)),
            "Page.fileChooserOpened" => context.chooser = Some((session.into(), params["backendNodeId"].clone())),
            _ => {}
        }
        context.journal.write(|state| events::record(state, &target.tab, &target.frame, method, params));
        if method == "Inspector.targetCrashed" {
            connection.abandon(session);
        }
    }
}

/// All is sent at once: a target that waits for the debugger answers some of it only after it runs.
fn set_up(connection: &Connection, session: &str, viewport: Option<(u32, u32)>, records: bool) {
    let post = |method, params| connection.post(session, method, params);
    post("Page.enable", json!({}));
    post("Runtime.enable", json!({}));
    post("Inspector.enable", json!({}));
    post("Network.enable", json!({ "maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 4096 }));
    post("Runtime.addBinding", json!({ "name": script::REPORTER, "executionContextName": WORLD }));
    post("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script::TIMERS }));
    post("Page.addScriptToEvaluateOnNewDocument", json!({ "source": *script::ISOLATED, "worldName": WORLD }));
    if records {
        post(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({ "source": "sayso.call('record', [])", "worldName": WORLD }),
        );
    } else {
        post("Page.setInterceptFileChooserDialog", json!({ "enabled": true }));
    }
    post("Target.setAutoAttach", auto_attach());
    if let Some((width, height)) = viewport {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        post("Emulation.setDeviceMetricsOverride", metrics);
        post("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
    }
    post("Runtime.runIfWaitingForDebugger", json!({}));
}
