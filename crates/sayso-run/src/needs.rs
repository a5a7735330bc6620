//! What a step needs and gives, as far as that can be told before it runs.

use crate::values::{Values, remembered_key};
use sayso_lock::Entry;
use sayso_page::{Action, Check, Operation, Test};
use sayso_step::{Act, Clause, Predicate, Step};
use sayso_view::text::contains;

pub const NO_ERRORS: Check = Check::new(Test::Errors, true);

#[derive(Default)]
pub struct Needs {
    /// It does nothing in the browser.
    pub is_idle: bool,
    /// Its first act is to open an address, so that it needs no page to start from.
    pub opens_first: bool,
    pub addresses: Vec<String>,
    /// Those that it uploads.
    pub files: Vec<String>,
    pub forbids_errors: bool,
    /// The keys of the values that it remembers.
    remembered: Vec<String>,
    /// The words for the fields that it may make a value up for.
    invented: Vec<String>,
}

impl Needs {
    pub fn of_step(step: &Step) -> Self {
        let invented = step.invented_fields().map(|own| own.text.clone()).collect();
        let mut needs = Self { is_idle: step.is_idle(), opens_first: step.opens_first(), invented, ..Self::default() };
        for clause in step.leaves() {
            match clause {
                Clause::Do(Act::Open { address }) => needs.addresses.push(address.text.clone()),
                Clause::Do(Act::Upload { files, .. }) => needs.files.extend(files.iter().map(|own| own.text.clone())),
                Clause::Remember { name, .. } => needs.remembered.push(remembered_key(&name.text)),
                Clause::Expect(claim) => {
                    needs.forbids_errors |= claim.negated && claim.predicate == Predicate::HasErrors
                }
                _ => {}
            }
        }
        needs
    }

    pub fn of_entries(entries: &[Entry], values: &Values) -> Self {
        let is_in_browser = |own: &&Operation| !matches!(own, Operation::Note { .. } | Operation::Run { .. });
        let first = entries.iter().map(|entry| &entry.operation).find(is_in_browser);
        let opens_first = matches!(first, Some(Operation::Act(Action::Open { .. })));
        let mut needs = Self { is_idle: first.is_none(), opens_first, ..Self::default() };
        for entry in entries {
            let (operation, recipe) = values.resolve(&entry.operation).unwrap_or((entry.operation.clone(), None));
            match (operation, recipe) {
                (Operation::Act(action), Some(recipe)) => {
                    needs.invented.extend(action.target().map(|own| own.identity.name.clone()));
                    needs.remembered.push(remembered_key(recipe.kind()));
                }
                (Operation::Act(Action::Open { url }), _) => needs.addresses.push(url),
                (Operation::Act(Action::Upload { files, .. }), _) => needs.files.extend(files),
                (Operation::Remember { remember: name, .. } | Operation::Run { remember: Some(name), .. }, _) => {
                    needs.remembered.push(remembered_key(&name))
                }
                (operation, _) => needs.forbids_errors |= operation == Operation::Check(NO_ERRORS),
            }
        }
        needs
    }

    pub fn remembers(&self, name: &str) -> bool {
        self.remembered.contains(&remembered_key(name))
    }

    /// Whether a later step may use `{{name}}`.
    pub fn may_define(&self, name: &str) -> bool {
        self.remembers(name) || self.invented.iter().any(|field| contains(field, &remembered_key(name)))
    }
}
