//! All that can be found wrong before a browser starts.

use crate::files::{resolve_url, upload_path};
use crate::needs::Needs;
use crate::saved::SavedStates;
use crate::script::{Endless, Unit, units};
use crate::values::{Filled, Values};
use crate::{Mask, Options, ScenarioId, after_today, command};
use sayso_lock::{Entry, Lock, StepLock, TaughtName, lock_path};
use sayso_view::Vocabulary;
use std::sync::Mutex;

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
    pub(crate) names: Mutex<Vec<TaughtName>>,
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
    let read_names = |file: &PathBuf| {
        sayso_lock::read_names(file).unwrap_or_else(|error| {
            errors.push(InputError {
                file: file.clone(),
                line: None,
                sheet: None,
                message: error.to_string(),
                help: Some("the file is left as it is".into()),
            });
            Vec::new()
        })
    };
    let names = Mutex::new(options.names.as_ref().filter(|_| !options.frozen).map(read_names).unwrap_or_default());
    let (vocabulary, mask) = (Vocabulary::new(&options.synonyms), Mask::new(&options.secrets));
    let (states, none) = (SavedStates::default(), AtomicUsize::new(0));
    let plan = Plan { documents, locks, selected, options, vocabulary, mask, states, names, errors: none };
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

    pub(crate) fn lock_of(&self, id: ScenarioId, unit: &Unit, filled: &Filled) -> Option<&StepLock> {
        crate::rows::entry_for(&self.locks[id.document], self.scenario(id).1, &unit.key, &filled.row(), &self.options)
    }

    /// By its lock entry if it has one, so that a replay does not read the step.
    pub(crate) fn needs(&self, id: ScenarioId, unit: &Unit, filled: &Filled, values: &Values) -> Needs {
        match (
            self.lock_of(id, unit, filled).filter(|own| own.from_format.is_none() && !own.is_conditional()),
            command::read(&filled.text.text, &self.options.commands),
        ) {
            (Some(locked), _) => Needs::of_entries(&locked.operations, values),
            (None, Some(command)) => Needs::of_entries(&Vec::from_iter(command.map(Entry::of)), values),
            (None, None) => Needs::of_step(&sayso_parse::parse(&filled.text)),
        }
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
        let (mut faults, mut earlier) = (Vec::new(), Vec::<Needs>::new());
        for unit in &units {
            let filled = values.fill(&unit.step, document.language.as_ref());
            let needs = self.needs(id, unit, &filled, &values);
            let mut add = |message: String, help: &str| faults.push(fault(unit.index, message, help));
            for name in filled
                .undefined
                .iter()
                .filter(|name| !needs.remembers(name) && !earlier.iter().any(|own| own.may_define(name)))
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
            if self.options.frozen && self.lock_of(id, unit, &filled).is_none() {
                add("the lock lacks this step".into(), "run once without --frozen, and commit the lock");
                break;
            }

            let starts_at_base = !needs.is_idle && !needs.opens_first && earlier.iter().all(|own| own.is_idle);
            let known = |text: &&String| !text.contains("{{");
            for address in needs.addresses.iter().filter(known).cloned().chain(starts_at_base.then(String::new)) {
                if let Err(why) = resolve_url(&address, base.as_ref()) {
                    add(
                        why,
                        if base.is_none() { "give one with --base-url, or as base_url in sayso.toml" } else { "" },
                    );
                }
            }
            needs
                .files
                .iter()
                .filter(known)
                .filter_map(|name| upload_path(name, &document.path).err())
                .for_each(|why| add(why, ""));
            earlier.push(needs);
        }
        faults
    }
}
