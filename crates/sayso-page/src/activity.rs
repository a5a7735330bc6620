use serde::{Deserialize, Serialize};

/// What happened since the last action began, that a snapshot cannot show.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Activity {
    /// Text that scripts made visible in a loaded document, however briefly; one entry for each block of text.
    /// Text that was visible when the action began and was merely drawn again is not here, and neither is what a
    /// document showed before the tab navigated away from it, unless the action itself brought it up.
    pub appeared: Vec<String>,
    /// The top document was replaced.
    pub navigated: bool,
    /// Replies to navigations (each redirect too), `fetch` and XHR.
    pub responses: Vec<Response>,
    /// The requests to the app that the action set off, and that have had no reply yet, as `POST url`.
    pub unanswered: Vec<String>,
    /// The browser refused to submit a form because a field broke its constraints.
    pub blocked_submit: bool,
    pub errors: Vec<PageError>,
    pub downloads: Vec<Download>,
    /// What the app last copied, during this action or an earlier one.
    pub clipboard: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Response {
    pub method: String,
    pub url: String,
    pub status: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PageError {
    pub kind: PageErrorKind,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PageErrorKind {
    Exception,
    UnhandledRejection,
    ConsoleError,
    /// Any 5xx reply.
    ServerError,
    /// A same-origin page, script, style or image that gave 404 or 410, or no reply. Never the favicon.
    BrokenResource,
}

/// A download that has finished.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Download {
    pub name: String,
    /// `None` if it is no text in UTF-8, is too large, or lies on another machine.
    pub text: Option<String>,
}
