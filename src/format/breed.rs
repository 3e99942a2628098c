//! New tests from two old ones, in ways that tend to keep what the two have in common.
//!
//! The lost positions of a game are rare, and seldom scattered: they lie along lines, repeat with a
//! period, or are closed under xor and under playing side by side.

use super::case::{Case, Value};
use super::choices::Choices;
use super::model::Format;

impl Format {
    /// A valid test, if one comes of it.
    pub fn breed(&self, first: &Case, second: &Case, choices: &mut dyn Choices) -> Option<Case> {
        let mut child = first.clone();
        let spots = self.all_spots(first);
        let number = |case: &Case, spot| self.offset(case, spot) + self.base(spot);
        let mut combine = |with: &dyn Fn(i128, i128) -> i128| {
            for &spot in spots.iter().filter(|spot| self.is_numeric(spot.var)) {
                self.set_offset(
                    &mut child,
                    spot,
                    with(number(first, spot), number(second, spot)) - self.base(spot),
                );
            }
        };
        let bits = choices.up_to(62);
        let times = 1 + i128::from(choices.spread(1 << bits));
        let lengths: Vec<usize> =
            self.scalars().into_iter().filter(|var| self.vars[*var].is_length).collect();
        let way = choices.below(12);
        match way {
            0..3 if !lengths.is_empty() => self.join(&mut child, second, choices.pick(&lengths)),
            _ if spots.is_empty() => return None,
            0..6 => combine(&|x, y| x + y),
            6 => combine(&|x, y| x ^ y),
            7 => combine(&|x, _| x * times),
            8 => combine(&|x, y| x + (x - y) * times),
            9 | 10 => {
                let [spot, x, y] = [(); 3].map(|()| choices.pick(&spots));
                let period = number(first, x) + choices.pick(&[0, 1, number(first, y)]);
                self.set_offset(&mut child, spot, self.offset(first, spot) + period * times);
            }
            _ => {}
        }
        // A sum of two such tests is often one step away from a third.
        if !spots.is_empty() && (way == 11 || choices.one_in(3)) {
            let spot = choices.pick(&spots);
            let offset = self.offset(&child, spot) + choices.pick(&[1, -1, 1, -1, 2, -2]);
            self.set_offset(&mut child, spot, offset);
        }
        self.repair(child, 0)
    }

    /// Appends `other` along one length.
    pub(super) fn join(&self, case: &mut Case, other: &Case, length: usize) {
        let mut other = other.clone();
        let mut total = case.values[length].int().saturating_add(other.values[length].int());
        for var in self.columns() {
            total = self.vars[var].kind.join(case, &mut other, var, length).unwrap_or(total);
        }
        for var in self
            .columns()
            .filter(|var| self.vars[*var].count().is_some_and(|count| count.uses(length) > 0))
        {
            case.values[var].append(&other.values[var]);
        }
        case.values[length] = Value::Int(total);
    }
}
