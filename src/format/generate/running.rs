//! Changing a filled column, row by row, so that its running totals stay within their bounds.

use crate::format::bounds::first_possible;
use crate::format::case::Value;
use crate::format::deadline::in_time;
use crate::format::draft::Draft;
use crate::format::expr::{Op, Span};
use crate::format::model::{Condition, Format, Method, Role, Summed};
use crate::format::place::Place;
use crate::format::taken::Direction;

/// The running totals over one list, at the row at hand.
struct Totals<'a> {
    format: &'a Format,
    /// Each one's slot, and its range before this row.
    totals: Vec<(usize, &'a Summed, Span)>,
    conditions: Vec<&'a Condition>,
    slots: Vec<Span>,
}

impl Totals<'_> {
    /// Whether the conditions can hold in this row, with `slots` as they stand.
    fn can_hold(&mut self, values: &[Value], place: Place) -> bool {
        let format = self.format;
        let has =
            |slots: &[usize]| slots.iter().all(|slot| format.is_present(*slot, values, place));
        for (slot, summed, before) in &self.totals {
            let term =
                if has(&summed.slots) { summed.term.span(&self.slots) } else { Span::point(0) };
            self.slots[*slot] = Op::Add.span(*before, term);
        }
        self.conditions.iter().all(|it| !has(&it.slots) || it.possible(&self.slots))
    }
}

impl Draft<'_> {
    pub(super) fn meet_running_totals(&mut self, var: usize) -> Option<()> {
        let (format, of) = (self.format, &self.format.vars[var]);
        let is_alike = |slot: usize| format.vars[slot].lengths == of.lengths;
        let is_open = |(slot, summed): &(usize, &Summed)| {
            summed.method == Method::Running && is_alike(*slot) && !self.is_filled(*slot)
        };
        let totals: Vec<_> =
            format.tallies().filter(is_open).map(|(slot, it)| (slot, it, Span::point(0))).collect();
        if !totals.iter().any(|(_, summed, _)| summed.slots.contains(&var)) {
            return Some(());
        }
        let is_about_them = |condition: &&Condition| {
            condition.lead.is_some_and(is_alike)
                && totals.iter().any(|(slot, ..)| condition.slots.contains(slot))
                && !condition.slots.iter().any(|slot| format.vars[*slot].is_element())
        };
        let conditions = format.conditions.iter().filter(is_about_them).collect();
        let is_known = |slot: &usize| {
            let other = &format.vars[*slot];
            other.role == Role::Index(None)
                || self.is_filled(*slot) && of.lengths.starts_with(&other.lengths)
        };
        let known: Vec<usize> = (0..format.vars.len()).filter(is_known).collect();
        let mut row = Totals { format, totals, conditions, slots: self.slots.clone() };
        let mut allowed = self.allowed(var);
        for (group, length) in self.groups(var)? {
            row.totals.iter_mut().for_each(|(.., before)| *before = Span::point(0));
            for place in group.children(length) {
                in_time()?;
                for &slot in &known {
                    row.slots[slot] = Span::point(format.number_at(slot, &self.values, place));
                }
                if !row.can_hold(&self.values, place) {
                    format.is_present(var, &self.values, place).then_some(())?;
                    let (span, own) = (allowed.span(&self.values, place), row.slots[var].lo);
                    let values = &mut self.values;
                    let mut suits = |part: Span| {
                        row.slots[var] = part;
                        if part.count() > 1 {
                            // Which names a row has depends on its kind, so kinds are tried singly.
                            return of.kind.words().is_some() || row.can_hold(values, place);
                        }
                        values[var].set(place, part.lo as i64);
                        allowed.permits(span, part.lo) && row.can_hold(values, place)
                    };
                    let found =
                        [Direction::Down, Direction::Up].into_iter().find_map(|direction| {
                            first_possible(
                                direction.onward(span, span.nearest(own)),
                                direction,
                                &mut suits,
                            )
                        })?;
                    suits(Span::point(found)).then_some(())?;
                }
                row.totals.iter_mut().for_each(|(slot, _, before)| *before = row.slots[*slot]);
            }
        }
        Some(())
    }
}
