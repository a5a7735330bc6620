use crate::language::Language;
use crate::token::{Token, phrase};
use sayso_scenario::Intent;
use sayso_step::{Clause, Doubt, Reason};

/// A step as its file gives it, with its variables filled in.
#[derive(Debug, Clone, Default)]
pub struct StepText {
    pub text: String,
    pub table: Vec<Vec<String>>,
    pub doc_string: Option<String>,
    pub intent: Intent,
    /// The language that the file declares.
    pub language: Option<String>,
}

impl StepText {
    pub fn of(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// What a clause is read in the light of.
#[derive(Clone, Copy)]
pub struct Context<'c> {
    pub language: &'static Language,
    pub step: &'c StepText,
    /// The scope that opens the sentence: "In the dialog".
    pub lead: &'c [Token],
}

/// The clauses that some words say, in order.
pub type Read = Result<Vec<Clause>, Doubt>;

pub fn doubt(reason: Reason, words: &[Token]) -> Doubt {
    Doubt { reason, words: phrase(words) }
}
