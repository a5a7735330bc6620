use crate::act::Act;
use crate::claim::Claim;
use crate::goal::Goal;
use crate::phrase::Phrase;
use crate::reference::Ref;
use sayso_page::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// All that a step says.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Step {
    pub statements: Vec<Statement>,
    /// From "within 60 seconds".
    #[serde(skip_serializing_if = "is_default")]
    pub timeout_millis: Option<u64>,
    /// Its language writes 1,5 for one and a half, and a date with its day first.
    #[serde(skip_serializing_if = "is_default")]
    pub decimal_comma: bool,
    /// Why it was not read, or not for sure.
    #[serde(skip_serializing_if = "is_default")]
    pub doubt: Option<Doubt>,
}

/// A clause, with the words that say it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Statement {
    pub words: Phrase,
    pub clause: Clause,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Clause {
    Do(Act),
    Reach(Goal),
    Expect(Claim),
    Remember {
        what: Ref,
        name: Phrase,
    },
    /// Acts that are done only if the checks hold once the page is at rest; with none, if their things are there.
    If {
        condition: Vec<Clause>,
        then: Vec<Clause>,
    },
    /// Words that ask for nothing. The report shows them.
    Note(Phrase),
    /// The words allow several readings. The first whose things exist on the page is taken.
    OneOf(Vec<Vec<Clause>>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Doubt {
    pub reason: Reason,
    pub words: Phrase,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Empty,
    TooLong,
    ForeignLanguage,
    UnknownVerb,
    /// No reading places all the words of an act.
    UnreadAct,
    UnreadClaim,
    Condition,
    Alternative,
    /// "By 2" says how much to change a value, and not to what.
    Arithmetic,
    DescribedValue,
    UnknownDirection,
    UnusedTable,
    MissingCredentials,
}

impl Step {
    /// A step of one clause, whose words are not known.
    pub fn of(clause: Clause) -> Self {
        Self { statements: vec![Statement { words: Phrase::default(), clause }], ..Self::default() }
    }
}

impl Clause {
    /// The only reading as it is, and several as [`Clause::OneOf`].
    pub fn one_of(readings: impl IntoIterator<Item = Vec<Self>>) -> Option<Self> {
        let mut readings: Vec<_> = readings.into_iter().filter(|reading| !reading.is_empty()).collect();
        readings.dedup();
        match &mut readings[..] {
            [] => None,
            [only] if only.len() == 1 => only.pop(),
            _ => Some(Self::OneOf(readings)),
        }
    }
}

impl Reason {
    /// Only the wording is at fault, and a language model may get past that.
    pub fn is_of_wording(self) -> bool {
        matches!(
            self,
            Self::ForeignLanguage | Self::UnknownVerb | Self::UnreadAct | Self::UnreadClaim | Self::UnusedTable
        )
    }

    /// The cause, and how to settle it.
    pub fn explain(self, words: &str) -> (String, &'static str) {
        match self {
            Self::Empty => ("the step says nothing".into(), "write what to do, or what to check"),
            Self::TooLong => ("too long: the limit is 400 words in a step".into(), "split it, or quote its values"),
            Self::ForeignLanguage => (
                "the step is in a language that sayso does not read".into(),
                "write it in English, German or Portuguese, or name a language model with --model",
            ),
            Self::UnknownVerb => (
                format!("\"{words}\" is no verb that sayso knows"),
                "it will work only if a button or link has just these words as its name",
            ),
            Self::UnreadAct => (
                format!("sayso cannot place every word of \"{words}\""),
                "quote each label and value, as in: type \"Ada\" into \"Name\"",
            ),
            Self::UnreadClaim => (
                format!("sayso cannot tell what \"{words}\" checks"),
                "quote what the page shows, as in: I should see \"Saved\"",
            ),
            Self::Condition => (
                "sayso cannot follow this condition".into(),
                "only an act can have one, as in: if a banner is shown, close it",
            ),
            Self::Alternative => ("a check cannot leave a choice".into(), "say which of them must hold"),
            Self::Arithmetic => {
                ("sayso does not work out a value from the one that is there".into(), "give the value itself")
            }
            Self::DescribedValue => (
                format!("\"{words}\" describes a value, and does not give it"),
                "write the value in quotes; `sayso vary` tries long and odd values by itself",
            ),
            Self::UnknownDirection => {
                (format!("\"{words}\" does not say which way it is sorted"), "write \"ascending\" or \"descending\"")
            }
            Self::UnusedTable => {
                ("the step has no use for the values under it".into(), "say where they go: fill in the form with…")
            }
            Self::MissingCredentials => (
                "the step does not give both the user and the password".into(),
                "write 'log in as \"ann\" with password \"{{password}}\"', or define this step under [phrases] in sayso.toml",
            ),
        }
    }
}
