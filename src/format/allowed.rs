//! The numbers that one variable may take, place by place, given the rest of a draft.

use super::bounds::first_possible;
use super::case::Value;
use super::deadline::in_time;
use super::draft::Draft;
use super::expr::Span;
use super::model::{Condition, Place};
use super::taken::{Direction, Taken};

#[derive(Clone)]
pub(super) struct Allowed<'a> {
    var: usize,
    conditions: Vec<&'a Condition>,
    /// Those that can rule out values inside a range, such as `u != v`.
    holes: Vec<&'a Condition>,
    /// Sequences that are filled already, and are read in step with this one.
    beside: Vec<usize>,
    slots: Vec<Span>,
    index_slot: usize,
    /// Whether the numbers differ from place to place.
    pub varies: bool,
    holes_vary: bool,
    /// Numbers that no place may have.
    pub taken: Taken,
}

impl<'a> Draft<'a> {
    pub fn allowed(&self, var: usize) -> Allowed<'a> {
        let format = self.format;
        let bears = |condition: &&Condition| {
            condition.slots.contains(&var) && format.binds(condition, var, &self.slots)
        };
        let conditions: Vec<&Condition> = format.conditions.iter().filter(bears).collect();
        let has_holes = |condition: &&Condition| condition.solve(var, &self.slots).is_none();
        let holes: Vec<&Condition> = conditions.iter().copied().filter(has_holes).collect();
        let names = |conditions: &[&Condition], slot: usize| {
            conditions.iter().any(|condition| condition.slots.contains(&slot))
        };
        let rank = format.vars[var].rank();
        let in_step =
            |other: usize| self.is_filled(other) && (1..=rank).contains(&format.vars[other].rank());
        let beside: Vec<usize> = (0..format.vars.len())
            .filter(|other| in_step(*other) && names(&conditions, *other))
            .collect();
        let index_slot = format.index_slot();
        let vary = |conditions: &[&Condition]| {
            beside.iter().chain([&index_slot]).any(|slot| names(conditions, *slot))
        };
        let mut allowed = Allowed {
            var,
            varies: vary(&conditions),
            holes_vary: vary(&holes),
            conditions,
            holes,
            beside,
            slots: self.slots.clone(),
            index_slot,
            taken: Taken::default(),
        };
        for pair in format.pairs.iter().filter(|pair| !pair.by_row) {
            pair.fit_to_other_side(self, var, &mut allowed);
        }
        allowed
    }
}

impl Allowed<'_> {
    /// The range of numbers over all places.
    pub fn domain(&self) -> Span {
        self.slots[self.var]
    }

    pub fn restrict(&mut self, span: Span) {
        self.slots[self.var] = self.domain().meet(span);
    }

    /// Whether a number within a place's range may still be ruled out.
    pub fn has_gaps(&self) -> bool {
        !self.holes.is_empty() || !self.taken.is_empty()
    }

    /// Moves to a place, and returns the range of numbers there.
    pub fn span(&mut self, values: &[Value], place: Place) -> Span {
        if !self.varies {
            return self.domain();
        }
        self.slots[self.index_slot] = Span::point(place.index as i128);
        for &other in &self.beside {
            self.slots[other] = Span::point(values[other].number(place.row, place.column));
        }
        let exact =
            self.conditions.iter().filter_map(|condition| condition.solve(self.var, &self.slots));
        exact.fold(self.domain(), Span::meet)
    }

    /// The first allowed number of `span`, at the place last moved to.
    pub fn first(&mut self, mut span: Span, direction: Direction) -> Option<i128> {
        loop {
            let free = self.taken.first_free(span, direction)?;
            if self.holes.is_empty() {
                return Some(free);
            }
            let possible = |slots: &[Span]| self.holes.iter().all(|hole| hole.possible(slots));
            let (rest, upward) = (direction.onward(span, free), direction == Direction::Up);
            let number = first_possible(&mut self.slots, self.var, rest, upward, &possible)?;
            let rest = direction.onward(span, number);
            if self.taken.first_free(rest, direction)? == number {
                return Some(number);
            }
            // Or each of n distinct even numbers would walk past all that came before it.
            if !self.holes_vary {
                let last_hole = number - direction.step();
                self.taken.insert(Span::new(free.min(last_hole), free.max(last_hole)));
            }
            span = rest;
            in_time()?;
        }
    }

    /// The allowed number of `span` that has `skipped` allowed numbers before it.
    pub fn nth(&mut self, mut span: Span, direction: Direction, skipped: i128) -> Option<i128> {
        if self.holes.is_empty() {
            return self.taken.nth_free(span, direction, skipped);
        }
        for _ in 0..skipped {
            span = direction.onward(span, self.first(span, direction)? + direction.step());
        }
        self.first(span, direction)
    }

    /// The allowed number of `span` at or next below `target`, or else next above it.
    pub fn nearest(&mut self, span: Span, target: i128) -> Option<i128> {
        if span.is_empty() {
            return None;
        }
        let target = span.nearest(target);
        if !self.has_gaps() {
            return Some(target);
        }
        self.first(Span::new(span.lo, target), Direction::Down)
            .or_else(|| self.first(Span::new(target, span.hi), Direction::Up))
    }
}
