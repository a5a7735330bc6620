//! Scenarios together with what their locks say, for tools that need no browser.

use crate::script::{Endless, units};
use crate::values::Values;
use crate::{InputError, Mask, Options, ScenarioId};
use sayso_lock::{Entry, Lock, Part, Source, lock_path};
use sayso_page::{Action, Operation};
use sayso_parse::parse;
use sayso_scenario::{Document, Scenario, Step};
use sayso_view::Vocabulary;
use std::collections::BTreeMap;
use std::path::PathBuf;
use url::Url;

/// No text in it holds a secret.
pub struct LockedScenario {
    pub file: PathBuf,
    /// Of the file.
    pub title: String,
    pub language: Option<String>,
    /// Its steps are in `steps`.
    pub scenario: Scenario,
    pub base_url: Option<Url>,
    /// The columns and variables that its steps use.
    pub values: Vec<(String, String)>,
    /// With phrases expanded.
    pub steps: Vec<LockedStep>,
}

/// Variables are filled in; columns, secrets, recipes and remembered values are still named.
pub struct LockedStep {
    pub step: Step,
    pub entries: Vec<Entry>,
    /// The phrase that it is one of the steps of.
    pub phrase: Option<crate::PhraseUse>,
    /// Its entries are of an older format, which holds no assertions.
    pub is_old: bool,
}

