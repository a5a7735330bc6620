use sayso_page::{Address, Assertion, Handling, Operation, is_default};
use serde::{Deserialize, Serialize};

/// The newest format that this version reads and writes.
pub const FORMAT: u64 = 4;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    pub format: u64,
    pub scenarios: Vec<ScenarioLock>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ScenarioLock {
    pub name: String,
    pub steps: Vec<StepLock>,
}

/// What tells a step from the others of its scenario.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StepKey {
    /// As written, with `<column>` and `{{variable}}` in place.
    pub step: String,
    /// The step's table or doc string, row by row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Vec<String>,
    /// How many steps before it in the scenario read the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub occurrence: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StepLock {
    #[serde(flatten)]
    pub key: StepKey,
    /// The values that this entry is for, where other values came to other operations.
    #[serde(default, skip_serializing_if = "is_default")]
    pub row: Vec<(String, String)>,
    pub engine: Engine,
    /// The step's own limit on waiting.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timeout_ms: Option<u64>,
    /// The index of the step's last clause, as it was read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_clause: usize,
    /// It was written in this older format, which could verify less than the step says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_format: Option<u64>,
    pub operations: Vec<Entry>,
}

/// Who decided what the step means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Engine {
    BuiltIn,
    /// A language model had a say.
    Model,
    /// A tester or an agent pointed at an element, or reworded the step.
    Pointed,
}

/// An operation, whose texts are templates, and where it was done.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub operation: Operation,
    /// Which of the step's clauses it is for, from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clause: usize,
    /// The page's path, with `*` for each part that looks generated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub page: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tab: usize,
    /// For other tools, what a check comes to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assertions: Vec<Assertion>,
    /// Why it comes to none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inexpressible: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub handling: Handling,
    /// The action before it made requests, which other tools have to wait for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after_requests: bool,
    /// Up to format 3, the element that a check read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub read: Option<Address>,
    /// The values that its addresses hold for, where they don't name them and so may not hold for others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub addressed_for: Vec<(String, String)>,
    /// The button that closed a cookie banner first. Replay finds that by itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub banner: Option<Address>,
    /// The step left the option or box to us.
    #[serde(default, skip_serializing_if = "is_default")]
    pub made_up: bool,
}

impl StepLock {
    /// It is resolved in each run.
    pub fn is_conditional(&self) -> bool {
        matches!(&self.operations[..], [Entry { operation: Operation::Conditional { .. }, .. }])
    }

    pub fn new(key: StepKey, operations: Vec<Entry>) -> Self {
        Self {
            key,
            row: Vec::new(),
            engine: Engine::BuiltIn,
            timeout_ms: None,
            last_clause: 0,
            from_format: None,
            operations,
        }
    }
}

impl Entry {
    pub fn of(operation: Operation) -> Self {
        let (page, addressed_for) = (String::new(), Vec::new());
        Self {
            operation,
            assertions: Vec::new(),
            inexpressible: String::new(),
            handling: Handling::default(),
            after_requests: false,
            clause: 0,
            page,
            tab: 0,
            read: None,
            addressed_for,
            banner: None,
            made_up: false,
        }
    }

    /// Calls `visit` on every text that may hold a tester's value.
    pub fn visit_texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.operation.visit_texts(visit);
        let addresses = [&mut self.read, &mut self.banner, &mut self.handling.hover, &mut self.handling.surface];
        let asserted = self.assertions.iter_mut().flat_map(Assertion::texts_mut);
        addresses
            .into_iter()
            .flatten()
            .flat_map(Address::texts_mut)
            .chain(asserted)
            .chain([&mut self.page])
            .for_each(visit);
    }
}

impl Default for Lock {
    fn default() -> Self {
        Self { format: FORMAT, scenarios: Vec::new() }
    }
}

impl Lock {
    /// The entry for the first of these rows that has one.
    pub fn step(&self, scenario: &str, key: &StepKey, rows: &[&[(String, String)]]) -> Option<&StepLock> {
        let steps = &self.scenarios.iter().find(|own| own.name == scenario)?.steps;
        rows.iter().find_map(|row| steps.iter().find(|step| step.key == *key && step.row == *row))
    }
}
