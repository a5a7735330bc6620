//! What is going on in one context, in no protocol's terms. A driver writes it; the session reads it and waits on it.

mod frames;
mod limits;
mod record;
mod requests;
mod signs;
mod tabs;

use crate::journal::limits::ARRIVAL;
pub use crate::journal::limits::Patience;
pub use requests::{Purpose, Request};
pub use signs::Sign;
pub use tabs::{Phase, TabState};

use crate::driver::TabId;
use frames::Frames;
use record::Record;
use requests::Requests;
use sayso_page::{Activity, Dialog, Download, PageError, PageErrorKind, Response};
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tabs::Tabs;
use tokio::sync::watch;

/// In bytes. The text of a longer one is not read.
const LONGEST_DOWNLOAD: u64 = 10 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holdup {
    Navigation,
    Network,
}

#[derive(Clone, Default)]
pub struct Journal(Arc<watch::Sender<State>>);

impl Journal {
    pub fn write<T: Default>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut outcome = T::default();
        self.0.send_modify(|state| outcome = change(state));
        outcome
    }

    pub fn read<T>(&self, look: impl FnOnce(&State) -> T) -> T {
        look(&self.0.borrow())
    }

    pub async fn until(&self, condition: impl FnMut(&State) -> bool) {
        // The only error is that the sender is gone, and we hold it.
        let _ = self.0.subscribe().wait_for(condition).await;
    }

    /// Whether the condition came to hold in time.
    pub async fn within(&self, limit: Duration, condition: impl FnMut(&State) -> bool) -> bool {
        tokio::time::timeout(limit, self.until(condition)).await.is_ok()
    }
}

#[derive(Default)]
pub struct State {
    pub tabs: Tabs,
    pub frames: Frames,
    /// Oldest first. One dialog blocks all the tabs of its process, so it counts whichever tab it is in.
    pub dialogs: Vec<OpenDialog>,
    pub record: Record,
    pub signs: signs::Signs,
    /// Whether a file chooser has opened, and takes several files.
    pub chooser: Option<bool>,
    /// The browser's files are on another machine.
    pub is_remote: bool,
    /// Why the browser is of no more use.
    pub fault: Option<String>,
    /// Counts the things that were waited for and have ended, each of which may have set off something else.
    pub progress: u64,
    requests: Requests,
    download_expected: Option<Instant>,
    downloads: HashMap<String, (String, Instant)>,
    began: Option<Instant>,
}

#[derive(Debug, Clone)]
pub struct OpenDialog {
    pub tab: TabId,
    pub dialog: Dialog,
    /// What a prompt holds to begin with.
    pub suggestion: String,
}

/// What the in-page script reports.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Report {
    Appeared(Vec<String>),
    Copied(String),
    BlockedSubmit,
    Download,
    Gesture,
}

impl State {
    /// An action is about to be done. `on_page` is false for those that only leave the page.
    pub fn begin(&mut self, on_page: bool) {
        self.record.begin(on_page);
        self.requests.begin();
        self.tabs.forget_failures();
        self.chooser = None;
        self.began = Some(Instant::now());
    }

    pub fn activity(&mut self) -> Activity {
        // Another site's request, such as a tracker's, decides nothing in the app.
        let site = |address: &str| {
            let url = url::Url::parse(address).ok()?;
            let is_local = url.domain().is_none_or(|name| !name.contains('.'));
            Some(url.host_str()?.rsplit('.').take(if is_local { 0 } else { 2 }).collect::<String>())
        };
        let own = self.tabs.current().and_then(|tab| site(&tab.url));
        let open = self.requests.unanswered().filter(|request| site(&request.url) == own);
        Activity {
            unanswered: open.map(|request| format!("{} {}", request.method, request.url)).collect(),
            ..self.record.read()
        }
    }

    pub fn input_sent(&mut self) {
        self.requests.input_sent();
    }

    pub fn holdup(&self, patience: Patience, timeout: Duration) -> Option<Holdup> {
        if self.tabs.navigating() {
            return Some(Holdup::Navigation);
        }
        let ours = |since: &Instant, limit| Some(*since) >= self.began && since.elapsed() < limit;
        let busy = self.tabs.loading()
            || self.requests.pending(patience, timeout)
            || self.frames.pending(self.began)
            || self.download_expected.is_some_and(|since| ours(&since, ARRIVAL))
            || self.downloads.values().any(|(_, since)| ours(since, timeout));
        busy.then_some(Holdup::Network)
    }

    pub fn reported(&mut self, tab: &TabId, json: &str) {
        match crate::json::parse(json) {
            Ok(Report::Appeared(texts)) if self.tabs.is_current(tab) => self.record.appeared(texts),
            Ok(Report::Copied(text)) => self.record.activity.clipboard = text,
            Ok(Report::BlockedSubmit) => self.record.activity.blocked_submit = true,
            Ok(Report::Gesture) => self.signs.in_page(tab),
            Ok(Report::Download) => self.expect_download(),
            _ => {}
        }
    }

    pub fn error(&mut self, kind: PageErrorKind, message: String) {
        self.record.error(PageError { kind, message });
    }

