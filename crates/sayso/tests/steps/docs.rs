//! Every example in the reference of steps is a step of a passing case, which also says what it must do.

use crate::harness::case;

trials![every_example_is_run];

fn every_example_is_run() {
    let page = include_str!("../../../../docs/steps.md");
    let cases = case::all("cases");
    let passing = cases.iter().flat_map(|case| &case.scenarios).filter(|scenario| scenario.stop.is_none());
    let run: Vec<&str> = passing.flat_map(|scenario| &scenario.steps).map(String::as_str).collect();

    let rows = page.lines().filter(|line| line.starts_with("| "));
    let in_tables = rows.flat_map(|row| row.split('`').skip(1).step_by(2));
    let in_blocks = page.split("```gherkin").skip(1).filter_map(|block| Some(block.split_once("```")?.0.trim()));
    let examples: Vec<&str> = in_tables.chain(in_blocks).collect();
    assert!(examples.len() > 100, "only {} examples were found", examples.len());
    let missing: Vec<_> = examples.iter().filter(|example| !run.contains(example)).collect();
    assert!(missing.is_empty(), "no passing case has these steps: {missing:#?}");
}
