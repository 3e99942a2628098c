//! The kinds of value, one file each. A column is plain integers but for what its kind overrides.

mod brackets;
mod digits;
mod graph;
mod line;
mod parents;
mod permutation;
mod polygon;
mod real;
mod row_number;
mod rows;
mod string;
mod word;

use std::fmt::Debug;

pub(super) use graph::Graph;
pub(super) use row_number::RowNumber;
pub(super) use rows::{RowsSoFar, declare_in_row, declare_rows};

use super::case::{Case, Value};
use super::check::Violation;
use super::choices::Choices;
use super::declare::{Arguments, Declared, Declarer};
use super::draft::Draft;
use super::enumerate::Walk;
use super::generate::{Drawing, Numbers, Patterns, Window, list_shapes};
use super::model::{Format, Var};
use super::place::Place;
use super::read::{Read, Reader};
use super::shrink::{Cutting, Shrinker};
use super::syntax::{Name, Parsed};

/// A kind that can stand after `=`.
pub(super) struct Known {
    pub name: &'static str,
    pub usage: &'static str,
    pub placement: Placement,
    pub declare: fn(&mut Declarer, &Name, &mut Arguments) -> Parsed<Declared>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    Token,
    /// Tokens within one line.
    List,
    RestOfLine,
    /// Lines of its own.
    Block,
}

pub(super) const KINDS: [Known; 12] = [
    string::STRING,
    string::GRID,
    permutation::PERMUTATION,
    graph::TREE,
    graph::GRAPH,
    real::REAL,
    word::WORD,
    digits::DIGITS,
    line::LINE,
    brackets::BRACKETS,
    parents::PARENTS,
    polygon::POLYGON,
];

/// What the code that knows no kinds may do with a column's numbers.
#[derive(Debug, Clone, Copy)]
pub(super) struct Traits {
    /// They are amounts: larger ones make a larger test, and they can be added and scaled.
    pub are_amounts: bool,
    /// Each can be chosen by itself. Otherwise they make sense only together.
    pub are_independent: bool,
    /// They name vertices, and the kind itself renumbers them.
    pub are_vertices: bool,
    /// Changing one of them is worth a try, in mutation and in shrinking.
    pub are_editable: bool,
    /// In enumeration, one that is further from the simplest makes a test heavier.
    pub have_weight: bool,
}

impl Traits {
    pub const AMOUNTS: Traits = Traits {
        are_amounts: true,
        are_independent: true,
        are_vertices: false,
        are_editable: true,
        have_weight: true,
    };
    /// Letters and words.
    pub const SYMBOLS: Traits = Traits { are_amounts: false, ..Traits::AMOUNTS };
}

/// In each method, `var` is the column that has this kind.
pub(super) trait Kind: Debug + Send + Sync {
    fn traits(&self) -> Traits {
        Traits::AMOUNTS
    }

    /// For a column of letters: those allowed, in the order that shrinking prefers.
    fn letters(&self) -> Option<&[u8]> {
        None
    }

    /// How many levels make one value of letters: 1 for a string, and 2 for a grid.
    fn levels(&self) -> usize {
        1
    }

    /// The column that holds a string's length, where no other value gives that.
    fn own_length(&self) -> Option<usize> {
        None
    }

    /// Whether a string is a number, too long to be an integer.
    fn is_long_number(&self) -> bool {
        false
    }

    /// Whether it is the `i` of a length.
    fn is_row_number(&self) -> bool {
        false
    }

    /// The words that its numbers stand for, from 0.
    fn words(&self) -> Option<&[String]> {
        None
    }

    /// Its numbers are in units of this decimal place.
    fn decimals(&self) -> u32 {
        0
    }

    /// What `validator.py` has to know of it, beyond what the methods above say.
    fn as_data(&self) -> serde_json::Value {
        serde_json::json!({})
    }

    fn as_graph(&self) -> Option<&Graph> {
        None
    }

    /// Adds the conditions that the kind brings, after the user's.
    fn require(&self, _format: &mut Format, _var: usize) {}

    /// Adds what follows from the kind once the domains are known, or says why they do not suit it.
    fn imply(&self, _format: &mut Format, _var: usize) -> Result<(), String> {
        Ok(())
    }

    fn read(&self, reader: &mut Reader, var: usize, place: Place) -> Read<Value> {
        reader.integer_of(var, place).map(Value::Int)
    }

    /// One of its numbers as the input has it.
    fn spell(&self, number: i64, out: &mut String) {
        out.push_str(itoa::Buffer::new().format(number));
    }

    /// What an error calls the token at this place.
    fn describe(&self, var: &Var, place: Place) -> String {
        match place.path() {
            [] => var.name.clone(),
            [at] => format!("value {} of {}", at + 1, var.name),
            [.., row, at] => format!("value {} of {} in row {}", at + 1, var.name, row + 1),
        }
    }

    /// What no condition says, for one innermost list.
    fn check(&self, _site: Site) -> Result<(), Violation> {
        Ok(())
    }

    fn draw(&self, draft: &mut Draft, var: usize, drawing: &mut Drawing) -> Option<()> {
        drawing.numbers(draft, var)
    }

    /// For a list whose aim leaves that to chance.
    fn pattern(&self, choices: &mut dyn Choices) -> Numbers {
        Numbers::any(choices)
    }

    /// A tiny test's window of integers, in this kind's units.
    fn window(&self, window: Window, _choices: &mut dyn Choices) -> Window {
        window
    }

    /// Its hard shapes, each with its name.
    fn shapes(&self, format: &Format, var: usize) -> Vec<(String, Patterns)> {
        list_shapes(&format.vars[var])
    }

    fn enumerate(&self, draft: &mut Draft, var: usize, walk: &mut Walk) -> Option<()> {
        walk.numbers(draft, var)
    }

    /// Fills the column with what is valid and nearest to its `old` value.
    fn repair(&self, draft: &mut Draft, var: usize, old: &[Value]) -> Option<()> {
        draft.fill_near(var, &old[var])
    }

    /// A mutation of its own, in one innermost list. The result may need repair.
    fn edit(&self, _editing: Editing, _choices: &mut dyn Choices) -> Option<()> {
        None
    }

    /// Its part in a cut, before lists are trimmed to their new lengths.
    fn cut(&self, _format: &Format, _case: &mut Case, _var: usize, _cutting: &Cutting) {}

    /// Its part in appending `other`, before the lists are. It may give the new length.
    fn join(&self, _case: &Case, _other: &mut Case, _var: usize, _length: usize) -> Option<i64> {
        None
    }

    /// Shrinking steps of its own, in one innermost list.
    fn simplify(&self, _shrinker: &mut Shrinker, _test: usize, _var: usize, _group: Place) {}

    /// How far from simple a number is. A negative one is a little less simple than its twin.
    fn distance(&self, number: i64, origin: i64) -> u64 {
        plain_distance(number, origin)
    }
}

fn plain_distance(number: i64, origin: i64) -> u64 {
    number.abs_diff(origin).saturating_mul(2).saturating_add((number < origin).into())
}

/// One innermost list of a test.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub format: &'a Format,
    pub values: &'a [Value],
    pub var: usize,
    pub group: Place,
}

impl Site<'_> {
    /// About the element with this index.
    fn violation(self, at: usize, message: String) -> Violation {
        Violation { var: self.var, place: self.group.child(at), message }
    }
}

/// The same, to be changed.
pub(super) struct Editing<'a> {
    pub format: &'a Format,
    pub case: &'a mut Case,
    pub var: usize,
    pub group: Place,
}

#[derive(Debug)]
pub(super) struct Integer;

impl Kind for Integer {}
