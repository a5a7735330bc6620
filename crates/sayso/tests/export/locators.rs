//! What an exported test finds its elements by.

use crate::loopback::serve;
use crate::project::Project;
use axum::response::Html;
use axum::routing::get;

#[test]
fn a_link_that_is_named_by_a_value_of_the_run_is_found_by_that_value() {
    let page = "<input aria-label=Title oninput='added.textContent = value'>\
        <p><a href=#1>First</a> <a href=#2></a></p><script>added = document.links[1]</script>";
    let (url, _server) = serve(axum::Router::new().route("/", get(Html(page))));
    let project = Project::with(&[("a.txt", "1. Type \"note{{unique}}\" into Title\n2. Click \"note{{unique}}\"\n")]);
    project.sayso(&format!("export a.txt --run --to playwright --out out --base-url {url}")).exits(0);
    let test = project.read("out/tests/a.spec.ts");
    assert!(test.contains(r#"getByRole("link", { name: `note${"#) && !test.contains(".nth("), "{test}");
}
