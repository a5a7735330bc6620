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
    /// Nothing has been done since the test last waited for the page to rest.
    pub is_settled: bool,
    /// The variables for what the last action brings up.
    pub dialog: Option<Fragment>,
    pub download: Option<Fragment>,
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
            is_settled: false,
            dialog: None,
            download: None,
            prompt: None,
            tab: Some(0),
        }
    }

    /// With `is_strict`, the test ends by checking that the page has had no errors.
    pub fn run(mut self, is_strict: bool) -> Lowered {
        let (locked, framework, mut gaps) = (self.locked, self.framework, Vec::new());
        for (index, LockedStep { step, entries, phrase, is_old }) in locked.steps.iter().enumerate() {
            self.steps.push(Step {
                sentence: one_line(&format!("{} {}", step.keyword, step.template)),
                line: step.line,
                background: step.background,
                page: one_line(&locked.page_of(index).replace("{{column:", "{{").replace("{{remembered:", "{{")),
                calls: Vec::new(),
                part_of: phrase.clone(),
            });
            if !gaps.is_empty() {
                continue;
            }
            if let Err(why) = entries.iter().try_for_each(|entry| self.entry(entry, *is_old)) {
                self.push(Call::new("fail", [format!("this step cannot be exported: {why}")[..].into()]));
                gaps.push(ExportError::Step { file: locked.file.clone(), line: step.line, framework, why });
            } else if phrase.is_none()
                && let Some(own) = self.steps.last_mut()
            {
                own.part_of = super::sharing::log_in(index, own, entries);
            }
        }
        if let Some(last) = self.steps.last().filter(|_| is_strict && gaps.is_empty()) {
            let calls = vec![Call::new("settled", []), Call { negated: true, ..Call::new("errors", []) }];
            self.steps.push(Step {
                sentence: "The page has had no errors".into(),
                calls,
                part_of: None,
                background: false,
                ..last.clone()
            });
        }
        self.drop_unused_variables();
        let valued = |(column, name): (String, String)| (name, locked.column(&column).unwrap_or_default().into());
        Lowered { steps: self.steps, parameters: self.parameters.into_iter().map(valued).collect(), gaps }
    }

    pub fn push(&mut self, call: Call) {
        if let Some(step) = self.steps.last_mut() {
            step.calls.push(call);
        }
    }

    fn entry(&mut self, entry: &Entry, is_old: bool) -> Result<(), Gap> {
        if !self.locked.can_use(entry) {
            return Err(Gap::OtherValues);
        }
        let switches = matches!(entry.operation, Operation::Act(Action::SwitchTab { .. }));
        if !switches && !entry.operation.leaves_dialog_open() && self.tab != Some(entry.tab) {
            self.switch_tab(entry.tab);
        }
        if let Some(button) = &entry.banner {
            let button = self.address(button)?;
            self.push(Call::new("close_when_shown", [button]));
        }
        match &entry.operation {
            Operation::Act(action) => self.action(action, entry),
            Operation::Check(check) => self.check(check, entry, is_old),
            Operation::Note { .. } => Ok(()),
            Operation::Conditional { .. } => Err(Gap::of("a step that is worked out in each run")),
            Operation::Prompt { prompt } => self.text(prompt).map(|text| self.prompt = Some(text)),
            Operation::Run { .. } => Err(Gap::of("a command of sayso.toml")),
            Operation::Remember { remember, .. } => {
                let source = entry
                    .assertions
                    .first()
                    .ok_or_else(|| if is_old { Gap::OldLock } else { Gap::of(&entry.inexpressible) })?;
                let mut call = self.assertion(source, "")?;
                if call.method == "value" {
                    (call.method, call.arguments) = ("read_value", call.arguments[..1].to_vec());
                }
                self.push(Call::new("loaded", []));
                let variable = self.assign(remember, call);
                self.remember(remember, variable);
                Ok(())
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
        let used: Vec<Fragment> = calls.flat_map(Call::pieces).collect();
        let is_used = |name: &String| used.contains(&Fragment::Variable(name.clone()));
        self.steps.iter_mut().for_each(|step| step.calls.retain(|call| call.assigns.as_ref().is_none_or(is_used)));
    }
}

/// A scenario's steps, and the parameters that they use with their values.
pub struct Lowered {
    pub(crate) steps: Vec<Step>,
    pub(crate) parameters: Vec<(String, String)>,
    /// The step at which it fails, if any.
    pub(crate) gaps: Vec<ExportError>,
}
