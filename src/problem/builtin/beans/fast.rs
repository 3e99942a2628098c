//! `beans` on bit planes, from the bottom row up. It keeps two rows and allocates nothing.

use super::planes::{self, Plane, Values, WORDS};
use super::scan::{self, Job, Masks};
use super::{EMPTY, MOST};

/// Solves a grid whose rows come last first, and shows each row's plates and values to `visit`.
struct Sweep<R, V> {
    rows: R,
    width: usize,
    visit: V,
}

impl<'a, R: Iterator<Item = &'a [u8]>, V: FnMut(&Plane, &Values)> Job for Sweep<R, V> {
    /// The xor of the beans' values, or `None` if a byte is no cell.
    type Output = Option<u8>;

    #[inline(always)]
    fn run(mut self, scan: impl Fn(&[u8; 64]) -> Masks) -> Option<u8> {
        assert!((1..=MOST).contains(&self.width));
        let mut values = Values::default();
        let (mut plates, mut beans) = ([0; WORDS], [0; WORDS]);
        let (mut low_bits, mut high_bits) = ([0_u64; WORDS], [0_u64; WORDS]);
        let mut cells = u64::MAX;
        let mut short = [EMPTY; 64];
        for row in self.rows {
            let (whole, rest) = row.as_chunks::<64>();
            let mut walls = 0;
            let mut take = |at: usize, masks: Masks, skip: usize, keep: u64| {
                (plates[at], beans[at]) = (!masks.walls >> skip & keep, masks.beans >> skip);
                walls |= masks.walls;
                cells &= masks.cells;
            };
            for (at, bytes) in whole.iter().enumerate() {
                take(at, scan(bytes), 0, u64::MAX);
            }
            match row.last_chunk::<64>() {
                Some(_) if rest.is_empty() => {}
                Some(bytes) => take(whole.len(), scan(bytes), 64 - rest.len(), u64::MAX),
                None => {
                    short[..row.len()].copy_from_slice(row);
                    take(0, scan(&short), 0, (1 << row.len()) - 1);
                }
            }
            values = planes::row(&plates, walls != 0, &values, self.width);
            (self.visit)(&plates, &values);
            for at in 0..WORDS {
                low_bits[at] ^= beans[at] & !(values.zero[at] | values.two[at]);
                high_bits[at] ^= beans[at] & !(values.zero[at] | values.one[at]);
            }
        }
        let parity = |plane: Plane| plane.iter().fold(0, |a, b| a ^ b).count_ones() as u8 & 1;
        (cells == u64::MAX).then(|| parity(high_bits) << 1 | parity(low_bits))
    }
}

fn sweep<'a, V>(rows: &'a [&str], visit: V) -> Sweep<impl Iterator<Item = &'a [u8]>, V> {
    Sweep { rows: rows.iter().rev().map(|row| row.as_bytes()), width: rows[0].len(), visit }
}

fn ignore(_: &Plane, _: &Values) {}

/// The xor of the beans' values.
pub fn value(rows: &[&str]) -> u8 {
    scan::run(sweep(rows, ignore)).expect("a case has only valid cells")
}

/// As [`value`], the way that a processor with no vector instructions gets it.
pub fn value_portably(rows: &[&str]) -> Option<u8> {
    sweep(rows, ignore).run(scan::portable)
}

/// Every cell's value.
pub fn values(rows: &[&str]) -> Vec<u8> {
    let width = rows[0].len();
    let mut all = vec![0; rows.len() * width];
    let mut upward = all.chunks_mut(width).rev();
    scan::run(sweep(rows, |plates: &Plane, values: &Values| {
        for (at, cells) in upward.next().into_iter().flat_map(|row| row.chunks_mut(64)).enumerate()
        {
            let nonzero = plates[at] & !values.zero[at];
            let (low, high) = (nonzero & !values.two[at], nonzero & !values.one[at]);
            for (bit, cell) in cells.iter_mut().enumerate() {
                *cell = ((high >> bit & 1) << 1 | low >> bit & 1) as u8;
            }
        }
    }));
    all
}

/// A size within the bounds, with no sign and no leading zero, and what follows it.
fn size(input: &[u8]) -> Option<(usize, &[u8])> {
    let digits = input.iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
    let (digits, rest) = input.split_at(digits);
    let size = digits.iter().fold(0, |size, digit| 10 * size + usize::from(digit - b'0'));
    (*digits.first()? != b'0' && size <= MOST).then_some((size, rest))
}

/// The xor of the beans' values, if the input is valid and written as a judge writes it: one row a
/// line, every line ended the same way, and the last line perhaps not at all.
pub fn solve_clean(input: &[u8]) -> Option<u8> {
    let (height, rest) = size(input)?;
    let (width, rest) = size(rest.strip_prefix(b" ")?)?;
    let newline: &[u8] = if rest.starts_with(b"\r") { b"\r\n" } else { b"\n" };
    // Each row is taken with the line ending before it.
    let grid = rest.strip_suffix(newline).unwrap_or(rest);
    let line = newline.len() + width;
    if grid.len() != height * line {
        return None;
    }
    let mut lines = 0;
    let rows = grid.rchunks_exact(line).map_while(|line| {
        let (ending, row) = line.split_at(newline.len());
        let is_clean = ending.first() == newline.first() && ending.last() == newline.last();
        lines += usize::from(is_clean);
        is_clean.then_some(row)
    });
    scan::run(Sweep { rows, width, visit: ignore }).filter(|_| lines == height)
}
