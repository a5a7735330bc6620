//! Paths that may lead to a page or a fault, from all that a context did before it.

use crate::Key;
use crate::stride::{Line, Stride};

/// The shortest and likeliest first; the last is everything.
pub fn candidates(strides: &[Stride]) -> Vec<Vec<Line>> {
    let entrances: Vec<usize> = (0..strides.len()).rev().filter(|at| strides[*at].entrance.is_some()).take(2).collect();
    let path = |start: usize, kept: Vec<&Stride>| {
        let lines: Vec<Line> = kept.into_iter().flat_map(|stride| stride.lines.clone()).collect();
        let way_in = strides.get(start).and_then(|own| own.entrance.clone()).map(Line::Open);
        way_in.filter(|_| !matches!(lines.first(), Some(Line::Open(_)))).into_iter().chain(lines).collect()
    };
    let direct = entrances.iter().chain(&[0]).map(|start| path(*start, without_loops(&strides[*start..])));
    let whole = entrances.iter().take(1).chain(&[0]).map(|start| path(*start, strides[*start..].iter().collect()));
    let mut paths: Vec<Vec<Line>> = Vec::new();
    for path in direct.chain(whole) {
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    paths
}

/// The last address that a page was loaded from, and the offers that lead from there to the end.
pub fn last_leg(strides: &[Stride]) -> Option<(String, Vec<Key>)> {
    let start = strides.iter().rposition(|own| own.entrance.is_some())?;
    Some((strides[start].entrance.clone()?, without_loops(&strides[start..]).iter().map(|own| own.offer).collect()))
}

/// Leaves out each round trip to a place that was passed before.
fn without_loops(strides: &[Stride]) -> Vec<&Stride> {
    let mut kept: Vec<&Stride> = Vec::new();
    for stride in strides {
        kept.truncate(kept.iter().position(|own| own.from == stride.from).unwrap_or(kept.len()));
        kept.push(stride);
    }
    kept
}

/// The path without `length` lines from `start` on, if it then still begins by opening a page.
pub fn without_run(path: &[Line], start: usize, length: usize) -> Option<Vec<Line>> {
    let shorter = [path.get(..start)?, path.get(start + length..)?].concat();
    matches!(shorter.first(), Some(Line::Open(_))).then_some(shorter)
}
