use crate::project::Project;
use crate::shop::{PIN, Shop, locked_project};
use serde_json::json;

#[test]
fn the_specification_has_the_papers_keys_and_runs_as_a_scenario() {
    let project = locked_project();
    project.sayso("export shop.feature --to genia-json --out out").exits(0);
    let case = project.json("out/shop.genia.json");
    assert_eq!(case["testCase"], "Join");
    let element = &case["modules"][0]["execution_steps"][1]["extracted_data"][0];
    assert_eq!([&element["type"], &element["identifier_type"]], ["textbox", "XPath"]);
    assert_eq!(element["identifier_tracking"], "//input[@name='email']");
    let modules = project.json("out/shop_5.genia.json")["modules"].as_array().unwrap().clone();
    assert_eq!(modules.iter().map(|module| &module["url"]).collect::<Vec<_>>(), ["/", "/help"]);

    let run = |shop: &Shop, rest| project.sayso(&format!("run out --secret pin={PIN} --base-url {} {rest}", shop.url));
    let shop = Shop::open(false);
    run(&shop, "").exits(0);
    shop.assert_got_every_text();
    run(&Shop::open(true), "--timeout 500ms --tags @smoke").exits(1);
}

#[test]
fn a_fault_in_a_specification_has_its_line() {
    let case =
        json!({ "testCase": "A", "modules": [{ "execution_steps": [{ "step": "click Save" }, { "step": 5 }] }] });
    let project = Project::with(&[("a.json", &format!("{case:#}")), ("b.json", "{\n\"name\": 1\n}")]);
    project.sayso("check a.json b.json").exits(2).says("a.json:10").says("must be a string").says("b.json:3");
}
