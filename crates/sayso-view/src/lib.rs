//! What a person sees in a snapshot: running text, names, rows and their keys, sections, messages and looks.
//!
//! It knows nothing of steps, and never touches a browser.

mod area;
mod budget;
mod caption;
mod controls;
mod facts;
mod form;
mod history;
mod identity;
mod key;
mod looks;
mod message;
mod name;
mod outline;
mod paint;
mod pattern;
mod recipe;
mod record;
mod relation;
mod scope;
mod section;
mod table;
mod text_run;
mod view;
mod words;

pub use budget::{Interrupt, cancel_all};
pub use facts::{Anchor, Message, Name, Node, TextRun};
pub use form::{Field, FieldKind, Form};
pub use history::{History, Scene};
pub use outline::{Outline, node_of, ref_of};
pub use pattern::{is_pattern, matches_pattern};
pub use recipe::Recipe;
pub use scope::pick;
pub use view::{Selections, View};
pub use words::{Fit, Markup, Vocabulary, WordList, Wording, days_from_today, markup_words, month, quantity, text};