impl LockedScenario {
    pub fn column(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// The entry's addresses were not found for other values than this scenario's.
    pub fn can_use(&self, entry: &Entry) -> bool {
        entry.addressed_for.iter().all(|pair| self.values.contains(pair))
    }

    /// The path of the page that a step works on, or opens. Empty if the lock does not tell.
    pub fn page_of(&self, step: usize) -> &str {
        let mut entries = self.steps.iter().skip(step).flat_map(|step| &step.entries);
        entries.find(|entry| opened(entry).is_none()).map_or("", |entry| &entry.page)
    }
}

fn opened(entry: &Entry) -> Option<&str> {
    match &entry.operation {
        Operation::Act(Action::Open { url }) => Some(url),
        _ => None,
    }
}

pub fn locked(
    documents: &[Document],
    selected: &[ScenarioId],
    options: &Options,
) -> Result<Vec<LockedScenario>, Vec<InputError>> {
    let (mut scenarios, mut errors) = (Vec::new(), Vec::new());
    for (index, document) in documents.iter().enumerate() {
        let mut wanted = selected
            .iter()
            .filter(|id| id.document == index)
            .filter_map(|id| document.scenarios.get(id.scenario))
            .peekable();
        if wanted.peek().is_none() {
            continue;
        }
        let file = lock_path(&document.path);
        match sayso_lock::read(&file) {
            Ok(_) if !file.exists() => errors.push(needs_run(document, None, "this file has no lock yet")),
            Err(error) => errors.push(InputError {
                file,
                line: error.line(),
                sheet: None,
                message: error.to_string(),
                help: None,
            }),
            Ok(lock) => wanted.for_each(|scenario| match one(document, scenario, &lock, options) {
                Ok(scenario) => scenarios.push(scenario),
                Err(error) if errors.contains(&error) => {}
                Err(error) => errors.push(error),
            }),
        }
    }
    if errors.is_empty() { Ok(scenarios) } else { Err(errors) }
}

fn needs_run(document: &Document, line: Option<usize>, message: &str) -> InputError {
    let help = "add --run, or first have the scenario pass in `sayso run`, with the same variables";
    InputError { file: document.path.clone(), line, sheet: None, message: message.into(), help: Some(help.into()) }
}

fn one(document: &Document, scenario: &Scenario, lock: &Lock, options: &Options) -> Result<LockedScenario, InputError> {
    let (values, mask) = (Values::new(options, scenario.example.as_ref()), Mask::new(&options.secrets));
    let units = units(scenario, options).map_err(|Endless(index)| InputError {
        help: None,
        ..needs_run(document, scenario.steps.get(index).map(|step| step.line), Endless::MESSAGE)
    })?;
    let (mut steps, mut known) = (Vec::new(), Vec::new());
    for unit in units {
        let filled = values.fill(&unit.step, document.language.as_ref());
        let stale = || needs_run(document, Some(unit.step.line), "the lock is stale: it lacks this step");
        let own = crate::rows::entry_for(lock, scenario, &unit.key, &filled.row(), options).ok_or_else(stale)?;
        if let Some(lack) = own
            .from_format
            .and_then(|_| values.shortfall(own, &parse(&filled.text), &Vocabulary::new(&options.synonyms)))
        {
            return Err(needs_run(
                document,
                Some(unit.step.line),
                &mask.apply(&format!("the lock is stale: it does not verify {lack}")),
            ));
        }
        let mut entries = own.operations.clone();
        entries.retain(|entry| !matches!(entry.operation, Operation::Note { .. }));
        for entry in &mut entries {
            entry.visit_texts(&mut |text| *text = settled(text, options, &values));
        }
        known.extend(filled.row());
        let mut step = unit.step;
        let texts = [&mut step.template].into_iter().chain(step.table.iter_mut().flatten()).chain(&mut step.doc_string);
        texts.for_each(|text| *text = with_secrets_named(text, &options.secrets));
        let mut phrase =
            scenario.steps.get(unit.index).and_then(|own| crate::phrase::use_of(&options.phrases, unit.index, own));
        let texts = phrase
            .iter_mut()
            .flat_map(|own| own.arguments.iter_mut().map(|(_, value)| value).chain([&mut own.sentence]));
        texts.for_each(|text| *text = with_secrets_named(text, &options.secrets));
        steps.push(LockedStep { step, entries, phrase, is_old: own.from_format.is_some() });
    }
    if let Some(first) = steps.iter_mut().map(|step| &mut step.entries).find(|entries| !entries.is_empty())
        && first.first().and_then(opened).is_none()
    {
        first.insert(0, Entry::of(Operation::Act(Action::Open { url: String::new() })));
    }
    let first_origin =
        || Url::parse(steps.iter().flat_map(|step| &step.entries).find_map(opened)?).ok()?.join("/").ok();
    let base_url = options.base_url.clone().or_else(|| Url::parse(document.urls.first()?).ok()).or_else(first_origin);
    let mut scenario = Scenario { steps: Vec::new(), ..scenario.clone() };
    let cells = scenario.example.iter_mut().flat_map(|example| &mut example.columns).map(|(_, cell)| cell);
    cells
        .chain([&mut scenario.name, &mut scenario.key])
        .for_each(|text| *text = with_secrets_named(text, &options.secrets));
    Ok(LockedScenario {
        file: document.path.clone(),
        title: mask.apply(&document.name),
        language: document.language.clone(),
        scenario,
        base_url: base_url.filter(|url| url.password().is_none() && mask.apply(url.as_str()) == url.as_str()),
        values: known,
        steps,
    })
}

/// Writes each secret that a step's text spells out as its `{{name}}`.
pub fn with_secrets_named(text: &str, secrets: &BTreeMap<String, String>) -> String {
    let secrets = secrets.iter().filter(|(_, value)| !value.is_empty());
    let around_names = text.split_inclusive("}}").map(|piece| {
        let (plain, name) = piece.split_at(piece.rfind("{{").unwrap_or(piece.len()));
        secrets.clone().fold(plain.to_string(), |text, (own, value)| text.replace(value, &format!("{{{{{own}}}}}")))
            + name
    });
    around_names.collect()
}

/// Fills variables in, and names what has become a secret since the lock was made.
fn settled(template: &str, options: &Options, values: &Values) -> String {
    let part = |part: Part| match part {
        Part::From(Source::Variable, name) if options.secrets.contains_key(&name) => {
            sayso_lock::render(&[Part::From(Source::Secret, name)])
        }
        Part::From(Source::Variable, name) if let Some(value) = options.variables.get(&name) => {
            values.template(value, &[], "")
        }
        Part::From(Source::Column, ref name) if let Some(cell) = values.cell_of_the_run(name) => {
            settled(&cell, options, values)
        }
        Part::Literal(text) => values.template(&text, &[], ""),
        other => sayso_lock::render(&[other]),
    };
    sayso_lock::parse(template).into_iter().map(part).collect()
}
