//! Reads a step's words into a [`sayso_step::Step`]. It never sees a page.
//!
//! Tokens and word lists are private to it. Each rule takes all the words that it is given or none, so a word is part
//! of a phrase, or is in a list of grammar words, or leaves the step unread.

mod act;
mod address;
mod claim;
mod class;
mod condition;
mod context;
mod entry;
mod foreign;
mod goal;
mod head;
mod input;
mod key;
mod language;
mod opening;
mod order;
mod parts;
mod pointer;
mod predicate;
mod sentence;
mod table;
mod thing;
mod token;
mod words;

pub use context::StepText;
pub use sentence::parse;
pub use token::{ATOM_END, ATOM_START};

pub use address::is_address;
pub use words::{Signs, chord};
