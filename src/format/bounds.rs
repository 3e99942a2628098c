//! What the conditions leave possible for each slot.

use super::deadline::count_step;
use super::expr::{Expr, HUGE, Relation, Span};
use super::model::{Condition, Format, Role, Subscript};
use super::pairs::{PairCondition, unpaired};
use super::taken::Direction;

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
        let mut end = |direction| {
            first_possible(span, direction, &mut |part| {
                slots[slot] = part;
                self.possible(slots)
            })
        };
        let narrowed =
            Span::new(end(Direction::Up).unwrap_or(HUGE), end(Direction::Down).unwrap_or(-HUGE));
        slots[slot] = span;
        narrowed
    }
}

/// The first value of `span`, from its low end or from its high end, that `possible` cannot rule
/// out. Whole ranges are ruled out at once, so this is quick on any size.
pub(super) fn first_possible(
    mut span: Span,
    direction: Direction,
    possible: &mut dyn FnMut(Span) -> bool,
) -> Option<i128> {
    let upward = direction == Direction::Up;
    let (mut width, mut growing) = (0, true);
    for _ in 0..MAX_PROBES {
        count_step();
        if span.is_empty() {
            break;
        }
        let part = match upward {
            true => Span::new(span.lo, (span.lo + width).min(span.hi)),
            false => Span::new((span.hi - width).max(span.lo), span.hi),
        };
        if possible(part) {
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
    (!span.is_empty()).then_some(if upward { span.lo } else { span.hi })
}

impl Format {
    /// Whether the condition holds for every number that `slot` has. One on each element of a list
    /// says nothing about a single value while that list may be empty.
    pub(super) fn binds(&self, condition: &Condition, slot: usize, slots: &[Span]) -> bool {
        let rank = self.vars[slot].rank();
        condition.lead.is_none_or(|lead| self.has_elements_from(lead, rank, slots))
            && (!condition.is_partial
                || condition.slots.iter().all(|other| self.accompanies(*other, slot, slots)))
    }

    /// Whether `other` means something wherever `slot` does.
    fn accompanies(&self, other: usize, slot: usize, slots: &[Span]) -> bool {
        let (own, theirs) = (self.vars[slot].presence, self.vars[other].presence);
        let is_present =
            theirs.is_none_or(|theirs| own.is_some_and(|own| own.kinds & !theirs.kinds == 0));
        let Role::Element { of, subscripts } = &self.vars[other].role else { return is_present };
        let is_within = |(level, (subscript, length)): (usize, (&Subscript, &Expr))| match subscript
        {
            Subscript::Step { .. } => *subscript == Subscript::Step { level, shift: 0 },
            Subscript::At(at) => {
                let span = at.span(slots);
                span.lo >= 1 && (at == length || span.hi <= length.span(slots).lo)
            }
        };
        is_present
            && self.vars[*of].presence == theirs
            && subscripts.iter().zip(&self.vars[*of].lengths).enumerate().all(is_within)
    }

    /// Whether no list of the variable can be empty, from this level in.
    pub(super) fn has_elements_from(&self, var: usize, level: usize, slots: &[Span]) -> bool {
        self.vars[var].lengths.iter().skip(level).all(|length| length.span(slots).lo > 0)
    }

    fn has_elements(&self, var: usize, slots: &[Span]) -> bool {
        let of = &self.vars[var];
        of.presence.is_none() && !of.is_element() && self.has_elements_from(var, 0, slots)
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
                self.prepare_derived(condition, slots);
                let is_due = condition.lead.is_none()
                    && (!condition.is_partial || self.binds(condition, self.tests_slot(), slots));
                if is_due && !condition.possible(slots) {
                    return false;
                }
                for &slot in &condition.slots {
                    let is_borrowed =
                        matches!(self.vars[slot].role, Role::Index(_) | Role::Element { .. });
                    let binds = match filled && !condition.is_partial {
                        true => true,
                        false if filled && self.is_scalar(slot) => {
                            !condition.slots.iter().any(|it| self.vars[*it].is_element())
                        }
                        false => self.binds(condition, slot, slots),
                    };
                    if is_borrowed || !binds {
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

    /// Gives the condition's indices their ranges, and keeps its elements within their columns'.
    pub(super) fn prepare_derived(&self, condition: &Condition, slots: &mut [Span]) {
        for &slot in condition.slots.iter().filter(|slot| **slot > self.stored) {
            match self.vars[slot].role {
                Role::Index(level) => {
                    let lengths = condition.lead.map_or(&[][..], |lead| &self.vars[lead].lengths);
                    let length = level.map_or(lengths.last(), |level| lengths.get(level));
                    slots[slot] =
                        Span::new(1, length.map_or(1, |length| length.span(slots).hi).max(1));
                }
                Role::Element { of, .. } => slots[slot] = slots[of],
                Role::Column | Role::Tests | Role::Sum(_) | Role::Tally(_) => {}
            }
        }
    }

    /// Whether that changed the slot; none if no input is left.
    fn store(&self, slots: &mut [Span], slot: usize, span: Span) -> Option<bool> {
        if span.is_empty() {
            // Only a list with no elements can do without a value.
            return (!self.has_elements(slot, slots)).then_some(false);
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
            let is_everywhere =
                pair.condition.slots.iter().all(|it| self.vars[unpaired(*it).0].presence.is_none());
            let binds = has_elements(1 - side) && (slot == pair.leads[side] || has_elements(side));
            if slot != self.index_slot() && is_everywhere && (filled || binds) {
                let span = pair.condition.narrow(paired_slot, &mut self.paired_spans(slots));
                changed |= self.store(slots, slot, span)?;
            }
        }
        Some(changed)
    }
}
