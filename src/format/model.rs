//! A format once it has been read: its variables, its lines and its constraints.

use std::ops::Range;

use super::case::{Case, Value};
use super::expr::{Expr, Relation, Span};
use super::pairs::PairCondition;

/// An input format with its constraints.
///
/// Expressions name slots: one for each variable, then the number of tests, the index `i`, and one
/// for each sum.
#[derive(Debug, Clone, Default)]
pub struct Format {
    pub(super) vars: Vec<Var>,
    pub(super) lines: Vec<Line>,
    /// The name after `tests`, and where it stands.
    pub(super) tests: Option<(String, Range<usize>)>,
    pub(super) sums: Vec<Sum>,
    /// The constraints as the user wrote them.
    pub(super) texts: Vec<String>,
    pub(super) conditions: Vec<Condition>,
    pub(super) pairs: Vec<PairCondition>,
    /// What each slot can hold in some valid input.
    pub(super) domains: Vec<Span>,
    /// A small valid test, which fills a file that needs more tests than it has.
    pub(super) filler: Option<Case>,
}

#[derive(Debug, Clone)]
pub(super) struct Line {
    pub repeat: Option<Expr>,
    pub vars: Range<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Var {
    pub name: String,
    /// Where the name stands in the format.
    pub span: Range<usize>,
    pub kind: Kind,
    /// The number of rows, inside a `repeat`.
    pub repeat: Option<Expr>,
    /// The constraints that say so.
    pub distinct: Option<usize>,
    pub sorted: Option<usize>,
    /// Whether it decides how much input there is.
    pub is_length: bool,
}

#[derive(Debug, Clone)]
pub(super) enum Kind {
    Int,
    List {
        length: Expr,
        permutation: bool,
    },
    /// With no `length`, the string's own slot holds it.
    Text {
        length: Option<Expr>,
        letters: Vec<u8>,
    },
    Grid {
        height: Expr,
        width: Expr,
        letters: Vec<u8>,
    },
    Graph(Graph),
}

#[derive(Debug, Clone)]
pub(super) struct Graph {
    pub vertices: Expr,
    pub edges: Expr,
    pub tree: bool,
    pub directed: bool,
    /// For a directed graph: when directions are ignored.
    pub connected: bool,
    pub acyclic: bool,
    pub loops: bool,
    pub multi: bool,
    /// The third column's name; the graph's slot holds it.
    pub weight: Option<String>,
}

#[derive(Debug, Clone)]
pub(super) struct Sum {
    pub term: Expr,
    /// The variable whose elements it runs over; none if there is one term a test.
    pub lead: Option<usize>,
}

/// One comparison that an input must meet. A chain such as `1 <= n <= 9` is two.
#[derive(Debug, Clone)]
pub(super) struct Condition {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
    /// Each slot that it names, once.
    pub slots: Vec<usize>,
    /// The variable for each of whose elements it holds, if any.
    pub lead: Option<usize>,
    pub reason: Reason,
}

/// Why a condition is there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Reason {
    /// The constraint with this index.
    Constraint(usize),
    /// Part of what a kind of value means, in words.
    Structure(String),
    /// Follows from the rest. It guides generation, and is never held against an input.
    Implied,
}

impl Condition {
    /// With no lead.
    pub fn new(left: Expr, relation: Relation, right: Expr, reason: Reason) -> Condition {
        let mut slots = [left.slots(), right.slots()].concat();
        slots.sort_unstable();
        slots.dedup();
        Condition { left, relation, right, slots, lead: None, reason }
    }
}

impl Var {
    /// 0 for one value, 1 for a sequence, 2 for a list in each row.
    pub fn rank(&self) -> usize {
        usize::from(self.repeat.is_some())
            + usize::from(matches!(self.kind, Kind::List { .. } | Kind::Graph(_)))
    }

    /// Whether its slot stands for anything: its values, its length or its weights.
    pub fn has_numbers(&self) -> bool {
        match &self.kind {
            Kind::Int | Kind::List { .. } => true,
            Kind::Text { length, .. } => length.is_none(),
            Kind::Grid { .. } => false,
            Kind::Graph(graph) => graph.weight.is_some(),
        }
    }

    pub fn is_scalar(&self) -> bool {
        self.rank() == 0 && self.has_numbers()
    }

    pub fn is_permutation(&self) -> bool {
        matches!(self.kind, Kind::List { permutation: true, .. })
    }

    pub fn letters(&self) -> Option<&[u8]> {
        match &self.kind {
            Kind::Text { letters, .. } | Kind::Grid { letters, .. } => Some(letters),
            _ => None,
        }
    }

    /// How many rows or elements it has, at the outermost level.
    pub fn count(&self) -> Option<&Expr> {
        self.repeat.as_ref().or(match &self.kind {
            Kind::List { length, .. } => Some(length),
            Kind::Graph(graph) => Some(&graph.edges),
            Kind::Grid { height, .. } => Some(height),
            Kind::Int | Kind::Text { .. } => None,
        })
    }

    /// The length of one of its lists, strings or grid rows.
    pub fn width(&self) -> Option<&Expr> {
        match &self.kind {
            Kind::List { length, .. } | Kind::Grid { width: length, .. } => Some(length),
            Kind::Text { length, .. } => length.as_ref(),
            Kind::Int | Kind::Graph(_) => None,
        }
    }

    /// Every expression that sets its shape.
    pub fn lengths(&self) -> impl Iterator<Item = &Expr> {
        let vertices = match &self.kind {
            Kind::Graph(graph) => Some(&graph.vertices),
            _ => None,
        };
        [self.count(), self.width(), vertices].into_iter().flatten()
    }

