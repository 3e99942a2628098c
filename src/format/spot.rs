//! The numbers and letters of a test, one at a time.

use super::case::Case;
use super::expr::Span;
use super::model::Format;
use super::place::Place;

/// One number or letter of a test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub var: usize,
    pub place: Place,
}

impl Format {
    /// Everything of the column that can be changed without changing a length.
    pub(super) fn spots(&self, case: &Case, var: usize) -> Vec<Spot> {
        let of = &self.vars[var];
        match of.kind.traits().are_editable && !of.is_length {
            true => self.places(var, &case.values).map(|place| Spot { var, place }).collect(),
            false => Vec::new(),
        }
    }

    pub(super) fn all_spots(&self, case: &Case) -> Vec<Spot> {
        self.columns().flat_map(|var| self.spots(case, var)).collect()
    }

    /// Whether arithmetic on the column makes sense, as it does not on letters and words.
    pub(super) fn is_numeric(&self, var: usize) -> bool {
        self.vars[var].letters().is_none() && self.vars[var].kind.words().is_none()
    }

    /// The number that an offset of 0 stands for.
    pub(super) fn base(&self, spot: Spot) -> i128 {
        if self.vars[spot.var].letters().is_some() { 0 } else { self.origin(spot.var).into() }
    }

    /// How far the spot is from its simplest value, or 0 if the test no longer has it.
    pub(super) fn offset(&self, case: &Case, Spot { var, place }: Spot) -> i128 {
        let number =
            case.values[var].get(place).filter(|_| self.is_present(var, &case.values, place));
        match (number, self.vars[var].letters()) {
            (None, _) => 0,
            (Some(own), Some(letters)) => {
                letters.iter().position(|it| i64::from(*it) == own).unwrap_or(0) as i128
            }
            (Some(number), None) => i128::from(number) - i128::from(self.origin(var)),
        }
    }

    pub(super) fn set_offset(&self, case: &mut Case, Spot { var, place }: Spot, offset: i128) {
        let number = match self.vars[var].letters() {
            Some(letters) => letters[offset.clamp(0, letters.len() as i128 - 1) as usize].into(),
            None => Span::I64.nearest(i128::from(self.origin(var)) + offset) as i64,
        };
        case.values[var].set(place, number);
    }
}
