//! Finds the element that a description means: propose candidates, score them, decide.

mod advice;
mod around;
mod costs;
mod decide;
mod found;
mod naming;
mod propose;
mod scopes;
mod want;

pub use around::place_at;
pub use found::{Found, Miss, Query};
pub use scopes::{key_texts, scopes_of};
pub use want::Want;
