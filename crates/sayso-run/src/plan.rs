//! All that can be found wrong before a browser starts.

use crate::files::{resolve_url, upload_path};
use crate::once::SavedStates;
use crate::script::{Endless, Unit, units};
use crate::values::Values;
use crate::{Mask, Options, ScenarioId};
use sayso_ground::{Counsel, Memory, Reading, Vocabulary};
use sayso_lock::{Lock, lock_path};
use sayso_scenario::{Document, Scenario};
use std::collections::HashSet;
use std::path::PathBuf;
use url::Url;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputError {
    pub file: PathBuf,
    pub line: Option<usize>,
    pub message: String,
    pub help: Option<String>,
}

/// Scenarios that are fit to run, with their locks.
pub struct Plan {
    pub(crate) documents: Vec<Document>,
    /// One for each document.
    pub(crate) locks: Vec<Lock>,
    pub(crate) selected: Vec<ScenarioId>,
    pub(crate) options: Options,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) mask: Mask,
    pub(crate) states: SavedStates,
}

pub fn prepare(documents: Vec<Document>, selected: Vec<ScenarioId>, options: Options) -> Result<Plan, Vec<InputError>> {
    let mut errors = Vec::new();
    let wanted: HashSet<usize> = selected.iter().map(|id| id.document).collect();
    let mut read_lock = |(index, document): (usize, &Document)| {
        let file = lock_path(&document.path);
        let lock = if wanted.contains(&index) { sayso_lock::read(&file) } else { Ok(Lock::default()) };
        lock.unwrap_or_else(|error| {
            let help = match error {
                sayso_lock::LockError::Newer(_) => "upgrade sayso; the lock is left as it is",
                _ => "the lock is left as it is: restore it, or delete it to have it made again",
            };
            errors.push(InputError { file, line: error.line(), message: error.to_string(), help: Some(help.into()) });
            Lock::default()
        })
    };
    let locks = documents.iter().enumerate().map(&mut read_lock).collect();
    let (vocabulary, mask) = (Vocabulary::new(&options.synonyms), Mask::new(&options.secrets));
    let plan = Plan { documents, locks, selected, options, vocabulary, mask, states: SavedStates::default() };
    let locks_are_sound = errors.is_empty();
    for id in plan.selected.iter().filter(|_| locks_are_sound) {
        let new: Vec<InputError> = plan.faults(*id).into_iter().filter(|error| !errors.contains(error)).collect();
        errors.extend(new);
    }
    if errors.is_empty() { Ok(plan) } else { Err(errors) }
}

impl Plan {
    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub fn scenario(&self, id: ScenarioId) -> (&Document, &Scenario) {
        let document = &self.documents[id.document];
        (document, &document.scenarios[id.scenario])
    }

    pub(crate) fn blank_memory(&self) -> Memory {
        let (mut memory, mask, options) = (Memory::default(), self.mask.clone(), &self.options);
        if options.model.is_some() {
            memory.counsel = Some(Counsel::new(options.model_mode, &options.secrets, move |text| mask.apply(text)));
        }
        memory
    }

    pub(crate) fn units(&self, scenario: &Scenario) -> Vec<Unit> {
        units(scenario, &self.options).unwrap_or_default()
    }

    /// The base URL, or else the first of the file's own `urls`.
    pub(crate) fn base_url(&self, document: &Document) -> Option<Url> {
        self.options.base_url.clone().or_else(|| Url::parse(document.urls.first()?).ok())
    }

    fn faults(&self, id: ScenarioId) -> Vec<InputError> {
        let (document, scenario) = self.scenario(id);
        let fault = |index: usize, message: String, help: &str| InputError {
            file: document.path.clone(),
            line: Some(scenario.steps[index].line),
            message: self.mask.apply(&message),
            help: Some(help.to_string()).filter(|help| !help.is_empty()),
        };
        let units = match units(scenario, &self.options) {
            Ok(units) => units,
            Err(Endless(index)) => {
                return vec![fault(
                    index,
                    "this phrase never comes to an end".into(),
                    "see whether a phrase in sayso.toml uses itself",
                )];
            }
        };
        let (values, base) = (Values::new(&self.options, scenario.example.as_ref()), self.base_url(document));
        let (mut faults, mut earlier) = (Vec::new(), Vec::<Reading>::new());
        for unit in &units {
            let filled = values.fill(&unit.step, document.language.as_ref());
            let reading = Reading::new(&filled.text);
            let mut add = |message: String, help: &str| faults.push(fault(unit.index, message, help));
            for name in filled
                .undefined
                .iter()
                .filter(|name| !reading.remembers(name) && !earlier.iter().any(|reading| reading.may_define(name)))
            {
                add(
                    format!("{{{{{name}}}}} is not defined"),
                    &format!("give it with --var {name}=… or --secret {name}=…, or in sayso.toml"),
                );
            }
            let starts_at_base = !reading.is_idle() && !reading.opens_first() && earlier.iter().all(Reading::is_idle);
            let known = |text: &String| !text.contains("{{");
            for address in reading.addresses().into_iter().filter(known).chain(starts_at_base.then(String::new)) {
                if let Err(why) = resolve_url(&address, base.as_ref()) {
                    add(
                        why,
                        if base.is_none() { "give one with --base-url, or as base_url in sayso.toml" } else { "" },
                    );
                }
            }
            reading
                .files()
                .into_iter()
                .filter(known)
                .filter_map(|name| upload_path(&name, &document.path).err())
                .for_each(|why| add(why, ""));
            if self.options.frozen && self.locks[id.document].step(&scenario.key, &unit.key, &filled.row()).is_none() {
                add("the lock lacks this step".into(), "run once without --frozen, and commit the lock");
                break;
            }
            earlier.push(reading);
        }
        faults
    }
}
