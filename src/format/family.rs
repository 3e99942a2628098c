//! A string, a list or a grid of any length, as `table` takes it: `RB...` or `1,2...`.

use super::case::Value;
use super::model::Format;
use super::place::Place;

/// The most elements that a family, or one number, fills.
pub(super) const MOST_FILLED: usize = 10_000;
/// Either ends the part that repeats. The second is for strings that have dots.
const MARKS: [&str; 2] = ["...", "~"];

/// Numbers, or the bytes of letters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Family {
    head: Vec<i64>,
    /// One for each row of a grid, in turn.
    units: Vec<Vec<i64>>,
    tail: Vec<i64>,
}

impl Family {
    fn row(&self, row: usize, length: usize) -> Result<Vec<i64>, String> {
        let Some(middle) = length.checked_sub(self.head.len() + self.tail.len()) else {
            return Err("it is too short for the start and the end of the family".to_owned());
        };
        let repeated = self.units[row % self.units.len()].iter().cycle().take(middle);
        Ok(self.head.iter().chain(repeated).chain(&self.tail).copied().collect())
    }
}

impl Format {
    /// Reads `UNIT...` or `HEAD+UNIT...TAIL`. A sign that is one of the string's letters is a letter.
    pub(super) fn read_family(&self, var: usize, word: &str) -> Option<Family> {
        let letters = self.vars[var].letters();
        let is_free = |sign: &&str| letters.is_none_or(|it| !it.contains(&sign.as_bytes()[0]));
        let split = |text, signs: &[&str]| {
            signs.iter().copied().filter(is_free).find_map(|sign| str::rsplit_once(text, sign))
        };
        let (front, tail) = split(word, &MARKS)?;
        let (head, unit) = split(front, &["+"]).unwrap_or(("", front));
        let items = |text: &str| match letters {
            Some(_) => Some(text.bytes().map(i64::from).collect()),
            None => {
                let tokens = text.split(',').filter(|token| !token.is_empty());
                tokens.map(|token| self.read_token(var, token)).collect::<Option<Vec<i64>>>()
            }
        };
        let units: Vec<Vec<i64>> = match self.vars[var].rank() {
            1 => vec![items(unit)?],
            2 => unit.split('/').map(items).collect::<Option<_>>()?,
            _ => return None,
        };
        let family = Family { head: items(head)?, units, tail: items(tail)? };
        family.units.iter().all(|unit| !unit.is_empty()).then_some(family)
    }

    /// Whether the field's length is one that no other name decides.
    pub fn has_own_length(&self, field: usize) -> bool {
        self.vars[self.fields[field].view.columns()[0]].kind.own_length().is_some()
    }

    /// The member that fits the earlier `values`, or that has `own_length`.
    pub(super) fn member(
        &self,
        var: usize,
        family: &Family,
        values: &[Value],
        own_length: Option<usize>,
    ) -> Result<Value, String> {
        let of = &self.vars[var];
        let unfit = || format!("a family fills at most {MOST_FILLED} elements");
        let row = |index: usize, place: Place, rows: usize| {
            let length = match of.kind.own_length() {
                Some(_) => own_length,
                None => self.extent(var, values, place),
            };
            let length = length.filter(|length| length.saturating_mul(rows) <= MOST_FILLED);
            let items = family.row(index, length.ok_or_else(unfit)?)?;
            Ok(match of.letters() {
                Some(_) => Value::Text(items.iter().map(|byte| char::from(*byte as u8)).collect()),
                None => Value::List(items),
            })
        };
        if of.rank() == 1 {
            return row(0, Place::ROOT, 1);
        }
        let rows = self.extent(var, values, Place::ROOT).filter(|rows| *rows <= MOST_FILLED);
        let rows = rows.ok_or_else(unfit)?;
        (0..rows)
            .map(|at| row(at, Place::ROOT.child(at), rows))
            .collect::<Result<_, _>>()
            .map(Value::Nested)
    }
}
