use crate::harness::{page, site};
use sayso_page::{Action, PageErrorKind};

async fn appeared(html: &str, handler: &str) -> Vec<String> {
    let mut page =
        page(&format!("<button id=b>a</button>{html}<script>b.onclick = () => {{ {handler} }}</script>")).await;
    page.click("b").await;
    page.activity().await.appeared
}

#[tokio::test]
async fn a_brief_toast_counts() {
    let handler = "t.innerHTML = 'Saved <b>3</b> rows'; setTimeout(() => t.remove(), 400)";
    assert_eq!(appeared("<p id=t></p>", handler).await, ["Saved 3 rows"]);
}

#[tokio::test]
async fn so_does_one_that_a_class_fades_in() {
    let html = "<style>p { opacity: 0; transition: opacity .1s } .on ~ p { opacity: 1 }</style><p>Saved</p>";
    assert_eq!(appeared(html, "b.className = 'on'; setTimeout(() => b.className = '', 450)").await, ["Saved"]);
}

#[tokio::test]
async fn so_do_those_in_shadow_roots_and_frames() {
    let html = "<div id=h><template shadowrootmode=open><p hidden>Shadow</p></template></div><iframe id=f srcdoc='<p hidden>Frame'></iframe>";
    let mut texts =
        appeared(html, "for (const root of [h.shadowRoot, f.contentDocument]) root.querySelector('p').hidden = false")
            .await;
    texts.sort();
    assert_eq!(texts, ["Frame", "Shadow"]);
}

#[tokio::test]
async fn text_that_was_redrawn_or_never_shown_does_not() {
    let handler = "l.innerHTML = '<li>Old<li>New<li hidden>Hidden'; l.append('Flash'); l.lastChild.remove()";
    assert_eq!(appeared("<ul id=l><li>Old</ul>", handler).await, ["New"]);
}

#[tokio::test]
async fn what_the_action_brought_up_outlasts_the_navigation() {
    let mut page = site(&[
        ("/", "<button id=b onclick='this.after(`Saved`); setTimeout(() => location = `/via`, 300)'>a</button>"),
        ("/via", "<body><script>onload = () => { document.body.append('Passing'); setTimeout(() => location = '/end', 200) }</script>"),
        ("/end", "<p>Static</p>"),
    ])
    .await;
    page.click("b").await;
    let appeared = page.activity().await.appeared;
    assert!(matches!(&appeared[..], [text] if text.contains("Saved")), "{appeared:?}");
}

#[tokio::test]
async fn each_error_is_told_once_with_its_kind() {
    let mut page = page(
        "<img src=/lost.png><button id=b onclick='console.error(`Bad`, 1); Promise.reject(Error(`No`)); fetch(`/?status=503&delay=200`); null.x'>a</button>",
    )
    .await;
    assert_eq!(
        page.activity().await.errors.iter().map(|error| error.kind).collect::<Vec<_>>(),
        [PageErrorKind::BrokenResource]
    );
    page.click("b").await;
    let errors = page.activity().await.errors;
    let kinds = [
        PageErrorKind::ConsoleError,
        PageErrorKind::Exception,
        PageErrorKind::UnhandledRejection,
        PageErrorKind::ServerError,
    ];
    assert_eq!(errors.iter().map(|error| error.kind).collect::<Vec<_>>(), kinds);
    assert_eq!((&*errors[0].message, &*errors[2].message), ("Bad 1", "Error: No"));
    page.perform(Action::Pause { millis: 1 }).await;
    let activity = page.activity().await;
    assert_eq!((activity.errors.len(), activity.responses.len()), (0, 1));
}

#[tokio::test]
async fn a_blocked_submit_is_told_and_live_validation_is_not() {
    let mut page = page("<form><input id=a type=email oninput=checkValidity()><button id=b>a</button></form>").await;
    page.fill("a", "nonsense").await;
    assert!(!page.activity().await.blocked_submit);
    page.click("b").await;
    assert!(page.activity().await.blocked_submit);
}

#[tokio::test]
async fn downloads_are_awaited() {
    let html = "<a id=a href='/a.zip?type=application/zip&delay=200'>a</a><a id=b download=b.txt href=/a.zip?delay=200>a</a>
        <button id=c onclick='Object.assign(document.createElement(`a`), { download: `c.csv`, href: window.URL.createObjectURL(new Blob([1])) }).click()'>a</button>";
    let mut page = site(&[("/", html), ("/a.zip", "data")]).await;
    for (id, name) in [("a", "a.zip"), ("b", "b.txt"), ("c", "c.csv")] {
        page.click(id).await;
        assert_eq!(page.activity().await.downloads.iter().map(|download| &*download.name).collect::<Vec<_>>(), [name]);
    }
}
