use crate::phrase::Phrase;
use crate::reference::Ref;
use sayso_page::{Button, Landing, Scroll};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One thing that a person does. It confirms and submits nothing by itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "act", rename_all = "kebab-case")]
pub enum Act {
    Open {
        address: Phrase,
    },
    Back,
    Forward,
    Reload,
    Click {
        target: Ref,
        button: Button,
        times: usize,
    },
    Hover {
        target: Ref,
    },
    Fill {
        inputs: Vec<Input>,
        manner: Manner,
    },
    /// An option whose dropdown or group is named, if at all, as its scope.
    Choose {
        option: Ref,
    },
    /// With no `checked`, it is toggled.
    Tick {
        target: Ref,
        checked: Option<bool>,
    },
    /// `keys` is as the browser takes them: `Control+a`.
    Press {
        keys: Phrase,
        target: Option<Ref>,
        times: usize,
    },
    /// With no files, one is made up.
    Upload {
        files: Vec<Phrase>,
        target: Option<Ref>,
    },
    Drag {
        target: Ref,
        onto: Ref,
        landing: Landing,
    },
    Scroll {
        to: Scroll,
    },
    ScrollTo {
        target: Ref,
    },
    Unfold {
        target: Ref,
        open: bool,
    },
    /// Says yes or no to the dialog that is up. `about` is what the dialog must be about.
    Answer {
        accept: bool,
        text: Option<Phrase>,
        about: Option<Phrase>,
    },
    /// Makes a dialog, a message or a menu go away.
    Close {
        target: Ref,
    },
    SwitchTab {
        to: Tab,
    },
    CloseTab,
    Wait {
        millis: u64,
    },
    /// The last action again, for another row.
    Repeat {
        row: Ref,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Tab {
    /// 1 is the oldest, -1 the newest.
    Nth(i32),
    Other,
}

/// How a value gets into its field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Manner {
    /// In whatever way the field takes it.
    Set,
    Type,
    Choose,
    Append,
}

/// One value for one field. Where the words can be cut in several places, the page's labels choose.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Input(pub Vec<Assignment>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Assignment {
    pub field: Ref,
    pub value: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only_if: Option<Proviso>,
}

/// What the page must have for the words to be cut in this way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Proviso {
    /// The field offers the value: "high priority".
    Offered,
    /// This is a field too, as where a table may run either way.
    Field(Ref),
    /// The field is empty. A step with no verb might be a check of what it holds.
    Empty,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Value {
    Given(Phrase),
    /// Each is an option. Unquoted, all the words together may be one: "Trinidad and Tobago".
    Several {
        each: Vec<Phrase>,
        together: Option<Phrase>,
    },
    /// The first and the last day, for one field or a pair.
    Range {
        from: Phrase,
        to: Phrase,
    },
    /// The step leaves it to sayso.
    Invented(Invented),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Invented {
    Valid,
    /// Well formed, but not the one made up before.
    Wrong,
    Malformed,
}

impl Input {
    pub fn of(field: Ref, value: Value) -> Self {
        Self(vec![Assignment { field, value, only_if: None }])
    }
}
