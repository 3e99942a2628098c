//! A set of numbers that finds the next number outside it at once.

use std::collections::BTreeMap;

use super::expr::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Up,
    Down,
}

impl Direction {
    /// The end of the span that a walk this way starts from.
    pub fn start(self, span: Span) -> i128 {
        match self {
            Direction::Up => span.lo,
            Direction::Down => span.hi,
        }
    }

    pub fn step(self) -> i128 {
        match self {
            Direction::Up => 1,
            Direction::Down => -1,
        }
    }

    /// What a walk this way has left of the span when it comes to `number`.
    pub fn onward(self, span: Span, number: i128) -> Span {
        match self {
            Direction::Up => Span::new(number, span.hi),
            Direction::Down => Span::new(span.lo, number),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Taken {
    /// From the first number of each run to its last. No two runs touch.
    runs: BTreeMap<i128, i128>,
}

impl Taken {
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn insert(&mut self, mut span: Span) {
        while let Some((&lo, &hi)) = self.runs.range(..=span.hi + 1).next_back()
            && hi >= span.lo - 1
        {
            self.runs.remove(&lo);
            span = Span::new(span.lo.min(lo), span.hi.max(hi));
        }
        self.runs.insert(span.lo, span.hi);
    }

    /// The runs within the span, from the highest down.
    fn runs_within(&self, span: Span) -> impl Iterator<Item = Span> {
        let runs = self.runs.range(..=span.hi).rev();
        runs.map(move |(lo, hi)| span.meet(Span::new(*lo, *hi))).take_while(|run| !run.is_empty())
    }

    pub fn count_free(&self, span: Span) -> i128 {
        span.count() - self.runs_within(span).map(Span::count).sum::<i128>()
    }

    pub fn first_free(&self, span: Span, direction: Direction) -> Option<i128> {
        let start = direction.start(span);
        let free = match (self.runs.range(..=start).next_back(), direction) {
            (Some((_, hi)), Direction::Up) if *hi >= start => hi + 1,
            (Some((lo, hi)), Direction::Down) if *hi >= start => lo - 1,
            _ => start,
        };
        span.contains(free).then_some(free)
    }

    /// The free number that has `skipped` free numbers before it.
    pub fn nth_free(&self, span: Span, direction: Direction, skipped: i128) -> Option<i128> {
        let mut runs: Vec<Span> = self.runs_within(span).collect();
        if direction == Direction::Up {
            runs.reverse();
        }
        let mut number = direction.start(span) + direction.step() * skipped;
        for run in runs {
            if (number - direction.start(run)) * direction.step() >= 0 {
                number += direction.step() * run.count();
            }
        }
        span.contains(number).then_some(number)
    }
}
