//! Which tests a run has had already, so that none is counted twice.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use hashbrown::HashSet;

/// About 36 MB, for a run of any length. The first tests are the small ones, which recur most.
const MOST_REMEMBERED: usize = 3_000_000;

/// The same on every run, so that a seed repeats.
pub fn fingerprint(value: &(impl Hash + ?Sized)) -> u64 {
    FixedState::default().hash_one(value)
}

#[derive(Default)]
pub struct Seen(HashSet<u64>);

impl Seen {
    pub fn contains(&self, fingerprint: u64) -> bool {
        self.0.contains(&fingerprint)
    }

    pub fn forget(&mut self, fingerprint: u64) {
        self.0.remove(&fingerprint);
    }

    /// Whether it is new.
    pub fn insert(&mut self, fingerprint: u64) -> bool {
        if self.0.len() < MOST_REMEMBERED {
            self.0.insert(fingerprint)
        } else {
            !self.contains(fingerprint)
        }
    }
}
