use crate::harness::{by_id, page};
use sayso_page::{Role, Selector, Visibility};

#[tokio::test]
async fn names_come_from_labels_content_and_attributes() {
    let mut page = page(
        r#"<label for=a>Email</label><input id=a aria-label="Your address" placeholder=you@x>
        <label>Size <select id=b><option>Small<option selected>Large</select></label>
        <button id=c><img alt=Save src=/disk.png?v=2> <span>now</span><span hidden>never</span></button>
        <div hidden><a id=d href=/x>Sign <b>out</b></a></div><input id=e type=submit><p id=f>Plain</p>"#,
    )
    .await;
    let snapshot = page.snapshot().await;
    let names = ["a", "b", "c", "d", "e", "f"].map(|id| by_id(&snapshot, id).name.as_str());
    assert_eq!(names, ["Your address", "Size", "Save now", "Sign out", "Submit", ""]);
    assert_eq!(by_id(&snapshot, "a").label, "Email");
    assert_eq!((&*by_id(&snapshot, "b").value, by_id(&snapshot, "b").choices.len()), ("Large", 2));
    assert_eq!(by_id(&snapshot, "c").icon, "disk");
}

#[tokio::test]
async fn pictures_are_icons_and_not_names() {
    let mut page = page(
        r##"<style>.x::before { content: "×" } .m { font-family: "Material Icons" }</style><button id=a class=x></button>
        <button id=b><i class="fa fa-trash">&#xf1f8;</i></button><button id=c><span class=m>edit</span></button>
        <button id=d><svg data-icon=plus width=9 height=9><use href="#add"/></svg></button>"##,
    )
    .await;
    let snapshot = page.snapshot().await;
    let icons = ["a", "b", "c", "d"].map(|id| (by_id(&snapshot, id).name.as_str(), by_id(&snapshot, id).icon.as_str()));
    assert_eq!(icons, [("", "×"), ("", "fa fa-trash \u{f1f8}"), ("", "edit m"), ("", "plus add")]);
}

#[tokio::test]
async fn running_text_can_be_rebuilt() {
    let mut page = page("<div>\n<p><b>Total</b> <i>3</i><!-- --> items</p>\n<p>\u{2003}£<b>4</b></p>\n</div>").await;
    assert_eq!(page.text().await, "Total 3 items £4");
}

#[tokio::test]
async fn visibility_tells_how_a_thing_is_hidden() {
    let mut page = page(
        r#"<style>li .d { display: none } li:hover .d { display: inline } .o { opacity: 0 }
          li { &:hover .o { opacity: 1 } } .v { visibility: hidden } @media (hover: hover) { li:hover > .v { visibility: visible } }</style>
        <li>Row <a id=h1 class=d>a</a><a id=h2 class=o>a</a><span class=v><a id=h3>a</a></span></li>
        <a id=t1 class=o>a</a><a id=t2 style="position:absolute;left:-999px">a</a>
        <a id=t3 style="position:absolute;width:1px;height:1px;overflow:hidden">a</a>
        <div style="width:50px;overflow:hidden;white-space:nowrap"><a id=t4 style="margin-left:90px">a</a></div>
        <details><summary id=v1>s</summary><a id=n1>a</a></details><div style="height:0;overflow:hidden"><a id=n2>a</a></div>
        <div class=v><a id=n3>a</a><a id=v2 style="visibility:visible">a</a></div><div id=n4></div>
        <div style="height:20px;overflow:auto"><p style="height:99px"></p><a id=v3>a</a></div>
        <div id=v4><a style="float:left">a</a></div><p id=v5 style="margin-top:3000px">a</p>"#,
    )
    .await;
    for element in page.snapshot().await.elements.iter().filter(|element| !element.id.is_empty()) {
        let expected = match &element.id[..1] {
            "h" => Visibility::OnHover,
            "t" => Visibility::Transparent,
            "n" => Visibility::Hidden,
            _ => Visibility::Visible,
        };
        assert_eq!(element.visibility, expected, "#{}", element.id);
    }
}

async fn covered_ids(html: &str) -> Vec<String> {
    let elements = page(html).await.snapshot().await.elements;
    elements.into_iter().filter(|element| element.covered && !element.id.is_empty()).map(|element| element.id).collect()
}

