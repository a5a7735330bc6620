//! The words that all of sayso's crates share, as plain data.

mod action;
mod activity;
mod element;
mod role;
mod snapshot;

pub use action::{Action, Button, Scroll};
pub use activity::{Activity, Download, PageError, PageErrorKind, Response};
pub use element::{Choice, Constraints, Element, Handle, Rect, Visibility};
pub use role::Role;
pub use snapshot::{Address, Dialog, DialogKind, Hop, Selector, Snapshot, Tab};

/// Lets stored forms leave out what has its default value.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
