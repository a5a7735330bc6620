//! Turns an act into operations. Each file is one skill, and knows nothing of any one app.

mod assign;
mod choose;
mod control;
mod dates;
mod dialog;
mod drag;
mod fill;
mod group;
mod keyboard;
mod notation;
mod picker;
mod pointer;
mod scroll;
mod select;
mod tick;
mod upload;

pub use assign::assign;
pub use choose::choose;
pub use control::{activate, enabled, look_inside, plain};
pub use dialog::{answer, answer_native, asking_button, close, close_banner, confirming_form, open_dialog, yes_button};
pub use drag::drag;
pub use fill::{field_for, fill};
pub use group::group;
pub use keyboard::{press, switch_tab};
pub use picker::open_and_pick;
pub use pointer::{click, hover, repeat, unfold};
pub use scroll::scroll_to;
pub use select::options;
pub use tick::tick;
pub use upload::upload;
