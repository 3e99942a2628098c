//! The values of one test.

use serde::{Deserialize, Serialize};

use super::place::Place;

/// One test: a value for each column of the format, in the order written. `tests t` is not one.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Case {
    pub values: Vec<Value>,
}

/// One column, nested once for each `repeat` or list around it. Every kind of value is stored as
/// numbers or letters: a real in units of its last digit, a word as its place among the words, a
/// graph as a column for each end.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Value {
    Int(i64),
    List(Vec<i64>),
    /// A list of letters; always ASCII.
    Text(String),
    Nested(Vec<Value>),
}

impl Value {
    /// Panics unless the format made this an integer.
    pub fn int(&self) -> i64 {
        let Value::Int(number) = self else { panic!("this value is not an integer") };
        *number
    }

    /// Its strings in order, at any depth.
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Value::Text(text) => vec![text],
            Value::Nested(rows) => {
                let mut texts = Vec::with_capacity(rows.len());
                for row in rows {
                    match row {
                        Value::Text(text) => texts.push(text.as_str()),
                        Value::Int(_) | Value::List(_) | Value::Nested(_) => {
                            texts.extend(row.texts())
                        }
                    }
                }
                texts
            }
            Value::Int(_) | Value::List(_) => Vec::new(),
        }
    }

    pub(super) fn of_letters(letters: Vec<u8>) -> Value {
        Value::Text(String::from_utf8(letters).unwrap_or_default())
    }

    /// Nothing, unless it is a list of numbers.
    pub(super) fn numbers(&self) -> &[i64] {
        if let Value::List(numbers) = self { numbers } else { &[] }
    }

    /// Nothing, unless it is a string.
    pub(super) fn letters(&self) -> &[u8] {
        if let Value::Text(text) = self { text.as_bytes() } else { &[] }
    }

    /// How many rows or elements it has, at the outermost level.
    pub(super) fn count(&self) -> usize {
        match self {
            Value::Int(_) => 1,
            Value::List(numbers) => numbers.len(),
            Value::Text(text) => text.len(),
            Value::Nested(rows) => rows.len(),
        }
    }

    /// The number or the letter at this place, or at as much of it as the value is deep.
    pub(super) fn get(&self, place: Place) -> Option<i64> {
        let mut value = self;
        for &at in place.padded() {
            match value {
                Value::Int(number) => return Some(*number),
                Value::List(numbers) => return numbers.get(at as usize).copied(),
                Value::Text(text) => {
                    return text.as_bytes().get(at as usize).map(|it| (*it).into());
                }
                Value::Nested(rows) => value = rows.get(at as usize)?,
            }
        }
        None
    }

    /// The same, or 0 where an edit has left none.
    pub(super) fn number(&self, place: Place) -> i64 {
        self.get(place).unwrap_or(0)
    }

    /// Does nothing where there is no such place.
    pub(super) fn set(&mut self, place: Place, number: i64) {
        let mut value = self;
        for at in place.padded().map(|at| at as usize) {
            match value {
                Value::Int(own) => return *own = number,
                Value::List(numbers) if at < numbers.len() => return numbers[at] = number,
                Value::Text(text) if at < text.len() => {
                    let letter = char::from(number as u8 & 0x7F);
                    return text.replace_range(at..=at, letter.encode_utf8(&mut [0; 4]));
                }
                Value::Nested(rows) if at < rows.len() => value = &mut rows[at],
                Value::List(_) | Value::Text(_) | Value::Nested(_) => return,
            }
        }
    }

    /// The list, the string or the rows at this place.
    pub(super) fn group(&self, place: Place) -> Option<&Value> {
        place.path().iter().try_fold(self, |value, at| {
            if let Value::Nested(rows) = value { rows.get(*at as usize) } else { None }
        })
    }

    pub(super) fn group_mut(&mut self, place: Place) -> Option<&mut Value> {
        place.path().iter().try_fold(self, |value, at| {
            if let Value::Nested(rows) = value { rows.get_mut(*at as usize) } else { None }
        })
    }

    pub(super) fn numbers_at(&self, place: Place) -> &[i64] {
        self.group(place).map_or(&[], Value::numbers)
    }

    pub(super) fn letters_at(&self, place: Place) -> &[u8] {
        self.group(place).map_or(&[], Value::letters)
    }

    pub(super) fn replace(&mut self, place: Place, new: Value) {
        if let Some(group) = self.group_mut(place) {
            *group = new;
        }
    }

    /// Adds `item` at a place that comes right after all that the value has.
    pub(super) fn put(&mut self, place: Place, item: Value) {
        let Some(parent) = place.parent() else { return *self = item };
        match (self.group_mut(parent), item) {
            (Some(Value::List(numbers)), Value::Int(number)) => numbers.push(number),
            (Some(Value::Nested(rows)), row) => rows.push(row),
            (Some(Value::Int(_) | Value::List(_) | Value::Text(_)) | None, _) => {}
        }
    }

    /// Its rows or elements with these indices, in that order.
    pub(super) fn select(&self, indices: impl Iterator<Item = usize>) -> Value {
        match self {
            Value::Int(number) => Value::Int(*number),
            Value::List(numbers) => {
                Value::List(indices.filter_map(|at| numbers.get(at).copied()).collect())
            }
            Value::Text(text) => Value::of_letters(
                indices.filter_map(|at| text.as_bytes().get(at).copied()).collect(),
            ),
            Value::Nested(rows) => {
                Value::Nested(indices.filter_map(|at| rows.get(at).cloned()).collect())
            }
        }
    }

    /// Adds the rows or elements of a value of the same column.
    pub(super) fn append(&mut self, more: &Value) {
        match (self, more) {
            (Value::List(numbers), more) => numbers.extend(more.numbers()),
            (Value::Text(text), Value::Text(more)) => text.push_str(more),
            (Value::Nested(rows), Value::Nested(more)) => rows.extend_from_slice(more),
            (Value::Int(_) | Value::Text(_) | Value::Nested(_), _) => {}
        }
    }

    /// Its innermost lists or strings, each with its place.
    pub(super) fn leaves(&self) -> Vec<(Place, &Value)> {
        fn collect<'v>(value: &'v Value, place: Place, leaves: &mut Vec<(Place, &'v Value)>) {
            match value {
                Value::Nested(rows) => rows
                    .iter()
                    .enumerate()
                    .for_each(|(at, row)| collect(row, place.child(at), leaves)),
                Value::List(_) | Value::Text(_) => leaves.push((place, value)),
                Value::Int(_) => {}
            }
        }
        let mut leaves = Vec::new();
        collect(self, Place::ROOT, &mut leaves);
        leaves
    }

    /// The place of each number or letter.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        let lone = matches!(self, Value::Int(_)).then_some(Place::ROOT);
        let leaves = self.leaves().into_iter();
        lone.into_iter().chain(leaves.flat_map(|(group, leaf)| group.children(leaf.count())))
    }

    /// Visits each number or letter.
    pub(super) fn each(&self, visit: &mut impl FnMut(i64)) {
        match self {
            Value::Int(number) => visit(*number),
            Value::List(numbers) => numbers.iter().copied().for_each(visit),
            Value::Text(text) => text.bytes().map(i64::from).for_each(visit),
            Value::Nested(rows) => rows.iter().for_each(|row| row.each(visit)),
        }
    }
}
