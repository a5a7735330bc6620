/// Why a step cannot go on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stop {
    /// The app is at fault; otherwise the step is unclear.
    pub failed: bool,
    pub message: String,
    /// The words of the step that it is about.
    pub words: Option<String>,
    pub help: Option<String>,
    /// Whole steps that would settle it.
    pub suggestions: Vec<String>,
    /// It may yet come right if the page changes.
    pub may_change: bool,
    /// The words fit nothing that the built-in engine knows, so that a model may try. A tie is never open.
    pub is_open: bool,
    /// It is no stop, but a question whose answer is needed to go on.
    pub question: Option<Box<sayso_model::Prompt>>,
}

impl Stop {
    pub fn unclear(message: impl Into<String>) -> Self {
        Self {
            failed: false,
            message: message.into(),
            words: None,
            help: None,
            suggestions: Vec::new(),
            may_change: true,
            is_open: true,
            question: None,
        }
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self { failed: true, is_open: false, ..Self::unclear(message) }
    }

    /// The words fit several things equally well.
    pub fn tie(message: impl Into<String>) -> Self {
        Self { is_open: false, ..Self::unclear(message) }
    }

    /// The fault is in the wording, so that waiting cannot help.
    pub fn unread(message: impl Into<String>) -> Self {
        Self { may_change: false, is_open: false, ..Self::unclear(message) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn about(self, words: &[crate::words::Token]) -> Self {
        Self { words: Some(crate::words::source_of(words)).filter(|words| !words.is_empty()), ..self }
    }
}
