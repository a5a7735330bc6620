//! What a check comes to in the terms that test frameworks have. It is never weaker than the check.

use crate::{Address, Bound, Side, is_default};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Assertion {
    pub at: Address,
    #[serde(flatten)]
    pub fact: Fact,
    #[serde(default, rename = "not", skip_serializing_if = "is_default")]
    pub negated: bool,
}

/// Those up to `Beside` are of one element, and those from `Present` to `Listed` of all that an address finds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "assert", rename_all = "kebab-case")]
pub enum Fact {
    Visible,
    /// As whole words.
    Contains {
        text: String,
    },
    /// Not even inside a word, since the texts of neighbours may run together.
    Lacks {
        text: String,
    },
    /// It has one of the words.
    ContainsAny {
        words: Vec<String>,
    },
    Reads {
        text: String,
    },
    Value {
        text: String,
        whole: bool,
    },
    /// Of a select, the label of its option.
    Chosen {
        text: String,
        whole: bool,
    },
    Checked,
    Enabled,
    Focused,
    Editable,
    /// An image that has not loaded.
    Broken,
    Attribute {
        name: String,
        value: String,
    },
    Class {
        name: String,
    },
    Matches {
        css: String,
    },
    Style {
        property: String,
        value: String,
    },
    /// Its text is this label and then a value, which a step remembers.
    Holds {
        label: String,
    },
    /// At most `within` pixels away.
    Beside {
        side: Side,
        of: Box<Address>,
        within: i64,
    },
    /// If only hidden.
    Present,
    Count {
        bound: Bound,
        number: String,
    },
    /// One of them shows the words.
    Mentions {
        text: String,
    },
    Texts {
        texts: Vec<String>,
    },
    /// Some of them contain these, in this order.
    Listed {
        texts: Vec<String>,
    },
    /// The page and its last request were answered with no error status.
    Answered,
    /// So was the page itself, whatever its scripts asked for.
    Served,
    /// The page's path is that of the lock's entry.
    Arrived,
}

impl Assertion {
    pub fn texts_mut(&mut self) -> Vec<&mut String> {
        let own = match &mut self.fact {
            Fact::Contains { text }
            | Fact::Lacks { text }
            | Fact::Reads { text }
            | Fact::Value { text, .. }
            | Fact::Chosen { text, .. }
            | Fact::Mentions { text }
            | Fact::Holds { label: text }
            | Fact::Count { number: text, .. } => vec![text],
            Fact::Texts { texts } | Fact::Listed { texts } => texts.iter_mut().collect(),
            Fact::Beside { of, .. } => of.texts_mut(),
            _ => Vec::new(),
        };
        own.into_iter().chain(self.at.texts_mut()).collect()
    }
}
