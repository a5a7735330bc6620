//! Which combinations there are, and how many rows hold each.

use crate::covering::space::{MOST_TUPLES, Row, Space};

/// Some parameters whose values are combined.
struct Group {
    /// Each with what its value is multiplied by.
    members: Vec<(usize, usize)>,
    first_tuple: usize,
}

pub struct Tuples {
    groups: Vec<Group>,
    /// For each parameter: its groups, and its own multiplier there.
    memberships: Vec<Vec<(usize, usize)>>,
    sizes: Vec<usize>,
    /// How many rows hold each tuple. One that no row may hold counts as held.
    pub holders: Vec<u32>,
    pub uncovered: usize,
}

impl Tuples {
    pub fn new(space: &Space, strength: usize) -> Option<Self> {
        let count = space.sizes.len();
        let (mut groups, mut memberships, mut total) = (Vec::new(), vec![Vec::new(); count], 0usize);
        let mut chosen: Vec<usize> = (0..strength).collect();
        loop {
            let (mut members, mut stride) = (Vec::new(), 1usize);
            for &parameter in &chosen {
                members.push((parameter, stride));
                memberships[parameter].push((groups.len(), stride));
                stride = stride.checked_mul(space.sizes[parameter])?;
            }
            groups.push(Group { members, first_tuple: total });
            total = total.checked_add(stride).filter(|total| *total <= MOST_TUPLES)?;
            let Some(at) = (0..strength).rfind(|at| chosen[*at] < count - strength + at) else { break };
            let next = chosen[at] + 1;
            chosen[at..].iter_mut().zip(next..).for_each(|(parameter, new)| *parameter = new);
        }
        let mut tuples =
            Self { groups, memberships, sizes: space.sizes.into(), holders: vec![0; total], uncovered: total };
        for tuple in (0..total).filter(|_| !space.bound.is_empty()) {
            if !space.can_complete(&mut tuples.partial_row(tuple)) {
                tuples.hold(tuple);
            }
        }
        Some(tuples)
    }

    /// The tuple's parameters with their values.
    pub fn values(&self, tuple: usize) -> Vec<(usize, usize)> {
        let group = &self.groups[self.groups.partition_point(|group| group.first_tuple <= tuple) - 1];
        let value = |&(parameter, stride): &(usize, usize)| {
            (parameter, (tuple - group.first_tuple) / stride % self.sizes[parameter])
        };
        group.members.iter().map(value).collect()
    }

    pub fn partial_row(&self, tuple: usize) -> Vec<Option<usize>> {
        let mut partial = vec![None; self.sizes.len()];
        self.values(tuple).into_iter().for_each(|(parameter, value)| partial[parameter] = Some(value));
        partial
    }

    pub fn of_row<'t>(&'t self, row: &'t Row) -> impl Iterator<Item = usize> + 't {
        self.groups
            .iter()
            .map(|group| group.members.iter().fold(group.first_tuple, |sum, (own, stride)| sum + row[*own] * stride))
    }

    /// For each group of `parameter` whose other values are known: its tuple with the value 0, and the step to the next.
    pub fn around<'t>(
        &'t self,
        parameter: usize,
        value_of: impl Fn(usize) -> Option<usize> + 't,
    ) -> impl Iterator<Item = (usize, usize)> + 't {
        self.memberships[parameter].iter().filter_map(move |&(group, stride)| {
            let Group { members, first_tuple } = &self.groups[group];
            let mut others = members.iter().filter(|(other, _)| *other != parameter);
            Some((others.try_fold(*first_tuple, |sum, (other, step)| Some(sum + value_of(*other)? * step))?, stride))
        })
    }

    pub fn groups_of(&self, parameter: usize) -> usize {
        self.memberships[parameter].len()
    }

    pub fn hold(&mut self, tuple: usize) {
        self.uncovered -= usize::from(self.holders[tuple] == 0);
        self.holders[tuple] += 1;
    }

    /// Says whether no row holds it any more.
    pub fn release(&mut self, tuple: usize) -> bool {
        self.holders[tuple] -= 1;
        self.uncovered += usize::from(self.holders[tuple] == 0);
        self.holders[tuple] == 0
    }
}
