//! A test as the rules and the library see it: a value for each name, put together from columns.

use serde::{Deserialize, Serialize};

use super::case::{Case, Value};
use super::place::Place;

/// A name of the format. It is plain data, so the rules' process can be sent one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub(super) view: View,
}

/// How to read a value at one place. A `usize` is a column.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum View {
    Integer(usize),
    Real {
        column: usize,
        decimals: u32,
    },
    Word {
        column: usize,
        words: Vec<String>,
    },
    Text(usize),
    Tuple(Vec<View>),
    /// As many items as the column has rows here.
    List {
        column: usize,
        item: Box<View>,
    },
    /// For each kind of row: its label, and the values after that.
    Row {
        tag: usize,
        kinds: Vec<(String, Vec<View>)>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Datum<'a> {
    Int(i64),
    Real(f64),
    Text(&'a str),
    List(Vec<Datum<'a>>),
    Tuple(Vec<Datum<'a>>),
}

impl Field {
    pub fn of<'a>(&'a self, case: &'a Case) -> Datum<'a> {
        self.view.read(&case.values, Place::ROOT)
    }
}

impl View {
    pub fn list(self) -> View {
        View::List { column: self.columns()[0], item: Box::new(self) }
    }

    /// Those that it reads, the first of which it always has.
    pub fn columns(&self) -> Vec<usize> {
        match self {
            View::Integer(column)
            | View::Text(column)
            | View::Real { column, .. }
            | View::Word { column, .. } => vec![*column],
            View::List { item, .. } => item.columns(),
            View::Tuple(parts) => parts.iter().flat_map(View::columns).collect(),
            View::Row { tag, kinds } => {
                let parts = kinds.iter().flat_map(|(_, parts)| parts).flat_map(View::columns);
                [*tag].into_iter().chain(parts).collect()
            }
        }
    }

    fn read<'a>(&'a self, values: &'a [Value], place: Place) -> Datum<'a> {
        let number = |column: &usize| values[*column].number(place);
        match self {
            View::Integer(column) => Datum::Int(number(column)),
            // Parsing rounds once, as a program's reading of the same digits does.
            View::Real { column, decimals } => {
                Datum::Real(format!("{}e-{decimals}", number(column)).parse().unwrap_or(f64::NAN))
            }
            View::Word { column, words } => Datum::Text(&words[number(column) as usize]),
            View::Text(column) => {
                Datum::Text(str::from_utf8(values[*column].letters_at(place)).unwrap_or_default())
            }
            View::Tuple(parts) => {
                Datum::Tuple(parts.iter().map(|part| part.read(values, place)).collect())
            }
            View::List { column, item } => {
                let rows = place.children(values[*column].group(place).map_or(0, Value::count));
                Datum::List(rows.map(|row| item.read(values, row)).collect())
            }
            View::Row { tag, kinds } => {
                let (label, parts) = &kinds[number(tag) as usize];
                let label = label.parse().map_or(Datum::Text(label), Datum::Int);
                let parts = parts.iter().map(|part| part.read(values, place));
                Datum::Tuple([label].into_iter().chain(parts).collect())
            }
        }
    }
}
