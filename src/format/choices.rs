//! The one source of decisions that generation draws from, whatever drives it.

use arbitrary::Unstructured;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::deadline::until_late;
use super::expr::Span;

pub trait Choices {
    /// A number from 0 to `most`, both included.
    fn up_to(&mut self, most: u64) -> u64;
}

/// Choices that depend on three numbers alone, on every machine.
pub struct Seeded(ChaCha8Rng);

impl Seeded {
    /// The choices for case `index` of one `stream` of a run.
    pub fn new(seed: u64, stream: u64, index: u64) -> Self {
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_exact_mut(8).zip([seed, stream, index]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Seeded(ChaCha8Rng::from_seed(key))
    }
}

impl Choices for Seeded {
    /// Scales the raw output, since `rand`'s own distributions change between versions.
    fn up_to(&mut self, most: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * (u128::from(most) + 1)) >> 64) as u64
    }
}

/// A fuzzer's bytes. Once they run out, every choice is 0.
impl Choices for Unstructured<'_> {
    fn up_to(&mut self, most: u64) -> u64 {
        self.int_in_range(0..=most).unwrap_or(0)
    }
}

impl dyn Choices + '_ {
    /// An index into `count` things.
    pub fn below(&mut self, count: usize) -> usize {
        self.up_to(count.saturating_sub(1) as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// It stops short when late.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for first in until_late(0..items.len().saturating_sub(1)) {
            items.swap(first, first + self.below(items.len() - first));
        }
    }

    pub(super) fn within(&mut self, span: Span) -> i128 {
        span.lo + i128::from(self.up_to(u64::try_from(span.hi - span.lo).unwrap_or(u64::MAX)))
    }

    /// A number up to `most` with every length in bits equally likely.
    pub fn spread(&mut self, most: u64) -> u64 {
        match self.up_to((u64::BITS - most.leading_zeros()).into()) {
            0 => 0,
            bits => {
                let least = 1 << (bits - 1);
                least + self.up_to((least - 1).min(most - least))
            }
        }
    }
}
