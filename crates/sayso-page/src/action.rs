use crate::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One thing done to a page. `T` says how its elements are named: by handle for a browser, by target in a lock.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action<T> {
    Open {
        url: String,
    },
    Back,
    Forward,
    Reload,
    Click {
        target: T,
        #[serde(default, skip_serializing_if = "is_default")]
        button: Button,
    },
    Hover {
        target: T,
    },
    /// Replaces what a field, editable region or slider holds, reads it back, and leaves the focus there.
    /// Date and time inputs take their ISO form. So does a field that is filled from a calendar, where `from/to` is a
    /// range. The first of a code's boxes takes the whole code.
    Fill {
        target: T,
        value: String,
    },
    /// Types key by key at the end of what the field holds, with no reading back.
    Type {
        target: T,
        value: String,
    },
    /// Makes these the selected options of a native `<select>`, by their exact labels, and reads them back.
    Select {
        target: T,
        options: Vec<String>,
    },
    /// Clicks a checkbox, radio button or switch unless it is in that state already, and reads it back.
    Tick {
        target: T,
        checked: bool,
    },
    /// `keys` is a DOM key name after any modifiers: `Enter`, `Control+a`, `Shift+Tab`, `Space`. With no target,
    /// they go where the focus is.
    Press {
        #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
        target: Option<T>,
        keys: String,
    },
    /// The target is a file input, hidden or not, or a control that opens the file chooser.
    Upload {
        target: T,
        files: Vec<String>,
    },
    /// It is refused if it changes nothing.
    Drag {
        target: T,
        onto: T,
        #[serde(default, skip_serializing_if = "is_default")]
        landing: Landing,
    },
    ScrollTo {
        target: T,
    },
    /// Scrolls the target, or else the page; where the page itself does not scroll, its largest part that does.
    Scroll {
        #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
        target: Option<T>,
        to: Scroll,
    },
    /// Answers the native dialog.
    Answer {
        accept: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        text: Option<String>,
    },
    /// `index` counts the open tabs from 0, oldest first.
    SwitchTab {
        index: usize,
    },
    CloseTab,
    /// A pause that the tester asked for.
    Pause {
        millis: u64,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    #[default]
    Left,
    Double,
    Right,
}

/// `Up` and `Down` move by most of one screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scroll {
    Top,
    Bottom,
    Up,
    Down,
}

/// Where a dragged thing is let go.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Landing {
    #[default]
    Onto,
    Before,
    After,
    /// In the list or column that it is the heading of.
    Inside,
}
