//! How large a test is.

use std::borrow::Cow;

use super::case::{Case, Value};
use super::expr::Span;
use super::model::Format;
use super::place::Place;

/// The most that a generated input holds, counting 1 for a letter and 8 for a number.
pub const MAX_BULK: u64 = 64 << 20;
pub(super) const NUMBER_BULK: u64 = 8;

/// For each variable, the greatest distance of its numbers from the simplest one.
pub type Size = Vec<u64>;

/// The measures of a test that its cost may grow with, each on a scale that is coarser further out.
pub type Magnitudes = Vec<u16>;

/// Up to here one more can double a brute force's time, so magnitudes are exact.
const EXACT_MAGNITUDE: u64 = 32;

/// Past the exact ones, four steps to each doubling.
fn magnitude(number: u64) -> u16 {
    if number < EXACT_MAGNITUDE {
        return number as u16;
    }
    let doublings = number.ilog2() - EXACT_MAGNITUDE.ilog2();
    (EXACT_MAGNITUDE + 4 * u64::from(doublings) + (number >> (number.ilog2() - 2) & 3)) as u16
}

/// The magnitude of about twice as much, or among the exact ones, of a little more.
pub fn step_up(magnitude: u16) -> u16 {
    magnitude + (1 + magnitude / 8).min(4)
}

impl Value {
    fn bulk(&self) -> u64 {
        match self {
            Value::Int(_) | Value::List(_) => self.count() as u64 * NUMBER_BULK,
            Value::Text(text) => text.len() as u64,
            Value::Nested(rows) => rows.iter().map(Value::bulk).sum(),
        }
    }
}

impl Case {
    /// Roughly the bytes that it takes: 1 for a letter and 8 for a number.
    pub fn bulk(&self) -> u64 {
        self.values.iter().map(Value::bulk).sum()
    }
}

impl Format {
    /// Visits each number or letter of a column, leaving out the rows whose kind lacks it.
    pub(super) fn each_number(&self, var: usize, values: &[Value], mut visit: impl FnMut(i64)) {
        match self.vars[var].presence {
            None => values[var].each(&mut visit),
            Some(_) => {
                self.places(var, values).for_each(|place: Place| visit(values[var].number(place)))
            }
        }
    }

    /// The greatest distance of a column's numbers from its origin, and the bits of all distances.
    fn spread_of(&self, var: usize, case: &Case) -> (u64, u64) {
        let (origin, mut greatest, mut bits) = (self.origin(var), 0, 0);
        self.each_number(var, &case.values, |number| {
            let distance = number.abs_diff(origin);
            greatest = greatest.max(distance);
            bits += u64::from(u64::BITS - distance.leading_zeros());
        });
        (greatest, bits)
    }

    pub fn size(&self, case: &Case) -> Size {
        self.columns()
            .map(|var| if self.is_dimension(var) { self.spread_of(var, case).0 } else { 0 })
            .collect()
    }

    /// Each variable's size, and for a list its total bits too: a search of its values takes
    /// about their product.
    pub fn magnitudes(&self, case: &Case) -> Magnitudes {
        let mut magnitudes = Vec::with_capacity(2 * case.values.len());
        for var in self.columns().filter(|var| self.is_dimension(*var)) {
            let (greatest, bits) = self.spread_of(var, case);
            magnitudes.push(magnitude(greatest));
            if !self.is_scalar(var) {
                magnitudes.push(magnitude(bits));
            }
        }
        magnitudes
    }

    /// A constraint that rules out these tests by their greatest length, if that is `least` or more.
    pub fn length_below(&self, cases: &[Case], least: i64) -> Option<String> {
        let by_tests = self.tests_name().filter(|_| cases.len() > self.least_tests());
        let by_tests = by_tests.filter(|_| cases.len() as i64 >= least);
        self.bound_below(cases, true, least)
            .or_else(|| Some(format!("{} <= {}", by_tests?, cases.len() - 1)))
    }

    /// The same by their greatest other value.
    pub fn value_below(&self, cases: &[Case], least: i64) -> Option<String> {
        self.bound_below(cases, false, least)
    }

    fn bound_below(&self, cases: &[Case], is_length: bool, least: i64) -> Option<String> {
        let mut farthest: Option<(i64, usize)> = None;
        for var in self
            .columns()
            .filter(|var| self.is_dimension(*var) && self.vars[*var].is_length == is_length)
        {
            let mut consider = |number: i64| {
                let is_farther =
                    farthest.is_none_or(|(known, _)| number.unsigned_abs() >= known.unsigned_abs());
                if is_farther && number != self.origin(var) && number.saturating_abs() >= least {
                    farthest = Some((number, var));
                }
            };
            cases.iter().for_each(|case| self.each_number(var, &case.values, &mut consider));
        }
        let (number, var) = farthest?;
        let (comparison, bound) = if number >= 0 { ("<=", number - 1) } else { (">=", number + 1) };
        Some(format!("{} {comparison} {}", self.vars[var].name, self.spelt(var, bound.into())))
    }

