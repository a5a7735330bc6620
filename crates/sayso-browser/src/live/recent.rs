//! What the last snapshot saw.

use crate::driver::TabId;
use crate::journal::State;

use sayso_page::{Dialog, Snapshot};
use serde::Deserialize;
use std::time::Instant;

pub struct Recent {
    pub snapshot: Snapshot,
    pub taken: Instant,
}

/// What the documents themselves cannot tell has changed.
#[derive(Debug, Default, PartialEq)]
pub struct Seen {
    pub(crate) tabs: Vec<(TabId, String)>,
    pub(crate) current: Option<TabId>,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) downloads: usize,
}

impl Seen {
    pub(crate) fn now(state: &State) -> Self {
        Self {
            tabs: state.tabs.open.iter().map(|tab| (tab.id.clone(), tab.url.clone())).collect(),
            current: state.tabs.current().map(|tab| tab.id.clone()),
            dialog: state.dialogs.first().map(|open| open.dialog.clone()),
            downloads: state.record.activity.downloads.len(),
        }
    }
}

#[derive(Deserialize)]
pub struct Origin {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}
