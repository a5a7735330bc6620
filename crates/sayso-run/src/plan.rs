//! All that can be found wrong before a browser starts.

use crate::files::{resolve_url, upload_path};
use crate::once::SavedStates;
use crate::script::{Endless, Unit, units};
use crate::values::{Values, remembered_key};
use crate::{Mask, Options, ScenarioId, after_today, command};
use sayso_ground::{Counsel, Memory, Reading, Vocabulary};
use sayso_lock::{Lock, lock_path};
use sayso_page::Operation;
use sayso_scenario::{Document, Scenario};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use url::Url;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputError {
    pub file: PathBuf,
    pub line: Option<usize>,
    /// In a workbook, the sheet of which `line` is a row.
    pub sheet: Option<Box<str>>,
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
    /// How many scenarios have ended in an error. A context that was opened before one may have shared its fate.
    pub(crate) errors: AtomicUsize,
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
            errors.push(InputError {
                file,
                line: error.line(),
                sheet: None,
                message: error.to_string(),
                help: Some(help.into()),
            });
            Lock::default()
        })
    };
    let locks = documents.iter().enumerate().map(&mut read_lock).collect();
    let (vocabulary, mask) = (Vocabulary::new(&options.synonyms), Mask::new(&options.secrets));
    let (states, none) = (SavedStates::default(), AtomicUsize::new(0));
    let plan = Plan { documents, locks, selected, options, vocabulary, mask, states, errors: none };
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
            sheet: scenario.sheet.as_deref().map(Box::from),
            message: self.mask.apply(&message),
            help: Some(help.to_string()).filter(|help| !help.is_empty()),
        };
        let units = match units(scenario, &self.options) {
            Ok(units) => units,
            Err(Endless(index)) => {
                return vec![fault(index, Endless::MESSAGE.into(), "see whether a phrase in sayso.toml uses itself")];
            }
        };
        let (values, base) = (Values::new(&self.options, scenario.example.as_ref()), self.base_url(document));
        let (mut faults, mut earlier, mut outputs) = (Vec::new(), Vec::<Reading>::new(), Vec::new());
        for unit in &units {
            let filled = values.fill(&unit.step, document.language.as_ref());
            let reading = Reading::new(&filled.text);
            let command = command::read(&filled.text.text, &self.options.commands);
            if let Some(Ok(Operation::Run { remember: Some(name), .. })) = &command {
                outputs.push(remembered_key(name));
            }
            let mut add = |message: String, help: &str| faults.push(fault(unit.index, message, help));
            for name in filled
                .undefined
                .iter()
                .filter(|name| !outputs.contains(&remembered_key(name)))
                .filter(|name| !reading.remembers(name) && !earlier.iter().any(|reading| reading.may_define(name)))
            {
                let help = match after_today(name) {
                    Some(_) => "write a date as in {{today+3}}, {{today-2w}} or {{today+1m:DD.MM.YYYY}}".into(),
                    None => format!(
                        "give it with --var {name}=… or --secret {name}=…, as SAYSO_SECRET_{}, or in sayso.toml",
                        name.to_uppercase()
                    ),
                };
                add(format!("{{{{{name}}}}} is not defined"), &help);
            }
            if self.options.frozen && self.locks[id.document].step(&scenario.key, &unit.key, &filled.row()).is_none() {
                add("the lock lacks this step".into(), "run once without --frozen, and commit the lock");
                break;
            }
            if command.is_some() {
                continue;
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
            earlier.push(reading);
        }
        faults
    }
}
