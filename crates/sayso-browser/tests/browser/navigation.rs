use crate::harness::{AMPLE, click, page, site};
use sayso_browser::BrowserError;
use sayso_page::{Action, Dialog, DialogKind, Handle};

fn answer(accept: bool, text: Option<&str>) -> Action<Handle> {
    Action::Answer { accept, text: text.map(Into::into) }
}

#[tokio::test]
async fn follows_every_kind_of_redirect() {
    let mut page = site(&[
        ("/", "<form action=/go><input type=hidden name=status value=302><input type=hidden name=to value=/meta><button id=b>a</button></form>"),
        ("/meta", "<meta http-equiv=refresh content='0; url=/script'>"),
        ("/script", "<script>setTimeout(() => location = 'OTHER/end?delay=300', 50)</script>"),
        ("/end", "<title>End</title>"),
    ])
    .await;
    page.click("b").await;
    let activity = page.activity().await;
    assert_eq!(activity.responses.iter().map(|response| response.status).collect::<Vec<_>>(), [302, 200, 200, 200]);
    assert_eq!((page.title().await, activity.navigated), ("End".into(), true));
}

#[tokio::test]
async fn goes_through_the_history() {
    let mut page = site(&[("/", "<title>One</title><a id=a href=/two>a</a>"), ("/two", "<title>Two</title>")]).await;
    assert!(matches!(page.session.perform(&Action::Back, AMPLE).await, Err(BrowserError::Obstacle(_))));
    page.click("a").await;
    for (action, title) in [(Action::Back, "One"), (Action::Forward, "Two"), (Action::Reload, "Two")] {
        page.perform(action).await;
        assert_eq!((page.title().await, page.activity().await.navigated), (title.into(), true));
    }
    page.open("/two#part").await.unwrap();
    assert!(page.snapshot().await.url.ends_with("#part") && !page.activity().await.navigated);
}

#[tokio::test]
async fn an_error_status_is_a_page_and_no_reply_is_not() {
    let mut page = page("<a id=a href=/x?drop>a</a>").await;
    for (path, status) in [("/?status=500", 500), ("/empty", 404), ("/", 200)] {
        page.open(path).await.unwrap();
        let snapshot = page.snapshot().await;
        assert_eq!((snapshot.status, snapshot.url), (Some(status), format!("{}{path}", page.origin)));
    }
    let link = page.element("a").await.handle;
    let cause = if crate::harness::in_firefox() { "connection reset" } else { "empty response" }.into();
    let unreachable = Err(BrowserError::Unreachable { url: format!("{}/x?drop", page.origin), cause });
    assert_eq!(page.session.perform(&click(link), AMPLE).await, unreachable);
    assert_eq!(page.open("/x?drop").await, unreachable);
    assert_eq!(page.open("/").await, Ok(()));
}

#[tokio::test]
async fn a_reply_with_no_content_leaves_the_page() {
    let mut page = page("<title>Here</title><a id=a href=/x?status=204>a</a>").await;
    page.click("a").await;
    assert_eq!((page.title().await, page.activity().await.navigated), ("Here".into(), false));
}

#[tokio::test]
async fn a_new_tab_is_current_until_it_closes() {
    let mut page = site(&[
        ("/", "<title>One</title><a id=a target=_blank href=/two?delay=200>a</a><button id=w onclick='window.open(`/two`)'>a</button>"),
        ("/two", "<title>Two</title><button id=now onclick=window.close()>a</button><button id=soon onclick='setTimeout(window.close, 200)'>a</button>"),
    ])
    .await;
    for (opener, closer) in [("a", "now"), ("w", "soon")] {
        page.click(opener).await;
        let snapshot = page.snapshot().await;
        assert_eq!((snapshot.tabs.iter().map(|tab| &*tab.title).collect(), snapshot.tab), (vec!["One", "Two"], 1));
        page.click(closer).await;
        assert_eq!(page.title().await, "One", "{closer}");
    }
    page.click("a").await;
    page.perform(Action::SwitchTab { index: 0 }).await;
    assert_eq!(page.title().await, "One");
    page.perform(Action::CloseTab).await;
    assert_eq!(page.title().await, "Two");
}

#[tokio::test]
async fn dialogs_wait_for_their_answers() {
    let mut page = page("<button id=b onclick='if (confirm(`Sure?`)) fetch(`/?delay=99`).then(() => document.title = prompt(`Why?`))'>a</button>").await;
    let button = page.element("b").await.handle;
    page.perform(click(button)).await;
    assert_eq!(page.snapshot().await.dialog, Some(Dialog { kind: DialogKind::Confirm, message: "Sure?".into() }));
    assert!(matches!(page.session.perform(&click(button), AMPLE).await, Err(BrowserError::Obstacle(_))));
    page.perform(answer(true, None)).await;
    assert_eq!(page.snapshot().await.dialog.unwrap().kind, DialogKind::Prompt);
    page.perform(answer(true, Some("Because"))).await;
    assert_eq!(page.title().await, "Because");
}

#[tokio::test]
async fn a_dialog_may_come_while_the_page_loads() {
    let mut page = page("<script>alert('One'); alert('Two')</script><title>Loaded</title>").await;
    for message in ["One", "Two"] {
        assert_eq!(page.snapshot().await.dialog.unwrap().message, message);
        page.perform(answer(true, None)).await;
    }
    assert_eq!(page.title().await, "Loaded");
}

#[tokio::test]
async fn a_dialog_that_comes_before_the_click_is_no_success() {
    let mut page = page("<button id=b onmouseover=alert(1)>a</button>").await;
    assert_eq!(page.obstacle("b", click).await.to_string(), "is covered by a dialog that waits for its answer");
}

#[tokio::test]
async fn leaving_is_agreed_to_only_by_a_step_that_asks_to_leave() {
    let html = "<title>Draft</title><a id=a href=/two>a</a><script>onbeforeunload = e => e.preventDefault()</script>";
    let mut page = site(&[("/", html), ("/two", "<title>Two</title>")]).await;
    page.click("a").await;
    assert_eq!(page.snapshot().await.dialog.unwrap().kind, DialogKind::BeforeUnload);
    page.perform(answer(false, None)).await;
    assert_eq!(page.title().await, "Draft");
    page.open("/two").await.unwrap();
    assert_eq!(page.title().await, "Two");
}
