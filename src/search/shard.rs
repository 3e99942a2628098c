//! One of several disjoint parts of a run.

use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub part: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { part: 1, of: 1 };

    pub fn has(self, index: u64) -> bool {
        index % self.of == self.part - 1
    }

    /// This shard's part of a list.
    pub fn select<T>(self, items: Vec<T>) -> Vec<T> {
        (0..).zip(items).filter(|(index, _)| self.has(*index)).map(|(_, item)| item).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, of)| Some((part.parse().ok()?, of.parse().ok()?)));
        match numbers {
            Some((part, of)) if (1..=of).contains(&part) => Ok(Shard { part, of }),
            _ => Err("expected I/N with I from 1 to N, such as 2/4"),
        }
    }
}
