//! Which tests a run has had already, so that none is counted twice.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

/// At 8 bytes each, the most memory that a run of any length spends on this.
const MOST_SLOTS: usize = 1 << 22;

/// Remembers the first three million fingerprints. Those are the small tests, which recur most.
#[derive(Default)]
pub(crate) struct Seen {
    slots: Vec<u64>,
    count: usize,
}

impl Seen {
    pub fn fingerprint(value: &impl Hash) -> u64 {
        FixedState::default().hash_one(value).max(1)
    }

    fn slot(&self, fingerprint: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = fingerprint as usize & mask;
        while self.slots[slot] != 0 && self.slots[slot] != fingerprint {
            slot = (slot + 1) & mask;
        }
        slot
    }

    pub fn contains(&self, fingerprint: u64) -> bool {
        !self.slots.is_empty() && self.slots[self.slot(fingerprint)] != 0
    }

    /// Whether it is new.
    pub fn insert(&mut self, fingerprint: u64) -> bool {
        if self.count * 2 >= self.slots.len() && self.slots.len() < MOST_SLOTS {
            let grown = vec![0; (self.slots.len() * 16).clamp(1 << 10, MOST_SLOTS)];
            for old in std::mem::replace(&mut self.slots, grown).into_iter().filter(|old| *old != 0)
            {
                let slot = self.slot(old);
                self.slots[slot] = old;
            }
        }
        let slot = self.slot(fingerprint);
        let new = self.slots[slot] == 0;
        if new && self.count < MOST_SLOTS / 4 * 3 {
            self.slots[slot] = fingerprint;
            self.count += 1;
        }
        new
    }
}
