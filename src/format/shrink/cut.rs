//! Steps that take elements, rows, columns or vertices out of a test.

use std::ops::Range;

use super::graph::without_vertices;
use super::{MissLimits, Shrinker};
use crate::format::case::{Case, Value};
use crate::format::expr::{Expr, Relation};
use crate::format::model::{Format, Kind};

/// A length that can be cut: a single value, or its value in one row of a `repeat`.
#[derive(Debug, Clone, Copy)]
pub(in crate::format) struct Axis {
    pub var: usize,
    row: Option<usize>,
}

/// What becomes of the rest of the test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Cut {
    Plain,
    /// Values that point into the list go on pointing at the same things.
    Renumber,
    /// A neighbour takes over the sum of what is removed.
    Sum,
    /// Or the xor.
    Xor,
}

impl Axis {
    pub fn extent(self, case: &Case) -> usize {
        let (value, row) = (&case.values[self.var], self.row.unwrap_or(0));
        if row < value.count() { value.number(row, 0).max(0) as usize } else { 0 }
    }
}

impl Format {
    pub(in crate::format) fn axes(&self, case: &Case, most_rows: usize) -> Vec<Axis> {
        let lengths = (0..self.vars.len()).filter(|var| self.vars[*var].is_length);
        let axes = |var: usize| {
            let rows = 0..case.values[var].count().min(most_rows);
            rows.map(move |row| Axis { var, row: (self.vars[var].rank() > 0).then_some(row) })
        };
        lengths.flat_map(axes).collect()
    }

    /// Whether the variable's numbers are bounded by this length, as indices are.
    pub(super) fn points_into(&self, var: usize, length: usize) -> bool {
        let own_index = self.vars[var].count().is_some_and(|count| count.uses(length) > 0);
        !self.vars[var].is_length
            && self.conditions.iter().any(|condition| {
                let bound = &condition.right;
                condition.left == Expr::Slot(var)
                    && matches!(condition.relation, Relation::AtMost | Relation::Below)
                    && self.is_per_test(condition)
                    && (bound.uses(length) > 0
                        || (own_index && bound.uses(self.index_slot()) > 0)
                        || matches!(bound, Expr::Slot(next) if (var + 1..self.vars.len()).contains(next) && self.points_into(*next, length)))
            })
    }

    pub(in crate::format) fn cuts(&self, axis: Axis) -> Vec<Cut> {
        let shaped =
            |var: &usize| self.vars[*var].lengths().any(|length| length.uses(axis.var) > 0);
        let mut vars = 0..self.vars.len();
        let graph = |var: usize| matches!(&self.vars[var].kind, Kind::Graph(graph) if !graph.tree && graph.vertices.uses(axis.var) > 0);
        let renumber = axis.row.is_none()
            && vars.clone().any(|var| graph(var) || self.points_into(var, axis.var));
        let numbers = |var: usize| {
            matches!(self.vars[var].kind, Kind::Int | Kind::List { permutation: false, .. })
        };
        let fold = vars.any(|var| shaped(&var) && numbers(var) && !self.points_into(var, axis.var));
        let cuts =
            [(Cut::Plain, true), (Cut::Renumber, renumber), (Cut::Sum, fold), (Cut::Xor, fold)];
        cuts.into_iter().filter(|(_, useful)| *useful).map(|(cut, _)| cut).collect()
    }

