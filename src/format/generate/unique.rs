//! Strings that have to differ: from those of other rows, or from another in their own.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

use crate::format::case::Value;
use crate::format::deadline::{in_time, until_late};
use crate::format::draft::Draft;
use crate::format::expr::Span;
use crate::format::place::Place;
use crate::format::taken::Direction;

/// How many strings in order may be passed over for one row, beyond those that earlier rows have.
const SPARE_TRIES: usize = 4096;

/// The string of this length that comes `number` places after the simplest, if there are so many.
fn nth_string(letters: &[u8], length: usize, mut number: usize) -> Option<Vec<u8>> {
    let mut text = vec![letters[0]; length];
    for letter in text.iter_mut().rev() {
        if number == 0 {
            break;
        }
        *letter = letters[number % letters.len()];
        number /= letters.len();
    }
    (number == 0).then_some(text)
}

impl Draft<'_> {
    /// Moves lengths that too many distinct strings would share: there are only two of one bit.
    pub(in crate::format) fn make_room_for_distinct_strings(
        &mut self,
        lengths: usize,
        text: usize,
    ) -> Option<()> {
        let format = self.format;
        if !format.distinct_rows.iter().any(|rows| rows.columns == [text]) {
            return Some(());
        }
        let letters = format.vars[text].letters()?.len();
        let total = self.spread_lengths(lengths, letters, true)?;
        if format.own_sum(lengths).is_some_and(|sum| total > format.domains[sum].hi) {
            self.spread_lengths(lengths, letters, false)?;
        }
        Some(())
    }

    /// Each length stays if it `may_stay` and has strings left. Returns their sum.
    fn spread_lengths(&mut self, lengths: usize, letters: usize, may_stay: bool) -> Option<i128> {
        let (mut uses, mut allowed) = (HashMap::default(), self.allowed(lengths));
        let (mut group, mut total) = (None, 0);
        for place in until_late(self.format.places(lengths, &self.values).collect::<Vec<_>>()) {
            if group.replace(place.parent()) != Some(place.parent()) {
                (uses, allowed) = (HashMap::default(), self.allowed(lengths));
            }
            let (span, own) =
                (allowed.span(&self.values, place), self.values[lengths].number(place).into());
            // The least that is free takes the least from a bound on their sum.
            let stays = may_stay && allowed.permits(span, own);
            let length = if stays { own } else { allowed.first(span, Direction::Up)? };
            let used: &mut usize = uses.entry(length).or_default();
            *used += 1;
            if letters.checked_pow(length.min(64) as u32) == Some(*used) {
                allowed.taken.insert(Span::point(length));
            }
            self.values[lengths].set(place, length as i64);
            total += length;
        }
        Some(total)
    }

    /// Replaces each string that repeats another with the simplest that does not. `mend` makes
    /// letters a string of their kind.
    pub(in crate::format) fn separate_strings(
        &mut self,
        var: usize,
        mend: &dyn Fn(&mut [u8]) -> Option<()>,
    ) -> Option<()> {
        let format = self.format;
        let is_due = |columns: &[usize]| {
            columns.contains(&var) && columns.iter().all(|column| self.is_filled(*column))
        };
        let depth = format.vars[var].rank() - 1;
        let rows: Vec<_> = format
            .distinct_rows
            .iter()
            .filter(|rows| rows.depth == depth && is_due(&rows.columns))
            .collect();
        let unlike = format.unlike_strings.iter().filter(|strings| is_due(&strings.columns));
        let others: Vec<usize> =
            unlike.flat_map(|strings| strings.columns).filter(|column| *column != var).collect();
        if rows.is_empty() && others.is_empty() {
            return Some(());
        }
        let letters = format.vars[var].letters()?;
        let mut seen: HashSet<u64> = HashSet::default();
        // By all else in a row and the string's length: how many strings in order are used up.
        let mut passed: HashMap<(Vec<u64>, usize), usize> = HashMap::default();
        let places: Vec<Place> = format.rows(&[var], depth, &self.values).collect();
        for row in places {
            let rest = |(index, rows): (usize, &&crate::format::model::DistinctRows)| {
                let beside = rows.columns.iter().filter(|column| **column != var);
                let cells: Vec<_> =
                    beside.map(|column| format.cell(*column, &self.values, row)).collect();
                FixedState::default().hash_one((index, row.parent(), cells))
            };
            let rests: Vec<u64> = rows.iter().enumerate().map(rest).collect();
            let keys = |text: &[u8]| {
                Vec::from_iter(rests.iter().map(|rest| FixedState::with_seed(*rest).hash_one(text)))
            };
            let is_new = |text: &[u8]| {
                keys(text).iter().all(|key| !seen.contains(key))
                    && others.iter().all(|other| self.values[*other].letters_at(row) != text)
            };
            let mut text = self.values[var].letters_at(row).to_vec();
            if !is_new(&text) {
                let mut own = 0;
                let next = if rows.is_empty() {
                    &mut own
                } else {
                    passed.entry((rests.clone(), text.len())).or_default()
                };
                let last = *next + seen.len() + SPARE_TRIES;
                while !is_new(&text) {
                    in_time().filter(|()| *next < last)?;
                    text = nth_string(letters, text.len(), *next)?;
                    mend(&mut text)?;
                    *next += 1;
                }
            }
            seen.extend(keys(&text));
            self.values[var].replace(row, Value::of_letters(text));
        }
        Some(())
    }
}
