//! Words: how a step is cut into them, what each language says about them, and when two wordings agree.

mod class;
mod foreign;
mod language;
mod markup;
pub mod quantity;
pub mod text;
mod token;
mod vocabulary;
mod wording;

pub use class::{Class, Verb};
pub use foreign::{gives_orders, is_foreign, negates};
pub use language::{Language, VerbMatch, languages};
pub use markup::{Markup, markup_words};
pub use token::{ATOM_END, ATOM_START, Token, source_of, text_of, tokenize};
pub use vocabulary::Vocabulary;
pub use wording::{Fit, Wording};
