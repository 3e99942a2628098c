//! A test under construction. Generation, enumeration and repair all build through it, and differ
//! only in which of the allowed values they take.

use super::case::{Case, Edge, Value};
use super::deadline::{in_time, is_late};
use super::expr::{Expr, Span};
use super::model::{Format, Place};

pub(super) struct Draft<'a> {
    pub format: &'a Format,
    /// What each slot can still hold.
    pub slots: Vec<Span>,
    pub values: Vec<Value>,
    filled: Vec<bool>,
}

impl<'a> Draft<'a> {
    pub fn new(format: &'a Format) -> Self {
        let values = format.vars.iter().map(|var| var.empty()).collect();
        Draft {
            format,
            slots: format.domains.clone(),
            values,
            filled: vec![false; format.vars.len()],
        }
    }

    /// Narrows a slot and all that follows from it, or changes nothing if no input would be left.
    pub fn restrict(&mut self, slot: usize, span: Span) -> bool {
        let span = span.meet(self.slots[slot]);
        if span.is_empty() || span == self.slots[slot] {
            return !span.is_empty();
        }
        let mut slots = self.slots.clone();
        slots[slot] = span;
        let possible = self.format.propagate(&mut slots);
        if possible {
            self.slots = slots;
        }
        possible
    }

    /// Gives a single value, or a string's length, exactly this number.
    pub fn fix(&mut self, var: usize, number: i128) -> bool {
        let fixed = self.restrict(var, Span::point(number));
        if let (true, Value::Int(value)) = (fixed, &mut self.values[var]) {
            *value = number as i64;
        }
        fixed
    }

    /// Gives a single value the allowed number nearest to `target`.
    pub fn fix_near(&mut self, var: usize, target: i128) -> Option<i64> {
        let target = self.slots[var].nearest(target);
        if self.fix(var, target) {
            return Some(target as i64);
        }
        let span = self.slots[var];
        let nearest = self.allowed(var).nearest(span, target);
        let others = nearest.into_iter().chain([target - 1, target + 1, span.lo, span.hi]);
        others.into_iter().find(|number| self.fix(var, *number)).map(|number| number as i64)
    }

    /// Everything but single integers, in an order in which lengths come before their lists.
    ///
    /// A distinct list has the least room to give way, so it comes before other lists.
    pub fn sequences(&self) -> Vec<usize> {
        let vars = &self.format.vars;
        let mut order: Vec<usize> =
            (0..vars.len()).filter(|var| !self.format.is_integer(*var)).collect();
        order.sort_by_key(|var| {
            let of = &vars[*var];
            (of.rank(), !of.is_length, of.distinct.is_none())
        });
        order
    }

    pub fn length(&self, expr: &Expr, row: usize) -> Option<usize> {
        self.format.length(expr, &self.values, row)
    }

    /// The number of rows or elements; 1 for a lone string.
    pub fn count(&self, var: usize) -> Option<usize> {
        self.format.vars[var].count().map_or(Some(1), |count| self.length(count, 0))
    }

    pub fn is_filled(&self, var: usize) -> bool {
        self.filled[var]
    }

    pub fn fill(&mut self, var: usize, value: Value) {
        self.values[var] = value;
        self.filled[var] = true;
    }

    /// Stores rows of letters as the variable's kind has them.
    pub fn fill_letters(&mut self, var: usize, rows: Vec<Vec<u8>>) {
        let mut rows: Vec<String> =
            rows.into_iter().map(|row| String::from_utf8(row).unwrap_or_default()).collect();
        match self.format.vars[var].count() {
            Some(_) => self.fill(var, Value::Texts(rows)),
            None => self.fill(var, Value::Text(rows.pop().unwrap_or_default())),
        }
    }

    /// Stores lists of numbers as the variable's kind has them: one list, or one for each row.
    pub fn fill_numbers(&mut self, var: usize, mut lists: Vec<Vec<i64>>) {
        match self.format.vars[var].rank() {
            2 => self.fill(var, Value::Lists(lists)),
            _ => self.fill(var, Value::List(lists.pop().unwrap_or_default())),
        }
    }

    /// `weights` is empty where the graph has none.
    pub fn fill_edges(&mut self, var: usize, ends: Vec<(i64, i64)>, weights: &[i64]) {
        let edge = |(row, (from, to)): (usize, (i64, i64))| Edge {
            from,
            to,
            weight: weights.get(row).copied(),
        };
        self.fill(var, Value::Edges(ends.into_iter().enumerate().map(edge).collect()));
    }

    /// The variable's lists of numbers, as their row (for a list in a `repeat`) and their length.
    pub fn lists(&self, var: usize) -> Option<Vec<(Option<usize>, usize)>> {
        let (of, count) = (&self.format.vars[var], self.count(var)?);
        match of.width().filter(|_| of.rank() == 2) {
            Some(width) => {
                let list = |row| in_time().and(Some((Some(row), self.length(width, row)?)));
                (0..count).map(list).collect()
            }
            None => Some(vec![(None, count)]),
        }
    }

    /// The length of each row of letters. `drawn` has them for ranged strings in a `repeat`.
    pub fn widths(&self, var: usize, drawn: Option<&Vec<i64>>) -> Option<Vec<usize>> {
        let width = |row: usize| match (self.format.vars[var].width(), drawn) {
            (Some(width), _) => self.length(width, row),
            (None, Some(drawn)) => usize::try_from(drawn[row]).ok(),
            (None, None) => usize::try_from(self.slots[var].lo).ok(),
        };
        (0..self.count(var)?).map(|row| in_time().and(width(row))).collect()
    }

    /// The test, if it is valid and it is not too late.
    pub fn finish(self) -> Option<Case> {
        let case = Case { values: self.values };
        let alone = self.format.sums.is_empty() || self.format.least_tests() > 1;
        let valid = !is_late()
            && self.format.allows_test_in_time(&case)
            && (alone || self.format.allows_totals(std::slice::from_ref(&case)));
        valid.then_some(case)
    }
}

impl Place {
    /// Element `at` of one of [`Draft::lists`].
    pub fn in_list(row: Option<usize>, at: usize) -> Place {
        row.map_or(Place::at(at), |row| Place::within(row, at))
    }
}
