//! Gives the verdict on a concrete check, with its evidence. The same code judges a first run and a replay.
//!
//! It knows nothing of steps or their words, and never touches a browser.

mod address;
mod count;
mod download;
mod draft;
mod finding;
mod labelled;
mod messages;
mod outcome;
mod place;
mod region;
mod sorted;
mod submit_result;
mod text;
mod verdict;

pub use count::{controls, rows};
pub use draft::{Draft, Inexpressible, drafts, inquiry_for, looks, source, ticked, xpath_literal};
pub use labelled::labelled;
pub use outcome::{Outcome, outcome};
pub use place::regions;
pub use region::Region;
pub use submit_result::SubmitResult;
pub use verdict::{Evidence, holds, judge, judge_drawn, list_to_scroll, read_place};
