//! The bounds of a format's numbers, and which of them an input reaches.

use super::case::Case;
use super::expr::Span;
use super::model::Format;

/// The least or the greatest value of a variable, of the number of tests, or of a sum.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bound {
    /// Such as `n = 200000`.
    pub name: String,
    slot: usize,
    value: i128,
}

impl Format {
    pub fn bounds(&self) -> Vec<Bound> {
        let is_amount = |var: &usize| {
            let of = &self.vars[*var];
            let traits = of.kind.traits();
            traits.are_amounts
                && traits.are_independent
                && !of.kind.is_row_number()
                && of.letters().is_none()
        };
        let both =
            self.columns().filter(is_amount).chain(self.has_tests.then(|| self.tests_slot()));
        let both =
            both.flat_map(|slot| [(slot, self.domains[slot].lo), (slot, self.domains[slot].hi)]);
        let sums = self.sums.iter().map(|sum| (*sum, self.domains[*sum].hi));
        let bound = |(slot, value): (usize, i128)| {
            let name = format!("{} = {}", self.vars[slot].name, self.spelt(slot, value));
            Span::I64.contains(value).then_some(Bound { name, slot, value })
        };
        let mut bounds: Vec<Bound> = both.chain(sums).filter_map(bound).collect();
        bounds.dedup();
        bounds
    }

    pub fn reaches(&self, cases: &[Case], Bound { slot, value, .. }: &Bound) -> bool {
        if *slot == self.tests_slot() {
            return cases.len() as i128 == *value;
        } else if let Some(at) = self.sums.iter().position(|sum| sum == slot) {
            let mut totals = vec![0; self.sums.len()];
            cases.iter().for_each(|case| self.add_sums(&mut totals, &case.values));
            return totals[at] == *value;
        }
        cases.iter().any(|Case { values }| {
            let mut places =
                self.shared_places((!self.is_scalar(*slot)).then_some(*slot), &[], values);
            places.any(|place| self.number_at(*slot, values, place) == *value)
        })
    }
}
