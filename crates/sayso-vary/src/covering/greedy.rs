//! One row at a time: of a few candidates, the one that holds the most new tuples.

use super::tuples::Tuples;
use crate::covering::space::{Row, Space};
use fastrand::Rng;

const MOST_CANDIDATES: usize = 30;
/// Larger problems get fewer candidates.
const WORK: usize = 600_000;

pub fn rows(space: &Space, tuples: &mut Tuples, rng: &mut Rng) -> Vec<Row> {
    let candidates = (WORK / tuples.holders.len()).clamp(1, MOST_CANDIDATES);
    let mut open: Vec<usize> = (0..tuples.holders.len()).collect();
    let mut rows = Vec::new();
    while tuples.uncovered > 0 {
        open.retain(|tuple| tuples.holders[*tuple] == 0);
        let drafts = (0..candidates).map(|_| candidate(space, tuples, open[rng.usize(..open.len())], rng));
        let gain = |row: &Row| tuples.of_row(row).filter(|tuple| tuples.holders[*tuple] == 0).count();
        let Some(row) = drafts.max_by_key(gain) else { break };
        tuples.of_row(&row).collect::<Vec<_>>().into_iter().for_each(|tuple| tuples.hold(tuple));
        rows.push(row);
    }
    rows
}

/// It starts from an open tuple, so each row brings the end nearer.
fn candidate(space: &Space, tuples: &Tuples, start: usize, rng: &mut Rng) -> Row {
    let mut partial = tuples.partial_row(start);
    let mut order: Vec<usize> = (0..partial.len()).filter(|parameter| partial[*parameter].is_none()).collect();
    rng.shuffle(&mut order);
    for parameter in order {
        let mut gains = vec![0usize; space.sizes[parameter]];
        for (first, stride) in tuples.around(parameter, |other| partial[other]) {
            for (value, gain) in gains.iter_mut().enumerate() {
                *gain += usize::from(tuples.holders[first + value * stride] == 0);
            }
        }
        let mut values: Vec<usize> = (0..gains.len()).collect();
        rng.shuffle(&mut values);
        values.sort_by_key(|value| std::cmp::Reverse(gains[*value]));
        let is_free = !space.bound.contains(&parameter);
        partial[parameter] = values.into_iter().find(|value| {
            partial[parameter] = Some(*value);
            is_free || space.can_complete(&mut partial)
        });
    }
    partial.into_iter().map(Option::unwrap_or_default).collect()
}
