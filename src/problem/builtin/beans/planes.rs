//! One row of `beans`, 64 cells at a time. The proof is in `docs/problems.md`.
//!
//! Everything is inlined, so that it is compiled for the vector instructions of its caller.

pub const WORDS: usize = 16;
const BITS: usize = 64 * WORDS;
const ODD: u64 = 0xAAAA_AAAA_AAAA_AAAA;

/// One bit for each column.
pub type Plane = [u64; WORDS];

/// The plates of a row whose Grundy value is 0, 1 and 2. The other plates have 3.
#[derive(Default)]
pub struct Values {
    pub zero: Plane,
    pub one: Plane,
    pub two: Plane,
}

/// The columns from which a step toward the lower bits has the value 0, and the value 1.
#[derive(Default)]
struct Steps {
    zero: Plane,
    one: Plane,
}

/// A row that takes up the bits from `first` to `last`, and the values below it.
#[derive(Clone, Copy)]
struct Ring<'a> {
    plates: &'a Plane,
    zero_below: &'a Plane,
    one_below: &'a Plane,
    first: usize,
    last: usize,
}

/// The first, third, fifth and so on of each run of ones.
#[inline(always)]
fn alternate(runs: u64) -> u64 {
    ((runs << 1 | ODD).wrapping_sub(runs) ^ ODD) & runs
}

/// As `array::from_fn`, which is not always inlined.
#[inline(always)]
fn by_word(word: impl Fn(usize) -> u64) -> Plane {
    let mut plane = [0; WORDS];
    for (at, slot) in plane.iter_mut().enumerate() {
        *slot = word(at);
    }
    plane
}

#[inline(always)]
fn bit(plane: &Plane, at: usize) -> u64 {
    plane[at / 64] >> (at % 64) & 1
}

#[inline(always)]
fn count(plane: &Plane) -> usize {
    plane.iter().map(|word| word.count_ones() as usize).sum()
}

#[inline(always)]
fn mirror(plane: &Plane) -> Plane {
    by_word(|at| plane[WORDS - 1 - at].reverse_bits())
}

/// Each column of the ring gets the bit of the column before it.
#[inline(always)]
fn from_before(plane: &Plane, first: usize, last: usize) -> Plane {
    let mut moved = [plane[0] << 1; WORDS];
    for at in 1..WORDS {
        moved[at] = plane[at] << 1 | plane[at - 1] >> 63;
    }
    moved[first / 64] |= bit(plane, last) << (first % 64);
    moved
}

/// Each column of a ring that starts at bit 0 gets the bit of the column after it.
#[inline(always)]
fn from_after(plane: &Plane, last: usize) -> Plane {
    let mut moved = [plane[WORDS - 1] >> 1; WORDS];
    for at in 0..WORDS - 1 {
        moved[at] = plane[at] >> 1 | plane[at + 1] << 63;
    }
    moved[last / 64] |= (plane[0] & 1) << (last % 64);
    moved
}

impl Ring<'_> {
    /// Solves one word, given the steps from its first column. Returns where stepping onto a
    /// cell has the value 0 and the value 1.
    #[inline(always)]
    fn word(self, at: usize, (zero_in, one_in): (u64, u64), steps: &mut Steps) -> (u64, u64) {
        let (plates, zero_below) = (self.plates[at], self.zero_below[at]);
        let zero = alternate(plates & !zero_below & !zero_in);
        steps.zero[at] = zero << 1 | zero_in;
        let seeds = steps.zero[at] & !self.one_below[at];
        let one = alternate(plates & (zero_below | seeds) & !one_in);
        steps.one[at] = one << 1 | one_in;
        (zero, one)
    }

    /// The steps of walks that are cut short by walls alone.
    #[inline(always)]
    fn two_laps(self) -> Steps {
        let mut steps = Steps::default();
        let words = self.first / 64..(self.last / 64 + 1).min(WORDS);
        let (mut zero, mut one) = (0, 0);
        for at in words.clone() {
            (zero, one) = self.word(at, (zero >> 63, one >> 63), &mut steps);
        }
        let wrap = |word: u64| (word >> (self.last % 64) & 1) << (self.first % 64);
        let mut carried = (wrap(zero), wrap(one));
        // The second lap ends as soon as it falls in with the first.
        for at in words {
            if carried == (steps.zero[at] & 1, steps.one[at] & 1) {
                break;
            }
            (zero, one) = self.word(at, carried, &mut steps);
            carried = (zero >> 63, one >> 63);
        }
        steps
    }

    /// The steps of walks that also stop short of their own start.
    #[inline(always)]
    fn steps(self, walled: bool) -> Steps {
        if walled {
            return self.two_laps();
        }
        let Ring { plates, zero_below, first, last, .. } = self;
        let after_zero = from_before(zero_below, first, last);
        let edges: Plane = by_word(|at| after_zero[at] & !zero_below[at] & plates[at]);
        match count(&edges) {
            0 => self.steps_without_edge(),
            1 => self.steps_with_one_edge(edges),
            _ => self.two_laps(),
        }
    }

    /// Below are only zeros or no zeros, so values alternate all the way round.
    #[inline(always)]
    fn steps_without_edge(self) -> Steps {
        let (none, all) = ([0; WORDS], *self.plates);
        let even_width = (self.last - self.first) % 2 == 1;
        match (even_width, bit(self.zero_below, self.first) == 1) {
            (true, true) => Steps { zero: none, one: all },
            (true, false) => Steps { zero: all, one: none },
            // Over no zeros every cell is then 0, whichever steps have the value 1.
            (false, _) => Steps::default(),
        }
    }

    /// Only the walk from the edge itself never crosses it. For that walk, its start is a wall.
    #[inline(always)]
    fn steps_with_one_edge(self, edge: Plane) -> Steps {
        let mut steps = self.two_laps();
        let plates = by_word(|at| self.plates[at] & !edge[at]);
        let cut = Ring { plates: &plates, ..self }.two_laps();
        steps.one = by_word(|at| steps.one[at] & !edge[at] | cut.one[at] & edge[at]);
        steps
    }
}

/// The values of a row of `width` cells, from those of the row below.
#[inline(always)]
pub fn row(plates: &Plane, walled: bool, below: &Values, width: usize) -> Values {
    let last = width - 1;
    let left = Ring { plates, zero_below: &below.zero, one_below: &below.one, first: 0, last };
    let right = Ring {
        plates: &mirror(plates),
        zero_below: &mirror(&below.zero),
        one_below: &mirror(&below.one),
        first: BITS - width,
        last: BITS - 1,
    };
    let (left, right) = (left.steps(walled), right.steps(walled));
    let right = Steps { zero: mirror(&right.zero), one: mirror(&right.one) };
    let (plate_left, plate_right) = (from_before(plates, 0, last), from_after(plates, last));

    let mut values = Values::default();
    for at in 0..WORDS {
        let zero = below.zero[at] | left.zero[at] | right.zero[at];
        let one = below.one[at] | left.one[at] | right.one[at];
        let two = below.two[at]
            | plate_left[at] & !(left.zero[at] | left.one[at])
            | plate_right[at] & !(right.zero[at] | right.one[at]);
        values.zero[at] = plates[at] & !zero;
        values.one[at] = plates[at] & zero & !one;
        values.two[at] = plates[at] & zero & one & !two;
    }
    values
}
