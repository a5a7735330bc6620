//! Covering arrays: few rows that hold every combination of any `strength` values.

mod greedy;
mod shrink;
mod tuples;

use fastrand::Rng;
use thiserror::Error;
use tuples::Tuples;

/// Past this many combinations, the table would be too long to run.
const MOST_TUPLES: usize = 2_000_000;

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

/// One value's index for each parameter.
pub type Row = Vec<usize>;

/// Whether the values that are there may stand in one row.
pub type Allowed<'a> = &'a dyn Fn(&[Option<usize>]) -> bool;

#[derive(Debug, Error, PartialEq, Eq)]
#[error("at strength {0} there are over {MOST_TUPLES} combinations to cover")]
pub struct TooMany(pub usize);

pub struct Space<'a> {
    /// How many values each parameter has.
    pub sizes: &'a [usize],
    /// The parameters that `allowed` looks at.
    pub bound: &'a [usize],
    pub allowed: Allowed<'a>,
}

impl Space<'_> {
    pub fn free(sizes: &[usize]) -> Space<'_> {
        Space { sizes, bound: &[], allowed: &|_| true }
    }

    /// Whether some allowed row has these values.
    fn can_complete(&self, partial: &mut [Option<usize>]) -> bool {
        if self.bound.is_empty() {
            return true;
        }
        if !(self.allowed)(partial) {
            return false;
        }
        let Some(&open) = self.bound.iter().find(|parameter| partial[**parameter].is_none()) else { return true };
        let can = (0..self.sizes[open]).any(|value| {
            partial[open] = Some(value);
            self.can_complete(partial)
        });
        partial[open] = None;
        can
    }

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
