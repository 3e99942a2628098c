//! Text to bits, 64 cells at a time, with the best instructions that the processor has.
#![allow(unsafe_code)]

use super::{BEAN, EMPTY, WALL};

/// One bit for each of 64 bytes.
pub struct Masks {
    pub walls: u64,
    pub beans: u64,
    /// The bytes that are a cell of any kind.
    pub cells: u64,
}

/// Work to be compiled once for each way of scanning.
pub trait Job {
    type Output;

    /// An implementation has to be `#[inline(always)]` to get the instructions of `scan`.
    fn run(self, scan: impl Fn(&[u8; 64]) -> Masks) -> Self::Output;
}

pub fn run<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, which is all that the function needs.
        return unsafe { avx2::run(job) };
    }
    job.run(portable)
}

/// Compares eight bytes at a time within a word.
#[inline(always)]
pub fn portable(bytes: &[u8; 64]) -> Masks {
    const ONES: u64 = u64::MAX / 255;
    let equal = |byte: u8| {
        bytes.as_chunks::<8>().0.iter().rev().fold(0, |mask, &eight| {
            let differ = u64::from_le_bytes(eight) ^ (ONES * u64::from(byte));
            let same = !(((differ & (ONES * 0x7F)) + ONES * 0x7F) | differ) >> 7 & ONES;
            // The product gathers the low bit of each byte in the top byte.
            mask << 8 | same.wrapping_mul(0x0102_0408_1020_4080) >> 56
        })
    };
    let (walls, beans) = (equal(WALL), equal(BEAN));
    Masks { walls, beans, cells: walls | beans | equal(EMPTY) }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{BEAN, EMPTY, Job, Masks, WALL};

    #[target_feature(enable = "avx2")]
    pub fn run<J: Job>(job: J) -> J::Output {
        job.run(|bytes| {
            // SAFETY: the two types have the same size, and every bit pattern is valid for both.
            let halves = unsafe { std::mem::transmute::<[u8; 64], [__m256i; 2]>(*bytes) };
            let equal = |byte: u8| {
                let wanted = _mm256_set1_epi8(byte as i8);
                let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(halves[0], wanted)) as u32;
                let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(halves[1], wanted)) as u32;
                u64::from(high) << 32 | u64::from(low)
            };
            let (walls, beans) = (equal(WALL), equal(BEAN));
            Masks { walls, beans, cells: walls | beans | equal(EMPTY) }
        })
    }
}
