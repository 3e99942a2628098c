//! Steps that take elements, rows, columns or vertices out of a test.

use std::ops::Range;

use super::{MissLimits, Shrinker};
use crate::format::case::{Case, Value};
use crate::format::deadline::{sort_in_time, until_late};
use crate::format::expr::{Expr, Relation};
use crate::format::model::Format;
use crate::format::place::Place;

/// A length that can be cut: a single value, or its value in one row of a `repeat`.
#[derive(Debug, Clone, Copy)]
pub(in crate::format) struct Axis {
    pub var: usize,
    place: Place,
}

/// What becomes of the rest of the test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Cut {
    Plain,
    /// Values that point into the list go on pointing at the same things.
    Renumber,
    /// Values that are bounded by the length close up, so that distinct ones still fit.
    Rank,
    /// A neighbour takes over the sum of what is removed.
    Sum,
    /// Or the xor.
    Xor,
}

/// One cut, for the kinds that have a part in it.
pub(in crate::format) struct Cutting {
    axis: Axis,
    /// What the axis held before.
    extent: usize,
    pub gone: Range<usize>,
    pub how: Cut,
}

impl Axis {
    pub fn extent(self, case: &Case) -> usize {
        case.values[self.var].number(self.place).max(0) as usize
    }
}

impl Cutting {
    /// The innermost lists of a column for which `length` is being cut.
    pub fn groups(&self, case: &Case, var: usize, length: &Expr) -> Vec<Place> {
        let groups = case.values[var].leaves().into_iter().map(|(group, _)| group);
        groups
            .filter(|group| length.uses(self.axis.var) > 0 && group.overlaps(self.axis.place))
            .collect()
    }

    /// What goes from a list that has `old` elements and is to have `new`.
    pub fn range(&self, old: usize, new: usize) -> Range<usize> {
        // In a list of n - 1, element k goes with place k + 1 of n; in one of 2n, with k / 2.
        let start = (self.gone.start + old.min(self.extent)).saturating_sub(self.extent);
        let start = (start * (old / self.extent.max(1)).max(1)).min(new);
        start..start + old - new
    }
}

impl Format {
    pub(in crate::format) fn axes(&self, case: &Case, most_rows: usize) -> Vec<Axis> {
        let lengths = self.lengths().into_iter();
        let axes = |var: usize| {
            self.places(var, &case.values).take(most_rows).map(move |place| Axis { var, place })
        };
        lengths.flat_map(axes).collect()
    }

    /// Whether the column's numbers are bounded by this length, as indices are.
    pub(super) fn points_into(&self, var: usize, length: usize) -> bool {
        let of = &self.vars[var];
        let has_own_index = of.lengths.last().is_some_and(|count| count.uses(length) > 0);
        !of.is_length
            && !of.kind.traits().are_vertices
            && of.letters().is_none()
            && self.conditions.iter().any(|condition| {
                let bound = &condition.right;
                condition.left == Expr::Slot(var)
                    && matches!(condition.relation, Relation::AtMost | Relation::Below)
                    && self.is_per_test(condition)
                    && (bound.uses(length) > 0
                        || (has_own_index && bound.uses(self.index_slot()) > 0)
                        || matches!(bound, Expr::Slot(next) if (var + 1..self.stored).contains(next) && self.points_into(*next, length)))
            })
    }

    pub(in crate::format) fn cuts(&self, axis: Axis) -> Vec<Cut> {
        let is_shaped =
            |var: usize| self.vars[var].lengths.iter().any(|length| length.uses(axis.var) > 0);
        let is_graph = |var: usize| {
            self.vars[var]
                .kind
                .as_graph()
                .is_some_and(|graph| graph.vertices.uses(axis.var) > 0 && !is_shaped(var))
        };
        let points = |var: usize| self.points_into(var, axis.var);
        let renumbers = self.columns().any(|var| is_graph(var) || points(var));
        let is_distinct = |var: usize| {
            self.vars[var].distinct.is_some_and(|it| it.constraint.is_some())
                || self.chains.iter().any(|chain| chain.links[0].0 == var)
        };
        let ranks =
            axis.place == Place::ROOT && self.columns().any(|var| points(var) && is_distinct(var));
        let folds = self.columns().any(|var| is_shaped(var) && self.can_fold(var) && !points(var));
        let cuts = [
            (Cut::Plain, true),
            (Cut::Renumber, renumbers),
            (Cut::Rank, ranks),
            (Cut::Sum, folds),
            (Cut::Xor, folds),
        ];
        cuts.into_iter().filter(|(_, is_useful)| *is_useful).map(|(cut, _)| cut).collect()
    }

    fn can_fold(&self, var: usize) -> bool {
        let of = &self.vars[var];
        self.is_dimension(var) && of.kind.traits().are_independent && !of.is_length
    }

    /// Removes `gone` from everything that the axis is a length of. The result may need repair.
    pub(in crate::format) fn cut(&self, case: &mut Case, axis: Axis, gone: Range<usize>, how: Cut) {
        let cutting = Cutting { axis, extent: axis.extent(case), gone, how };
        case.values[axis.var].set(axis.place, cutting.extent as i64 - cutting.gone.len() as i64);
        for var in self.columns() {
            if how == Cut::Renumber && self.points_into(var, axis.var) {
                self.renumber(&mut case.values, var, &cutting);
            }
            self.vars[var].kind.cut(self, case, var, &cutting);
            let (before, rest) = case.values.split_at_mut(var);
            self.trim(var, &mut rest[0], Place::ROOT, before, &cutting);
        }
        if how == Cut::Rank {
            self.rank_indices(&mut case.values, axis.var);
        }
        // Where `h == w`, a row goes together with its column.
        let tied = self
            .conditions
            .iter()
            .filter(|it| it.relation == Relation::Equal && it.slots.contains(&axis.var));
        for condition in
            tied.filter(|it| matches!((&it.left, &it.right), (Expr::Slot(_), Expr::Slot(_))))
        {
            let other = Axis { var: condition.slots.iter().sum::<usize>() - axis.var, ..axis };
            let is_alike = other.var < self.stored
                && self.vars[other.var].lengths == self.vars[axis.var].lengths;
            if is_alike
                && self.vars[other.var].is_length
                && other.extent(case) == cutting.extent
                && !cutting.gone.is_empty()
            {
                self.cut(case, other, cutting.gone.clone(), how);
            }
        }
    }

