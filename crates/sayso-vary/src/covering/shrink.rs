//! Drops a row, then changes single cells until all is covered again; and so on while the work allowed lasts.

use super::tuples::Tuples;
use crate::covering::space::{Row, Space};
use fastrand::Rng;

/// In tuples looked at, and not in time, so that a seed always gives the same table.
const MOST_WORK: usize = 12_000_000;
const WORK_A_TUPLE: usize = 6_000;
/// A cell that has changed stays for so many moves.
const TABU: usize = 3;

pub fn shrink(space: &Space, tuples: &mut Tuples, mut rows: Vec<Row>, rng: &mut Rng) -> Vec<Row> {
    let mut work = MOST_WORK.min(WORK_A_TUPLE * tuples.holders.len());
    let mut best = rows.clone();
    while let Some(weakest) = (0..rows.len()).min_by_key(|at| held_alone(tuples, &rows[*at])) {
        let dropped: Vec<usize> = tuples.of_row(&rows.swap_remove(weakest)).collect();
        let open = dropped.into_iter().filter(|tuple| tuples.release(*tuple)).collect();
        if rows.is_empty() || !mend(space, tuples, &mut rows, open, &mut work, rng) {
            break;
        }
        best.clone_from(&rows);
    }
    best
}

fn held_alone(tuples: &Tuples, row: &Row) -> usize {
    tuples.of_row(row).filter(|tuple| tuples.holders[*tuple] == 1).count()
}

fn mend(
    space: &Space,
    tuples: &mut Tuples,
    rows: &mut [Row],
    mut open: Vec<usize>,
    work: &mut usize,
    rng: &mut Rng,
) -> bool {
    let mut recent: Vec<(usize, usize)> = Vec::new();
    while tuples.uncovered > 0 && *work > 0 {
        open.retain(|tuple| tuples.holders[*tuple] == 0);
        let wanted = tuples.values(open[rng.usize(..open.len())]);
        let mut moves = Vec::new();
        for (at, row) in rows.iter().enumerate() {
            let mut wrong = wanted.iter().filter(|(parameter, value)| row[*parameter] != *value);
            let Some(&(parameter, value)) = wrong.next().filter(|_| wrong.next().is_none()) else { continue };
            if !recent.contains(&(at, parameter)) && allows(space, row, parameter, value) {
                moves.push((loss(tuples, row, parameter, value), rng.u32(..), at, parameter, value));
                *work = work.saturating_sub(tuples.groups_of(parameter));
            }
        }
        *work = work.saturating_sub(rows.len() + open.len());
        let (at, (parameter, value)) = match moves.into_iter().min() {
            Some((.., at, parameter, value)) => (at, (parameter, value)),
            // No row is one cell away, so one is brought nearer.
            None => (rng.usize(..rows.len()), wanted[rng.usize(..wanted.len())]),
        };
        if allows(space, &rows[at], parameter, value) {
            let row = &rows[at];
            for (first, stride) in tuples.around(parameter, |other| Some(row[other])).collect::<Vec<_>>() {
                tuples.hold(first + value * stride);
                let old = first + row[parameter] * stride;
                open.extend(tuples.release(old).then_some(old));
            }
            rows[at][parameter] = value;
            recent.insert(0, (at, parameter));
            recent.truncate(TABU);
        }
    }
    tuples.uncovered == 0
}

fn allows(space: &Space, row: &Row, parameter: usize, value: usize) -> bool {
    let changed =
        || row.iter().enumerate().map(|(at, own)| Some(if at == parameter { value } else { *own })).collect::<Vec<_>>();
    !space.bound.contains(&parameter) || (space.allowed)(&changed())
}

/// How many more tuples would be uncovered after the change.
fn loss(tuples: &Tuples, row: &Row, parameter: usize, value: usize) -> isize {
    let change = |(first, stride): (usize, usize)| {
        isize::from(tuples.holders[first + row[parameter] * stride] == 1)
            - isize::from(tuples.holders[first + value * stride] == 0)
    };
    tuples.around(parameter, |other| Some(row[other])).map(change).sum()
}
