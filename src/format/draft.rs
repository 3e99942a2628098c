//! A test under construction. Generation, enumeration and repair all build through it, and differ
//! only in which of the allowed values they take.

use super::bounds::first_possible;
use super::case::{Case, Value};
use super::deadline::{is_late, steps, until_late};
use super::expr::Span;
use super::model::{Condition, Format, Reason, Role, Subscript};
use super::place::Place;
use super::taken::Direction;

/// In steps: enough to find one number in a range of 10^18 by halving, under a dozen conditions.
const HALVING_STEPS: u64 = 30_000;

pub(super) struct Draft<'a> {
    pub format: &'a Format,
    /// What each slot can still hold.
    pub slots: Vec<Span>,
    /// The columns and the tallies, each at its slot.
    pub values: Vec<Value>,
    filled: Vec<bool>,
}

impl<'a> Draft<'a> {
    pub fn new(format: &'a Format) -> Self {
        let values = format.vars.iter().map(|var| var.empty(0)).collect();
        Draft {
            format,
            slots: format.domains.clone(),
            values,
            filled: vec![false; format.vars.len()],
        }
    }

    /// The slots with one of them narrowed, and all that follows from it, if any input is left.
    fn narrowed(&self, slot: usize, span: Span) -> Option<Vec<Span>> {
        let mut slots = self.slots.clone();
        slots[slot] = span;
        self.format.propagate(&mut slots).then_some(slots)
    }

    /// Narrows a slot and all that follows from it, or changes nothing if no input would be left.
    pub fn restrict(&mut self, slot: usize, span: Span) -> bool {
        let span = span.meet(self.slots[slot]);
        if span.is_empty() || span == self.slots[slot] {
            return !span.is_empty();
        }
        self.narrowed(slot, span).map(|slots| self.slots = slots).is_some()
    }

    /// Gives a single value exactly this number.
    pub fn fix(&mut self, var: usize, number: i128) -> bool {
        let is_fixed = self.restrict(var, Span::point(number));
        if is_fixed {
            self.fill(var, Value::Int(number as i64));
        }
        is_fixed
    }

    /// Gives a single value the allowed number nearest to `target`.
    pub fn fix_near(&mut self, var: usize, target: i128) -> Option<i64> {
        let (span, target) = (self.slots[var], self.slots[var].nearest(target));
        if self.fix(var, target) {
            return Some(target as i64);
        }
        let nearest = self.allowed(var).nearest(span, target);
        let others = nearest.into_iter().chain([target - 1, target + 1]);
        let mut fixed = others.into_iter().find(|number| self.fix(var, *number));
        // Several conditions together may leave only a few, as two equal counts of one string do.
        for (part, direction) in [
            (Span::new(span.lo, target), Direction::Down),
            (Span::new(target, span.hi), Direction::Up),
        ] {
            let last_step = steps() + HALVING_STEPS;
            let mut is_possible = |part| steps() > last_step || self.narrowed(var, part).is_some();
            if fixed.is_none() {
                fixed = first_possible(part, direction, &mut is_possible)
                    .filter(|number| self.fix(var, *number));
            }
        }
        fixed
            .or_else(|| [span.lo, span.hi].into_iter().find(|end| self.fix(var, *end)))
            .map(|number| number as i64)
    }

    /// Every column but the single numbers, in an order in which each comes after what shapes it.
    ///
    /// A distinct list has the least room to give way, so it comes before other lists. One whose
    /// places are named by others, as in `a[x] != 0`, comes after them.
    pub fn sequences(&self) -> Vec<usize> {
        let (format, vars) = (self.format, &self.format.vars);
        let is_named = |var: usize| {
            vars[format.stored..].iter().any(|element| match &element.role {
                Role::Element { of, subscripts } if *of == var => subscripts.iter().any(|subscript| {
                    matches!(subscript, Subscript::At(at) if at.slots().iter().any(|slot| vars[*slot].rank() > 0))
                }),
                _ => false,
            })
        };
        let mut order: Vec<usize> =
            format.columns().filter(|var| !format.is_scalar(*var)).collect();
        order.sort_by_key(|var| {
            let (of, traits) = (&vars[*var], vars[*var].kind.traits());
            let is_tag = vars.iter().any(|other| other.presence.is_some_and(|it| it.tag == *var));
            let is_free =
                traits.are_independent || of.distinct.is_some_and(|it| it.constraint.is_none());
            (
                of.rank(),
                !is_tag,
                !of.is_length,
                is_free,
                is_free && is_named(*var),
                is_free && of.distinct.is_none(),
            )
        });
        order
    }

    pub fn is_filled(&self, var: usize) -> bool {
        self.filled[var]
    }

