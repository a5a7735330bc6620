use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::HashSet;

type Combination = Vec<(usize, usize)>;

/// Found by brute force, with none of the code under test.
fn combinations(row: &[usize], strength: usize) -> Vec<Combination> {
    let mut found: Vec<Combination> = vec![Vec::new()];
    for _ in 0..strength.min(row.len()) {
        let longer = |short: Combination| {
            let next = short.last().map_or(0, |(parameter, _)| parameter + 1);
            (next..row.len()).map(move |parameter| [&short[..], &[(parameter, row[parameter])]].concat())
        };
        found = found.into_iter().flat_map(longer).collect();
    }
    found
}

fn held(rows: &[Row], strength: usize) -> HashSet<Combination> {
    rows.iter().flat_map(|row| combinations(row, strength)).collect()
}

fn every_row(sizes: &[usize]) -> Vec<Row> {
    let extend = |rows: Vec<Row>, size: &usize| {
        rows.iter().flat_map(|row| (0..*size).map(move |value| [&row[..], &[value]].concat())).collect()
    };
    sizes.iter().fold(vec![Vec::new()], extend)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_table_holds_all_that_an_allowed_row_can_and_no_forbidden_pair(
        sizes in prop::collection::vec(1..4usize, 1..6),
        forbidden in prop::collection::vec([(0..5usize, 0..3usize), (0..5usize, 0..3usize)], 0..6),
        strength in 1..4usize,
        seed in any::<u64>(),
    ) {
        let allowed = |row: &[Option<usize>]| {
            !forbidden.iter().any(|pair| pair.iter().all(|(parameter, value)| row.get(*parameter) == Some(&Some(*value))))
        };
        let is_allowed = |row: &Row| allowed(&row.iter().copied().map(Some).collect::<Vec<_>>());
        let bound: Vec<usize> = (0..sizes.len()).filter(|own| forbidden.iter().flatten().any(|(other, _)| other == own)).collect();
        let space = Space { sizes: &sizes, bound: &bound, allowed: &allowed };
        let rows = space.cover(strength, seed).unwrap();
        let possible: Vec<Row> = every_row(&sizes).into_iter().filter(is_allowed).collect();
        prop_assert!(rows.iter().all(is_allowed));
        prop_assert_eq!(held(&rows, strength), held(&possible, strength));
        prop_assert_eq!(rows, space.cover(strength, seed).unwrap());
    }
}

#[test]
fn tables_are_no_larger_than_picts() {
    for (shape, strength, most) in crate::covering::PICT {
        let sizes: Vec<usize> = shape.iter().flat_map(|(size, count)| vec![*size; *count]).collect();
        let rows = Space::free(&sizes).cover(strength, 1).unwrap();
        let count = |own: &Combination| own.iter().map(|(parameter, _)| sizes[*parameter]).product::<usize>();
        assert_eq!(held(&rows, strength).len(), combinations(&rows[0], strength).iter().map(count).sum::<usize>());
        assert!(rows.len() <= most, "{shape:?}: {} rows", rows.len());
    }
}

#[test]
fn a_table_beyond_reason_is_refused() {
    assert_eq!(Space::free(&[10; 30]).cover(6, 1), Err(TooMany(6)));
}
