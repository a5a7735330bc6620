use crate::phrase::Phrase;
use crate::reference::Ref;
use sayso_page::{Look, Scroll, State, is_default};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something that the page must bear out. The subject is fixed first, and then judged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Claim {
    pub subject: Subject,
    pub predicate: Predicate,
    #[serde(default, rename = "not", skip_serializing_if = "is_default")]
    pub negated: bool,
    /// It must hold once the page is at rest; a moment is not enough.
    #[serde(default, skip_serializing_if = "is_default")]
    pub still: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// The current page, or the user on it.
    Page,
    /// The document's title.
    Title,
    Url,
    Clipboard,
    /// The text of the file that the last action downloaded.
    Download,
    DownloadName,
    Thing(Ref),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Predicate {
    /// It is there as described: in its place, in its number, with its looks.
    Shown,
    Matches {
        how: Comparison,
        value: Phrase,
    },
    /// It says this, in any order of words.
    Means {
        gist: Phrase,
    },
    State {
        state: State,
    },
    /// It is the current one of its kind, as a tab is.
    Selected,
    Empty,
    Offers {
        option: Phrase,
    },
    Sorted {
        by: Phrase,
        descending: bool,
    },
    /// It lists these in this order.
    Order {
        items: Vec<Phrase>,
    },
    Looks {
        look: Look,
    },
    /// The last submit went through. A subject says what it was about.
    Accepted,
    SignedIn {
        user: Option<Phrase>,
    },
    At {
        place: Ref,
    },
    Loaded,
    /// The last action opened one.
    InNewTab,
    HasErrors,
    /// The last action had some effect, whatever it was.
    Reacted,
    Downloaded,
    Scrolled {
        to: Scroll,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    Is,
    Contains,
    Starts,
    Ends,
}

impl Claim {
    pub fn new(subject: Subject, predicate: Predicate) -> Self {
        Self { subject, predicate, negated: false, still: false }
    }

    pub fn shown(thing: Ref) -> Self {
        Self::new(Subject::Thing(thing), Predicate::Shown)
    }
}
