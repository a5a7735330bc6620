//! The open tabs, which of them is current, and how far each has loaded.

use crate::BrowserError;
use crate::driver::TabId;
use crate::journal::limits::{ARRIVAL, NAVIGATION_START};
use std::time::{Duration, Instant};

/// One image that never arrives must not hold up a page that is otherwise ready.
const LOAD_AFTER_PARSING: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Idle,
    Requested(Instant),
    /// The old document is still there, and may not answer calls.
    Fetching,
    Parsing,
    Parsed(Instant),
}

#[derive(Debug, Clone, Default)]
pub struct TabState {
    pub id: TabId,
    opener: Option<TabId>,
    pub url: String,
    pub status: Option<u16>,
    pub phase: Phase,
    /// It shows the browser's own error page.
    pub error_page: bool,
    pub crashed: bool,
    /// Why the last navigation got no reply.
    pub failure: Option<BrowserError>,
    pub coming_url: String,
    pub coming_status: Option<u16>,
    coming_failure: Option<String>,
    /// When it was opened, if for a page that it has not yet asked for.
    awaiting_page: Option<Instant>,
}

impl TabState {
    pub fn request(&mut self) {
        if self.phase != Phase::Fetching {
            self.phase = Phase::Requested(Instant::now());
        }
    }

    pub fn fetch(&mut self, url: &str) {
        self.phase = Phase::Fetching;
        url.clone_into(&mut self.coming_url);
        (self.coming_status, self.coming_failure, self.awaiting_page) = (None, None, None);
    }

    pub fn is_fetching(&self, url: &str) -> bool {
        self.phase == Phase::Fetching && url == self.coming_url
    }

    /// The navigation has come to nothing, as with a download.
    pub fn stay(&mut self) {
        if matches!(self.phase, Phase::Requested(_) | Phase::Fetching) {
            self.phase = Phase::Idle;
        }
    }

    /// For a new tab of which nothing says whether a page will come.
    pub fn may_stay_blank(&mut self) {
        if self.awaiting_page.take().is_some() {
            self.request();
        }
    }

    pub fn loaded(&mut self) {
        if matches!(self.phase, Phase::Parsing | Phase::Parsed(_)) {
            self.phase = Phase::Idle;
        }
    }

    pub fn fetch_failed(&mut self, url: &str, cause: Option<&str>) {
        if !self.is_fetching(url) {
            return;
        }
        self.coming_failure = cause.map(str::to_owned);
        // Otherwise an error page is on its way.
        if cause.is_none() {
            self.phase = Phase::Idle;
        }
    }

    pub fn commit(&mut self, url: &str, failed: bool) {
        url.clone_into(&mut self.url);
        (self.phase, self.error_page, self.status) = (Phase::Parsing, failed, self.coming_status.take());
        if url != "about:blank" {
            self.awaiting_page = None;
        }
        // The browser also shows its own page for an error reply with no body, and that is a reply all the same.
        let unanswered = failed && self.status.is_none_or(|status| status < 400);
        let cause = self.coming_failure.take().unwrap_or_else(|| "the browser could not load it".into());
        self.failure = unanswered.then(|| BrowserError::Unreachable { url: url.into(), cause });
    }

    pub fn moved_within_document(&mut self, url: &str) {
        url.clone_into(&mut self.url);
        if matches!(self.phase, Phase::Requested(_)) {
            self.phase = Phase::Idle;
        }
    }

    pub fn parsed(&mut self) {
        if self.phase == Phase::Parsing {
            self.phase = Phase::Parsed(Instant::now());
        }
    }

    /// A document that redirects stops loading just before the next one is fetched.
    pub fn stopped_loading(&mut self) {
        if !matches!(self.phase, Phase::Requested(_)) {
            self.phase = Phase::Idle;
        }
    }
}

#[derive(Default)]
pub struct Tabs {
    /// Oldest first.
    pub open: Vec<TabState>,
    current: TabId,
    /// When a page asked for a tab that has not opened yet, and whether for a real address.
    expected: Option<(Instant, bool)>,
    last_opened: Option<Instant>,
}

impl Tabs {
    pub fn get(&self, id: &TabId) -> Option<&TabState> {
        self.open.iter().find(|tab| tab.id == *id)
    }

    pub fn current(&self) -> Option<&TabState> {
        self.get(&self.current)
    }

    pub fn is_current(&self, id: &TabId) -> bool {
        self.current == *id
    }

    pub fn update(&mut self, id: &TabId, change: impl FnOnce(&mut TabState)) {
        if let Some(tab) = self.open.iter_mut().find(|tab| tab.id == *id) {
            change(tab);
        }
    }

    pub fn switch_to(&mut self, id: &TabId) {
        self.current = id.clone();
    }

    pub fn expect(&mut self, for_page: bool) {
        // The announcement may be overtaken by the tab itself.
        if self.last_opened.is_none_or(|opened| opened.elapsed() > Duration::from_millis(20)) {
            self.expected = Some((Instant::now(), for_page));
        }
    }

    /// A tab with no `opener` was opened from the current one, by a link that keeps it from knowing so.
    pub fn opened(&mut self, id: &TabId, opener: Option<TabId>) {
        let opener = opener.or_else(|| self.current().map(|tab| tab.id.clone()));
        let for_page = self.expected.take().map_or(opener.is_some(), |(_, for_page)| for_page);
        let awaiting_page = for_page.then(Instant::now);
        self.last_opened = opener.as_ref().map(|_| Instant::now());
        self.open.push(TabState {
            id: id.clone(),
            opener,
            url: "about:blank".into(),
            awaiting_page,
            ..TabState::default()
        });
        self.switch_to(id);
    }

    pub(super) fn close(&mut self, id: &TabId) {
        let opener = self.get(id).and_then(|tab| tab.opener.clone());
        self.open.retain(|tab| tab.id != *id);
        if self.is_current(id) {
            let next = opener.and_then(|opener| self.get(&opener)).or(self.open.last());
            self.current = next.map(|tab| tab.id.clone()).unwrap_or_default();
        }
    }

    pub(super) fn forget_failures(&mut self) {
        self.open.iter_mut().for_each(|tab| tab.failure = None);
    }

    /// The current tab's document is about to be replaced, or is not all there yet.
    pub fn navigating(&self) -> bool {
        let awaited = |since: Instant| since.elapsed() < ARRIVAL;
        self.expected.is_some_and(|(since, _)| awaited(since))
            || self.current().is_some_and(|tab| match tab.phase {
                Phase::Fetching | Phase::Parsing => true,
                Phase::Requested(since) => since.elapsed() < NAVIGATION_START,
                Phase::Idle | Phase::Parsed(_) => tab.awaiting_page.is_some_and(awaited),
            })
    }

    pub(super) fn loading(&self) -> bool {
        self.current()
            .is_some_and(|tab| matches!(tab.phase, Phase::Parsed(since) if since.elapsed() < LOAD_AFTER_PARSING))
    }
}
