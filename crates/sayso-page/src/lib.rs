//! The words that all of sayso's crates share, as plain data.

mod action;
mod activity;
mod address;
mod appearance;
mod assertion;
mod check;
mod display;
mod element;
mod gesture;
mod look;
mod operation;
mod role;
mod snapshot;
mod stop;
mod target;

pub use action::{Action, Button, Landing, Scroll};
pub use activity::{Activity, Download, PageError, PageErrorKind, Response};
pub use address::{Address, Bearing, By, Handling, Hop, Inquiry, Located, Locator, Sought, Widget};
pub use appearance::Appearance;
pub use assertion::{Assertion, Fact};
pub use check::{Bound, Check, ControlKind, Controls, Countable, Place, Test, Tone, UrlPart};
pub use display::{lower, ordinal};
pub use element::{Choice, Constraints, Element, Handle, Rect, Visibility};
pub use gesture::{Gesture, Travelled};
pub use look::{Colour, Look, Side, State, Surface};
pub use operation::Operation;
pub use role::Role;
pub use snapshot::{Dialog, DialogKind, Selector, Snapshot, Tab, blank_page_message};
pub use stop::{Cause, Stop};
pub use target::{Area, Identity, NameSource, Scope, Target};

/// Lets stored forms leave out what has its default value.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
