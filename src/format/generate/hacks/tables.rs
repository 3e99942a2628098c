//! Integer keys that make a hash table slow. Both libraries hash an integer to itself.

use super::Table;
use crate::format::expr::Span;

/// The buckets of libstdc++'s table as it grows, in GCC 12. It grows once it has a key for each.
const BUCKETS: [i128; 13] = [
    541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061, 712_697, 1_447_153,
    2_938_679,
];
/// From CPython's `dictobject.c` and `setobject.c`.
const PERTURB_SHIFT: u32 = 5;
const LINEAR_PROBES: usize = 9;
/// A set of up to this many keys grows fourfold, and a larger one twofold.
const LARGE_SET: usize = 50_000;
/// How many numbers are looked at, for each key of a dict that is to walk the long chain.
const TRIES_FOR_A_KEY: usize = 200;

pub(super) fn keys(table: Table, span: Span, length: usize) -> Vec<i128> {
    let span = Span::new(span.lo.max(0).min(span.hi), span.hi);
    let mut keys = match table {
        Table::Unordered => one_bucket(span, length),
        Table::Dict => dict_keys(span, length),
        Table::Set => set_keys(span, length),
    };
    // The last key is the slowest to find.
    keys.resize(length, keys.last().copied().unwrap_or(span.lo));
    keys
}

/// Numbers in `span` whose prefix sums are such keys.
pub(super) fn differences(table: Table, span: Span, length: usize) -> Vec<i128> {
    if table == Table::Unordered {
        let count = length as i128;
        let collisions = |pair: &&[i128]| pair[1].min(count).pow(2) - pair[0].min(count).pow(2);
        let best = BUCKETS.windows(2).filter(|pair| span.contains(pair[1])).max_by_key(collisions);
        return vec![best.map_or(span.hi, |pair| pair[1]); length];
    }
    let sums = keys(table, Span::new(1, Span::I64.hi), length);
    [0].iter().chain(&sums).zip(&sums).map(|(before, sum)| sum - before).collect()
}

/// Multiples of one count of buckets, after enough other keys to give the table that many.
fn one_bucket(span: Span, length: usize) -> Vec<i128> {
    let count = length as i128;
    let plan = |pair: &[i128]| {
        let multiples = (span.count() / pair[1]).min(pair[1]).min(count / 2);
        (pair[1], multiples, (pair[0] + 1 - multiples).max(0))
    };
    let steps = |(_, multiples, others): &(i128, i128, i128)| multiples * (count - others);
    let Some((buckets, multiples, others)) = BUCKETS.windows(2).map(plan).max_by_key(steps) else {
        return Vec::new();
    };
    let first = span.lo + (-span.lo).rem_euclid(buckets);
    let others = (span.lo..).filter(|key| key % buckets != 0).take(others as usize);
    let multiples = (0..multiples).map(|times| first + times * buckets).cycle();
    others.chain(multiples).take(length).collect()
}

/// The slots at which CPython looks for a key. Once its bits are used up, all keys follow one cycle.
fn probes(key: i128, size: usize) -> impl Iterator<Item = usize> {
    let first = (key as usize % size, key as usize);
    let next = move |(slot, perturb): &(usize, usize)| {
        let perturb = perturb >> PERTURB_SHIFT;
        Some(((5 * slot + 1 + perturb) % size, perturb))
    };
    std::iter::successors(Some(first), next).map(|(slot, _)| slot)
}

/// Keys that each take their own slot, on the way of a last one that is greater than all of them.
/// Also says which slots are then taken.
fn in_the_way(span: Span, size: usize, count: usize, run: usize) -> (Vec<i128>, Vec<bool>) {
    let (victim, mut is_taken) = (span.lo + size as i128, vec![false; size]);
    let run = |slot: usize| slot..=if slot + run < size { slot + run } else { slot };
    let mut keys = Vec::new();
    for slot in probes(victim, size).flat_map(run) {
        if keys.len() + 1 >= count {
            break;
        }
        if !std::mem::replace(&mut is_taken[slot], true) {
            keys.push(span.lo + (slot as i128 - span.lo).rem_euclid(size as i128));
        }
    }
    keys.sort_unstable();
    keys.push(victim);
    (keys, is_taken)
}

/// A dict has a power of two of slots, of which between one and two thirds are taken.
fn dict_keys(span: Span, length: usize) -> Vec<i128> {
    let size = 1 << (span.count() - 1).min(2 * length as i128).max(8).ilog2();
    let (mut keys, mut is_taken) = in_the_way(span, size, (size / 3 + 8).min(size / 2), 0);
    // Further keys join the cycle within the chain, so that a list need not repeat one.
    let mut end_of_chain = probes(span.lo + size as i128, size);
    let is_caught = |key: i128, is_taken: &[bool]| {
        let perturbed = (key.ilog2() / PERTURB_SHIFT) as usize;
        probes(key, size).take(perturbed + 8).all(|slot| is_taken[slot])
    };
    let mut extend = |is_taken: &mut [bool]| {
        end_of_chain
            .find(|slot| !is_taken[*slot])
            .into_iter()
            .for_each(|slot| is_taken[slot] = true)
    };
    extend(&mut is_taken);
    for key in (span.lo + size as i128 + 1..=span.hi).take(TRIES_FOR_A_KEY * length) {
        if keys.len() + 2 >= 2 * size / 3 {
            break;
        } else if is_caught(key, &is_taken) {
            keys.push(key);
            extend(&mut is_taken);
        }
    }
    keys
}

/// A set grows when three fifths of its slots are taken.
fn set_keys(span: Span, length: usize) -> Vec<i128> {
    let mut plans = Vec::new();
    let (mut size, mut least) = (8_usize, 1);
    while (size as i128) < span.count() && least < length {
        let full = (3 * (size - 1)).div_ceil(5);
        plans.push((size, (length / 2).clamp(least, (full - 3).max(least))));
        size = (full * if full > LARGE_SET { 2 } else { 4 } + 1).next_power_of_two();
        least = full + 1;
    }
    match plans.into_iter().max_by_key(|(_, count)| count * (length - count)) {
        Some((size, count)) => in_the_way(span, size, count, LINEAR_PROBES).0,
        None => Vec::new(),
    }
}
