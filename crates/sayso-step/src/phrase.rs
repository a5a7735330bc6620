use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Where words stand in a step, in characters. It is empty for words from a table or a doc string.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// How words are written, which says how closely the page must agree with them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// Common words, which may only describe a thing.
    #[default]
    Plain,
    /// With a capital or a digit, as a name is.
    Proper,
    Quoted,
}

/// The tester's own words for a name or a value.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Phrase {
    pub text: String,
    pub span: Span,
    pub form: Form,
}

impl Phrase {
    /// Words that stand nowhere in the step.
    pub fn new(text: impl Into<String>, form: Form) -> Self {
        Self { text: text.into(), span: Span::default(), form }
    }

    pub fn is_quoted(&self) -> bool {
        self.form == Form::Quoted
    }

    pub fn is_plain(&self) -> bool {
        self.form == Form::Plain
    }
}
