use crate::driver::Driver;
use crate::grid::Lease;
use crate::journal::Journal;
use crate::live::recent::{Recent, Seen};
use crate::live::scope::Scopes;
use std::sync::atomic::AtomicBool;

pub struct LiveSession {
    pub(crate) driver: Box<dyn Driver>,
    pub(crate) journal: Journal,
    pub(crate) scopes: Scopes,
    pub(crate) seen: Seen,
    /// The last snapshot, until something is done or waited for.
    pub(crate) recent: Option<Recent>,
    /// Whether the action under way has reached the page, so that a dialog is its result and not an interruption.
    pub(crate) acted: AtomicBool,
    pub(crate) lease: Option<Lease>,
    pub(crate) was_lost: bool,
}
