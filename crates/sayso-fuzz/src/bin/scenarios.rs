//! Any bytes are read as a scenario file or refused, and each step's span lies in the source.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.txt", "a.csv"] {
        let Ok(document) = sayso_scenario::from_bytes(name.as_ref(), bytes) else { continue };
        for scenario in &document.scenarios {
            scenario.texts().for_each(drop);
            assert!(scenario.steps.iter().all(|step| document.source.get(step.span.clone()).is_some()));
        }
    }
});
