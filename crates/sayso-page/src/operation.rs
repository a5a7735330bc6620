use crate::{Action, Check, Countable, Place, Selector, Target, Test};
use serde::{Deserialize, Serialize};

/// One concrete thing that a step comes to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Operation {
    Act(Action<Target>),
    Check(Check),
    /// Types into a native prompt, which a later operation answers.
    Prompt {
        prompt: String,
    },
    /// Keeps the text of a place, or a field's value, under a name.
    Remember {
        remember: String,
        from: Place,
    },
    /// Runs one of the project's named commands, and may keep what it prints.
    Run {
        run: String,
        with: Vec<String>,
        remember: Option<String>,
    },
    /// Stands in a lock for a step that is resolved in each run: one with a condition, or with a value that no entry can name.
    Conditional {
        conditional: String,
    },
    /// Words of the step that ask for nothing.
    Note {
        note: String,
    },
}

impl Operation {
    pub fn targets_mut(&mut self) -> Vec<&mut Target> {
        match self {
            Self::Act(action) => action.targets_mut(),
            Self::Check(check) => check.test.target_mut().into_iter().collect(),
            Self::Prompt { .. } | Self::Run { .. } | Self::Note { .. } | Self::Conditional { .. } => Vec::new(),
            Self::Remember { from, .. } => from.target_mut().into_iter().collect(),
        }
    }

    /// A native dialog must still be up for it, or for what follows a note.
    pub fn leaves_dialog_open(&self) -> bool {
        matches!(
            self,
            Self::Act(Action::Answer { .. })
                | Self::Prompt { .. }
                | Self::Note { .. }
                | Self::Check(Check { test: Test::Dialog { .. }, .. })
        )
    }

    /// Calls `visit` on every text that may hold a tester's value.
    pub fn visit_texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.targets_mut().into_iter().flat_map(Target::texts_mut).for_each(&mut *visit);
        let own = match self {
            Self::Act(action) => action.texts_mut(),
            Self::Check(check) => check.test.texts_mut(),
            Self::Prompt { prompt: text } | Self::Note { note: text } | Self::Conditional { conditional: text } => {
                vec![text]
            }
            Self::Run { with, .. } => with.iter_mut().collect(),
            Self::Remember { from, .. } => from.texts_mut(),
        };
        own.into_iter().for_each(visit);
    }

    /// The selectors that the browser must look up before this can be done.
    pub fn selectors(&self) -> Vec<Selector> {
        if let Self::Check(Check { test: Test::Count { of: Countable::Matches(selector), .. }, .. }) = self {
            return vec![selector.clone()];
        }
        self.clone().targets_mut().into_iter().filter_map(|target| target.identity.selector.take()).collect()
    }
}

impl<T> Action<T> {
    pub fn targets_mut(&mut self) -> Vec<&mut T> {
        match self {
            Self::Click { target, .. }
            | Self::Hover { target }
            | Self::Fill { target, .. }
            | Self::Type { target, .. }
            | Self::Select { target, .. }
            | Self::Tick { target, .. }
            | Self::Upload { target, .. }
            | Self::ScrollTo { target } => vec![target],
            Self::Drag { target, onto, .. } => vec![target, onto],
            Self::Press { target, .. } | Self::Scroll { target, .. } => target.iter_mut().collect(),
            _ => Vec::new(),
        }
    }

    /// The element that is acted on.
    pub fn target(&self) -> Option<&T> {
        match self {
            Self::Click { target, .. }
            | Self::Hover { target }
            | Self::Fill { target, .. }
            | Self::Type { target, .. }
            | Self::Select { target, .. }
            | Self::Tick { target, .. }
            | Self::Upload { target, .. }
            | Self::Drag { target, .. }
            | Self::ScrollTo { target } => Some(target),
            Self::Press { target, .. } | Self::Scroll { target, .. } => target.as_ref(),
            _ => None,
        }
    }

    fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Open { url: text }
            | Self::Fill { value: text, .. }
            | Self::Type { value: text, .. }
            | Self::Press { keys: text, .. } => vec![text],
            Self::Select { options: texts, .. } | Self::Upload { files: texts, .. } => texts.iter_mut().collect(),
            Self::Answer { text, .. } => text.iter_mut().collect(),
            _ => Vec::new(),
        }
    }

    /// The same action with its elements named another way; `None` if one of them cannot be.
    pub fn map<U>(&self, name: impl Fn(&T) -> Option<U>) -> Option<Action<U>> {
        let optional = |target: &Option<T>| target.as_ref().map_or(Some(None), |target| name(target).map(Some));
        Some(match self {
            Self::Open { url } => Action::Open { url: url.clone() },
            Self::Back => Action::Back,
            Self::Forward => Action::Forward,
            Self::Reload => Action::Reload,
            Self::Click { target, button } => Action::Click { target: name(target)?, button: *button },
            Self::Hover { target } => Action::Hover { target: name(target)? },
            Self::Fill { target, value } => Action::Fill { target: name(target)?, value: value.clone() },
            Self::Type { target, value } => Action::Type { target: name(target)?, value: value.clone() },
            Self::Select { target, options } => Action::Select { target: name(target)?, options: options.clone() },
            Self::Tick { target, checked } => Action::Tick { target: name(target)?, checked: *checked },
            Self::Press { target, keys } => Action::Press { target: optional(target)?, keys: keys.clone() },
            Self::Upload { target, files } => Action::Upload { target: name(target)?, files: files.clone() },
            Self::Drag { target, onto, landing } => {
                Action::Drag { target: name(target)?, onto: name(onto)?, landing: *landing }
            }
            Self::ScrollTo { target } => Action::ScrollTo { target: name(target)? },
            Self::Scroll { target, to } => Action::Scroll { target: optional(target)?, to: *to },
            Self::Answer { accept, text } => Action::Answer { accept: *accept, text: text.clone() },
            Self::SwitchTab { index } => Action::SwitchTab { index: *index },
            Self::CloseTab => Action::CloseTab,
            Self::Pause { millis } => Action::Pause { millis: *millis },
        })
    }
}
