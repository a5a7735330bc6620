use crate::{BrowserError, Fence, Network};
use async_trait::async_trait;
use sayso_page::{Action, Activity, Gesture, Handle, Inquiry, Located, Rect, Selector, Snapshot};
use std::time::Duration;

/// A browser on this machine, or a Grid of them.
#[async_trait]
pub trait Browser: Send + Sync {
    /// A fresh context, which shares no cookies or storage with any other, on a blank tab.
    async fn open(&self, options: &ContextOptions) -> Result<Box<dyn Session>, BrowserError>;

    /// Whether a context that waits for its scenario costs so little that it is worth opening early.
    fn opens_ahead(&self) -> bool {
        false
    }

    /// The product and its version.
    fn version(&self) -> String;

    /// What its user should know of how it was started.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// Its file, if it runs on this machine.
    fn program(&self) -> Option<&std::path::Path> {
        None
    }

    /// Ends every process and removes the profile. Dropping does the same, less politely.
    async fn close(&self);
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ContextOptions {
    pub viewport: (u32, u32),
    pub network: Network,
    /// A person works it, and what they do is told as gestures. Only Chromium can.
    pub records: bool,
}

impl Default for ContextOptions {
    fn default() -> Self {
        Self { viewport: (1280, 720), network: Network::default(), records: false }
    }
}

#[derive(Debug, Clone)]
pub struct Picture {
    /// WebP, or PNG where the browser has no other.
    pub image: Vec<u8>,
    /// The element's left, top, width and height in it, which may lie outside.
    pub outline: Option<[f64; 4]>,
}

/// A context's cookies, with its page's address and storage. It has no `Debug`, because it is as good as a password.
#[derive(Clone)]
pub struct SavedState {
    pub(crate) url: String,
    pub(crate) cookies: serde_json::Value,
    pub(crate) storage: serde_json::Value,
}

/// One context and its tabs. No call blocks on a native dialog, and none waits without a bound.
#[async_trait]
pub trait Session: Send {
    async fn snapshot(&mut self) -> Result<Snapshot, BrowserError>;

    /// Waits up to `timeout` for the target to be visible, still, enabled and on top, acts with real input events,
    /// then waits for what the action started: navigation, requests, short timers, animations, DOM changes.
    /// URLs and file paths are absolute.
    async fn perform(&mut self, action: &Action<Handle>, timeout: Duration) -> Result<(), BrowserError>;

    /// Returns soon after the page, its tabs or its dialog differ from the last snapshot, or after `timeout`.
    async fn changed(&mut self, timeout: Duration) -> Result<(), BrowserError>;

    /// Waits, up to `timeout`, more patiently than `perform` does: for slow requests and longer timers too.
    /// It comes before judging that something is absent.
    async fn settle(&mut self, timeout: Duration) -> Result<(), BrowserError>;

    /// All since the last action began. Pauses and plain scrolls don't start it afresh. Each error is in the
    /// activity of exactly one action.
    async fn activity(&mut self) -> Result<Activity, BrowserError>;

    /// The elements that a selector matches, in any frame or open shadow root.
    async fn select(&mut self, selector: &Selector) -> Result<Vec<Handle>, BrowserError>;

    /// How other tools would find the elements. Each way is tried on the page.
    async fn locate(&mut self, inquiry: &Inquiry) -> Result<Located, BrowserError>;

    /// A PNG of the viewport, with every place that shows one of `masked` painted over.
    async fn screenshot(&mut self, masked: &[String]) -> Result<Vec<u8>, BrowserError>;

    /// A small screenshot, masked alike. With `scrolls`, the element is first brought on screen.
    async fn picture(
        &mut self,
        masked: &[String],
        element: Option<Handle>,
        scrolls: bool,
    ) -> Result<Picture, BrowserError>;

    /// Draws each box with its label over the page, in the place of those drawn before.
    async fn outline_boxes(&mut self, boxes: &[(String, Rect)]) -> Result<(), BrowserError>;

    /// While it is on, a person's click only points.
    async fn set_pointing(&mut self, is_on: bool) -> Result<(), BrowserError>;

    /// Waits for as long as it takes. If it is cancelled, a gesture may be lost.
    async fn next_gesture(&mut self) -> Result<Gesture, BrowserError>;

    /// Brackets what a recorder does itself: its bar is out of the way, and navigations are not the person's.
    async fn stand_aside(&mut self, is_acting: bool) -> Result<(), BrowserError>;

    /// From now on a navigation that leaves the fence is called off before it is sent, redirects and new tabs too.
    async fn confine(&mut self, fence: &Fence) -> Result<(), BrowserError>;

    /// The documents that this tab loads from now on keep track of their click listeners.
    async fn watch_listeners(&mut self) -> Result<(), BrowserError>;

    /// The elements with a listener for clicks, their own or one that a framework keeps for them. The body stands for
    /// the document and the window, and also for a document that has not kept track.
    async fn listeners(&mut self) -> Result<Vec<Handle>, BrowserError>;

    async fn save_state(&mut self) -> Result<SavedState, BrowserError>;

    /// Gives a fresh context of the same browser that state, and opens its page.
    async fn restore_state(&mut self, state: &SavedState, timeout: Duration) -> Result<(), BrowserError>;

    async fn close(&mut self);

    /// After `close`: the browser was on another machine, and had gone.
    fn was_lost(&self) -> bool {
        false
    }
}
