use crate::harness::{AMPLE, click, page, site};
use sayso_page::Visibility;
use std::time::Duration;

async fn title_after_click(handler: &str) -> String {
    let mut page =
        page(&format!("<button id=b>a</button><script>b.onclick = async () => {{ {handler} }}</script>")).await;
    page.click("b").await;
    page.title().await
}

#[tokio::test]
async fn waits_for_a_chain_of_requests() {
    let handler =
        "await fetch('/a?delay=200', { method: 'POST' }); await fetch('/b?delay=200'); document.title = 'done'";
    assert_eq!(title_after_click(handler).await, "done");
}

#[tokio::test]
async fn waits_for_a_debounce_and_its_request() {
    assert_eq!(
        title_after_click("setTimeout(() => fetch('/a?delay=100').then(() => document.title = 'done'), 300)").await,
        "done"
    );
}

#[tokio::test]
async fn does_not_wait_for_a_toast_to_go() {
    assert_eq!(
        title_after_click("document.title = 'toast'; setTimeout(() => document.title = '', 15000)").await,
        "toast"
    );
}

#[tokio::test]
async fn waits_for_a_transition() {
    let mut page =
        page("<button id=b onclick='p.style.opacity = 0'>a</button><p id=p style='transition:opacity .4s'>Bye</p>")
            .await;
    page.click("b").await;
    assert_eq!(page.element("p").await.visibility, Visibility::Transparent);
}

#[tokio::test]
async fn waits_for_a_script_that_arrives_after_load() {
    let html = "<script>onload = () => document.head.append(Object.assign(document.createElement('script'), { src: '/late.js?delay=400' }))</script>";
    assert_eq!(site(&[("/", html), ("/late.js", "document.title = 'live'")]).await.title().await, "live");
}

#[tokio::test]
async fn settling_waits_for_slower_timers_and_requests() {
    let mut page = page("<button id=b onclick='setTimeout(() => fetch(`/a?delay=2200`).then(() => document.title = `done`), 900)'>a</button>").await;
    page.click("b").await;
    page.session.settle(AMPLE).await.unwrap();
    assert_eq!(page.title().await, "done");
}

#[tokio::test]
async fn a_page_that_never_rests_holds_nothing_up() {
    let mut page = page(
        "<button id=b onclick='document.title = `done`'>a</button><p id=clock></p><img src=/picture?never><script>
          new EventSource('/events?endless&type=text/event-stream'); fetch('/updates?never');
          (async function poll() { await fetch('/news?delay=80&t=' + Date.now()); setTimeout(poll, 50) })();
          setInterval(() => fetch('/beat?delay=150'), 100);
          (function tick() { setTimeout(tick, 100) })();
          (function draw() { clock.textContent = Math.random(); requestAnimationFrame(draw) })()</script>",
    )
    .await;
    // With no timeout to run out, these return only if they judge the page to be done.
    let button = page.element("b").await.handle;
    let steps = async {
        page.session.perform(&click(button), Duration::MAX).await.unwrap();
        page.session.settle(Duration::MAX).await.unwrap();
    };
    tokio::time::timeout(AMPLE, steps).await.unwrap();
    assert_eq!(page.title().await, "done");
}

#[tokio::test]
async fn a_change_that_no_event_announces_is_noticed() {
    let mut page = page("<input id=a><script>setTimeout(() => a.value = 'late', 900)</script>").await;
    page.until(|snapshot| snapshot.elements.iter().any(|element| element.value == "late")).await;
    assert_eq!(page.element("a").await.value, "late");
}
