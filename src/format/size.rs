//! How large a test is.

use super::case::{Case, Value};
use super::expr::{Expr, Span};
use super::model::{Format, Kind, Var};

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

impl Case {
    /// Roughly the bytes that it takes: 1 for a letter and 8 for a number.
    pub fn bulk(&self) -> u64 {
        let bulk = |value: &Value| match value {
            Value::Text(text) => text.len() as u64,
            Value::Texts(rows) => rows.iter().map(|row| row.len() as u64).sum(),
            Value::Lists(rows) => rows.iter().map(|row| row.len() as u64 * NUMBER_BULK).sum(),
            Value::Edges(edges) => edges.len() as u64 * 2 * NUMBER_BULK,
            Value::Int(_) | Value::List(_) => value.count() as u64 * NUMBER_BULK,
        };
        self.values.iter().map(bulk).sum()
    }
}

impl Format {
    pub fn size(&self, case: &Case) -> Size {
        let size = |(index, value): (usize, &Value)| {
            let origin = self.origin(index);
            let distances =
                value.places().map(|at| value.number(at.row, at.column).abs_diff(origin));
            if self.is_dimension(index) { distances.max().unwrap_or(0) } else { 0 }
        };
        case.values.iter().enumerate().map(size).collect()
    }

    /// Each variable's size, and for a list its total bits too: a search of its values takes
    /// about their product.
    pub fn magnitudes(&self, case: &Case) -> Magnitudes {
        let mut magnitudes = Vec::with_capacity(2 * case.values.len());
        for (index, value) in case.values.iter().enumerate() {
            if !self.is_dimension(index) {
                continue;
            }
            let (origin, mut greatest, mut bits) = (self.origin(index), 0, 0);
            for at in value.places() {
                let distance = value.number(at.row, at.column).abs_diff(origin);
                greatest = greatest.max(distance);
                bits += u64::from(u64::BITS - distance.leading_zeros());
            }
            magnitudes.push(magnitude(greatest));
            if self.vars[index].rank() > 0 {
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
        let mut numbers = Vec::new();
        for (var, value) in cases.iter().flat_map(|case| case.values.iter().enumerate()) {
            if self.is_dimension(var) && self.vars[var].is_length == is_length {
                let own = value.places().map(|at| value.number(at.row, at.column));
                numbers.extend(own.max_by_key(|number| number.unsigned_abs()).zip(Some(var)));
            }
        }
        numbers.retain(|(number, var)| {
            *number != self.origin(*var) && number.saturating_abs() >= least
        });
        let (number, var) = numbers.into_iter().max_by_key(|(number, _)| number.unsigned_abs())?;
        let name = self.vars[var].number_name();
        Some(match number {
            0.. => format!("{name} <= {}", number - 1),
            _ => format!("{name} >= {}", number + 1),
        })
    }

    /// The size that no test exceeds.
    pub fn full_size(&self) -> Size {
        (0..self.vars.len())
            .map(
                |var| {
                    if self.is_dimension(var) { self.max_distance(var, &self.domains) } else { 0 }
                },
            )
            .collect()
    }

    /// Whether the variable's numbers can be made smaller or larger by themselves.
    pub(super) fn is_dimension(&self, var: usize) -> bool {
        self.vars[var].has_numbers() && !self.vars[var].is_permutation()
    }

    /// The greatest distance from the variable's origin that the slots allow.
    pub(super) fn max_distance(&self, var: usize, slots: &[Span]) -> u64 {
        let (span, origin) = (slots[var].meet(Span::I64), i128::from(self.origin(var)));
        (span.hi - origin).max(origin - span.lo).max(0) as u64
    }

    /// The range of how many numbers, letters or edges the variable has.
    pub(super) fn cells(&self, index: usize, slots: &[Span]) -> [u64; 2] {
        let var = &self.vars[index];
        let own = Expr::Slot(index);
        let width = match var.kind {
            Kind::List { .. } if var.repeat.is_none() => None,
            Kind::Text { length: None, .. } => Some(&own),
            _ => var.width(),
        };
        var.count().into_iter().chain(width).fold([1, 1], |[least, most], length| {
            let span = length.span(slots);
            let times =
                |total: u64, end: i128| total.saturating_mul(end.clamp(0, u64::MAX.into()) as u64);
            [times(least, span.lo), times(most, span.hi)]
        })
    }

    /// No test within the slots has less bulk, counting rows that are empty.
    pub(super) fn least_bulk(&self, slots: &[Span]) -> u64 {
        let bulk = |(index, var): (usize, &Var)| {
            let each = match var.kind {
                Kind::Text { .. } | Kind::Grid { .. } => 1,
                Kind::Graph(_) => 2 * NUMBER_BULK,
                Kind::Int | Kind::List { .. } => NUMBER_BULK,
            };
            let rows =
                var.count().map_or(0, |count| count.span(slots).lo.clamp(0, MAX_BULK as i128 + 1));
            self.cells(index, slots)[0].max(rows as u64).saturating_mul(each)
        };
        self.vars.iter().enumerate().map(bulk).fold(0, u64::saturating_add)
    }

    /// Whether the bounds allow tests that are too large to generate.
    pub fn exceeds_generation(&self) -> bool {
        self.bulk_of_longest_test() > MAX_BULK
    }

    /// How many different tests there are, if the values had nothing to do with each other.
    pub fn count_tests_roughly(&self) -> u64 {
        let count = |(index, var): (usize, &Var)| {
            let Span { lo, hi } = self.domains[index];
            let each = match (&var.kind, var.letters()) {
                (Kind::Graph(_), _) => u64::MAX,
                (_, Some(letters)) => letters.len() as u64,
                (_, None) => u64::try_from(hi - lo + 1).unwrap_or(u64::MAX),
            };
            each.saturating_pow(self.cells(index, &self.domains)[1].min(64) as u32)
        };
        self.vars.iter().enumerate().map(count).fold(1, u64::saturating_mul)
    }

    /// Roughly the bulk of an input at maximum size.
    pub fn greatest_bulk(&self) -> u64 {
        let tests = if self.sums.is_empty() { self.most_tests() as u64 } else { 1 };
        self.bulk_of_longest_test().saturating_mul(tests).min(MAX_BULK)
    }

    fn bulk_of_longest_test(&self) -> u64 {
        let mut slots = self.domains.clone();
        for var in (0..self.vars.len())
            .filter(|var| self.vars[*var].is_length && self.vars[*var].is_scalar())
        {
            slots[var].lo = slots[var].hi;
            self.propagate(&mut slots);
        }
        self.least_bulk(&slots)
    }
}
