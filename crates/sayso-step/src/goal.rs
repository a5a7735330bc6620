use crate::act::Input;
use crate::phrase::Phrase;
use crate::reference::Ref;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something that may take several acts. It includes its own submit and confirmation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "goal", rename_all = "kebab-case")]
pub enum Goal {
    GoTo {
        place: Ref,
    },
    /// With no values at all, it sends the log-in form as it has been filled.
    LogIn {
        user: Option<Phrase>,
        password: Option<Phrase>,
        inputs: Vec<Input>,
    },
    LogOut,
    Search {
        term: Phrase,
        field: Ref,
    },
    Submit {
        form: Ref,
        inputs: Vec<Input>,
    },
    /// `verb` is the app's own word for it, where that is not "add": "book a room".
    Create {
        verb: Option<Phrase>,
        noun: Option<Phrase>,
        name: Option<Phrase>,
        inputs: Vec<Input>,
    },
    /// Changes a value of a record, in its row or on its own page.
    Edit {
        record: Ref,
        input: Input,
    },
    Rename {
        record: Ref,
        name: Phrase,
    },
    /// `control` is how a button that does it would be named.
    Delete {
        record: Ref,
        control: Ref,
    },
    /// Chooses an order or a filter from the control for that.
    Sort {
        noun: Option<Phrase>,
        by: Phrase,
        descending: Option<bool>,
    },
    Filter {
        noun: Option<Phrase>,
        by: Phrase,
        inputs: Vec<Input>,
    },
    /// The verb is the app's own, and names a control: "publish the post".
    Other {
        verb: Phrase,
        control: Ref,
    },
}
