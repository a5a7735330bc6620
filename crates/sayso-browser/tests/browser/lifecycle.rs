use crate::harness::{AMPLE, click, in_firefox, launcher, page, site_in};
use sayso_browser::{Browser, BrowserError, LaunchOptions, chromiums, launch};
use sayso_page::Action;
use std::path::Path;
use std::sync::Arc;

#[test]
fn a_wrong_path_is_named() {
    let error = chromiums(false, Some(Path::new("/no/such/browser"))).unwrap_err();
    assert!(matches!(error, BrowserError::NotFound(message) if message.contains("/no/such/browser")));
}

#[cfg(unix)]
#[tokio::test]
async fn a_program_that_is_no_browser_is_quoted() {
    let error = launch(&LaunchOptions { path: Some("ls".into()), ..LaunchOptions::default() }).await.err().unwrap();
    assert!(matches!(&error, BrowserError::Launch(message) if message.contains("option")), "{error}");
}

#[tokio::test]
async fn contexts_share_nothing_and_end_with_their_browser() {
    let browser: Arc<dyn Browser> = launcher().launch().await.unwrap().into();
    let html = "<script>document.title = document.cookie || 'new'; document.cookie = 'seen=1'</script>";
    let mut first = site_in(browser.clone(), &[("/", html)]).await;
    let mut second = site_in(browser.clone(), &[("/", html)]).await;
    first.perform(Action::Reload).await;
    assert_eq!((first.title().await, second.title().await), ("seen=1".into(), "new".into()));
    browser.close().await;
    assert!(matches!(first.session.snapshot().await, Err(BrowserError::Failed(_))));
}

#[tokio::test]
async fn a_crash_is_an_error() {
    // Firefox lets no driver open the page that crashes it.
    if in_firefox() {
        return;
    }
    let mut page = page("a").await;
    let opened = page.session.perform(&Action::Open { url: "chrome://crash".into() }, AMPLE).await;
    let outcome = opened.and(page.session.snapshot().await);
    assert_eq!(outcome, Err(BrowserError::Failed("the page crashed".into())));
}

#[tokio::test]
async fn a_page_that_hangs_is_an_error() {
    // A request that blocks hangs the page as an endless loop does, and leaves the processor to the other tests.
    let mut page =
        page("<button id=b onclick='x = new XMLHttpRequest; x.open(`GET`, `/?never`, false); x.send()'>a</button>")
            .await;
    let button = page.element("b").await.handle;
    assert!(matches!(page.session.perform(&click(button), AMPLE).await, Err(BrowserError::Failed(_))));
}
