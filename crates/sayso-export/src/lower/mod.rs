//! From locked scenarios to suites of tests.

mod acts;
mod checks;
mod elements;
mod scenario;
mod sharing;
mod values;

pub use crate::lower::scenario::Lowered;
pub use elements::fill_path;
pub use values::upload;

use crate::model::{Program, Row, Settings, Step, Suite, Test};
use crate::names::{Names, one_line};
use crate::{ExportError, Framework};
use sayso_run::{LockedScenario, Options};
use scenario::Lowering;
use std::collections::{BTreeMap, BTreeSet};
use url::Url;

pub fn program(
    scenarios: &[LockedScenario],
    framework: Framework,
    options: &Options,
) -> Result<Program, Vec<ExportError>> {
    let (mut suites, mut uploads, mut gaps, mut ids) = (Vec::new(), BTreeMap::new(), Vec::new(), Names::default());
    let (base, mut library) = (shared_base(scenarios), sharing::Library::default());
    for file in scenarios.chunk_by(|one, next| one.file == next.file) {
        let Some(first) = file.first() else { continue };
        let id = ids.file(&first.file.file_stem().unwrap_or_default().to_string_lossy());
        let mut lowered = Vec::new();
        for locked in file {
            let own_base = locked.base_url.as_ref().filter(|_| base.is_none());
            let mut own = Lowering::new(locked, framework, own_base, &id, &mut uploads).run(options.strict);
            own.gaps.retain(|gap| !gaps.contains(gap));
            gaps.append(&mut own.gaps);
            library.lift_phrases(&mut own.steps);
            lowered.push((locked, own));
        }
        let mut tests = tests(lowered);
        let source = one_line(&first.file.file_name().unwrap_or_default().to_string_lossy());
        let title = Some(one_line(&first.title)).filter(|title| !title.is_empty()).unwrap_or(source.clone());
        suites.push(Suite { id, title, source, background: take_background(&mut tests), tests });
    }
    let own_bases = scenarios.iter().filter_map(|locked| locked.base_url.as_ref()).filter(|_| base.is_none());
    let origins: BTreeSet<String> =
        options.secret_origins.iter().chain(own_bases).map(|url| url.origin().ascii_serialization()).collect();
    let settings = Settings {
        base_url: base.map(|own| own.origin().ascii_serialization()).unwrap_or_default(),
        timeout_ms: options.timeout.as_millis(),
        viewport: crate::model::Viewport { width: options.viewport.0, height: options.viewport.1 },
        secret_origins: origins.into_iter().collect(),
    };
    library.lift_backgrounds(&mut suites);
    let errors: Vec<ExportError> =
        gaps.extract_if(.., |own| matches!(own, ExportError::Step { why, .. } if why.is_bad_input())).collect();
    if errors.is_empty() {
        Ok(Program { suites, functions: library.functions, gaps, settings, uploads })
    } else {
        Err(errors)
    }
}

/// The default for `BASE_URL`, if all scenarios have the same.
fn shared_base(scenarios: &[LockedScenario]) -> Option<Url> {
    let first = scenarios.first()?.base_url.clone();
    first.clone().filter(|_| scenarios.iter().all(|locked| locked.base_url == first))
}

/// An Outline's rows share a test for as long as their code is the same.
fn tests(lowered: Vec<(&LockedScenario, Lowered)>) -> Vec<Test> {
    let (mut tests, mut ids, mut titles) = (Vec::<Test>::new(), Names::default(), Names::default());
    for (locked, Lowered { steps, parameters, .. }) in lowered {
        let scenario = &locked.scenario;
        let (parameters, values): (Vec<String>, Vec<String>) = parameters.into_iter().unzip();
        let name = match &scenario.example {
            Some(example) if scenario.name == scenario.key => format!("{}, example {}", scenario.name, example.row),
            _ => scenario.name.clone(),
        };
        let row = Row { name: titles.title(&name), values };
        let is_twin = |test: &&mut Test| !parameters.is_empty() && test.steps == steps && test.tags == scenario.tags;
        match tests.iter_mut().find(is_twin) {
            Some(test) => test.rows.push(row),
            None => tests.push(Test {
                id: ids.identifier(&scenario.key, "scenario"),
                name: if parameters.is_empty() { row.name.clone() } else { one_line(&scenario.key) },
                tags: scenario.tags.clone(),
                parameters,
                rows: vec![row],
                steps,
            }),
        }
    }
    tests
}

/// The Background becomes the set-up if it is the same for all tests, and hands them no value.
fn take_background(tests: &mut [Test]) -> Vec<Step> {
    let split = |test: &Test| test.steps.iter().take_while(|step| step.background).count();
    let Some(background) = tests.first().map(|test| test.steps[..split(test)].to_vec()) else { return Vec::new() };
    let has_parameter = background
        .iter()
        .flat_map(|step| &step.calls)
        .flat_map(|call| call.pieces())
        .any(|own| matches!(own, crate::model::Fragment::Parameter(_)));
    let can_share = |test: &Test| {
        let (head, rest) = test.steps.split_at(split(test));
        head == background && !rest.is_empty() && !has_parameter && sharing::stand_alone(head, rest)
    };
    if !tests.iter().all(can_share) {
        return Vec::new();
    }
    tests.iter_mut().for_each(|test| drop(test.steps.drain(..background.len())));
    background
}