    /// A value of the right kind with nothing in it.
    pub fn empty(&self) -> Value {
        match (&self.kind, self.repeat.is_some()) {
            (Kind::Int, false) => Value::Int(0),
            (Kind::Int, true) | (Kind::List { .. }, false) => Value::List(Vec::new()),
            (Kind::List { .. }, true) => Value::Lists(Vec::new()),
            (Kind::Text { .. }, false) => Value::Text(String::new()),
            (Kind::Text { .. } | Kind::Grid { .. }, _) => Value::Texts(Vec::new()),
            (Kind::Graph(_), _) => Value::Edges(Vec::new()),
        }
    }

    /// What constraints call its slot.
    pub fn number_name(&self) -> String {
        match &self.kind {
            Kind::Graph(Graph { weight: Some(name), .. }) => name.clone(),
            Kind::Text { .. } => format!("|{}|", self.name),
            _ => self.name.clone(),
        }
    }
}

impl Format {
    pub(super) fn tests_slot(&self) -> usize {
        self.vars.len()
    }

    pub(super) fn index_slot(&self) -> usize {
        self.vars.len() + 1
    }

    pub(super) fn sum_slot(&self, sum: usize) -> usize {
        self.vars.len() + 2 + sum
    }

    /// The slot of the plain sum of a variable, if a constraint names it.
    pub(super) fn own_sum(&self, var: usize) -> Option<usize> {
        self.sums.iter().position(|sum| sum.term == Expr::Slot(var)).map(|sum| self.sum_slot(sum))
    }

    /// Whether the slot belongs to the whole file: the number of tests, or a sum.
    pub(super) fn is_file_slot(&self, slot: usize) -> bool {
        slot >= self.vars.len() && slot != self.index_slot()
    }

    /// Of the variables among `slots`, the last of the highest rank, unless all are single values.
    pub(super) fn lead_of(&self, slots: &[usize]) -> Option<usize> {
        let rank = |slot: &usize| self.vars.get(*slot).map_or(0, Var::rank);
        slots.iter().copied().filter(|slot| rank(slot) > 0).max_by_key(|slot| (rank(slot), *slot))
    }

    pub(super) fn require(&mut self, left: Expr, relation: Relation, right: Expr, reason: Reason) {
        let mut condition = Condition::new(left, relation, right, reason);
        condition.lead = self.lead_of(&condition.slots);
        self.conditions.push(condition);
    }

    /// The index of the line that the variable stands on.
    pub(super) fn line_of(&self, var: usize) -> usize {
        self.lines.partition_point(|line| line.vars.end <= var)
    }

    /// The simplest number that the variable allows: the one nearest to zero.
    pub(super) fn origin(&self, var: usize) -> i64 {
        self.domains[var].meet(Span::I64).nearest(0) as i64
    }

    /// The names of one test's values, in order.
    pub fn names(&self) -> Vec<String> {
        self.vars.iter().map(|var| var.name.clone()).collect()
    }

    /// The name after `tests`, if the format has many tests a file.
    pub fn tests_name(&self) -> Option<&str> {
        self.tests.as_ref().map(|(name, _)| name.as_str())
    }

    /// The most tests that one file may hold.
    pub fn most_tests(&self) -> usize {
        usize::try_from(self.domains[self.tests_slot()].hi).unwrap_or(usize::MAX)
    }

    /// Whether the value with this index in a [`Case`] decides how much input there is.
    pub fn is_length(&self, var: usize) -> bool {
        self.vars[var].is_length
    }

    pub fn has_only_integers(&self) -> bool {
        (0..self.vars.len()).all(|var| self.is_integer(var))
    }

    /// Whether the value with this index in a [`Case`] is one integer.
    pub fn is_integer(&self, var: usize) -> bool {
        matches!(self.vars[var].kind, Kind::Int) && self.vars[var].repeat.is_none()
    }
}

impl Value {
    /// What the variable's slot holds at this place.
    pub(super) fn number(&self, row: usize, column: usize) -> i64 {
        match self {
            Value::Int(value) => *value,
            Value::List(values) => values[row],
            Value::Text(text) => text.len() as i64,
            Value::Texts(rows) => rows[row].len() as i64,
            Value::Lists(rows) => rows[row][column],
            Value::Edges(edges) => edges[row].weight.unwrap_or(0),
        }
    }

    /// How many rows or elements it has, at the outermost level.
    pub(super) fn count(&self) -> usize {
        match self {
            Value::Int(_) | Value::Text(_) => 1,
            Value::List(values) => values.len(),
            Value::Texts(rows) => rows.len(),
            Value::Lists(rows) => rows.len(),
            Value::Edges(edges) => edges.len(),
        }
    }

    /// Each place that [`Value::number`] takes, with the index `i` there.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        (0..self.count()).flat_map(move |row| {
            let width = if let Value::Lists(rows) = self { Some(rows[row].len()) } else { None };
            (0..width.unwrap_or(1)).map(move |column| match width {
                Some(_) => Place::within(row, column),
                None => Place::at(row),
            })
        })
    }
}

/// Which number of a variable is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub row: usize,
    pub column: usize,
    /// `i`, from 1.
    pub index: usize,
}

impl Place {
    pub fn at(row: usize) -> Place {
        Place { row, column: 0, index: row + 1 }
    }

    pub fn within(row: usize, column: usize) -> Place {
        Place { row, column, index: column + 1 }
    }
}