    pub fn fill(&mut self, var: usize, value: Value) {
        self.values[var] = value;
        self.filled[var] = true;
    }

    /// Makes a column open again, and gives what it held.
    pub fn take(&mut self, var: usize) -> Value {
        self.filled[var] = false;
        std::mem::replace(&mut self.values[var], self.format.vars[var].empty(0))
    }

    /// See [`Format::groups`].
    pub fn groups(&self, var: usize) -> Option<Vec<(Place, usize)>> {
        self.format.groups(var, &self.values)
    }

    /// The places of one of those that have a number.
    pub fn places_in(
        &self,
        var: usize,
        group: Place,
        length: usize,
    ) -> impl Iterator<Item = Place> {
        group
            .children(length)
            .filter(move |place| self.format.is_present(var, &self.values, *place))
    }

    /// Fills a column from its innermost lists or strings.
    pub fn fill_groups(
        &mut self,
        var: usize,
        leaves: impl IntoIterator<Item = Value>,
    ) -> Option<()> {
        let value = self.format.assemble(var, &self.values, leaves)?;
        self.fill(var, value);
        Some(())
    }

    /// The same, and then moves each number or letter as far as the user's constraints make it.
    pub fn propose(&mut self, var: usize, leaves: impl IntoIterator<Item = Value>) -> Option<()> {
        let (format, of) = (self.format, &self.format.vars[var]);
        let value = format.assemble(var, &self.values, leaves)?;
        let is_constrained = format.constraints_on(var).next().is_some()
            || of.order.is_some()
            || of.distinct.is_some_and(|distinct| distinct.constraint.is_some())
            || format.pairs.iter().any(|pair| pair.leads.contains(&var));
        if is_constrained {
            return self.fill_near(var, &value);
        }
        self.fill(var, value);
        Some(())
    }

    /// The user's conditions on these columns that can be judged by now.
    fn due_conditions(&self, vars: &[usize]) -> Vec<&'a Condition> {
        let format = self.format;
        let is_known = |slot: &usize| {
            self.filled[format.base_of(*slot)] || matches!(format.vars[*slot].role, Role::Index(_))
        };
        let is_due = |condition: &&Condition| {
            matches!(condition.reason, Reason::Constraint(_))
                && condition.slots.iter().any(|slot| vars.contains(&format.base_of(*slot)))
                && condition.slots.iter().all(is_known)
        };
        format.conditions.iter().filter(is_due).collect()
    }

    pub fn meets_conditions(&self, var: usize) -> bool {
        self.due_conditions(&[var])
            .into_iter()
            .all(|condition| self.format.first_breach(condition, &self.values).is_none())
    }

    /// The places of these columns, which are alike in shape, at which such a condition fails.
    pub fn breaches(&self, vars: &[usize]) -> Vec<Place> {
        let (format, mut due) = (self.format, self.due_conditions(vars));
        due.retain(|condition| {
            condition
                .lead
                .is_some_and(|lead| format.vars[lead].lengths == format.vars[vars[0]].lengths)
        });
        let fails = |place: &Place| {
            due.iter().any(|it| {
                format.has_all(&it.slots, &self.values, *place)
                    && !format.holds(it, &self.values, *place)
            })
        };
        let places = (!due.is_empty()).then(|| format.places(vars[0], &self.values));
        until_late(places.into_iter().flatten()).filter(fails).collect()
    }

    /// Whether all that a tally adds up is filled, and the tally is not.
    pub fn is_ready(&self, tally: usize) -> bool {
        let format = self.format;
        let is_known = |slot: &usize| {
            self.filled[format.base_of(*slot)] || matches!(format.vars[*slot].role, Role::Index(_))
        };
        !self.filled[tally]
            && matches!(&format.vars[tally].role, Role::Tally(it) if it.slots.iter().all(is_known))
    }

    /// Works out the tallies that are ready. None if one of them leaves no input.
    pub fn add_up(&mut self) -> Option<()> {
        for (slot, summed) in self.format.tallies() {
            if self.is_ready(slot) {
                match self.format.tally(slot, summed, &self.values)? {
                    Value::Int(number) => self.fix(slot, number.into()).then_some(())?,
                    tally => self.fill(slot, tally),
                }
            }
        }
        Some(())
    }

    /// The test, if it is valid and it is not too late.
    pub fn finish(mut self) -> Option<Case> {
        self.values.truncate(self.format.stored);
        let case = Case { values: self.values };
        let is_alone = self.format.sums.is_empty() || self.format.least_tests() > 1;
        let is_valid = !is_late()
            && self.format.allows_test_in_time(&case)
            && (is_alone || self.format.allows_totals(std::slice::from_ref(&case)));
        is_valid.then_some(case)
    }
}
