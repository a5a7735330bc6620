use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sayso_scenario::parse;

#[rustfmt::skip]
const PARTS: &[&str] = &[
    "\n", "\n", "\n", "\n\n", "\r\n", " ", "  ", "\u{a0}", "Feature: ", "Scenario: ", "Examples:", "Background:", "Given ",
    "Then ", "And ", "Whne ", "Wenn ", "1. ", "2) ", "Step 3:", "- ", "* ", "[ ] ", "# ", "## ", "Steps:", "Expected: ",
    "Test Case 1: ", "Notes:", "|", "| Step | Expected |", "|-|-|", "\\", "```", "\"\"\"", "`", "**", "_", "\"", "'", "„", "“",
    "<a>", "<br>", "@t", "{", "}", "[", "](", ")", ".", ":", "Click ", "é", "İ", "😐", "urls = [", "---", "Title: ",
];

fn source() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PARTS), 0..40).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn positions_point_into_the_source(source in source()) {
        match parse("case", &source) {
            Ok(document) => {
                for step in document.scenarios.iter().flat_map(|scenario| &scenario.steps) {
                    prop_assert!(document.source.get(step.span.clone()).is_some());
                    prop_assert_eq!(document.source[..step.span.start].matches('\n').count() + 1, step.line);
                }
            }
            Err(error) => prop_assert!(error.source_line.get(error.span).is_some()),
        }
    }

    #[test]
    fn a_step_is_never_lost_in_silence(before in source(), after in source(), step in "(When |1\\. |- |)Click zebra") {
        // The rest of the file may be anything, but for a fence, which would make the line data.
        let source = format!("{before}\n{step}\n{after}").replace("```", "").replace("\"\"\"", "");
        if let Ok(document) = parse("case", &source) {
            let line = document.source.split("zebra").next().unwrap().matches('\n').count() + 1;
            let is_read = format!("{:?}", document.scenarios).contains("zebra");
            let is_refused = document.scenarios.is_empty();
            prop_assert!(is_read || is_refused || document.skipped_lines.contains(&line), "{source}");
        }
    }

    #[test]
    fn quoted_text_comes_through_unchanged(value in "[^\"”\r\n]{0,20}", layout in 0..4_usize) {
        let step = format!("Type \"{value}\" into Notes");
        let source = [format!("When {step}"), format!("1. {step}"), format!("# T\n- {step}"), step.clone()];
        let document = parse("case", &source[layout]).unwrap();
        prop_assert_eq!(document.scenarios[0].texts().collect::<Vec<_>>(), [step]);
    }
}
