//! The rows that there could be.

/// Past this many combinations, the table would be too long to run.
pub(crate) const MOST_TUPLES: usize = 2_000_000;

/// One value's index for each parameter.
pub type Row = Vec<usize>;

/// Whether the values that are there may stand in one row.
pub type Allowed<'a> = &'a dyn Fn(&[Option<usize>]) -> bool;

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
    pub(crate) fn can_complete(&self, partial: &mut [Option<usize>]) -> bool {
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
}
