//! Columns, variables, secrets, made-up and remembered values: into a step's text, and out of a lock's.

use crate::Options;
use crate::today::{after_today, date};
use sayso_lock::{Engine, Entry, Part, Source, StepLock};
use sayso_page::Operation;
use sayso_parse::ATOM_END;
use sayso_parse::ATOM_START;
use sayso_parse::StepText;
use sayso_scenario::{Example, Step};
use sayso_view::Recipe;
use sayso_view::Vocabulary;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

/// The name of six letters that are new in each run of a scenario.
pub const UNIQUE: &str = "unique";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Binding {
    pub source: Source,
    pub name: String,
    pub value: String,
}

/// A step with its values filled in.
pub struct Filled {
    pub text: StepText,
    pub used: Vec<Binding>,
    /// The `{{names}}` that have no value.
    pub undefined: Vec<String>,
}

pub struct Values<'v> {
    options: &'v Options,
    example: Option<&'v Example>,
    remembered: BTreeMap<String, String>,
    /// By the recipe's kind.
    made: BTreeMap<String, (Recipe, String)>,
    seed: u64,
    /// A scenario that runs over midnight keeps its day.
    today: jiff::civil::Date,
}

/// `{{First name}}` and `{{first_name}}` are one remembered value.
pub fn remembered_key(name: &str) -> String {
    name.to_lowercase().replace(['_', '-'], " ").trim().into()
}

impl Filled {
    /// What tells this step's values from those of another row or run.
    pub fn row(&self) -> Vec<(String, String)> {
        let stable = self.used.iter().filter(|binding| matches!(binding.source, Source::Column | Source::Variable));
        stable.map(|binding| (binding.name.clone(), binding.value.clone())).collect()
    }

    pub fn shown(&self) -> String {
        self.text.text.replace([ATOM_START, ATOM_END], "")
    }
}

impl<'v> Values<'v> {
    pub fn new(options: &'v Options, example: Option<&'v Example>) -> Self {
        Self {
            options,
            example,
            remembered: BTreeMap::from([(UNIQUE.into(), Recipe::parse(UNIQUE).make(RandomState::new().hash_one(0)))]),
            made: BTreeMap::new(),
            seed: RandomState::new().hash_one(0),
            today: jiff::Zoned::now().date(),
        }
    }

    pub fn remember(&mut self, name: &str, value: String) {
        self.remembered.insert(remembered_key(name), value);
    }

    /// The value for a recipe. Later steps can use it by the field's name, or by the kind of field.
    pub fn make(&mut self, recipe: &Recipe, field: &str) -> String {
        let value =
            self.made.entry(recipe.kind().into()).or_insert_with(|| (recipe.clone(), recipe.make(self.seed))).1.clone();
        self.remember(field, value.clone());
        self.remembered.entry(remembered_key(recipe.kind())).or_insert(value.clone());
        value
    }

    /// The names by which later steps can use what was made up or remembered, with the values.
    pub fn remembered(&self) -> impl Iterator<Item = (&String, &String)> {
        self.remembered.iter()
    }

    fn value(&self, source: Source, name: &str) -> Option<String> {
        match source {
            Source::Column => {
                self.example?.columns.iter().find(|(own, _)| own == name).map(|(_, value)| self.plain(value, false))
            }
            Source::Variable | Source::Secret => self
                .options
                .secrets
                .get(name)
                .or(self.options.variables.get(name))
                .cloned()
                .or_else(|| date(name, self.today)),
            Source::Remembered => self.remembered.get(&remembered_key(name)).cloned(),
            Source::Recipe => None,
        }
    }

    fn variable(&self, name: &str) -> Option<Binding> {
        let source = match name {
            _ if self.remembered.contains_key(&remembered_key(name))
                && !self.options.variables.contains_key(name)
                && !self.options.secrets.contains_key(name) =>
            {
                Source::Remembered
            }
            _ if self.options.secrets.contains_key(name) => Source::Secret,
            _ => Source::Variable,
        };
        Some(Binding { source, name: name.into(), value: self.value(source, name)? })
    }

    fn plain(&self, template: &str, columns: bool) -> String {
        self.substitute(template, columns, &mut Vec::new(), &mut Vec::new()).replace([ATOM_START, ATOM_END], "")
    }

    /// A variable's value is always one word. So is a column's inside quotes; outside, it may hold part of the sentence.
    fn substitute(
        &self,
        mut template: &str,
        columns: bool,
        used: &mut Vec<Binding>,
        undefined: &mut Vec<String>,
    ) -> String {
        let mut text = String::new();
        while let Some(first) = template.chars().next() {
            let named = |open: &str, close: &str| template.strip_prefix(open)?.split_once(close);
            let is_name = |name: &&str| {
                let is_plain = name.chars().all(|c| c.is_alphanumeric() || " _-.".contains(c));
                !name.trim().is_empty() && is_plain || after_today(name.trim()).is_some()
            };
            let column = named("<", ">")
                .filter(|_| columns)
                .and_then(|(name, rest)| Some((self.example?.columns.iter().find(|(own, _)| own == name)?, rest)));
            let (binding, rest) = if let Some(((name, raw), rest)) = column {
                self.substitute(raw, false, used, undefined);
                (Binding { source: Source::Column, name: name.clone(), value: self.plain(raw, false) }, rest)
            } else if let Some((name, rest)) = named("{{", "}}").filter(|(name, _)| is_name(name)) {
                let Some(binding) = self.variable(name.trim()) else {
                    undefined.push(name.trim().into());
                    text.push_str(&format!("{ATOM_START}{{{{{name}}}}}{ATOM_END}"));
                    template = rest;
                    continue;
                };
                (binding, rest)
            } else {
                text.push(first);
                template = &template[first.len_utf8()..];
                continue;
            };
            let quoted = text.matches(['"', '“', '”', '`']).count() % 2 == 1 || text.ends_with('\'');
            let is_words = binding.source == Source::Column
                && !quoted
                && !binding.value.is_empty()
                && !self.holds_secret(&binding.value);
            text.push_str(&if is_words {
                binding.value.clone()
            } else {
                format!("{ATOM_START}{}{ATOM_END}", binding.value)
            });
            if !used.contains(&binding) {
                used.push(binding);
            }
            template = rest;
        }
        text
    }

