//! One thing that went wrong, and when two are the same.

use crate::route::without_numbers;
use crate::stride::Line;
use regex::Regex;
use sayso_browser::BrowserError;
use sayso_page::{Activity, Check, PageError, PageErrorKind, Test, blank_page_message};
use std::sync::LazyLock;

/// Hashes, tokens and timestamps, which differ each time.
static SERIALS: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?i)\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{16,}\b|\d{9,}").ok());
/// Quoted values, and queries.
static VALUES: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r#""[^"]*"|\?\S*"#).ok());

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FaultKind {
    Page(PageErrorKind),
    Blank,
    Hung,
    RawValue,
    DeadControl,
    LostValue,
}

impl FaultKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Page(PageErrorKind::Exception) => "exception",
            Self::Page(PageErrorKind::UnhandledRejection) => "unhandled-rejection",
            Self::Page(PageErrorKind::ConsoleError) => "console-error",
            Self::Page(PageErrorKind::ServerError) => "server-error",
            Self::Page(PageErrorKind::BrokenResource) => "broken-resource",
            Self::Blank => "blank-page",
            Self::Hung => "hung-page",
            Self::RawValue => "raw-value",
            Self::DeadControl => "dead-control",
            Self::LostValue => "lost-value",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    /// The lines that show it, of which the last fails. Empty for an error of the page.
    pub ending: Vec<Line>,
    /// What that last line stands for, where it needs no page to tell.
    pub check: Option<Check>,
}

fn without(pattern: &Option<Regex>, text: &str) -> String {
    pattern.as_ref().map_or(text.into(), |pattern| pattern.replace_all(text, "*").into())
}

/// The message without what may differ from one value or item to the next.
fn gist(message: &str, typed: &[String]) -> String {
    let values = typed.iter().filter(|value| value.trim().len() > 2);
    let untyped = values.fold(without(&SERIALS, message), |text, value| text.replace(value.as_str(), "*"));
    without_numbers(&without(&VALUES, &untyped)).replace("-*", "*")
}

impl Fault {
    fn error(kind: FaultKind, message: String) -> Self {
        Self { kind, message, ending: Vec::new(), check: Some(Check::new(Test::Errors, true)) }
    }

    pub fn of_error(error: &PageError) -> Self {
        Self::error(FaultKind::Page(error.kind), error.message.clone())
    }

    /// A page that an error has left blank is that error's doing.
    pub fn all_in(activity: &Activity, is_blank: bool, url: &str) -> Vec<Self> {
        let errors = activity.errors.iter().map(Self::of_error);
        let blank = Self::error(FaultKind::Blank, blank_page_message(url));
        errors.chain((is_blank && activity.errors.is_empty()).then_some(blank)).collect()
    }

    pub fn of_loss(error: &BrowserError) -> Self {
        let is_dropped = matches!(error, BrowserError::Unreachable { cause, .. } if !cause.contains("seconds"));
        let kind = if is_dropped { FaultKind::Page(PageErrorKind::BrokenResource) } else { FaultKind::Hung };
        Self::error(kind, error.to_string())
    }

    /// Every hang has the same words, so only its cause tells it from another.
    pub fn is_exactly(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.kind != FaultKind::Hung
            && without(&SERIALS, &self.message) == without(&SERIALS, &other.message)
    }

    /// Each comes with the values that were typed just before it.
    pub fn is_like(&self, typed: &[String], other: &Self, other_typed: &[String]) -> bool {
        // A page that has lost a folder of pictures has one fault.
        let is_broken = self.kind == FaultKind::Page(PageErrorKind::BrokenResource);
        self.kind == other.kind && (is_broken || gist(&self.message, typed) == gist(&other.message, other_typed))
    }

    /// The one of a replay's messages that is this fault. With `is_loose`, values and numbers may differ.
    pub fn among<'m>(&self, messages: &'m [String], is_loose: bool) -> Option<&'m String> {
        let exact = messages.iter().find(|own| without(&SERIALS, own) == without(&SERIALS, &self.message));
        exact.or_else(|| messages.iter().find(|own| is_loose && gist(own, &[]) == gist(&self.message, &[])))
    }
}
