use crate::server::serve;
use sayso_browser::{Browser, BrowserError, BrowserKind, ContextOptions, LaunchOptions, Launcher, Obstacle, Session};
use sayso_page::{Action, Activity, Button, Element, Handle, Snapshot, Visibility};
use std::sync::{Arc, Weak};
use std::time::Duration;
use tokio::sync::Mutex;

/// So long that a test which waits it out does not go unnoticed, and no machine is too slow for it.
pub const AMPLE: Duration = Duration::from_secs(20);
/// For actions that are meant to run out of time.
pub const BRIEF: Duration = Duration::from_millis(200);

pub fn in_firefox() -> bool {
    std::env::var("SAYSO_BROWSER").is_ok_and(|name| name == "firefox")
}

pub fn launcher() -> Launcher {
    let options =
        LaunchOptions { path: std::env::var_os("SAYSO_TEST_BROWSER").map(Into::into), ..LaunchOptions::default() };
    Launcher { kind: if in_firefox() { BrowserKind::Firefox } else { BrowserKind::Chromium }, grid: None, options }
}

/// Tests that overlap share a browser, and the last of them ends it.
async fn shared_browser() -> Arc<dyn Browser> {
    static SHARED: Mutex<Option<Weak<dyn Browser>>> = Mutex::const_new(None);
    let mut shared = SHARED.lock().await;
    if let Some(browser) = shared.as_ref().and_then(Weak::upgrade) {
        return browser;
    }
    let browser = Arc::from(launcher().launch().await.unwrap());
    *shared = Some(Arc::downgrade(&browser));
    browser
}

/// Elements are named by their ids.
pub struct Page {
    pub session: Box<dyn Session>,
    pub origin: String,
    _browser: Arc<dyn Browser>,
}

pub async fn page(html: &str) -> Page {
    site(&[("/", html)]).await
}

pub async fn site(pages: &[(&str, &str)]) -> Page {
    site_in(shared_browser().await, pages).await
}

pub async fn site_in(browser: Arc<dyn Browser>, pages: &[(&str, &str)]) -> Page {
    let session = browser.open(&ContextOptions::default()).await.unwrap();
    let mut page = Page { session, origin: serve(pages).await, _browser: browser };
    page.open("/").await.unwrap();
    page
}

pub fn by_id<'a>(snapshot: &'a Snapshot, id: &str) -> &'a Element {
    snapshot.elements.iter().find(|element| element.id == id).unwrap_or_else(|| panic!("no #{id} in {snapshot:#?}"))
}

pub fn click(target: Handle) -> Action<Handle> {
    Action::Click { target, button: Button::Left }
}

impl Page {
    pub async fn open(&mut self, path: &str) -> Result<(), BrowserError> {
        self.session.perform(&Action::Open { url: format!("{}{path}", self.origin) }, AMPLE).await
    }

    pub async fn snapshot(&mut self) -> Snapshot {
        self.session.snapshot().await.unwrap()
    }

    pub async fn activity(&mut self) -> Activity {
        self.session.activity().await.unwrap()
    }

    pub async fn element(&mut self, id: &str) -> Element {
        by_id(&self.snapshot().await, id).clone()
    }

    pub async fn title(&mut self) -> String {
        self.snapshot().await.title
    }

    /// All the visible text.
    pub async fn text(&mut self) -> String {
        let elements = self.snapshot().await.elements;
        elements
            .iter()
            .filter(|element| element.visibility == Visibility::Visible)
            .map(|element| &*element.text)
            .collect()
    }

    pub async fn perform(&mut self, action: Action<Handle>) {
        self.session.perform(&action, AMPLE).await.unwrap();
    }

    pub async fn on(&mut self, id: &str, action: impl FnOnce(Handle) -> Action<Handle>) {
        let target = self.element(id).await.handle;
        self.perform(action(target)).await;
    }

    pub async fn click(&mut self, id: &str) {
        self.on(id, click).await;
    }

    pub async fn fill(&mut self, id: &str, value: &str) {
        self.on(id, |target| Action::Fill { target, value: value.into() }).await;
    }

    pub async fn obstacle(&mut self, id: &str, action: impl FnOnce(Handle) -> Action<Handle>) -> Obstacle {
        let target = self.element(id).await.handle;
        match self.session.perform(&action(target), BRIEF).await {
            Err(BrowserError::Obstacle(obstacle)) => obstacle,
            other => panic!("expected an obstacle, got {other:?}"),
        }
    }

    /// Follows the page's changes until the snapshot is as wanted.
    pub async fn until(&mut self, wanted: impl Fn(&Snapshot) -> bool) {
        let follow = async {
            while !wanted(&self.snapshot().await) {
                self.session.changed(AMPLE * 2).await.unwrap();
            }
        };
        tokio::time::timeout(AMPLE, follow).await.unwrap();
    }
}
