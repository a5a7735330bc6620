//! Writes the protocol's events to the journal.

use crate::driver::{TabId, dialog_kind};
use crate::journal::{Phase, Purpose, Request, State, TabState};
use crate::rpc::text;
use sayso_page::{Dialog, DialogKind, Gesture, PageErrorKind, Travelled};
use serde_json::Value;

/// `root` is the outermost frame of the session that the event came from.
pub fn record(state: &mut State, tab: &TabId, root: &str, method: &str, params: &Value) {
    match method.split_once('.') {
        Some(("Network", event)) => network(state, tab, event, params),
        Some(("Page", event)) => page(state, tab, root == tab.0, event, params),
        Some(("Runtime", event)) => runtime(state, tab, event, params),
        Some(("Inspector", "targetCrashed")) if root == tab.0 => state.tabs.update(tab, |tab| tab.crashed = true),
        _ => {}
    }
}

fn page(state: &mut State, tab: &TabId, from_top_session: bool, event: &str, params: &Value) {
    let frame = params["frameId"].as_str().unwrap_or(text(&params["frame"]["id"]));
    let top = frame == tab.0;
    match event {
        "frameRequestedNavigation" if params["disposition"] != "currentTab" || !loads_page(text(&params["url"])) => {}
        "frameRequestedNavigation" if top => state.tabs.update(tab, TabState::request),
        "frameRequestedNavigation" => state.frames.request(frame),
        "frameStartedLoading" if !top => state.frames.start_loading(frame),
        "frameStoppedLoading" if top => state.tabs.update(tab, TabState::stopped_loading),
        "frameStoppedLoading" => state.frame_loaded(frame),
        "frameDetached" if params["reason"] != "swap" => {
            state.frame_gone(frame);
            state.frame_loaded(frame);
        }
        "frameNavigated" if top => {
            let unreachable = params["frame"]["unreachableUrl"].as_str();
            state.committed(tab, unreachable.unwrap_or(text(&params["frame"]["url"])), unreachable.is_some());
        }
        "frameNavigated" => state.frame_gone(frame),
        "navigatedWithinDocument" if top => {
            state.tabs.update(tab, |tab| tab.moved_within_document(text(&params["url"])))
        }
        "navigatedWithinDocument" => state.frames.settle_request(frame),
        "domContentEventFired" if from_top_session => state.tabs.update(tab, TabState::parsed),
        "windowOpen" => state.tabs.expect(!matches!(text(&params["url"]), "" | "about:blank")),
        "fileChooserOpened" => state.chooser = Some(params["mode"] == "selectMultiple"),
        "javascriptDialogOpening" => {
            let kind = dialog_kind(text(&params["type"]));
            let dialog = Dialog { kind, message: text(&params["message"]).into() };
            state.dialog_opened(tab, dialog, text(&params["defaultPrompt"]));
        }
        "javascriptDialogClosed" => {
            // One that sayso answers has been struck out by now.
            if state.dialogs.iter().any(|open| open.tab == *tab && open.dialog.kind != DialogKind::BeforeUnload) {
                state.signs.in_browser(Gesture::Answer {
                    accept: params["result"] == true,
                    text: text(&params["userInput"]).into(),
                });
            }
            state.dialog_closed(tab);
        }
        "frameStartedNavigating"
            if top && state.tabs.get(tab).is_some_and(|own| !matches!(own.phase, Phase::Requested(_))) =>
        {
            let by = match text(&params["navigationType"]) {
                own if own.starts_with("reload") => Travelled::Reload,
                own if own.starts_with("history") => Travelled::History,
                _ => Travelled::Address,
            };
            state.signs.in_browser(Gesture::Travel { url: text(&params["url"]).into(), by });
        }
        _ => {}
    }
}

/// Unlike `mailto:` and `javascript:` addresses.
fn loads_page(url: &str) -> bool {
    url.starts_with("http") || url.starts_with("file")
}

fn network(state: &mut State, tab: &TabId, event: &str, params: &Value) {
    let id = text(&params["requestId"]);
    let status = |response: &Value| response["status"].as_u64().and_then(|status| u16::try_from(status).ok());
    match event {
        "requestWillBeSent" => {
            if let Some(status) = status(&params["redirectResponse"]) {
                state.request_answered(id, status, false);
            }
            let (request, frame) = (&params["request"], text(&params["frameId"]));
            let purpose = match text(&params["type"]) {
                "Document" if frame == tab.0 => Purpose::Page,
                "Document" => Purpose::Frame,
                "XHR" | "Fetch" => Purpose::Data,
                // A worker's script has no loader, and its end is told only to the worker.
                "Script" | "Stylesheet" if params["loaderId"] != "" => Purpose::Code,
                "Image" => Purpose::Image,
                _ => Purpose::Other,
            };
            let field = |name: &str| text(&request[name]).to_owned();
            let (method, url, body) = (field("method"), field("url"), field("postData"));
            state.request_sent(id, Request { tab: tab.clone(), frame: frame.into(), purpose, method, url, body });
        }
        "responseReceived" => {
            let response = &params["response"];
            state.request_answered(
                id,
                status(response).unwrap_or_default(),
                response["mimeType"] == "text/event-stream",
            );
        }
        "loadingFinished" => state.request_finished(id),
        "loadingFailed" => {
            let cause = text(&params["errorText"]);
            let called_off = params["canceled"] == true || cause == "net::ERR_ABORTED";
            state.request_failed(id, (!called_off).then(|| in_words(cause)).as_deref());
        }
        _ => {}
    }
}

/// `net::ERR_CONNECTION_REFUSED` is "connection refused".
fn in_words(code: &str) -> String {
    code.trim_start_matches("net::ERR_").replace('_', " ").to_lowercase()
}

fn runtime(state: &mut State, tab: &TabId, event: &str, params: &Value) {
    match event {
        "bindingCalled" => state.reported(tab, text(&params["payload"])),
        "exceptionThrown" => {
            let details = &params["exceptionDetails"];
            let rejected = text(&details["text"]).contains("(in promise)");
            let kind = if rejected { PageErrorKind::UnhandledRejection } else { PageErrorKind::Exception };
            state.error(kind, exception_message(details));
        }
        "consoleAPICalled" if params["type"] == "error" => {
            let parts: Vec<_> = params["args"].as_array().into_iter().flatten().map(printed).collect();
            state.error(PageErrorKind::ConsoleError, parts.join(" "));
        }
        _ => {}
    }
}

pub fn exception_message(details: &Value) -> String {
    if details["exception"].is_object() { printed(&details["exception"]) } else { text(&details["text"]).into() }
}

/// A value as the console shows it, but without a stack.
fn printed(object: &Value) -> String {
    match (&object["value"], object["description"].as_str()) {
        (Value::String(string), _) => string.clone(),
        (_, Some(description)) => description.split("\n    at ").next().unwrap_or_default().into(),
        (value, None) => value.to_string(),
    }
}
