//! How long a page is given.

use std::time::Duration;

/// How long a tab or download that has been announced may take to show itself.
pub(crate) const ARRIVAL: Duration = Duration::from_secs(2);

/// A page may ask to navigate and never do so.
pub(crate) const NAVIGATION_START: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Quick,
    Patient,
}
