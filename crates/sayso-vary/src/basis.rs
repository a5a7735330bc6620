use serde::Serialize;

/// Why a value should be accepted or refused, or why a finding is one. The weightiest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    Crash,
    KnowledgeBase,
    /// The page says so.
    Declared,
    /// It is usual for such a field.
    Convention,
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::KnowledgeBase => "knowledge-base",
            Self::Declared => "declared",
            Self::Convention => "convention",
        }
    }
}
