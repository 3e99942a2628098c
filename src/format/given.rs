//! A test whose values are given by name, as on the command line of `table`.

use super::case::{Case, Value};
use super::check::Violation;
use super::family::{Family, MOST_FILLED};
use super::model::Format;
use super::place::Place;
use super::view::View;

/// What a name is given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Given {
    /// An integer, or the value of every element of a list.
    Number(i64),
    /// A value for each of its columns.
    Whole(Vec<Value>),
    Family(Family),
}

fn parts(text: &str, separator: char) -> impl Iterator<Item = &str> {
    text.split(separator).filter(|part| !part.is_empty())
}

impl Format {
    /// Whether the field with this index is an integer or a list of them.
    pub fn takes_numbers(&self, field: usize) -> bool {
        match &self.fields[field].view {
            View::List { item, .. } => matches!(**item, View::Integer(_)),
            view => matches!(view, View::Integer(_)),
        }
    }

    /// Reads a field's value that is written as one word, or says how to write it.
    pub fn read_word(&self, field: usize, word: &str) -> Result<Given, &'static str> {
        let columns = self.fields[field].view.columns();
        let (first, of) = (columns[0], &self.vars[columns[0]]);
        if let Some(family) = self.read_family(first, word).filter(|_| columns.len() == 1) {
            return Ok(Given::Family(family));
        }
        let list = |text| {
            parts(text, ',')
                .map(|part| self.read_token(first, part))
                .collect::<Option<_>>()
                .map(Value::List)
        };
        let text = |text: &str| Value::Text(text.to_owned());
        let value = match (of.rank(), of.letters().is_some()) {
            (1, false) if columns.len() > 1 && of.kind.words().is_none() => {
                return self.read_tuples(&columns, word).ok_or("edges or points such as 1-2,2-3");
            }
            _ if columns.len() > 1 => {
                return Err("no value here: a table cannot give rows of this shape");
            }
            (0, _) if self.takes_numbers(field) => {
                word.parse().map(Value::Int).or(Err("an integer or a range such as 0..100"))
            }
            (0, _) => self
                .read_token(first, word)
                .map(Value::Int)
                .ok_or("one value, written as in an input"),
            (1, false) => {
                list(word).ok_or("a range, a list such as 1,2,3, or a family such as 1,2...")
            }
            (2, false) => parts(word, '/')
                .map(list)
                .collect::<Option<_>>()
                .map(Value::Nested)
                .ok_or("lists such as 1,2/3,4"),
            (1, true) => Ok(text(word)),
            (2, true) => Ok(Value::Nested(parts(word, '/').map(text).collect())),
            (3.., _) => Err("no value here: a table cannot give lists that nest so deep"),
        };
        value.map(|value| Given::Whole(vec![value]))
    }

    fn read_tuples(&self, columns: &[usize], word: &str) -> Option<Given> {
        let mut lists = vec![Vec::new(); columns.len()];
        for tuple in parts(word, ',') {
            let numbers: Vec<i64> =
                tuple.split('-').map(|part| part.parse().ok()).collect::<Option<_>>()?;
            (numbers.len() == columns.len()).then_some(())?;
            lists.iter_mut().zip(numbers).for_each(|(list, number)| list.push(number));
        }
        Some(Given::Whole(lists.into_iter().map(Value::List).collect()))
    }

    /// The test with one given value for each field, or what makes it invalid. `own_length` is
    /// for a family of strings whose length no other name decides.
    pub fn given(
        &self,
        given: impl Iterator<Item = Given>,
        own_length: Option<usize>,
    ) -> Result<Case, String> {
        let mut values: Vec<Value> = self.columns().map(|var| self.vars[var].empty(0)).collect();
        for (field, given) in self.fields.iter().zip(given) {
            let columns = field.view.columns();
            let whole = match given {
                Given::Whole(whole) => whole,
                Given::Family(family) => {
                    vec![self.member(columns[0], &family, &values, own_length)?]
                }
                Given::Number(number) if self.is_scalar(columns[0]) => vec![Value::Int(number)],
                Given::Number(number) => {
                    let count = self
                        .extent(columns[0], &values, Place::ROOT)
                        .filter(|count| *count <= MOST_FILLED);
                    let unfit = || format!("one number fills at most {MOST_FILLED} elements");
                    vec![Value::List(vec![number; count.ok_or_else(unfit)?])]
                }
            };
            for (var, value) in columns.into_iter().zip(whole) {
                if let Some(length) = self.vars[var].kind.own_length() {
                    let lengths = value.texts().into_iter().map(|text| text.len() as i64);
                    values[length] = if self.is_scalar(length) {
                        Value::Int(lengths.sum())
                    } else {
                        Value::List(lengths.collect())
                    };
                }
                values[var] = value;
            }
        }
        if !self.has_shape(&values) {
            return Err("a length or a letter does not fit the format".into());
        }
        self.check_test(&values).map_err(|Violation { message, .. }| message)?;
        Ok(Case { values })
    }
}
