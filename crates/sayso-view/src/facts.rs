//! What is worked out from a snapshot, as plain data.

use crate::words::{Fit, Wording};
use sayso_page::{NameSource, Tone};

/// An element's index in the snapshot.
pub type Node = usize;

#[derive(Debug, Clone)]
pub struct Name {
    pub text: String,
    pub source: NameSource,
    /// It is what remains of a name without its aside, or one side of its "or".
    pub trimmed: bool,
    pub wording: Wording,
}

impl Name {
    /// A person can read it on the page, or in a tooltip.
    pub fn is_shown(&self) -> bool {
        self.source <= NameSource::Title
    }
}

/// A visible text that can name a row, a section or a value.
#[derive(Debug)]
pub struct TextRun {
    pub node: Node,
    pub text: String,
    pub wording: Wording,
    /// It follows a label or a comma in its line, and so only says something about what came before.
    pub is_detail: bool,
}

/// A run that some words of a step fit.
#[derive(Debug, Clone, Copy)]
pub struct Anchor<'p> {
    pub run: &'p TextRun,
    pub fit: Fit,
}

impl Anchor<'_> {
    pub fn is_whole(&self) -> bool {
        self.fit >= Fit::Synonym
    }
}

#[derive(Debug, Clone)]
pub struct Message {
    pub node: Node,
    pub text: String,
    pub tone: Tone,
}
