//! An exported test means what its scenario does, in a later run too.

use crate::loopback::serve;
use crate::project::Project;
use axum::response::Html;
use axum::routing::get;

/// The Playwright test for a scenario that passes on the page.
fn exported(page: &'static str, scenario: &str) -> String {
    let (url, _server) = serve(axum::Router::new().fallback(get(Html(page))));
    let project = Project::with(&[("a.feature", scenario)]);
    project.sayso(&format!("export a.feature --run --to playwright --out out --base-url {url}")).exits(0);
    project.read("out/tests/a.spec.ts")
}

const NOTES: &str =
    "<input aria-label=Title oninput='document.links[1].textContent = value'><a href=#1>First</a> <a href=#2></a>";

#[test]
fn a_link_that_is_named_by_a_value_of_the_run_is_found_by_that_value() {
    let test = exported(NOTES, "Scenario: A\n* type \"note{{unique}}\" into Title\n* click \"note{{unique}}\"");
    assert!(test.contains(r#"getByRole("link", { name: `note${"#) && !test.contains(".nth("), "{test}");
}

#[test]
fn a_cell_that_is_new_in_each_run_stays_so() {
    let test =
        exported(NOTES, "Scenario Outline: A\n* type \"<title>\" into Title\nExamples:\n| title |\n| note{{unique}} |");
    assert!(test.contains("madeUp(") && test.contains(".fill(`note${"), "{test}");
}

#[test]
fn a_drawn_box_is_clicked_only_from_the_state_that_it_had() {
    let page = "<label><input type=checkbox checked style='opacity: 0; width: 1px'> News</label>";
    let test = exported(page, "Scenario: A\n* tick News\n* untick News");
    assert_eq!([".toBeChecked()", ".click()"].map(|own| test.matches(own).count()), [2, 1], "{test}");
}

#[test]
fn an_address_that_the_form_has_too_is_no_sign_of_success() {
    let page = "<form action=/orders/71><input aria-label=Item><button>Order</button></form>\
        <script>if (location.pathname == '/orders/71') document.body.innerHTML = '<h1>Packing list</h1>'</script>";
    let steps =
        "Scenario: A\n* open \"/orders/new\"\n* type \"Mug\" into Item\n* click Order\n* the form should be accepted";
    let test = exported(page, steps);
    assert!(test.contains("Packing list") && !test.contains("/orders/*"), "{test}");
}

#[test]
fn a_message_that_may_be_the_last_one_proves_nothing() {
    let page = "<form onsubmit='said.innerHTML = `<p role=status>Saved</p>`; return false'><button>Save</button></form>\
        <div id=said></div><script>onpointerdown = () => said.replaceChildren()</script>";
    let once = "* click Save\n* I should see the success message \"Saved\"\n";
    assert!(!exported(page, &format!("Scenario: A\n{once}")).contains("cannot be exported"));
    assert!(exported(page, &format!("Scenario: A\n{once}{once}")).contains("has come again"));
    let still = format!("Scenario: A\n{once}* click Save\n* the message \"Saved\" is still shown");
    assert!(!exported(page, &still).contains("cannot be exported"));
}

#[test]
fn a_link_is_not_enabled_if_its_class_says_so() {
    assert!(exported(NOTES, "Scenario: A\n* the \"First\" link should be enabled").contains(".disabled > *"));
}
