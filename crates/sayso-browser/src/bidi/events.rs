//! Writes the protocol's events to the journal.

use crate::driver::TabId;
use crate::driver::dialog_kind;
use crate::journal::{Purpose, Request, State, TabState};
use crate::rpc::text;
use sayso_page::{Dialog, PageErrorKind};
use serde_json::Value;

/// How Firefox says that a request was called off rather than lost.
const CALLED_OFF: [&str; 4] = ["ABORT", "CANCEL", "RETARGETED", "NS_BINDING_FAILED"];

pub fn record(state: &mut State, id: &str, frame: &mut Frame, method: &str, params: &Value) {
    match method.split_once('.') {
        Some(("browsingContext", event)) => browsing(state, id, frame, event, params),
        Some(("network", event)) => network(state, id, frame, event, params),
        Some(("script", "message")) => message(state, id, frame, text(&params["data"]["value"])),
        Some(("input", "fileDialogOpened")) => state.chooser = Some(params["multiple"] == true),
        Some(("log", "entryAdded")) if params["level"] == "error" => {
            let kind = match text(&params["type"]) {
                "console" if params["method"] == "error" => PageErrorKind::ConsoleError,
                "console" => return,
                _ if std::mem::take(&mut frame.has_rejection) => PageErrorKind::UnhandledRejection,
                _ => PageErrorKind::Exception,
            };
            state.error(kind, text(&params["text"]).trim_start_matches("uncaught exception: ").into());
        }
        _ => {}
    }
}

/// From `bidi.js`, or else from the script that every protocol runs.
fn message(state: &mut State, id: &str, frame: &mut Frame, news: &str) {
    match news {
        "leaving" if frame.tab.0 == id => state.tabs.update(&frame.tab, TabState::request),
        "leaving" => state.frames.request(id),
        "rejection" => frame.has_rejection = true,
        _ if let Some(name) = news.strip_prefix("document ") => frame.document = Some(name.into()),
        _ => state.reported(&frame.tab, news),
    }
}

fn browsing(state: &mut State, id: &str, frame: &mut Frame, event: &str, params: &Value) {
    let (tab, url) = (&frame.tab, text(&params["url"]));
    let top = tab.0 == id;
    match event {
        "navigationStarted" if top => {
            frame.has_failed = false;
            state.tabs.update(tab, TabState::request);
        }
        "navigationStarted" => state.frames.start_loading(id),
        "navigationCommitted" if top && !frame.has_failed => state.committed(tab, url, false),
        "navigationCommitted" if !top => state.frame_gone(id),
        "domContentLoaded" if top && frame.has_failed => state.tabs.update(tab, TabState::loaded),
        "domContentLoaded" if top => state.tabs.update(tab, TabState::parsed),
        "load" if top => state.tabs.update(tab, TabState::loaded),
        "load" | "navigationFailed" if !top => state.frame_loaded(id),
        "fragmentNavigated" | "historyUpdated" if top => state.tabs.update(tab, |tab| tab.moved_within_document(url)),
        "downloadWillBegin" => {
            state.tabs.update(tab, TabState::stay);
            state.download_began(url, text(&params["suggestedFilename"]));
        }
        "downloadEnd" => state.download_ended(url, params["status"] == "complete", text(&params["filepath"])),
        "userPromptOpened" => {
            let dialog = Dialog { kind: dialog_kind(text(&params["type"])), message: text(&params["message"]).into() };
            state.dialog_opened(tab, dialog, text(&params["defaultValue"]));
        }
        "userPromptClosed" => state.dialog_closed(tab),
        _ => {}
    }
}

fn network(state: &mut State, frame_id: &str, frame: &mut Frame, event: &str, params: &Value) {
    let (request, response) = (&params["request"], &params["response"]);
    let (id, url) = (text(&request["request"]), text(&request["url"]));
    let status = response["status"].as_u64().and_then(|status| u16::try_from(status).ok()).unwrap_or_default();
    let purpose = match (text(&request["destination"]), text(&request["initiatorType"])) {
        _ if params["navigation"].is_string() && frame.tab.0 == frame_id => Purpose::Page,
        _ if params["navigation"].is_string() => Purpose::Frame,
        (_, "fetch" | "xmlhttprequest") => Purpose::Data,
        ("script" | "style", _) => Purpose::Code,
        ("image", _) => Purpose::Image,
        _ => Purpose::Other,
    };
    match event {
        "beforeRequestSent" => {
            let (tab, method) = (frame.tab.clone(), text(&request["method"]).into());
            // The protocol gives no body; its size tells most requests to one address apart.
            let body = request["bodySize"].to_string();
            state.request_sent(id, Request { tab, frame: frame_id.into(), purpose, method, url: url.into(), body });
        }
        "responseStarted" => {
            state.request_answered(id, status, text(&response["mimeType"]).starts_with("text/event-stream"));
            if purpose == Purpose::Page && matches!(status, 204 | 205) {
                state.tabs.update(&frame.tab, TabState::stay);
            }
        }
        // A redirect goes on under the same id.
        "responseCompleted" if !matches!(status, 301..=303 | 307 | 308) => state.request_finished(id),
        "fetchError" => {
            let code = text(&params["errorText"]);
            let cause = (!CALLED_OFF.iter().any(|sign| code.contains(sign))).then(|| in_words(code));
            let is_awaited = state.tabs.get(&frame.tab).is_some_and(|tab| tab.is_fetching(url));
            state.request_failed(id, cause.as_deref());
            if purpose == Purpose::Page && cause.is_some() && is_awaited {
                state.committed(&frame.tab, url, true);
                frame.has_failed = true;
            }
        }
        _ => {}
    }
}

/// `NS_ERROR_CONNECTION_REFUSED` is "connection refused".
fn in_words(code: &str) -> String {
    code.trim_start_matches("NS_ERROR_").replace("NET_", "CONNECTION_").replace('_', " ").to_lowercase()
}

pub struct Frame {
    pub tab: TabId,
    /// The name that its document has given itself.
    pub document: Option<String>,
    /// Its next script error is a promise's.
    pub has_rejection: bool,
    /// Its next document is the browser's error page, which the journal has been told of.
    pub has_failed: bool,
}