    /// A tab has a new top document; `failed` if it is the browser's error page.
    pub fn committed(&mut self, tab: &TabId, url: &str, failed: bool) {
        self.tabs.update(tab, |tab| tab.commit(url, failed));
        self.requests.forget(|request| request.tab == *tab && request.purpose != Purpose::Page);
        if self.tabs.is_current(tab) {
            self.record.navigated();
            self.download_expected = None;
            self.requests.navigated();
            self.frames = Frames::default();
        }
    }

    pub fn tab_closed(&mut self, tab: &TabId) {
        self.tabs.close(tab);
        self.dialog_closed(tab);
        self.requests.forget(|request| request.tab == *tab);
        self.progress += 1;
    }

    pub fn dialog_opened(&mut self, tab: &TabId, dialog: Dialog, suggestion: &str) {
        self.dialogs.push(OpenDialog { tab: tab.clone(), dialog, suggestion: suggestion.into() });
    }

    pub fn dialog_closed(&mut self, tab: &TabId) {
        self.dialogs.retain(|open| open.tab != *tab);
    }

    pub fn frame_loaded(&mut self, frame: &str) {
        self.frames.stop_loading(frame);
        self.progress += 1;
    }

    /// Nothing more will be heard of what the frame's document had asked for.
    pub fn frame_gone(&mut self, frame: &str) {
        self.frames.settle_request(frame);
        self.requests.forget(|request| request.frame == frame && !request.purpose.is_document());
    }

    pub fn request_sent(&mut self, id: &str, request: Request) {
        if request.purpose == Purpose::Page {
            self.tabs.update(&request.tab, |tab| tab.fetch(&request.url));
        }
        self.requests.sent(id, request);
    }

    /// `streams` is for a reply that is meant never to end.
    pub fn request_answered(&mut self, id: &str, status: u16, streams: bool) {
        let Some(request) = self.requests.answered(id, streams) else { return };
        if request.purpose == Purpose::Page {
            self.tabs.update(&request.tab, |tab| tab.coming_status = Some(status));
        }
        if request.purpose.is_document() || request.purpose == Purpose::Data {
            self.record.response(Response { method: request.method.clone(), url: request.url.clone(), status });
        }
        let message = format!("{} {} gave {status}", request.method, request.url);
        if status >= 500 {
            self.error(PageErrorKind::ServerError, message);
        } else if matches!(status, 404 | 410) && self.is_own_resource(&request) {
            self.error(PageErrorKind::BrokenResource, message);
        }
    }

    pub fn request_finished(&mut self, id: &str) {
        self.end_request(id);
    }

    /// `cause` is absent if the request was called off rather than lost.
    pub fn request_failed(&mut self, id: &str, cause: Option<&str>) {
        let Some((request, answered)) = self.end_request(id) else { return };
        if request.purpose == Purpose::Page {
            self.tabs.update(&request.tab, |tab| tab.fetch_failed(&request.url, cause));
            // A navigation that is answered and then called off has turned into a download.
            if cause.is_none()
                && self.tabs.get(&request.tab).is_some_and(|tab| tab.coming_status == Some(200))
                && answered
            {
                self.expect_download();
            }
        }
        if let Some(cause) = cause.filter(|_| !answered && self.is_own_resource(&request)) {
            self.error(
                PageErrorKind::BrokenResource,
                format!("{} {} got no reply: {cause}", request.method, request.url),
            );
        }
    }

    fn end_request(&mut self, id: &str) -> Option<(Request, bool)> {
        let ended = self.requests.ended(id)?;
        self.progress += u64::from(ended.awaited);
        Some((ended.request, ended.answered))
    }

    fn is_own_resource(&self, request: &Request) -> bool {
        let Ok(url) = url::Url::parse(&request.url) else { return false };
        let page = self.tabs.get(&request.tab).and_then(|tab| url::Url::parse(&tab.url).ok());
        // With no page yet, the one being opened is the app's own.
        let own = page.filter(|page| page.has_host()).is_none_or(|page| page.origin() == url.origin());
        own && !matches!(request.purpose, Purpose::Data | Purpose::Other) && !url.path().contains("favicon")
    }

    pub fn expect_download(&mut self) {
        // The announcement may be overtaken by the download itself.
        let begun = !self.downloads.is_empty() || !self.record.activity.downloads.is_empty();
        self.download_expected = (!begun).then(Instant::now);
    }

    pub fn download_began(&mut self, id: &str, name: &str) {
        self.download_expected = None;
        self.downloads.insert(id.to_owned(), (name.to_owned(), Instant::now()));
    }

    /// `file` is where the browser has put it.
    pub fn download_ended(&mut self, id: &str, complete: bool, file: &str) {
        if let Some((name, _)) = self.downloads.remove(id).filter(|_| complete) {
            let is_small = std::fs::metadata(file).is_ok_and(|own| own.is_file() && own.len() <= LONGEST_DOWNLOAD);
            let text = (is_small && !self.is_remote).then(|| std::fs::read_to_string(file).ok()).flatten();
            self.record.activity.downloads.push(Download { name, text });
        }
    }
}
