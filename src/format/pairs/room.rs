//! Building lists that meet a condition on pairs. The list that is filled first leaves room for
//! the other, which then takes only what goes with every element of the first.

use std::cmp::Ordering;

use super::{PairCondition, number_at, paired};
use crate::format::allowed::Allowed;
use crate::format::deadline::until_late;
use crate::format::draft::Draft;
use crate::format::expr::{Relation, Span};
use crate::format::model::{Condition, Format};

impl Draft<'_> {
    /// How many numbers the variable has, and how many different ones it needs.
    fn demand(&self, var: usize) -> Option<(i128, i128)> {
        let lengths = self.groups(var)?.into_iter().map(|(_, length)| length as i128);
        let longest = lengths.clone().max().unwrap_or(0);
        let is_distinct = self.format.vars[var].distinct.is_some();
        Some((lengths.sum(), if is_distinct { longest } else { longest.min(1) }))
    }
}

impl PairCondition {
    /// The side on which nothing but `var` differs from place to place.
    fn side_of(&self, format: &Format, var: usize) -> Option<usize> {
        (0..2).find(|side| !self.shares_a_list && self.indexed_slots(format, *side) == [var])
    }

    fn as_equation(&self) -> Condition {
        Condition { relation: Relation::Equal, ..self.condition.clone() }
    }

    /// If the other side is filled, rules out numbers of `var` that fail with any of its places.
    pub(in crate::format) fn fit_to_other_side(
        &self,
        draft: &Draft,
        var: usize,
        allowed: &mut Allowed,
    ) {
        let format = draft.format;
        let Some(side) = self.side_of(format, var) else { return };
        let others = self.indexed_slots(format, 1 - side);
        if !others.iter().all(|slot| *slot == format.index_slot() || draft.is_filled(*slot)) {
            return;
        }
        let (own, equation) = (paired(var, side), self.as_equation());
        let mut spans = format.paired_spans(&draft.slots);
        for place in until_late(self.places(format, &draft.values, 1 - side)) {
            for other in others.iter().map(|slot| paired(*slot, 1 - side)) {
                spans[other] = Span::point(number_at(format, &draft.values, other, place));
            }
            spans[own] = allowed.domain();
            if self.condition.relation == Relation::Unequal
                && let Some(equal) = equation.solve(own, &spans).filter(|equal| equal.count() == 1)
            {
                allowed.taken.insert(equal);
            } else if !spans[own].is_empty() {
                allowed.restrict(self.condition.narrow(own, &mut spans));
            }
        }
    }

    /// Keeps `var` from numbers that the other list will need. `draw` picks a number of a range.
    ///
    /// This rules out some valid tests each time, so it is for generation only.
    pub(in crate::format) fn leave_room(
        &self,
        draft: &Draft,
        var: usize,
        allowed: &mut Allowed,
        draw: &mut dyn FnMut(Span) -> i128,
    ) -> Option<()> {
        let Some(side) = self.side_of(draft.format, var) else { return Some(()) };
        let other = self.leads[1 - side];
        if draft.is_filled(other) {
            // What goes with every row goes with its own.
            if self.by_row {
                self.fit_to_other_side(draft, var, allowed);
            }
            return Some(());
        }
        // The other's lengths may hang on a list that is not filled yet.
        let has_lengths =
            |slot: usize| draft.format.vars[slot].rank() == 0 || draft.is_filled(slot);
        if !draft.format.vars[other]
            .lengths
            .iter()
            .flat_map(|length| length.slots())
            .all(has_lengths)
        {
            return Some(());
        }
        let (count, needs) = draft.demand(var)?;
        let (_, other_needs) = draft.demand(other)?;
        if count == 0 || other_needs == 0 || allowed.domain().is_empty() {
            return Some(());
        }
        let mut spans = draft.format.paired_spans(&draft.slots);
        spans[paired(var, side)] = allowed.domain();
        let sharing = Sharing {
            own: paired(var, side),
            other: paired(other, 1 - side),
            spans,
            count,
            needs,
            other_needs,
        };
        match self.condition.relation {
            Relation::Unequal => sharing.reserve_numbers(&self.as_equation(), allowed, draw),
            Relation::AtMost | Relation::Below => {
                sharing.split_range(&self.condition, allowed, draw)
            }
            Relation::Equal => allowed.restrict(Span::point(draw(allowed.domain()))),
        }
        Some(())
    }
}

/// Two lists that share a range of numbers, of which `own` is filled first.
struct Sharing {
    /// Paired slots, and what all of those can hold.
    own: usize,
    other: usize,
    spans: Vec<Span>,
    /// How many numbers `own` has.
    count: i128,
    /// How many different numbers each must have.
    needs: i128,
    other_needs: i128,
}

impl Sharing {
    /// What is left for `slot` when `fixed` has this number.
    fn left_for(&self, condition: &Condition, slot: usize, fixed: usize, number: i128) -> Span {
        let mut spans = self.spans.clone();
        spans[fixed] = Span::point(number);
        condition.narrow(slot, &mut spans)
    }

    /// For `a_i < b_j`: a long `a` would reach the top of its range and leave `b` one value, so it
    /// stays on its side of a drawn border.
    fn split_range(
        &self,
        condition: &Condition,
        allowed: &mut Allowed,
        draw: &mut dyn FnMut(Span) -> i128,
    ) {
        let theirs = self.spans[self.other];
        let left_by = |number| self.left_for(condition, self.own, self.other, number);
        let other_goes_high = left_by(theirs.hi).count() >= left_by(theirs.lo).count();
        let spare = self.other_needs - 1;
        let span = left_by(if other_goes_high { theirs.hi - spare } else { theirs.lo + spare });
        if span.count() < self.needs {
            return;
        }
        let leaves = |number| self.left_for(condition, self.other, self.own, number).count();
        let spare = self.needs - 1;
        allowed.restrict(match leaves(span.lo).cmp(&leaves(span.hi)) {
            Ordering::Greater => Span::new(span.lo, draw(Span::new(span.lo + spare, span.hi))),
            Ordering::Less => Span::new(draw(Span::new(span.lo, span.hi - spare)), span.hi),
            Ordering::Equal => span,
        });
    }

    /// For `a_i != b_j`: where `a` could use up the numbers of `b`, sets some aside, evenly spaced.
    fn reserve_numbers(
        &self,
        equation: &Condition,
        allowed: &mut Allowed,
        draw: &mut dyn FnMut(Span) -> i128,
    ) {
        let Some(theirs) = equation.solve(self.own, &self.spans) else { return };
        let shared = theirs.meet(allowed.domain());
        let wanted = self.other_needs - (theirs.count() - shared.count());
        if wanted <= 0 || shared.is_empty() || shared.count() - self.count >= wanted {
            return;
        }
        // A share of a half keeps the other list from being all one number.
        let most = (allowed.domain().count() - self.needs).min(shared.count());
        let reserved = wanted.max(((shared.count() - 1) / 2).min(most)).min(shared.count());
        // The drawn number stays free, so that a pattern such as "all at maximum" is kept.
        let start = draw(shared) - shared.lo + 1;
        for step in until_late(0..reserved) {
            let offset = (start + step * shared.count() / reserved) % shared.count();
            allowed.taken.insert(Span::point(shared.lo + offset));
        }
    }
}
