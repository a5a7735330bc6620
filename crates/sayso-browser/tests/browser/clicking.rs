use crate::harness::{AMPLE, click, page};
use sayso_browser::{BrowserError, Obstacle};
use sayso_page::{Action, Button, Handle, Scroll};

/// Writes the id of whatever gets a real click to the title.
const LOG: &str = "<script>addEventListener('click', e => { if (e.isTrusted) document.title += e.target.closest('[id]')?.id ?? '' })</script>";

async fn clicked(html: &str, id: &str) -> String {
    let mut page = page(&format!("{LOG}{html}")).await;
    page.click(id).await;
    page.title().await
}

fn tick(target: Handle) -> Action<Handle> {
    Action::Tick { target, checked: true }
}

#[tokio::test]
async fn scrolls_clear_of_a_sticky_header() {
    let html = "<nav id=n style='position:fixed;inset:0 0 40%'></nav><button id=b style='margin:3000px 0'>a</button>";
    assert_eq!(clicked(html, "b").await, "b");
}

#[tokio::test]
async fn never_lands_on_a_nested_control() {
    let html =
        "<div id=card style='width:300px;text-align:center'><button id=b style=width:200px>Delete</button></div>";
    assert_eq!(clicked(html, "card").await, "card");
}

#[tokio::test]
async fn a_wrapped_link_is_hit_on_its_text() {
    assert_eq!(
        clicked("<p id=p style='width:20ch;font-family:monospace'>0123456789012345 <a id=a>ab cde</a>", "a").await,
        "a"
    );
}

#[tokio::test]
async fn a_text_node_is_hit_on_its_own_box() {
    let mut page = page("<p onclick='document.title = event.clientX < 99'>Word</p>").await;
    let text = page.snapshot().await.elements.into_iter().find(|element| element.text == "Word").unwrap();
    page.perform(click(text.handle)).await;
    assert_eq!(page.title().await, "true");
}

#[tokio::test]
async fn hovers_to_reveal_nested_menus() {
    let html = "<style>li ul { display: none } li:hover > ul { display: block }</style><li>File<ul><li>New<ul><li><a id=a>Note</a>";
    assert_eq!(clicked(html, "a").await, "a");
}

#[tokio::test]
async fn waits_until_enabled_and_uncovered() {
    let html = "<button id=b disabled>a</button><div id=c style=position:fixed;inset:0></div>
        <script>setTimeout(() => b.disabled = false, 600); setTimeout(() => c.remove(), 900)</script>";
    assert_eq!(clicked(html, "b").await, "b");
}

#[tokio::test]
async fn says_what_is_in_the_way() {
    let mut page = page(&format!(
        "{LOG}<button id=off disabled>a</button><button id=gone hidden>a</button><button id=faded style=opacity:0>a</button>
        <button id=under style=position:fixed;bottom:0>a</button><div id=bar style='position:fixed;inset:80% 0 0'><p>We use cookies</div>"
    ))
    .await;
    assert_eq!(page.obstacle("off", click).await, Obstacle::Disabled);
    assert_eq!(page.obstacle("gone", click).await, Obstacle::Hidden);
    assert_eq!(page.obstacle("faded", click).await, Obstacle::Hidden);
    let handle = Some(page.element("bar").await.handle);
    assert_eq!(
        page.obstacle("under", click).await,
        Obstacle::Covered { by: "<div bar> \"We use cookies\"".into(), handle }
    );
    assert_eq!(page.title().await, "");
}

#[tokio::test]
async fn a_control_that_jumps_under_the_mouse_gets_no_click() {
    let html = "<button id=b onmouseover='decoy.hidden = false'>a</button><button id=decoy hidden style=position:fixed;inset:0;width:99%;height:99%></button>";
    let mut page = page(&format!("{LOG}{html}")).await;
    assert!(matches!(page.obstacle("b", click).await, Obstacle::Covered { .. }));
    assert_eq!(page.title().await, "");
}