    pub fn holds_secret(&self, text: &str) -> bool {
        self.options.secrets.values().any(|secret| !secret.is_empty() && text.contains(secret))
    }

    pub fn fill(&self, step: &Step, language: Option<&String>) -> Filled {
        let (mut used, mut undefined) = (Vec::new(), Vec::new());
        let text = self.substitute(&step.template, !step.background, &mut used, &mut undefined);
        let mut plain = |text: &String| {
            self.substitute(text, !step.background, &mut used, &mut undefined).replace([ATOM_START, ATOM_END], "")
        };
        let table = step.table.iter().map(|row| row.iter().map(&mut plain).collect()).collect();
        let doc_string = step.doc_string.as_ref().map(&mut plain);
        // A lock holds the cells that an entry is for.
        for cell in used.iter_mut().filter(|own| own.source == Source::Column) {
            cell.value = crate::with_secrets_named(&cell.value, &self.options.secrets);
        }
        let text = StepText { text, table, doc_string, intent: step.intent, language: language.cloned() };
        Filled { text, used, undefined }
    }

    /// A locked operation with this run's values, and the recipe that it names, if any. The error is a name without a value.
    pub fn resolve(&self, locked: &Operation) -> Result<(Operation, Option<Recipe>), String> {
        let (mut operation, mut recipe, mut missing) = (locked.clone(), None, None);
        operation.visit_texts(&mut |text| {
            let value = |part: Part| match part {
                Part::Literal(text) => text,
                Part::From(Source::Recipe, name) => {
                    recipe = Some(Recipe::parse(&name));
                    String::new()
                }
                Part::From(source, name) => self.value(source, &name).unwrap_or_else(|| {
                    missing = Some(name);
                    String::new()
                }),
            };
            *text = sayso_lock::parse(text).into_iter().map(value).collect();
        });
        missing.map_or(Ok((operation, recipe)), Err)
    }

    /// What the step says, and its entry of an older format does not verify.
    pub fn shortfall(&self, locked: &StepLock, step: &sayso_step::Step, vocabulary: &Vocabulary) -> Option<String> {
        let filled =
            |entry: &Entry| self.resolve(&entry.operation).map_or_else(|_| entry.operation.clone(), |(own, _)| own);
        let operations: Vec<Operation> = locked.operations.iter().map(filled).collect();
        // Neither a command nor a model's reading is one of the step's own readings.
        let is_other =
            locked.engine == Engine::Model || operations.iter().any(|own| matches!(own, Operation::Run { .. }));
        sayso_resolve::shortfall(step, &operations, vocabulary).filter(|_| !is_other || operations.is_empty())
    }

    /// The texts that an XPath must not lean on, because they are secret or new in each run.
    pub fn fleeting(&self) -> Vec<String> {
        self.options
            .secrets
            .values()
            .chain(self.remembered.values())
            .filter(|value| !value.is_empty())
            .cloned()
            .collect()
    }

    /// The cell as a lock's template, if it holds a secret or a value that only a run can give.
    pub fn cell_of_the_run(&self, column: &str) -> Option<String> {
        let (_, cell) = self.example?.columns.iter().find(|(own, _)| own == column)?;
        let (cell, mut used, mut undefined) = (crate::with_secrets_named(cell, &self.options.secrets), vec![], vec![]);
        self.substitute(&cell, false, &mut used, &mut undefined);
        if undefined.is_empty() && used.iter().all(|own| self.options.variables.contains_key(&own.name)) {
            return None;
        }
        let named = |piece: &str| {
            let (before, name) = piece.strip_suffix("}}")?.rsplit_once("{{")?;
            let source = self.variable(name.trim()).map_or(Source::Remembered, |own| own.source);
            Some(vec![Part::Literal(before.into()), Part::From(source, name.trim().into())])
        };
        let parts = cell.split_inclusive("}}").flat_map(|own| named(own).unwrap_or(vec![Part::Literal(own.into())]));
        Some(sayso_lock::render(&parts.collect::<Vec<_>>()))
    }

    /// Those that any text of a lock has to name: secrets, and made-up values that are new in each run.
    pub(crate) fn unlockable(&self) -> impl Iterator<Item = Binding> {
        let binding =
            |source, name: &String, value: &String| Binding { source, name: name.clone(), value: value.clone() };
        let secrets = self.options.secrets.iter().map(move |(name, value)| binding(Source::Secret, name, value));
        let fresh = self.remembered.iter().filter(|(_, value)| {
            self.made.values().any(|(recipe, made)| made == *value && recipe.make(!self.seed) != *made)
        });
        secrets.chain(fresh.map(move |(name, value)| binding(Source::Remembered, name, value)))
    }
}
