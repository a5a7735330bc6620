//! One CI job's share of a suite.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub total: usize,
    /// The same for all shards of one suite.
    pub suite: String,
}

impl Shard {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let numbers =
            text.split_once('/').and_then(|(index, total)| index.trim().parse().ok().zip(total.trim().parse().ok()));
        let (index, total) = numbers
            .filter(|(index, total)| (1..=*total).contains(index))
            .ok_or("expected I/N with I from 1 to N, as in 2/3")?;
        Ok(Self { index, total, suite: String::new() })
    }
}
