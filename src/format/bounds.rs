//! What the conditions leave possible for each slot.

use super::deadline::count_step;
use super::expr::{HUGE, Relation, Span};
use super::model::{Condition, Format};
use super::pairs::{PairCondition, unpaired};

/// Narrowing `a < b, b < a` gains one a round, so it has to stop somewhere.
const MAX_ROUNDS: usize = 40;
/// Enough to find the edge of a 128-bit range by halving, several times over.
const MAX_PROBES: usize = 2000;

impl Condition {
    pub(super) fn possible(&self, slots: &[Span]) -> bool {
        self.relation.possible(self.left.span(slots), self.right.span(slots))
    }

    /// The exact range that it leaves for `slot`, where that takes no search.
    pub(super) fn solve(&self, slot: usize, slots: &[Span]) -> Option<Span> {
        let on_left = match (self.left.uses(slot), self.right.uses(slot)) {
            (1, 0) => true,
            (0, 1) => false,
            _ => return None,
        };
        let (own, other) =
            if on_left { (&self.left, &self.right) } else { (&self.right, &self.left) };
        let other = other.span(slots);
        let gap = i128::from(self.relation == Relation::Below);
        let target = match self.relation {
            Relation::Unequal => return None,
            Relation::Equal => other,
            _ if on_left => Span::new(-HUGE, other.hi - gap),
            _ => Span::new(other.lo + gap, HUGE),
        };
        own.solve(slot, target, slots)
    }

    pub(super) fn narrow(&self, slot: usize, slots: &mut [Span]) -> Span {
        let span = slots[slot];
        if let Some(exact) = self.solve(slot, slots) {
            return span.meet(exact);
        }
        let possible = |slots: &[Span]| self.possible(slots);
        let mut end = |upward| first_possible(slots, slot, span, upward, &possible);
        Span::new(end(true).unwrap_or(HUGE), end(false).unwrap_or(-HUGE))
    }
}

/// The first value of `span`, from its low end or from its high end, that `possible` cannot rule
/// out for the slot. Whole ranges are ruled out at once, so this is quick on any size.
pub(super) fn first_possible(
    slots: &mut [Span],
    slot: usize,
    mut span: Span,
    upward: bool,
    possible: &dyn Fn(&[Span]) -> bool,
) -> Option<i128> {
    let saved = slots[slot];
    let (mut width, mut growing) = (0, true);
    for _ in 0..MAX_PROBES {
        count_step();
        if span.is_empty() {
            break;
        }
        slots[slot] = match upward {
            true => Span::new(span.lo, (span.lo + width).min(span.hi)),
            false => Span::new((span.hi - width).max(span.lo), span.hi),
        };
        if possible(slots) {
            if width == 0 {
                break;
            }
            (width, growing) = (width / 2, false);
        } else {
            if upward {
                span.lo += width + 1;
            } else {
                span.hi -= width + 1;
            }
            width = if growing { (width * 16 + 1).min(HUGE / 16) } else { width };
            growing = true;
        }
    }
    slots[slot] = saved;
    (!span.is_empty()).then_some(if upward { span.lo } else { span.hi })
}

impl Format {
    /// Whether the condition says anything about `slot`. One on each element of a list says
    /// nothing about a single value while that list may be empty.
    pub(super) fn binds(&self, condition: &Condition, slot: usize, slots: &[Span]) -> bool {
        condition.lead.is_none_or(|lead| {
            self.vars.get(slot).is_some_and(|var| var.rank() == self.vars[lead].rank())
                || self.has_elements(lead, slots)
        })
    }

    fn has_elements(&self, var: usize, slots: &[Span]) -> bool {
        let var = &self.vars[var];
        let width = var.width().filter(|_| var.rank() == 2);
        var.count().into_iter().chain(width).all(|length| length.span(slots).lo > 0)
    }

    /// Narrows the slots as far as the conditions show; false if no input is left.
    pub(super) fn propagate(&self, slots: &mut [Span]) -> bool {
        self.propagate_assuming(slots, false)
    }

    /// With `filled`, as if no list could be empty.
    pub(super) fn propagate_assuming(&self, slots: &mut [Span], filled: bool) -> bool {
        for _ in 0..MAX_ROUNDS {
            let mut changed = false;
            for condition in &self.conditions {
                count_step();
                if let Some(lead) = condition.lead.map(|lead| &self.vars[lead]) {
                    let indexed = if lead.rank() == 2 { lead.width() } else { lead.count() };
                    let most = indexed.map_or(1, |length| length.span(slots).hi);
                    slots[self.index_slot()] = Span::new(1, most.max(1));
                } else if !condition.possible(slots) {
                    return false;
                }
                for &slot in &condition.slots {
                    if slot == self.index_slot() || !(filled || self.binds(condition, slot, slots))
                    {
                        continue;
                    }
                    let span = condition.narrow(slot, slots);
                    let Some(narrowed) = self.store(slots, slot, span) else { return false };
                    changed |= narrowed;
                }
            }
            for pair in self.pairs.iter().filter(|pair| !pair.shares_a_list) {
                let Some(narrowed) = self.narrow_by_pair(pair, slots, filled) else { return false };
                changed |= narrowed;
            }
            if !changed {
                break;
            }
        }
        true
    }

    /// Whether that changed the slot; none if no input is left.
    fn store(&self, slots: &mut [Span], slot: usize, span: Span) -> Option<bool> {
        if span.is_empty() {
            // Only a list with no elements can do without a value.
            let is_list = self.vars.get(slot).is_some_and(|var| var.rank() > 0);
            return (is_list && !self.has_elements(slot, slots)).then_some(false);
        }
        Some(std::mem::replace(&mut slots[slot], span) != span)
    }

    /// Whether any slot changed; none if no input is left.
    fn narrow_by_pair(
        &self,
        pair: &PairCondition,
        slots: &mut [Span],
        filled: bool,
    ) -> Option<bool> {
        let mut changed = false;
        for &paired_slot in &pair.condition.slots {
            let (slot, side) = unpaired(paired_slot);
            // It says nothing of a value that may be in no pair.
            let has_elements = |side: usize| self.has_elements(pair.leads[side], slots);
            let binds = has_elements(1 - side) && (slot == pair.leads[side] || has_elements(side));
            if slot != self.index_slot() && (filled || binds) {
                let span = pair.condition.narrow(paired_slot, &mut self.paired_spans(slots));
                changed |= self.store(slots, slot, span)?;
            }
        }
        Some(changed)
    }
}
