//! The test specification of the GenIA-E2ETest paper: modules, their steps, and the elements of each step.

use crate::error::Gap;
use crate::lower::{fill_path, upload};
use crate::names::{Names, one_line};
use crate::{ExportError, Framework, Project};
use sayso_lock::{Entry, Part, Source};
use sayso_page::{Action, Address, Assertion, Fact, Operation};
use sayso_run::{LockedScenario, LockedStep};
use sayso_scenario::Intent;
use serde_json::{Value, json};
use std::path::{Component, Path};

pub fn project(scenarios: &[LockedScenario]) -> Result<Project, Vec<ExportError>> {
    let (mut project, mut errors, mut names) = (Project::default(), Vec::new(), Names::default());
    for locked in scenarios {
        let mut modules: Vec<(String, Vec<Value>)> = Vec::new();
        for (index, step) in locked.steps.iter().enumerate() {
            let (page, framework) = (shown(locked.page_of(index), locked), Framework::GeniaJson);
            match (
                copy_uploads(step, locked, &mut project).and_then(|()| execution_step(step, locked)),
                modules.last_mut(),
            ) {
                (Ok(step), Some((own, steps))) if *own == page || page.is_empty() => steps.push(step),
                (Ok(step), _) => modules.push((page, vec![step])),
                (Err(why), _) => {
                    errors.push(ExportError::Step { file: locked.file.clone(), line: step.step.line, framework, why });
                }
            }
        }
        let origin = locked.base_url.as_ref().map(|base| base.origin().ascii_serialization()).unwrap_or_default();
        let module = |(page, steps): (String, Vec<Value>)| json!({ "url": format!("{origin}{page}"), "purpose": purpose(&page, &steps), "execution_steps": steps });
        let mut case = json!({ "testCase": locked.scenario.name });
        add(&mut case, "tags", json!(locked.scenario.tags));
        add(&mut case, "language", json!(locked.language));
        add(&mut case, "base_url", json!(locked.base_url.as_ref().map(|base| base.as_str())));
        case["modules"] = modules.into_iter().map(module).collect();
        let name = names.file(&locked.file.file_stem().unwrap_or_default().to_string_lossy());
        project.files.insert(format!("{name}.genia.json"), format!("{case:#}\n").into());
    }
    if errors.is_empty() { Ok(project) } else { Err(errors) }
}

/// Keys that the paper does not have are there only where they say something.
fn add(object: &mut Value, key: &str, value: Value) {
    if !value.is_null() && value != json!([]) {
        object[key] = value;
    }
}

fn purpose(page: &str, steps: &[Value]) -> String {
    let last = steps.iter().rev().find_map(|step| step["step"].as_str()).unwrap_or_default();
    let page = if page.is_empty() || page == "/" { "The home page".into() } else { format!("The page {page}") };
    format!("{page}, up to the step: {}", one_line(last))
}

fn execution_step(locked_step: &LockedStep, locked: &LockedScenario) -> Result<Value, Gap> {
    let (step, example) = (&locked_step.step, locked.scenario.example.as_ref());
    let mut elements: Vec<Value> = Vec::new();
    for entry in &locked_step.entries {
        if !locked.can_use(entry) {
            return Err(Gap::OtherValues);
        }
        for (kind, address) in touched(entry) {
            let path = shown(&fill_path(&address, |name| locked.column(name)), locked);
            if path.is_empty() {
                return Err(Gap::NoAddress);
            }
            let mut element = json!({
                "type": kind,
                "request_description": shown(&entry.operation.to_string(), locked),
                "identifier_type": if address.xpath.is_empty() { "CSS" } else { "XPath" },
                "identifier_tracking": path,
            });
            add(&mut element, "through", json!(address.through));
            let is_twin = |old: &Value| ["identifier_tracking", "through"].iter().all(|key| old[key] == element[key]);
            if !elements.iter().any(is_twin) {
                elements.push(element);
            }
        }
    }
    let intent = match step.intent {
        Intent::Unknown => None,
        Intent::Context => Some("context"),
        Intent::Action => Some("action"),
        Intent::Outcome => Some("outcome"),
    };
    let mut json = json!({ "step": step.text(example) });
    add(&mut json, "intent", json!(intent));
    add(&mut json, "table", json!(step.filled_table(example)));
    add(&mut json, "doc_string", json!(step.filled_doc_string(example)));
    json["extracted_data"] = elements.into();
    Ok(json)
}

/// The role and address of each element that the entry acts on or reads.
fn touched(entry: &Entry) -> Vec<(Value, Address)> {
    let mut operation = entry.operation.clone();
    let targets = operation
        .targets_mut()
        .into_iter()
        .filter(|_| entry.assertions.is_empty())
        .map(|target| (json!(target.identity.role), target.address.clone()));
    let is_one = |own: &&Assertion| {
        !own.negated && !matches!(own.fact, Fact::Count { .. }) && !["", "//body"].contains(&own.at.xpath.as_str())
    };
    let read = entry.assertions.iter().filter(is_one).take(1).map(|own| own.at.clone()).chain(entry.read.clone());
    targets.chain(read.map(|read| (json!("text"), read))).collect()
}

/// With the row's values, and `{{name}}` for those that only a run has.
fn shown(template: &str, locked: &LockedScenario) -> String {
    let part = |part: Part| match part {
        Part::Literal(text) => text,
        Part::From(Source::Column, name) if let Some(value) = locked.column(&name) => value.into(),
        Part::From(Source::Recipe, recipe) => format!("a made-up {recipe}"),
        Part::From(_, name) => format!("{{{{{name}}}}}"),
    };
    sayso_lock::parse(template).into_iter().map(part).collect()
}

/// Files keep the names that the steps call them by.
fn copy_uploads(step: &LockedStep, locked: &LockedScenario, project: &mut Project) -> Result<(), Gap> {
    let files = step.entries.iter().flat_map(|entry| match &entry.operation {
        Operation::Act(Action::Upload { files, .. }) => files.as_slice(),
        _ => &[],
    });
    for template in files.filter(|template| !template.starts_with("{{recipe:")) {
        let (name, content) = upload(template, locked)?;
        let name = name.trim_start_matches("./");
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Gap::File(format!("{name} would lie outside the export")));
        }
        if *project.files.entry(name.into()).or_insert(content.clone()) != content {
            return Err(Gap::File(format!("another scenario uploads another file named {name}")));
        }
    }
    Ok(())
}
