//! The exported judge gives the engine's verdict on each of the engine's own cases of "sorted by".

use crate::loopback::serve;
use crate::project::Project;
use crate::shop::locked_project;
use axum::response::Html;
use axum::routing::get;

const CASES: &str = include_str!("../steps/cases/rules/sorted.case");
const TELL: &str = r#"function tell(column, direction) {
  let verdict = "unclear";
  try {
    const scene = { was: "{}", negated: false };
    verdict = sayso.doubt(null, scene, ["be sorted by", column, direction]) ? "failed" : "passed";
  } catch (error) {
    if (!error.message.startsWith("it is not plain")) throw error;
  }
  document.body.appendChild(document.createElement("p")).append(`${column} ${direction} ${verdict}`);
}"#;

/// The column, the direction and the verdict of each check.
fn checks() -> Vec<(&'static str, &'static str, &'static str)> {
    let checks = CASES.split("the table is sorted by ").skip(1).map(|rest| {
        let (order, next) = rest.split_once('\n').unwrap();
        let (column, direction) = order.split_once(' ').unwrap_or((order, "ascending"));
        (column, direction, next.lines().next().and_then(|line| line.strip_prefix("! ")).unwrap_or("passed"))
    });
    checks.collect()
}

#[test]
fn an_export_sorts_as_a_run_does() {
    let export = locked_project();
    export.sayso("export shop.feature --to robot --out out").exits(0);
    let mut page = format!("{}<script src=/judge></script><script>{TELL}\n", CASES.split_once("---").unwrap().0);
    let mut scenario = String::from("Scenario: Verdicts\n  Given I open \"/\"\n");
    for (column, direction, verdict) in checks() {
        page += &format!("tell('{column}', '{direction}');\n");
        scenario += &format!("  Then I should see \"{column} {direction} {verdict}\"\n");
    }
    assert!(["passed", "failed", "unclear"].iter().all(|verdict| scenario.contains(verdict)), "{scenario}");

    let routes =
        axum::Router::new().route("/", get(Html(page + "</script>"))).route("/judge", get(export.read("out/sayso.js")));
    let (url, _server) = serve(routes);
    Project::with(&[("verdicts.feature", &scenario)]).sayso(&format!("run verdicts.feature --base-url {url}")).exits(0);
}
