//! Clauses in words, for `sayso check`.

use super::{Clause, Predicate};
use crate::words::{Verb, source_of};
use std::fmt::{Display, Formatter, Result};

/// `DoubleClick` as "double click".
fn spelled(name: impl std::fmt::Debug) -> String {
    crate::words::markup_words(&format!("{name:?}")).join(" ")
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (head, words) = match self {
            Self::Act(act) if act.verb == Verb::Command => {
                ("do".into(), [source_of(&act.as_name()), source_of(&act.lead)])
            }
            Self::Act(act) if act.verb == Verb::Check => {
                ("tick or check".into(), [source_of(&act.rest), source_of(&act.lead)])
            }
            Self::Act(act) if act.verb == Verb::Start => ("start the browser".into(), Default::default()),
            Self::Act(act) => (spelled(act.verb), [source_of(&act.rest), source_of(&act.lead)]),
            Self::Claim(claim) => {
                let predicate = match claim.predicate {
                    Predicate::State(state) => spelled(state),
                    other => spelled(other),
                };
                let head = format!("check {}{predicate}", if claim.negated { "not " } else { "" });
                (head, [source_of(&claim.subject), source_of(&[&claim.object[..], &claim.lead].concat())])
            }
        };
        write!(f, "{head}")?;
        words.iter().filter(|words| !words.is_empty()).try_for_each(|words| write!(f, " [{words}]"))
    }
}