    /// Shortens each list, within this place of a column, whose length has been cut.
    fn trim(
        &self,
        var: usize,
        value: &mut Value,
        group: Place,
        before: &[Value],
        cutting: &Cutting,
    ) {
        let lengths = &self.vars[var].lengths[group.depth()..];
        let is_cut = |length: &Expr| length.uses(cutting.axis.var) > 0;
        if !lengths.iter().any(is_cut) || !group.overlaps(cutting.axis.place) {
            return;
        }
        let new = is_cut(&lengths[0]).then(|| self.extent(var, before, group)).flatten();
        if let Some(new) = new.filter(|new| *new < value.count()) {
            let gone = cutting.range(value.count(), new);
            match value {
                Value::List(numbers) => {
                    fold(numbers, gone, if self.can_fold(var) { cutting.how } else { Cut::Plain })
                }
                Value::Text(text) => text.replace_range(gone, ""),
                Value::Nested(rows) => drop(rows.drain(gone)),
                Value::Int(_) => {}
            }
        }
        if let Value::Nested(rows) = value {
            for (at, row) in rows.iter_mut().enumerate() {
                self.trim(var, row, group.child(at), before, cutting);
            }
        }
    }

    /// Shifts indices past the places that are gone. In a list that points into itself, one that
    /// pointed at a removed place follows it on, as a child does to its grandparent.
    fn renumber(&self, values: &mut [Value], var: usize, cutting: &Cutting) {
        let is_from_zero = self.domains[var].lo == 0
            && self
                .conditions
                .iter()
                .any(|it| it.left == Expr::Slot(var) && it.relation == Relation::Below);
        let base = i64::from(!is_from_zero);
        let gone = cutting.gone.start as i64 + base..cutting.gone.end as i64 + base;
        let is_own =
            self.vars[var].lengths.last().is_some_and(|count| count.uses(cutting.axis.var) > 0);
        // The tags before it have been cut already, so its own rows are taken as they come.
        let places: Vec<Place> =
            values[var].places().filter(|place| place.overlaps(cutting.axis.place)).collect();
        let value = &mut values[var];
        // Parents come before their children, so one step in order reaches a place that stays.
        for &place in until_late(&places).filter(|_| is_own) {
            let (number, group) = (value.number(place), place.parent().unwrap_or(place));
            let list = value.numbers_at(group);
            let at = usize::try_from(
                number.saturating_sub(cutting.extent as i64 - list.len() as i64 + base),
            );
            if let Some(onward) =
                at.ok().and_then(|at| list.get(at)).filter(|_| gone.contains(&number))
            {
                value.set(place, *onward);
            }
        }
        for place in until_late(places) {
            let number = value.number(place);
            value.set(
                place,
                if number >= gone.end {
                    number - cutting.gone.len() as i64
                } else {
                    number.min(gone.start)
                },
            );
        }
    }

    /// Numbers that are bounded by a length would all be moved to its new value. Their ranks keep
    /// them apart and in order.
    pub(super) fn rank_indices(&self, values: &mut [Value], length: usize) {
        let lists =
            self.columns().filter(|var| !self.is_scalar(*var) && self.points_into(*var, length));
        let spots: Vec<(usize, Place)> =
            lists.flat_map(|var| self.places(var, values).map(move |place| (var, place))).collect();
        let mut levels: Vec<i64> =
            spots.iter().map(|(var, place)| values[*var].number(*place)).collect();
        if levels.iter().all(|number| *number <= values[length].int()) {
            return;
        }
        sort_in_time(&mut levels);
        levels.dedup();
        for (var, place) in until_late(spots) {
            let number = values[var].number(place);
            values[var].set(
                place,
                levels[0].min(1) + levels.partition_point(|level| *level < number) as i64,
            );
        }
    }

    /// Puts in a list or a string, and makes the value that gives its length agree if it can.
    pub(in crate::format) fn resize(&self, case: &mut Case, var: usize, group: Place, new: Value) {
        let (wanted, length) = (new.count(), &self.vars[var].lengths[group.depth()]);
        case.values[var].replace(group, new);
        let Some((slot, old)) =
            length.slots().into_iter().max().map(|slot| (slot, case.values[slot].number(group)))
        else {
            return;
        };
        let missing =
            wanted as i64 - self.extent(var, &case.values, group).unwrap_or(wanted) as i64;
        for change in [missing, missing / 2, 0] {
            case.values[slot].set(group, old + change);
            if self.extent(var, &case.values, group) == Some(wanted) {
                return;
            }
        }
    }

    /// Within `group`, reorders the rows of each column whose lengths start with these.
    pub(in crate::format) fn reorder_rows(
        &self,
        case: &mut Case,
        lengths: &[Expr],
        group: Place,
        order: impl Iterator<Item = usize> + Clone,
    ) {
        for var in self.columns().filter(|var| self.vars[*var].lengths.starts_with(lengths)) {
            if let Some(rows) = case.values[var].group_mut(group) {
                *rows = rows.select(order.clone());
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