    /// The size that no test exceeds.
    pub fn full_size(&self) -> Size {
        let most =
            |var| if self.is_dimension(var) { self.max_distance(var, &self.domains) } else { 0 };
        self.columns().map(most).collect()
    }

    /// Whether a test is larger for having larger numbers in this column.
    pub(super) fn is_dimension(&self, var: usize) -> bool {
        self.vars[var].kind.traits().are_amounts
    }

    /// The columns that decide how much input there is, and that a test is free to choose.
    pub(super) fn lengths(&self) -> Vec<usize> {
        self.columns().filter(|var| self.vars[*var].is_length && self.is_dimension(*var)).collect()
    }

    /// The greatest distance from the variable's origin that the slots allow.
    pub(super) fn max_distance(&self, var: usize, slots: &[Span]) -> u64 {
        let (span, origin) = (slots[var].meet(Span::I64), i128::from(self.origin(var)));
        (span.hi - origin).max(origin - span.lo).max(0) as u64
    }

    /// The range of how many numbers or letters the column has, were it in every row.
    pub(super) fn cells(&self, var: usize, slots: &[Span]) -> [u64; 2] {
        self.vars[var].lengths.iter().fold([1, 1], |[least, most], length| {
            let span = length.span(slots);
            let times =
                |total: u64, end: i128| total.saturating_mul(end.clamp(0, u64::MAX.into()) as u64);
            [times(least, span.lo), times(most, span.hi)]
        })
    }

    /// What one of a column's numbers or letters adds to the bulk.
    pub(super) fn bulk_of_cell(&self, var: usize) -> u64 {
        if self.vars[var].letters().is_some() { 1 } else { NUMBER_BULK }
    }

    /// The least bulk of a test within the slots, with each column in every row. An empty row
    /// counts as one cell.
    pub(super) fn least_bulk(&self, slots: &[Span]) -> u64 {
        // The rows of a triangle are on average as long as its middle one.
        let mut slots = Cow::Borrowed(slots);
        for var in self.columns().filter(|var| self.vars[*var].kind.is_row_number()) {
            let rows = self.vars[var].lengths.last().map_or(1, |count| count.span(&slots).lo);
            slots.to_mut()[var] = Span::point((rows / 2).max(1));
        }
        let slots = &*slots;
        let bulk = |var: usize| {
            let (mut cells, mut most) = (1_u64, u64::from(self.is_scalar(var)));
            for length in &self.vars[var].lengths {
                cells = cells
                    .saturating_mul(length.span(slots).lo.clamp(0, MAX_BULK as i128 + 1) as u64);
                most = most.max(cells);
            }
            most.saturating_mul(self.bulk_of_cell(var))
        };
        self.columns().map(bulk).fold(0, u64::saturating_add)
    }

    /// Whether the bounds allow tests that are too large to generate.
    pub fn exceeds_generation(&self) -> bool {
        self.bulk_of_longest_test() > MAX_BULK
    }

    /// How many different tests there are, if the values had nothing to do with each other.
    pub fn count_tests_roughly(&self) -> u64 {
        let count = |var: usize| {
            let each = match self.vars[var].letters() {
                _ if self.vars[var].kind.as_graph().is_some() => u64::MAX,
                Some(letters) => letters.len() as u64,
                None => u64::try_from(self.domains[var].count()).unwrap_or(u64::MAX),
            };
            each.saturating_pow(self.cells(var, &self.domains)[1].min(64) as u32)
        };
        self.columns().map(count).fold(1, u64::saturating_mul)
    }

    /// Roughly the bulk of an input at maximum size.
    pub fn greatest_bulk(&self) -> u64 {
        let tests = if self.sums.is_empty() { self.most_tests() as u64 } else { 1 };
        self.bulk_of_longest_test().saturating_mul(tests).min(MAX_BULK)
    }

    fn bulk_of_longest_test(&self) -> u64 {
        let mut slots = self.domains.clone();
        for var in self.scalars().into_iter().filter(|var| self.vars[*var].is_length) {
            slots[var].lo = slots[var].hi;
            self.propagate(&mut slots);
        }
        self.least_bulk(&slots)
    }
}
