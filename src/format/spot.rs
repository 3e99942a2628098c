//! The numbers and letters of a test, one at a time.

use super::case::{Case, Value};
use super::model::Format;

/// One number or letter of a test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub var: usize,
    row: u32,
    column: u32,
}

impl Format {
    /// Everything of the variable that can be lowered without changing the test's shape.
    pub(super) fn spots(&self, case: &Case, var: usize) -> Vec<Spot> {
        let (of, value) = (&self.vars[var], &case.values[var]);
        let spot = |row: usize, column: usize| Spot { var, row: row as u32, column: column as u32 };
        if of.letters().is_some() {
            let row = |(row, text): (usize, &String)| {
                (0..text.len()).map(move |column| spot(row, column))
            };
            value.rows().iter().enumerate().flat_map(row).collect()
        } else if of.has_numbers() && !of.is_length {
            value.places().map(|place| spot(place.row, place.column)).collect()
        } else {
            Vec::new()
        }
    }

    pub(super) fn all_spots(&self, case: &Case) -> Vec<Spot> {
        (0..self.vars.len()).flat_map(|var| self.spots(case, var)).collect()
    }

    /// The number that an offset of 0 stands for.
    pub(super) fn base(&self, spot: Spot) -> i128 {
        if self.vars[spot.var].letters().is_some() { 0 } else { self.origin(spot.var).into() }
    }

    /// How far the spot is from its simplest value, or 0 if the test no longer has it.
    pub(super) fn offset(&self, case: &Case, Spot { var, row, column }: Spot) -> i128 {
        let (value, row, column) = (&case.values[var], row as usize, column as usize);
        match self.vars[var].letters() {
            Some(letters) => {
                let letter = value.rows().get(row).and_then(|text| text.as_bytes().get(column));
                letters.iter().position(|other| Some(other) == letter).unwrap_or(0) as i128
            }
            None => value
                .number_if_any(row, column)
                .map_or(0, |number| i128::from(number) - i128::from(self.origin(var))),
        }
    }

    pub(super) fn set_offset(
        &self,
        case: &mut Case,
        Spot { var, row, column }: Spot,
        offset: i128,
    ) {
        let (row, column) = (row as usize, column as usize);
        let number =
            (i128::from(self.origin(var)) + offset).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let place = match (&mut case.values[var], self.vars[var].letters()) {
            (value, Some(letters)) => {
                let letter =
                    char::from(letters[offset.clamp(0, letters.len() as i128 - 1) as usize]);
                if let Some(text) = value.rows_mut().get_mut(row).filter(|text| column < text.len())
                {
                    text.replace_range(column..=column, letter.encode_utf8(&mut [0; 4]));
                }
                None
            }
            (Value::Int(value), _) => Some(value),
            (Value::List(values), _) => values.get_mut(row),
            (Value::Lists(rows), _) => rows.get_mut(row).and_then(|row| row.get_mut(column)),
            (Value::Edges(edges), _) => edges.get_mut(row).and_then(|edge| edge.weight.as_mut()),
            _ => None,
        };
        place.into_iter().for_each(|place| *place = number);
    }
}
