//! A test whose values are given by name, as on the command line of `table`.

use super::case::{Case, Value};
use super::check::Violation;
use super::model::Format;

/// The longest list that one number fills.
const MOST_FILLED: usize = 10_000;

/// What a variable is given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Given {
    /// An integer, or the value of every element of a list.
    Number(i64),
    Whole(Value),
}

impl Format {
    /// Whether the value with this index in a [`Case`] is an integer or a list of them.
    pub fn takes_numbers(&self, var: usize) -> bool {
        matches!(self.vars[var].empty(), Value::Int(_) | Value::List(_))
    }

    /// Reads a value that is written as one word, or says how to write it.
    pub fn read_word(&self, var: usize, word: &str) -> Result<Value, &'static str> {
        let parts = |separator| word.split(separator).filter(|part| !part.is_empty());
        let list = |text: &str| -> Option<Vec<i64>> {
            text.split(',').filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect()
        };
        let edge = |text: &str| {
            let numbers: Vec<_> =
                text.split('-').map(|end| end.parse().ok()).collect::<Option<_>>()?;
            let (&[from, to], weight) = numbers.split_first_chunk()?;
            (weight.len() < 2).then(|| super::Edge { from, to, weight: weight.first().copied() })
        };
        match self.vars[var].empty() {
            Value::Int(_) => {
                word.parse().map(Value::Int).or(Err("an integer or a range such as 0..100"))
            }
            Value::List(_) => list(word).map(Value::List).ok_or("a range or a list such as 1,2,3"),
            Value::Lists(_) => parts('/')
                .map(list)
                .collect::<Option<_>>()
                .map(Value::Lists)
                .ok_or("lists such as 1,2/3,4"),
            Value::Text(_) => Ok(Value::Text(word.into())),
            Value::Texts(_) => Ok(Value::Texts(parts('/').map(String::from).collect())),
            Value::Edges(_) => parts(',')
                .map(edge)
                .collect::<Option<_>>()
                .map(Value::Edges)
                .ok_or("edges such as 1-2,2-3"),
        }
    }

    /// The test with one given value for each variable, or what makes it invalid.
    pub fn given(&self, given: impl Iterator<Item = Given>) -> Result<Case, String> {
        let mut values = Vec::new();
        for (var, given) in self.vars.iter().zip(given) {
            values.push(match (given, var.count()) {
                (Given::Whole(value), _) => value,
                (Given::Number(number), None) => Value::Int(number),
                (Given::Number(number), Some(count)) => {
                    let count =
                        self.length(count, &values, 0).filter(|count| *count <= MOST_FILLED);
                    let unfit = || format!("one number fills at most {MOST_FILLED} elements");
                    Value::List(vec![number; count.ok_or_else(unfit)?])
                }
            });
        }
        if !self.has_shape(&values) {
            return Err("a length or a letter does not fit the format".into());
        }
        self.check_test(&values).map_err(|Violation { message, .. }| message)?;
        Ok(Case { values })
    }
}
