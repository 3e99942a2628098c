//! Conditions between two index letters, such as `a_i != b_j`, which hold for every pair of places.

mod check;
mod room;

use super::case::Value;
use super::deadline::until_late;
use super::expr::{Expr, HUGE, Span};
use super::model::{Condition, Format};
use super::place::Place;

/// Its sides, 0 and 1, are its two index letters.
#[derive(Debug, Clone)]
pub(super) struct PairCondition {
    /// Over paired slots; see [`paired`].
    pub condition: Condition,
    /// The variable whose places each side runs over.
    pub leads: [usize; 2],
    /// Whether a list is on both sides, so that no place is paired with itself.
    pub shares_a_list: bool,
    /// Whether both sides are lists in one `repeat`, so that pairs stay within a row.
    pub by_row: bool,
}

/// The paired slot for `slot` as one side reads it. Single values are on side 0.
pub(super) fn paired(slot: usize, side: usize) -> usize {
    2 * slot + side
}

/// The slot and the side.
pub(super) fn unpaired(slot: usize) -> (usize, usize) {
    (slot / 2, slot % 2)
}

impl Format {
    /// The paired slots, with each side free to be at any place.
    pub(super) fn paired_spans(&self, slots: &[Span]) -> Vec<Span> {
        let mut spans: Vec<Span> = slots.iter().flat_map(|span| [*span; 2]).collect();
        spans[paired(self.index_slot(), 0)] = Span::new(1, HUGE);
        spans
    }

    /// Whether the slot differs from place to place.
    fn is_indexed(&self, slot: usize) -> bool {
        self.vars[slot].is_indexed()
    }
}

/// What a paired slot holds when its side is at this place.
fn number_at(format: &Format, values: &[Value], slot: usize, place: Place) -> i128 {
    format.number_at(unpaired(slot).0, values, place)
}

impl PairCondition {
    /// The slots that differ from place to place on one side.
    pub fn indexed_slots(&self, format: &Format, side: usize) -> Vec<usize> {
        let slots = self.condition.slots.iter().map(|slot| unpaired(*slot));
        let own = slots.filter(|(slot, on)| *on == side && format.is_indexed(*slot));
        own.map(|(slot, _)| slot).collect()
    }

    /// The places that one side runs over.
    fn places(&self, format: &Format, values: &[Value], side: usize) -> Vec<Place> {
        let slots = self.indexed_slots(format, side);
        until_late(format.shared_places(Some(self.leads[side]), &slots, values)).collect()
    }

    /// The two lists, if it compares nothing else, as `a_i < b_j` does.
    pub fn plain_lists(&self) -> Option<[usize; 2]> {
        match (&self.condition.left, &self.condition.right) {
            (Expr::Slot(_), Expr::Slot(_)) if !self.shares_a_list && !self.by_row => {
                Some(self.leads)
            }
            _ => None,
        }
    }
}
