use crate::harness::{Page, by_id, click, site, site_in};
use sayso_browser::{LaunchOptions, Obstacle, chromiums, launch};
use sayso_page::{Hop, Role, Selector};

const PAGES: &[(&str, &str)] = &[
    (
        "/",
        "<body style=margin:0><button id=shut onclick='veil.hidden = false'>a</button><div id=veil hidden style=position:fixed;inset:0></div>
        <iframe id=outer src=OTHER/middle style='display:block;position:absolute;z-index:-1;top:2000px;left:100px;border:0'></iframe>",
    ),
    ("/middle", "<body style=margin:0><iframe name=pay src=/inner style=border:0;margin-left:20px></iframe>"),
    ("/inner", "<body style=margin:0><form action=/done><input id=card style=display:block><button id=pay>Pay</button></form>"),
    ("/done", "Paid"),
];

async fn pays_in_nested_frames(mut page: Page) {
    let snapshot = page.snapshot().await;
    let card = by_id(&snapshot, "card");
    assert_eq!((card.rect.0, card.rect.1), (120, 2000));
    assert_eq!(snapshot.elements[card.form.unwrap()].role, Role::Form);
    assert_eq!(page.session.select(&Selector::Css("input".into())).await.unwrap(), [card.handle]);
    let address = page.session.locate(&sayso_page::Inquiry::of(card.handle)).await.unwrap().address;
    assert_eq!(address.through, [Hop::Frame("#outer".into()), Hop::Frame("iframe[name=\"pay\"]".into())]);

    page.fill("card", "4242").await;
    page.click("pay").await;
    assert!(page.text().await.contains("Paid"));

    page.open("/").await.unwrap();
    page.click("shut").await;
    assert!(page.element("pay").await.covered);
    assert!(matches!(page.obstacle("pay", click).await, Obstacle::Covered { .. }));
}

#[tokio::test]
async fn frames_of_any_origin_are_part_of_the_page() {
    pays_in_nested_frames(site(PAGES).await).await;
}

/// A full browser gives such frames processes of their own, which the headless shell does not.
#[tokio::test]
async fn so_they_are_in_a_full_browser() {
    let options =
        LaunchOptions { path: chromiums(true, None).ok().map(|all| all[0].clone()), ..LaunchOptions::default() };
    pays_in_nested_frames(site_in(launch(&options).await.unwrap().into(), PAGES).await).await;
}

#[tokio::test]
async fn a_frame_without_scripts_gets_one_click() {
    let mut page = site(&[("/", "<iframe sandbox srcdoc='<input id=c type=checkbox>'></iframe>")]).await;
    page.click("c").await;
    assert_eq!(page.element("c").await.checked, Some(true));
}

#[tokio::test]
async fn slotted_content_is_in_place_and_takes_clicks() {
    let html = "<x-save onclick='document.title = `hit`'><template shadowrootmode=open><button id=b><slot></slot></button></template>Save</x-save>";
    let mut page = site(&[("/", html)]).await;
    let snapshot = page.snapshot().await;
    assert_eq!(by_id(&snapshot, "b").name, "Save");
    page.click("b").await;
    page.perform(click(snapshot.elements.iter().find(|element| element.text == "Save").unwrap().handle)).await;
    assert_eq!(page.title().await, "hit");
}
