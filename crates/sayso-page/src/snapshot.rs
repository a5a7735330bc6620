use crate::{Element, Rect, Role, Visibility};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The current tab at one moment.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    pub url: String,
    pub title: String,
    /// The HTTP status of the top document.
    pub status: Option<u16>,
    /// The part of the top document that is on screen.
    pub viewport: Rect,
    /// The height of the whole top document.
    pub height: i32,
    /// `<body>` and all below it in the order of the rendered tree, hidden parts too, with open shadow roots and
    /// frames in place. Left out: scripts, styles, templates, hidden inputs, the insides of `<svg>` (but for its
    /// `<text>`), `<select>` and `<textarea>`, and white space that separates nothing. Empty while `dialog` is up.
    pub elements: Vec<Element>,
    pub dialog: Option<Dialog>,
    /// The open tabs, oldest first.
    pub tabs: Vec<Tab>,
    /// The index of this tab in `tabs`.
    pub tab: usize,
}

impl Snapshot {
    /// A page of an app has been loaded, and there is nothing on it to read, see or use.
    pub fn is_blank(&self) -> bool {
        let shows = |element: &Element| {
            let is_picture = ["canvas", "video", "audio", "embed", "object"].contains(&element.tag.as_str())
                || matches!(element.role, Role::Img | Role::Frame | Role::Progressbar);
            let is_control = element.role.is_pressable() || element.role.is_input() || element.clickable;
            element.visibility == Visibility::Visible && (is_picture || is_control || !element.text.trim().is_empty())
        };
        self.url.starts_with("http") && self.dialog.is_none() && !self.elements.iter().any(shows)
    }
}

pub fn blank_page_message(url: &str) -> String {
    format!("the page {url} is blank")
}

/// A native dialog that waits for its answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dialog {
    pub kind: DialogKind,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DialogKind {
    Alert,
    Confirm,
    Prompt,
    BeforeUnload,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tab {
    pub url: String,
    pub title: String,
}

/// A selector that the tester wrote.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Selector {
    Css(String),
    XPath(String),
}