#[tokio::test]
async fn a_backdrop_covers_what_is_painted_beneath_it() {
    let html = r#"<nav style="position:fixed;z-index:5"><a id=bar>a</a></nav><a id=far style="display:block;margin-top:3000px">a</a>
        <div style="position:fixed;top:40%;z-index:20"><button id=ok>OK</button></div><div style="position:fixed;inset:0;z-index:10"></div>"#;
    assert_eq!(covered_ids(html).await, ["bar", "far"]);
}

#[tokio::test]
async fn a_native_modal_covers_all_else() {
    let html = "<a id=out>a</a><dialog id=d><a id=in>a</a></dialog><script>d.showModal()</script>";
    assert_eq!(covered_ids(html).await, ["out"]);
}

#[tokio::test]
async fn bars_wallpaper_and_an_app_shell_are_no_modals() {
    let html = r#"<div style="position:fixed;inset:0;z-index:-1"></div><a id=a>a</a><a id=inert inert>a</a>
        <div style="position:fixed;inset:auto 0 0;height:30%">Cookies</div><div style="position:fixed;inset:0;pointer-events:none"></div>"#;
    assert_eq!(covered_ids(html).await, ["inert"]);
    assert!(covered_ids(r#"<main style="position:fixed;inset:0"><a id=a>a</a></main>"#).await.is_empty());
}

#[tokio::test]
async fn controls_point_at_their_forms_and_popups() {
    let mut page = page(
        "<form id=f><button id=plain type=button aria-controls=m aria-expanded=false>a</button></form><button id=far form=f>a</button>
        <ul id=m></ul><div id=card style=cursor:pointer>Open <b id=inner>me</b></div>",
    )
    .await;
    let snapshot = page.snapshot().await;
    let id_at = |index: Option<usize>| snapshot.elements[index.unwrap()].id.as_str();
    let [plain, far, card, inner] = ["plain", "far", "card", "inner"].map(|id| by_id(&snapshot, id));
    assert_eq!((id_at(plain.controls), plain.expanded, plain.submits), ("m", Some(false), false));
    assert_eq!((id_at(far.form), far.submits), ("f", true));
    assert_eq!((card.clickable, &*card.name, inner.clickable), (true, "Open me", false));
}

#[tokio::test]
async fn an_editor_is_one_field() {
    let mut page = page("<div id=e contenteditable><p>One <b>two</b></p><p>three</p></div>").await;
    let editor = page.element("e").await;
    assert_eq!((editor.role, &*editor.value), (Role::Textbox, "One two\nthree"));
    assert_eq!(page.text().await, "");
}

#[tokio::test]
async fn a_page_cannot_upset_the_script() {
    let mut page = page(
        r#"<form id=f><input name=id><input name=children><p id=p></p></form>
        <script>p.append("half \ud83d"); JSON.stringify = Array.prototype.map = getComputedStyle = null; sayso = 1</script>"#,
    )
    .await;
    assert_eq!(page.element("f").await.role, Role::Form);
    assert_eq!(page.text().await.trim(), "half \u{FFFD}");
}

#[tokio::test]
async fn selectors_reach_into_shadow_roots_and_bad_ones_are_named() {
    let mut page = page("<b id=a>a</b><div><template shadowrootmode=open><b id=b>b</b></template></div>").await;
    let expected = [page.element("a").await.handle, page.element("b").await.handle];
    assert_eq!(page.session.select(&Selector::Css("b".into())).await.unwrap(), expected);
    assert_eq!(page.session.select(&Selector::XPath("//b".into())).await.unwrap(), expected[..1]);
    let error = page.session.select(&Selector::Css("b[".into())).await.unwrap_err();
    assert_eq!(error.to_string(), "`b[` is not a valid CSS selector");
}

#[tokio::test]
async fn a_screenshot_does_not_depend_on_a_masked_secret() {
    let mut shots = Vec::new();
    for secret in ["aaaa", "bbbb"] {
        let html =
            format!("<pre>key {secret}</pre><input value={secret}><iframe srcdoc='<pre>{secret}</pre>'></iframe>");
        let mut page = page(&html).await;
        shots.push((
            page.session.screenshot(&[secret.into()]).await.unwrap(),
            page.session.screenshot(&[]).await.unwrap(),
        ));
    }
    assert!(shots[0].0.starts_with(b"\x89PNG"));
    assert!(shots[0].0 == shots[1].0 && shots[0].1 != shots[1].1);
}
