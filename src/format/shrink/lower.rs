//! Steps that make values simpler: runs of them, all together, one at a time, and in pairs.

use std::collections::VecDeque;

use super::Shrinker;
use crate::format::case::Value;
use crate::format::deadline::{sort_in_time, until_late};
use crate::format::place::Place;
use crate::format::spot::Spot;

/// `offset`, moved `amount` toward zero.
fn toward_zero(offset: i128, amount: i128) -> i128 {
    offset.signum() * (offset.abs() - amount).max(0)
}

impl Shrinker<'_> {
    fn distance(&self, test: usize, spot: Spot) -> i128 {
        self.format.offset(&self.best[test], spot).abs()
    }

    /// Maps the offset of every spot at once.
    pub fn map(
        &mut self,
        test: usize,
        spots: &[Spot],
        change: impl Fn(Spot, i128) -> i128,
    ) -> bool {
        let (format, Some(first)) = (self.format, spots.first()) else { return false };
        self.edit(test, first.var, |case| {
            for &spot in until_late(spots) {
                format.set_offset(case, spot, change(spot, format.offset(case, spot)));
            }
        })
    }

    /// Takes off the largest amounts that work, a power of two at a time. Unless `fully`, only if
    /// one of the largest or smallest steps does.
    fn descend(
        &mut self,
        most: impl Fn(&Self) -> i128,
        fully: bool,
        mut take: impl FnMut(&mut Self, i128) -> bool,
    ) {
        let all = most(self);
        if all == 0 || take(self, all) {
            return;
        }
        if fully
            || [1 << all.ilog2(), all / 2, 1, 2]
                .into_iter()
                .any(|amount| amount > 0 && take(self, amount))
        {
            for amount in (0..=all.ilog2()).rev().map(|bit| 1 << bit) {
                // Smaller steps are left for the next round, or a period of 3 would be walked in ones.
                (0..4).all(|_| amount <= most(self) && take(self, amount));
            }
        }
    }

    /// Sets whole runs to their simplest, halving each run that will not go.
    pub(super) fn simplify_runs(&mut self, test: usize) {
        for var in self.format.columns() {
            let spots = self.format.spots(&self.best[test], var);
            let (mut runs, mut misses_left) =
                (VecDeque::from([&spots[..]]), self.affordable(400).max(48));
            while let Some(run) = runs.pop_front().filter(|_| misses_left > 0 && !self.is_stopped())
            {
                if run.iter().any(|spot| self.distance(test, *spot) > 0)
                    && !self.map(test, run, |_, _| 0)
                {
                    let (left, right) = run.split_at(run.len() / 2);
                    runs.extend([left, right].into_iter().filter(|_| run.len() > 1));
                    misses_left -= 1;
                }
            }
        }
    }

    /// Changes all of a variable's values, or all of the test's, in ways that keep their relations.
    pub(super) fn lower_together(&mut self, test: usize) {
        let format = self.format;
        let numeric: Vec<usize> = format.columns().filter(|var| format.is_numeric(*var)).collect();
        let groups =
            format.columns().map(|var| vec![var]).chain((numeric.len() > 1).then_some(numeric));
        for group in groups {
            let spots: Vec<Spot> =
                group.iter().flat_map(|var| format.spots(&self.best[test], *var)).collect();
            if spots.len() > 1 && !self.is_stopped() {
                self.lower_group(test, &spots);
            }
        }
    }

    fn lower_group(&mut self, test: usize, spots: &[Spot]) {
        let format = self.format;
        let levels = |s: &Self| {
            let mut levels: Vec<i128> =
                until_late(spots).map(|spot| format.offset(&s.best[test], *spot)).collect();
            sort_in_time(&mut levels);
            levels.dedup();
            levels
        };
        let order = levels(self);
        self.map(test, spots, |_, offset| order.partition_point(|level| *level < offset) as i128);
        if format.is_numeric(spots[0].var) {
            // These work on the numbers themselves, whose bits and ratios are what a solution sees.
            let whole = |s: &mut Self, change: &dyn Fn(i128) -> i128| {
                s.map(test, spots, |spot, offset| {
                    let origin = format.base(spot);
                    change(origin + offset) - origin
                })
            };
            for divisor in [1 << 16, 16, 10, 3, 2] {
                while whole(self, &|number| number / divisor) {}
            }
            let bits = |s: &Self| {
                levels(s).iter().map(|level| (level.abs() + 1).ilog2()).max().unwrap_or(0)
            };
            for bit in (0..=bits(self)).rev().take(self.affordable(64)) {
                let low = (1 << bit) - 1;
                if !whole(self, &|number| (number >> 1 & !low) | (number & low)) {
                    whole(self, &|number| number & !(1 << bit));
                }
            }
        }
        let least = |s: &Self| {
            levels(s).iter().map(|level| level.abs()).filter(|level| *level > 0).min().unwrap_or(0)
        };
        self.descend(least, false, |s, amount| {
            s.map(test, spots, |_, offset| toward_zero(offset, amount))
        });
        for mut level in levels(self).into_iter().take(self.affordable(32)) {
            let equal: Vec<Spot> = until_late(spots)
                .copied()
                .filter(|spot| format.offset(&self.best[test], *spot) == level)
                .collect();
            if equal.len() > 1 {
                self.descend(
                    |s| s.distance(test, equal[0]),
                    false,
                    |s, amount| {
                        let lowered = s.map(test, &equal, |_, _| toward_zero(level, amount));
                        level = if lowered { toward_zero(level, amount) } else { level };
                        lowered
                    },
                );
            }
        }
        let var = spots[0].var;
        self.edit(test, var, |case| match &mut case.values[var] {
            Value::List(numbers) => numbers.sort_by_key(|number| number.unsigned_abs()),
            Value::Nested(rows) => rows.sort(),
            Value::Int(_) | Value::Text(_) => {}
        });
    }

    fn raised_spots(&self, test: usize) -> Vec<Spot> {
        let mut spots = self.format.all_spots(&self.best[test]);
        spots.retain(|spot| self.distance(test, *spot) > 0);
        spots
    }

    pub(super) fn lower_each(&mut self, test: usize) {
        let spots = self.raised_spots(test);
        let number =
            |s: &Self, spot: Spot| s.format.offset(&s.best[test], spot) + s.format.base(spot);
        for &spot in spots.iter().take(self.affordable(200)) {
            let small = 0..self.distance(test, spot).min(if spots.len() > 8 { 3 } else { 12 });
            if small
                .into_iter()
                .any(|low| self.map(test, &[spot], |_, offset| low * offset.signum()))
            {
                continue;
            }
            self.map(test, &[spot], |_, offset| offset.abs());
            if self.format.is_numeric(spot.var) && spots.len() <= 8 {
                // Answers often repeat with a period made of the other values, or of a round number.
                let others: Vec<i128> = self
                    .format
                    .all_spots(&self.best[test])
                    .into_iter()
                    .take(6)
                    .map(|other| number(self, other))
                    .collect();
                let sums =
                    others.iter().flat_map(|x| others.iter().chain(&[0, 1]).map(move |y| x + y));
                let round = (1..10).map(|digits| 10_i128.pow(digits)).chain([
                    720_720,
                    840,
                    12,
                    1 << 31,
                    1 << 32,
                ]);
                for period in sums.chain(round).filter(|period| *period > 1) {
                    self.lower_by_multiples(test, spot, period, false);
                }
            }
            self.lower_by_multiples(test, spot, 1, true);
        }
    }

    /// See [`Shrinker::descend`] for `fully`.
    pub fn lower_by_multiples(&mut self, test: usize, spot: Spot, step: i128, fully: bool) {
        self.descend(
            |s| s.distance(test, spot) / step,
            fully,
            |s, count| s.map(test, &[spot], |_, offset| toward_zero(offset, count * step)),
        );
    }

    /// Puts whole rows in order, so that one failure ends the same from any start.
    pub(super) fn sort_rows(&mut self, test: usize) {
        let format = self.format;
        for var in format.columns() {
            let Some(rows) = format.vars[var].count() else { continue };
            let columns: Vec<usize> = format
                .columns()
                .filter(|other| format.vars[*other].count() == Some(rows))
                .collect();
            if columns[0] == var && columns.len() > 1 {
                self.edit(test, var, |case| {
                    let mut order: Vec<usize> = (0..case.values[var].count()).collect();
                    order.sort_by_cached_key(|row| {
                        Vec::from_iter(
                            columns.iter().map(|it| case.values[*it].select(*row..row + 1)),
                        )
                    });
                    format.reorder_rows(
                        case,
                        std::slice::from_ref(rows),
                        Place::ROOT,
                        order.into_iter(),
                    );
                });
            }
        }
    }

    /// Lowers two values together, moves an amount from one to another, swaps two, or cuts two.
    pub(super) fn change_pairs(&mut self, test: usize) {
        self.cut_pairs(test);
        let spots = self.format.all_spots(&self.best[test]);
        let pairs = (1..spots.len()).flat_map(|gap| spots.iter().zip(&spots[gap..]));
        let fully = spots.len() <= 4;
        for (&first, &second) in pairs.take(self.affordable(1200) / 4) {
            let both = [first, second];
            let shared = |s: &Self| s.distance(test, first).min(s.distance(test, second));
            self.descend(shared, fully, |s, amount| {
                s.map(test, &both, |_, offset| toward_zero(offset, amount))
            });
            self.descend(
                |s| s.distance(test, first),
                fully,
                |s, amount| {
                    s.map(test, &both, |spot, offset| {
                        if spot == first { toward_zero(offset, amount) } else { offset + amount }
                    })
                },
            );
            let [a, b] = both.map(|spot| self.format.offset(&self.best[test], spot));
            self.map(test, &both, |spot, _| if spot == first { b } else { a });
        }
    }
}
