//! The values of one test.

use serde::{Deserialize, Serialize};

/// One test: a value for each name in the format, in the order written. `tests t` is not one.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Case {
    pub values: Vec<Value>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    Int(i64),
    /// A list, a permutation, or an integer inside a `repeat`.
    List(Vec<i64>),
    /// A string; always ASCII.
    Text(String),
    /// A grid's rows, or a string inside a `repeat`.
    Texts(Vec<String>),
    /// A list inside a `repeat`.
    Lists(Vec<Vec<i64>>),
    /// A tree or a graph.
    Edges(Vec<Edge>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Edge {
    pub from: i64,
    pub to: i64,
    pub weight: Option<i64>,
}

impl Value {
    /// Panics unless the format made this an integer.
    pub fn int(&self) -> i64 {
        match self {
            Value::Int(value) => *value,
            _ => panic!("this value is not an integer"),
        }
    }

    /// Panics unless the format made this a grid or a repeated string.
    pub fn texts(&self) -> &[String] {
        match self {
            Value::Texts(rows) => rows,
            _ => panic!("this value is not a grid"),
        }
    }
}
