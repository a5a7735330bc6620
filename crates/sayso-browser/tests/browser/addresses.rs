use crate::harness::page;
use sayso_page::{Address, Bearing, By, Hop, Inquiry, Locator, Selector};

/// The address of the element marked `it`, through the one marked `row` if there are anchors.
async fn address(html: &str, anchors: &[&str], avoid: &[&str]) -> Address {
    let mut page = page(html).await;
    let element = page.session.select(&Selector::Css("[it]".into())).await.unwrap()[0];
    let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect::<Vec<_>>();
    let rows = page.session.select(&Selector::Css("[row]".into())).await.unwrap();
    let bearings = rows
        .into_iter()
        .map(|container| Bearing { container, anchors: owned(anchors), ..Bearing::default() })
        .collect();
    page.session.locate(&Inquiry { bearings, avoid: owned(avoid), ..Inquiry::of(element) }).await.unwrap().address
}

#[tokio::test]
async fn an_xpath_says_what_the_element_is() {
    for (html, xpath) in [
        ("<input it id=email>", "//input[@id='email']"),
        ("<input it id=ctl8231 name=email>", "//input[@name='email']"),
        (
            "<label for=:r1:>Day rate</label><input it id=:r1:>",
            "//input[@id=//label[normalize-space()='Day rate']/@for]",
        ),
        (
            "<input type=radio name=size value=s><input it type=radio name=size value=m>",
            "//input[@name='size' and @value='m']",
        ),
        (
            "<button it class=css-1x2y>Don't say \"no\"</button>",
            r#"//button[normalize-space()=concat('Don', "'", 't say "no"')]"#,
        ),
        ("<a it href=/issues>Issues <b>3</b></a>", "//a[text()[normalize-space()='Issues']]"),
        ("<a href=/a>Help</a><nav><a it href=/a>Help</a></nav>", "//nav//a[normalize-space()='Help']"),
        ("<a it href=/inbox title=Inbox>4</a>", "//a[@title='Inbox']"),
        (
            "<table><tr><td><input type=checkbox><td>Order 1041<tr><td><input it type=checkbox><td>Order 1042</table>",
            "//tr[.//*[normalize-space()='Order 1042']]//input[@type='checkbox']",
        ),
        ("<button>Go</button><button it>Go</button>", "(//button[normalize-space()='Go'])[2]"),
    ] {
        assert_eq!(address(html, &[], &[]).await.xpath, xpath);
    }
}

const ROWS: &str = "<table><tr><td>Bobby<td><button id=del-1>Delete</button><tr row><td>Bob<td><button it id=del-2>Delete</button></table>";

#[tokio::test]
async fn it_goes_through_the_anchors() {
    assert_eq!(
        address(ROWS, &["bob"], &[]).await.xpath,
        "//tr[.//*[normalize-space()='Bob']]//button[normalize-space()='Delete']"
    );
}

#[tokio::test]
async fn it_never_holds_a_text_to_avoid() {
    assert!(!format!("{:?}", address(ROWS, &["Bob"], &["bob"]).await).contains("Bob\'"));
}

#[tokio::test]
async fn a_shadow_root_is_entered_by_css() {
    let found =
        address("<x-a><template shadowrootmode=open><b></b><p><b></b></p><b it></b></template></x-a>", &[], &[]).await;
    assert_eq!((found.through, found.css.as_str()), (vec![Hop::Shadow("x-a".into())], "b:nth-of-type(2)"));
}

#[tokio::test]
async fn a_locator_goes_by_playwrights_own_rules() {
    let role =
        |role: &str, name: &str| Locator { by: By::Role, role: role.into(), text: name.into(), ..Locator::default() };
    let by = |by, text: &str| Locator { by, text: text.into(), ..Locator::default() };
    for (html, locator) in [
        ("<label>Email <input it></label>", by(By::Label, "Email")),
        ("<label>Size <select it><option>S</select></label>", role("combobox", "Size")),
        ("<a it onclick=1>Edit</a>", by(By::Text, "Edit")),
        ("<button hidden>Go</button><button it>Go</button>", role("button", "Go")),
        ("<style>a::after{content:' now'}</style><a it href=/>Buy</a>", role("link", "Buy now")),
        ("<a it href=/>Issues <b>3</b></a>", Locator { partial: true, ..role("link", "Issues") }),
    ] {
        assert_eq!(address(html, &[], &[]).await.locators, [locator], "{html}");
    }
    let row = Locator { having: vec!["Bob".into()], ..role("row", "") };
    assert_eq!(address(ROWS, &["Bob"], &[]).await.locators, [row, role("button", "Delete")]);
}
