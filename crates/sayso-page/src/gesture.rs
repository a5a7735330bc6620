use crate::{Button, Handle, Landing};
use serde::Deserialize;

/// What a person has done in the browser. An element comes with those around it, innermost first.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "did", rename_all = "kebab-case")]
pub enum Gesture {
    /// A click that only shows which element is meant. The app has not had it.
    Point {
        on: Vec<Handle>,
    },
    /// The app has not had it, nor a drag, a choice or an upload: the recorder does them again.
    Click {
        on: Vec<Handle>,
        button: Button,
        /// What the mouse has passed over since the last gesture, latest first.
        passed: Vec<Handle>,
        /// The field that it has put the cursor in since then, if any.
        entered: Vec<Handle>,
    },
    Drag {
        on: Vec<Handle>,
        onto: Vec<Handle>,
        landing: Landing,
    },
    Select {
        on: Vec<Handle>,
        options: Vec<String>,
    },
    /// Each file's name, and its content in Base64 unless it is too large.
    Upload {
        on: Vec<Handle>,
        files: Vec<(String, Option<String>)>,
    },
    Press {
        on: Vec<Handle>,
        keys: String,
        has_arrived: bool,
    },
    /// The field holds something new.
    Type {
        on: Vec<Handle>,
    },
    Answer {
        accept: bool,
        text: String,
    },
    /// By the browser's address bar or its buttons.
    Travel {
        url: String,
        by: Travelled,
    },
    /// The next gesture is in the tab with this index.
    EnterTab {
        index: usize,
    },
    /// The buttons of the recorder's bar.
    AddCheck,
    Finish,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Travelled {
    Address,
    History,
    Reload,
}

impl Gesture {
    pub fn handles_mut(&mut self) -> Vec<&mut Handle> {
        match self {
            Self::Click { on, passed, entered, .. } => on.iter_mut().chain(passed).chain(entered).collect(),
            Self::Drag { on, onto, .. } => on.iter_mut().chain(onto).collect(),
            Self::Point { on }
            | Self::Select { on, .. }
            | Self::Upload { on, .. }
            | Self::Press { on, .. }
            | Self::Type { on } => on.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
}
