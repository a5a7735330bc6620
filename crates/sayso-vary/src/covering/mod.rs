//! Covering arrays: few rows that hold every combination of any `strength` values.

mod greedy;
mod shrink;
mod space;
mod tuples;

pub use crate::covering::space::Allowed;
use crate::covering::space::MOST_TUPLES;
pub use crate::covering::space::Row;
pub use crate::covering::space::Space;
use fastrand::Rng;
use thiserror::Error;
use tuples::Tuples;

/// Values and how many parameters have so many.
pub type Shape = &'static [(usize, usize)];

/// What Microsoft's PICT makes: a shape, a strength, and its rows.
pub const PICT: [(Shape, usize, usize); 7] = [
    (&[(3, 4)], 2, 12),
    (&[(3, 13)], 2, 19),
    (&[(4, 15), (3, 17), (2, 29)], 2, 38),
    (&[(4, 1), (3, 39), (2, 35)], 2, 28),
    (&[(2, 100)], 2, 16),
    (&[(10, 20)], 2, 213),
    (&[(3, 13)], 3, 74),
];

#[derive(Debug, Error, PartialEq, Eq)]
#[error("at strength {0} there are over {MOST_TUPLES} combinations to cover")]
pub struct TooMany(pub usize);

impl Space<'_> {
    /// Builds rows greedily, then drops one after another for as long as local search can mend the rest.
    pub fn cover(&self, strength: usize, seed: u64) -> Result<Vec<Row>, TooMany> {
        if self.sizes.is_empty() || self.sizes.contains(&0) {
            return Ok(Vec::new());
        }
        let mut tuples = Tuples::new(self, strength.clamp(1, self.sizes.len())).ok_or(TooMany(strength))?;
        let mut rng = Rng::with_seed(seed);
        let rows = greedy::rows(self, &mut tuples, &mut rng);
        Ok(shrink::shrink(self, &mut tuples, rows, &mut rng))
    }
}

#[cfg(test)]
mod tests;
