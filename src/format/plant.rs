//! Edits that put a chosen number or text into a test.

use super::case::{Case, Value};
use super::choices::Choices;
use super::expr::Span;
use super::generate::{Aim, Scale, Scaling};
use super::model::Format;
use super::spot::Spot;

impl Format {
    /// With `number` as a value, as all values of a list, as their sum, or as a length. The test
    /// stays within a bulk of `room`.
    pub fn with_number(
        &self,
        parent: &Case,
        number: i128,
        room: u64,
        choices: &mut dyn Choices,
    ) -> Option<Case> {
        let mut columns: Vec<usize> = self.columns().filter(|var| self.is_numeric(*var)).collect();
        let is_list = |var: usize| !self.is_scalar(var) && !self.vars[var].is_length;
        let as_sum = choices.one_in(6);
        columns
            .retain(|var| if as_sum { is_list(*var) } else { self.domains[*var].contains(number) });
        let var = *columns.get(choices.below(columns.len()))?;
        if self.vars[var].is_length {
            return self.with_length(parent, var, number, room, choices);
        }
        let (mut case, mut spots) = (parent.clone(), self.spots(parent, var));
        let number = if as_sum { number / spots.len().max(1) as i128 + 1 } else { number };
        if !as_sum && !spots.is_empty() && !choices.one_in(4) {
            spots = vec![choices.pick(&spots)];
        }
        spots.into_iter().for_each(|spot| self.put(&mut case, spot, number));
        self.repair(case, var)
    }

    /// With `text` in one of its strings, or as the whole of one.
    pub fn with_text(&self, parent: &Case, text: &[u8], choices: &mut dyn Choices) -> Option<Case> {
        let fits = |var: &usize| {
            self.vars[*var].letters().is_some_and(|own| text.iter().all(|it| own.contains(it)))
        };
        let columns: Vec<usize> = self.columns().filter(fits).collect();
        let var = *columns.get(choices.below(columns.len()))?;
        let leaves = parent.values[var].leaves();
        let (group, old) = *leaves.get(choices.below(leaves.len()))?;
        let mut letters = old.letters().to_vec();
        let at = choices.below(letters.len() + 1);
        let room = letters.len().saturating_sub(text.len());
        let gone = match choices.below(4) {
            0 | 1 => 0..letters.len(),
            2 => at..at,
            _ => at.min(room)..letters.len().min(at.min(room) + text.len()),
        };
        letters.splice(gone, text.iter().copied());
        let mut case = parent.clone();
        self.resize(&mut case, var, group, Value::of_letters(letters));
        self.repair(case, self.vars[var].kind.own_length().unwrap_or(var))
    }

    /// An edit that may turn a number that the test leads to, `from`, into `to`. That number may be
    /// one of its values or lengths, or grow with some of them.
    pub fn mutate_toward(
        &self,
        parent: &Case,
        [from, to]: [i128; 2],
        room: u64,
        choices: &mut dyn Choices,
    ) -> Option<Case> {
        let to = to + choices.pick(&[0, 0, 0, 1, -1]);
        let value = |spot: &Spot| i128::from(parent.values[spot.var].number(spot.place));
        let mut copies = self.all_spots(parent);
        copies.retain(|spot| value(spot) == from);
        let mut case = parent.clone();
        if !copies.is_empty() && choices.one_in(2) {
            let spot = choices.pick(&copies);
            self.put(&mut case, spot, to);
            return self.repair(case, spot.var);
        }
        let var = choices.below(self.stored);
        let (scales, sign) = (from != 0 && choices.one_in(2), choices.pick(&[1, 1, 1, -1]));
        let moved = |number: i128, parts: usize| match scales {
            true => (number as f64 * to as f64 / from as f64).round() as i128,
            false => number + sign * (to - from) / parts as i128,
        };
        if self.vars[var].is_length && self.is_scalar(var) {
            let length = moved(parent.values[var].int().into(), 1);
            return self.with_length(parent, var, length, room, choices);
        }
        let mut spots = Some(self.spots(parent, var)).filter(|spots| !spots.is_empty())?;
        if choices.one_in(2) {
            spots = vec![choices.pick(&spots)];
        }
        spots.iter().for_each(|spot| self.put(&mut case, *spot, moved(value(spot), spots.len())));
        self.repair(case, var)
    }

    /// Longer or shorter, with the same pattern or with fresh values.
    pub(super) fn with_length(
        &self,
        parent: &Case,
        var: usize,
        length: i128,
        room: u64,
        choices: &mut dyn Choices,
    ) -> Option<Case> {
        self.is_scalar(var).then_some(())?;
        let mut like = parent.clone();
        like.values[var] = Value::Int(Span::I64.nearest(length) as i64);
        let aim = Aim::random(self, Scale::Medium, choices).with_room(room).within_bulk(room);
        let fresh = self.generate_like(&like, var, &aim, choices)?;
        match choices.pick(&[None, Some(Scaling::Repeated), Some(Scaling::Stretched)]) {
            Some(scaling) => self.filled_from(fresh, parent, scaling),
            None => Some(fresh),
        }
    }

    /// A letter that the column lacks is left out.
    fn put(&self, case: &mut Case, spot: Spot, number: i128) {
        let letters = self.vars[spot.var].letters();
        if letters.is_none_or(|letters| letters.iter().any(|it| i128::from(*it) == number)) {
            case.values[spot.var].set(spot.place, Span::I64.nearest(number) as i64);
        }
    }
}
