//! Which frames the open context has, and which document is in each.

use super::events;
use super::gate::Gate;
use crate::bidi::events::Frame;
use crate::driver::{Document, TabId};
use crate::journal::{Journal, TabState};
use crate::rpc::{Connection, Listener, ROOT, text};
use crate::{Fence, Network, lock};
use serde_json::Value;
use std::collections::HashMap;
use std::sync::Mutex;

struct Open {
    gate: Gate,
    id: String,
    journal: Journal,
    frames: HashMap<String, Frame>,
    /// The frame and element of the file chooser that opened last.
    chooser: Option<(String, Value)>,
}

#[derive(Default)]
pub struct Frames(Mutex<Option<Open>>);

impl Frames {
    pub fn begin(&self, id: &str, journal: Journal, network: Network) {
        *lock(&self.0) =
            Some(Open { gate: Gate::new(network), id: id.into(), journal, frames: HashMap::new(), chooser: None });
    }

    /// Whether it was still open.
    pub fn end(&self, id: &str) -> bool {
        let ended = lock(&self.0).take_if(|open| open.id == id);
        ended.map(|open| open.journal.write(|state| state.fault = Some("the session is closed".into()))).is_some()
    }

    pub fn confine(&self, fence: &Fence) {
        lock(&self.0).iter_mut().for_each(|open| open.gate.fence = Some(fence.clone()));
    }

    pub fn is_free(&self) -> bool {
        lock(&self.0).is_none()
    }

    pub fn document(&self, frame: &str) -> Option<Document> {
        lock(&self.0).as_ref()?.frames.get_key_value(frame).and_then(document_in)
    }

    pub fn documents(&self, tab: &TabId) -> Vec<Document> {
        let open = lock(&self.0);
        open.iter()
            .flat_map(|open| &open.frames)
            .filter(|(_, frame)| frame.tab == *tab)
            .filter_map(document_in)
            .collect()
    }

    /// Says that the frame holds `now`, unless it has itself told of a newer document than `before`.
    pub fn replace(&self, frame: &str, before: Option<&str>, now: Option<&str>) {
        let mut open = lock(&self.0);
        let frame = open.as_mut().and_then(|open| open.frames.get_mut(frame));
        if let Some(frame) = frame.filter(|frame| frame.document.as_deref() == before) {
            frame.document = now.map(String::from);
        }
    }

    pub fn take_chooser(&self) -> Option<(String, Value)> {
        lock(&self.0).as_mut()?.chooser.take()
    }
}

fn document_in((id, frame): (&String, &Frame)) -> Option<Document> {
    Some(Document { tab: frame.tab.clone(), frame: id.clone(), realm: frame.document.clone()? })
}

impl Listener for Frames {
    fn event(&self, connection: &Connection, _: &str, method: &str, params: &Value) {
        let mut open = lock(&self.0);
        if matches!(method, "network.beforeRequestSent" | "network.authRequired") && params["isBlocked"] == true {
            let (id, mut no_gate) = (text(&params["context"]), Gate::default());
            let is_top = open.as_ref().and_then(|open| open.frames.get(id)).is_none_or(|frame| frame.tab.0 == id);
            let (command, answer) =
                open.as_mut().map_or(&mut no_gate, |open| &mut open.gate).answer(method, params, is_top);
            connection.post(ROOT, command, answer);
        }
        let Some(open) = open.as_mut() else { return };
        let id = params["context"].as_str().unwrap_or(text(&params["source"]["context"]));
        match method {
            "browsingContext.contextCreated" => return open.created(id, params),
            "browsingContext.contextDestroyed" => return open.destroyed(params),
            "input.fileDialogOpened" => open.chooser = Some((id.into(), params["element"].clone())),
            _ => {}
        }
        if let Some(frame) = open.frames.get_mut(id) {
            open.journal.write(|state| events::record(state, id, frame, method, params));
        }
    }

    fn disconnected(&self) {
        if let Some(open) = lock(&self.0).as_ref() {
            open.journal.write(|state| state.fault = Some("it has exited".into()));
        }
    }
}

impl Open {
    fn created(&mut self, id: &str, params: &Value) {
        let tab = match params["parent"].as_str() {
            Some(parent) => self.frames.get(parent).map(|parent| parent.tab.clone()),
            None => (params["userContext"] == self.id.as_str()).then(|| TabId(id.into())),
        };
        let Some(tab) = tab else { return };
        if tab.0 == id {
            let opener = self.frames.get(text(&params["originalOpener"])).map(|opener| opener.tab.clone());
            self.journal.write(|state| {
                state.tabs.opened(&tab, opener);
                state.tabs.update(&tab, TabState::may_stay_blank);
            });
        }
        self.frames.insert(id.into(), Frame { tab, document: None, has_rejection: false, has_failed: false });
    }

    fn destroyed(&mut self, params: &Value) {
        params["children"].as_array().into_iter().flatten().for_each(|child| self.destroyed(child));
        let id = text(&params["context"]);
        let Some(frame) = self.frames.remove(id) else { return };
        self.journal.write(|state| {
            if frame.tab.0 == id {
                return state.tab_closed(&frame.tab);
            }
            state.frame_gone(id);
            state.frame_loaded(id);
        });
    }
}