    /// Removes `gone` from everything that the axis is a length of. The result may need repair.
    pub(in crate::format) fn cut(&self, case: &mut Case, axis: Axis, gone: Range<usize>, how: Cut) {
        let (extent, row) = (axis.extent(case), axis.row.unwrap_or(0));
        match &mut case.values[axis.var] {
            Value::Int(length) => *length -= gone.len() as i64,
            Value::List(lengths) => lengths[row] -= gone.len() as i64,
            text => text.rows_mut()[row].replace_range(gone.clone(), ""),
        }
        for (index, var) in self.vars.iter().enumerate() {
            if how == Cut::Renumber && self.points_into(index, axis.var) {
                let own = var.count().is_some_and(|count| count.uses(axis.var) > 0);
                renumber(&mut case.values[index], &gone, own.then_some(extent));
            }
            if let (Kind::Graph(graph), Value::Edges(edges)) = (&var.kind, &mut case.values[index])
                && graph.vertices.uses(axis.var) > 0
            {
                *edges = without_vertices(graph, edges, &gone, graph.tree || how == Cut::Renumber);
                let left = edges.len() as i64;
                if let Expr::Slot(count) = graph.edges {
                    case.values[count] = Value::Int(left);
                }
                continue;
            }
            let (before, rest) = case.values.split_at_mut(index);
            let value = &mut rest[0];
            // In a list of n - 1, element k goes with place k + 1 of n.
            let range = |length: Option<&Expr>, row: usize, old: usize| {
                let new =
                    self.length(length.filter(|length| length.uses(axis.var) > 0)?, before, row)?;
                let start = (gone.start + old.min(extent)).saturating_sub(extent).min(new);
                (new < old).then(|| start..start + old - new)
            };
            if let Some(rows) = range(var.count(), 0, value.count()) {
                match value {
                    Value::List(numbers) => {
                        fold(numbers, rows, if var.is_length { Cut::Plain } else { how })
                    }
                    Value::Texts(texts) => drop(texts.drain(rows)),
                    Value::Lists(lists) => drop(lists.drain(rows)),
                    Value::Edges(edges) => drop(edges.drain(rows)),
                    Value::Int(_) | Value::Text(_) => {}
                }
            }
            for row in axis.row.map_or(0..value.count(), |row| row..row + 1) {
                if let Value::Lists(lists) = value {
                    if let Some(list) = lists.get_mut(row)
                        && let Some(columns) = range(var.width(), row, list.len())
                    {
                        fold(list, columns, how);
                    }
                } else if let Some(text) = value.rows_mut().get_mut(row)
                    && let Some(columns) = range(var.width(), row, text.len())
                {
                    text.replace_range(columns, "");
                }
            }
        }
    }
}

fn fold(numbers: &mut Vec<i64>, gone: Range<usize>, how: Cut) {
    let start = gone.start;
    let join = |a: i64, b: i64| if how == Cut::Sum { a.saturating_add(b) } else { a ^ b };
    let total = numbers.drain(gone).fold(0, join);
    if let (Cut::Sum | Cut::Xor, Some(neighbour)) = (how, numbers.get_mut(start.saturating_sub(1)))
    {
        *neighbour = join(*neighbour, total);
    }
}

/// Shifts numbers from 1 past the places that are `gone`. In a list that points into itself, one
/// that pointed at a removed place follows it on, as a child does to its grandparent.
fn renumber(value: &mut Value, gone: &Range<usize>, own_extent: Option<usize>) {
    let (first, last) = (gone.start as i64 + 1, gone.end as i64);
    let shift =
        |number: i64| if number > last { number - gone.len() as i64 } else { number.min(first) };
    match value {
        Value::Int(number) => *number = shift(*number),
        Value::Lists(lists) => {
            lists.iter_mut().flatten().for_each(|number| *number = shift(*number))
        }
        Value::List(numbers) => {
            let offset = own_extent.map(|extent| extent as i64 - numbers.len() as i64 + 1);
            // Parents come before their children, so one step in order reaches a place that stays.
            for at in 0..numbers.len() {
                let onward = offset.and_then(|offset| {
                    numbers.get(usize::try_from(numbers[at].checked_sub(offset)?).ok()?)
                });
                if let Some(onward) = onward.filter(|_| (first..=last).contains(&numbers[at])) {
                    numbers[at] = *onward;
                }
            }
            numbers.iter_mut().for_each(|number| *number = shift(*number));
        }
        _ => {}
    }
}

impl Shrinker<'_> {
    pub(super) fn cut_chunks(&mut self, test: usize, limits: MissLimits) {
        let format = self.format;
        for axis in format.axes(&self.best[test], self.affordable(64)) {
            let least = format.domains[axis.var].lo.max(0) as usize;
            for how in format.cuts(axis) {
                let remove = |s: &mut Self, start: usize, count: usize| {
                    let count = count.min(axis.extent(&s.best[test]).saturating_sub(least));
                    count > 0
                        && s.edit(test, axis.var, |case| {
                            format.cut(case, axis, start..start + count, how)
                        })
                };
                self.by_chunks(limits, |s| axis.extent(&s.best[test]), remove);
            }
        }
    }

    /// Two places at once, for failures that hang on a parity or on a matching pair.
    pub(super) fn cut_pairs(&mut self, test: usize) {
        let format = self.format;
        for axis in format.axes(&self.best[test], 8) {
            let extent = axis.extent(&self.best[test]);
            let pairs =
                (1..extent).flat_map(|second| (0..second).map(move |first| (first, second)));
            for (first, second) in pairs.take(self.affordable(600)) {
                let both = |case: &mut Case| {
                    [second, first]
                        .into_iter()
                        .for_each(|at| format.cut(case, axis, at..at + 1, Cut::Plain))
                };
                if self.edit(test, axis.var, both) {
                    break;
                }
            }
        }
    }
}
