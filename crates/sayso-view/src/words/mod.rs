//! What the words on a page mean, and when two wordings agree.

mod lexicon;
mod markup;
pub mod quantity;
pub mod text;
mod vocabulary;
mod word;
mod wording;

pub use lexicon::{WordList, days_from_today, month};
pub use markup::{Markup, markup_words};
pub use vocabulary::Vocabulary;
pub use wording::{Fit, Wording};
