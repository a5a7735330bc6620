/// Why a step cannot go on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stop {
    pub cause: Cause,
    /// The step was read for sure, so the app is at fault. Otherwise the step is unclear.
    pub failed: bool,
    pub message: String,
    /// The words of the step that it is about.
    pub words: Option<String>,
    pub help: Option<String>,
    /// Whole steps that would settle it.
    pub suggestions: Vec<String>,
    /// The elements that someone might pick from, likeliest first.
    pub candidates: Box<[crate::Handle]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The words fit nothing on the page. Only then may another reading be tried.
    Absent,
    /// They fit several things equally well.
    Tie,
    /// The thing is there, but is not as the step needs it.
    Refuted,
    /// No change of the page could help, so there is no need to wait.
    Final,
}

impl Stop {
    fn new(cause: Cause, message: impl Into<String>) -> Self {
        let failed = cause == Cause::Refuted;
        Self {
            cause,
            failed,
            message: message.into(),
            words: None,
            help: None,
            suggestions: Vec::new(),
            candidates: Box::default(),
        }
    }

    pub fn absent(message: impl Into<String>) -> Self {
        Self::new(Cause::Absent, message)
    }

    pub fn tie(message: impl Into<String>) -> Self {
        Self::new(Cause::Tie, message)
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(Cause::Refuted, message)
    }

    /// The fault is in the wording.
    pub fn unread(message: impl Into<String>) -> Self {
        Self::new(Cause::Final, message)
    }

    pub fn failed_if(self, is_sure: bool) -> Self {
        Self { failed: is_sure, ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn about(self, words: &str) -> Self {
        Self { words: Some(words.to_string()).filter(|words| !words.is_empty()), ..self }
    }

    pub fn is_absent(&self) -> bool {
        self.cause == Cause::Absent
    }

    /// Unquoted words fit nothing, so a language model may try.
    pub fn is_open(&self) -> bool {
        self.is_absent() && !self.failed
    }
}