#[tokio::test]
async fn a_click_survives_the_layout_shift_that_its_own_blur_causes() {
    let html = "<input id=i autofocus onblur='e.hidden = false'><div id=e hidden style=height:99px>Required</div><div><button id=b>a</button></div>";
    assert_eq!(clicked(html, "b").await, "b");
}

#[tokio::test]
async fn a_removed_element_is_stale() {
    let mut page = page("<button id=b onclick=this.remove()>a</button>").await;
    let button = page.element("b").await.handle;
    page.perform(click(button)).await;
    assert_eq!(page.session.perform(&click(button), AMPLE).await, Err(BrowserError::Stale));
    page.perform(Action::Reload).await;
    assert_eq!(page.session.perform(&click(button), AMPLE).await, Err(BrowserError::Stale));
}

#[tokio::test]
async fn double_and_right_clicks() {
    let mut page =
        page("<p id=p ondblclick='document.title += 2' oncontextmenu='document.title += `r`; return false'>a</p>")
            .await;
    page.on("p", |target| Action::Click { target, button: Button::Double }).await;
    page.on("p", |target| Action::Click { target, button: Button::Right }).await;
    assert_eq!(page.title().await, "2r");
}

#[tokio::test]
async fn styled_boxes_are_ticked_through_what_is_drawn() {
    let mut page = page(
        "<label><input id=a type=checkbox hidden>I <a href=/terms>accept the very long terms</a> ok</label>
        <p><input id=b type=checkbox style=opacity:0></p>
        <p><span onclick='c.checked = true'><input id=c type=checkbox hidden><span>☐</span></span></p>
        <p id=d role=switch aria-checked=false onclick='this.ariaChecked = true'>Dark</p>",
    )
    .await;
    for id in ["a", "b", "c", "d", "a"] {
        page.on(id, tick).await;
        assert_eq!(page.element(id).await.checked, Some(true), "#{id}");
    }
}

#[tokio::test]
async fn a_tick_is_read_back_unless_the_box_left() {
    let mut page =
        page("<input id=a type=checkbox onclick='return false'><input id=b type=checkbox onchange=this.remove()>")
            .await;
    assert!(matches!(page.obstacle("a", tick).await, Obstacle::NotKept { .. }));
    page.on("b", tick).await;
}

#[tokio::test]
async fn a_tiny_combobox_is_clicked_through_its_wrapper() {
    let html =
        "<div id=w style=position:relative;width:200px;height:30px><input id=i role=combobox style=width:2px;opacity:0>
        <span style=position:absolute;inset:0>Choose</span></div>";
    assert_eq!(clicked(html, "i").await, "w");
}

#[tokio::test]
async fn drags_natively_and_by_mouse_events() {
    let mut page = page(
        "<p id=a draggable=true ondragstart='event.dataTransfer.setData(`text`, `card`)'>a</p>
        <p id=b ondragover='return false' ondrop='document.title += event.dataTransfer.getData(`text`); return false'>b</p>
        <p id=c onmousedown='held = 0; onmousemove = e => held += e.buttons; return false'>c</p>
        <p id=d onmouseup='document.title += held > 2'>d</p>",
    )
    .await;
    for (from, to) in [("a", "b"), ("c", "d")] {
        let onto = page.element(to).await.handle;
        page.on(from, |target| Action::Drag { target, onto, landing: Default::default() }).await;
    }
    assert_eq!(page.title().await, "cardtrue");
}

#[tokio::test]
async fn scrolls_the_largest_part_where_the_page_does_not() {
    let mut page = page(
        "<div id=list style=height:300px;overflow:auto onscroll='document.title = scrollTop'><div style=height:1000px>",
    )
    .await;
    page.perform(Action::Scroll { target: None, to: Scroll::Bottom }).await;
    assert_eq!(page.title().await, "700");
}
