//! How large a test is.

use super::case::{Case, Value};
use super::expr::{Expr, Span};
use super::model::{Format, Kind, Var};

/// The most that a generated input holds, counting 1 for a letter and 8 for a number.
pub const MAX_BULK: u64 = 64 << 20;
pub(super) const NUMBER_BULK: u64 = 8;

/// For each variable, the greatest distance of its numbers from the simplest one.
pub type Size = Vec<u64>;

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
        let mut slots = self.domains.clone();
        for var in (0..self.vars.len())
            .filter(|var| self.vars[*var].is_length && self.vars[*var].is_scalar())
        {
            slots[var].lo = slots[var].hi;
            self.propagate(&mut slots);
        }
        self.least_bulk(&slots) > MAX_BULK
    }
}
