//! One scenario, step by step.

use crate::error::Gap;
use crate::model::{Argument, Call, Fragment, Step};
use crate::names::{Names, one_line};
use crate::{ExportError, Framework};
use sayso_lock::Entry;
use sayso_page::{Action, Operation};
use sayso_run::{LockedScenario, LockedStep};
use std::collections::{BTreeMap, HashMap};
use url::Url;

pub struct Lowering<'l> {
    pub locked: &'l LockedScenario,
    pub framework: Framework,
    /// Set where the scenario has a base URL that is not the project's.
    pub own_base: Option<&'l Url>,
    pub suite_id: &'l str,
    pub uploads: &'l mut BTreeMap<String, Vec<u8>>,
    pub names: Names,
    /// Each column that is used, with its parameter.
    pub parameters: Vec<(String, String)>,
    pub remembered: HashMap<String, Fragment>,
    /// By the recipe's kind.
    pub made: HashMap<String, Fragment>,
    pub steps: Vec<Step>,
    /// The step and call of the last action, before which a dialog's answer may have to go.
    pub last_action: (usize, usize),
    pub acted_in_frame: bool,
    pub prompt: Option<Argument>,
    /// Unknown after a tab was closed.
    pub tab: Option<usize>,
}

impl<'l> Lowering<'l> {
    pub fn new(
        locked: &'l LockedScenario,
        framework: Framework,
        own_base: Option<&'l Url>,
        suite_id: &'l str,
        uploads: &'l mut BTreeMap<String, Vec<u8>>,
    ) -> Self {
        Self {
            locked,
            framework,
            own_base,
            suite_id,
            uploads,
            names: Names::default(),
            parameters: Vec::new(),
            remembered: HashMap::new(),
            made: HashMap::new(),
            steps: Vec::new(),
            last_action: (0, 0),
            acted_in_frame: false,
            prompt: None,
            tab: Some(0),
        }
    }

    pub fn run(mut self) -> Result<Lowered, Vec<ExportError>> {
        let (locked, framework) = (self.locked, self.framework);
        let mut errors = Vec::new();
        for (index, LockedStep { step, entries }) in locked.steps.iter().enumerate() {
            self.steps.push(Step {
                sentence: one_line(&format!("{} {}", step.keyword, step.template)),
                line: step.line,
                background: step.background,
                page: one_line(&locked.page_of(index).replace("{{column:", "{{").replace("{{remembered:", "{{")),
                calls: Vec::new(),
            });
            if let Err(why) = entries.iter().try_for_each(|entry| self.entry(entry)) {
                errors.push(ExportError::Step { file: locked.file.clone(), line: step.line, framework, why });
            }
        }
        self.drop_unused_variables();
        let valued = |(column, name): (String, String)| (name, locked.column(&column).unwrap_or_default().into());
        let lowered = Lowered { steps: self.steps, parameters: self.parameters.into_iter().map(valued).collect() };
        if errors.is_empty() { Ok(lowered) } else { Err(errors) }
    }

    pub fn push(&mut self, call: Call) {
        if let Some(step) = self.steps.last_mut() {
            step.calls.push(call);
        }
    }

    fn entry(&mut self, entry: &Entry) -> Result<(), Gap> {
        if !self.locked.can_use(entry) {
            return Err(Gap::OtherValues);
        }
        let switches = matches!(entry.operation, Operation::Act(Action::SwitchTab { .. }));
        if !switches && !entry.operation.leaves_dialog_open() && self.tab != Some(entry.tab) {
            self.switch_tab(entry.tab);
        }
        if let Some(button) = &entry.banner {
            let button = self.address(button)?;
            self.push(Call::new("close_when_shown", [Argument::Element(button)]));
        }
        match &entry.operation {
            Operation::Act(action) => self.action(action),
            Operation::Check(check) => self.check(check, entry.read.as_ref()),
            Operation::Note { .. } => Ok(()),
            Operation::Conditional { .. } => Err(Gap::Unsupported("a step with a condition")),
            Operation::Prompt { prompt } => self.text(prompt).map(|text| self.prompt = Some(text)),
            Operation::Run { remember, .. } => {
                remember.iter().for_each(|name| self.remember(name, Fragment::Literal(String::new())));
                Err(Gap::Unsupported("a command of sayso.toml"))
            }
            Operation::Remember { remember, from } => {
                let source = self.part(from, entry.read.as_ref());
                // Also after a gap, or each step that uses the value would be reported too.
                let variable = self.assign(remember, Call::new("read", source.clone().unwrap_or_default()));
                self.remember(remember, variable);
                source.map(drop)
            }
        }
    }

    pub fn switch_tab(&mut self, index: usize) {
        self.tab = Some(index);
        self.push(Call::new("switch_tab", [Argument::Number(index.try_into().unwrap_or(i64::MAX))]));
    }

    /// Linters object to them.
    fn drop_unused_variables(&mut self) {
        let calls = self.steps.iter().flat_map(|step| &step.calls);
        let used: Vec<Fragment> = calls.flat_map(Call::pieces).cloned().collect();
        for call in self.steps.iter_mut().flat_map(|step| &mut step.calls) {
            call.assigns.take_if(|name| !used.contains(&Fragment::Variable(name.clone())));
        }
    }
}

/// A scenario's steps, and the parameters that they use with their values.
pub struct Lowered {
    pub(crate) steps: Vec<Step>,
    pub(crate) parameters: Vec<(String, String)>,
}
