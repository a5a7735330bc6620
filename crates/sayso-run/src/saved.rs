//! The states that shared phrases have left.

use crate::script::Resolved;
use sayso_browser::SavedState;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::Mutex;
use url::Url;

pub type Slot = Option<Arc<Saved>>;

/// By the base URL and the phrase's steps, as written and with their values.
#[derive(Default)]
pub struct SavedStates(pub Mutex<HashMap<String, Arc<Mutex<Slot>>>>);

pub struct Saved {
    pub state: SavedState,
    pub look: Look,
    pub base: Option<Url>,
    /// One for each of the phrase's steps, for the locks that lack them.
    pub steps: Vec<Resolved>,
    /// Those that its pages had. A check for errors must not pass because another scenario has met them.
    pub errors: Vec<sayso_page::PageError>,
}

/// By which a page shows that the app still knows the visitor.
#[derive(PartialEq)]
pub struct Look {
    pub path: String,
    pub status_is_error: bool,
    /// `None` if the page offers no way to log in or out.
    pub is_signed_in: Option<bool>,
    pub asks_password: bool,
}
