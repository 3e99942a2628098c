//! A format once it has been read: its variables, their layout and their constraints.

use std::ops::Range;
use std::sync::Arc;

use super::case::{Case, Value};
use super::expr::{Expr, Relation, Span};
use super::kind::{Integer, Kind};
use super::pairs::PairCondition;
use super::taken::Direction;
use super::view::Field;

/// An input format with its constraints.
#[derive(Debug, Clone, Default)]
pub struct Format {
    /// The slots that expressions name: first the columns of a [`Case`], then the number of tests,
    /// the index `i`, and whatever constraints derive from the columns.
    pub(super) vars: Vec<Var>,
    /// How many of those are columns.
    pub(super) stored: usize,
    pub(super) layout: Vec<Node>,
    pub(super) fields: Vec<Field>,
    pub(super) has_tests: bool,
    /// The slots that are sums over the file.
    pub(super) sums: Vec<usize>,
    /// The constraints as the user wrote them.
    pub(super) texts: Vec<String>,
    pub(super) conditions: Vec<Condition>,
    pub(super) pairs: Vec<PairCondition>,
    pub(super) distinct_rows: Vec<DistinctRows>,
    pub(super) unlike_strings: Vec<UnlikeStrings>,
    pub(super) chains: Vec<Chain>,
    /// What each slot can hold in some valid input.
    pub(super) domains: Vec<Span>,
    /// A small valid test, which fills a file that needs more tests than it has.
    pub(super) filler: Option<Case>,
}

/// A part of a test's text.
#[derive(Debug, Clone)]
pub(super) enum Node {
    /// One number, word or string of this column.
    Token(usize),
    LineEnd,
    /// A block of lines, or a list within a line. `columns` are all those in its body.
    Repeat {
        count: Expr,
        columns: Vec<usize>,
        body: Vec<Node>,
    },
    /// The body of the kind that the `tag` column has here. `columns` are those of all kinds.
    Choice {
        tag: usize,
        columns: Vec<usize>,
        kinds: Vec<Vec<Node>>,
    },
}

#[derive(Debug, Clone)]
pub(super) struct Var {
    /// What constraints call it.
    pub name: String,
    /// Where it is declared.
    pub span: Range<usize>,
    pub kind: Arc<dyn Kind>,
    pub role: Role,
    /// One for each level, the outermost first. A string's letters are a level too.
    pub lengths: Vec<Expr>,
    /// If only some kinds of row have it. The others hold 0, or an empty list.
    pub presence: Option<Presence>,
    /// The index of the outermost line or block that it stands in.
    pub block: usize,
    pub distinct: Option<Distinct>,
    pub order: Option<Order>,
    /// Whether it decides how much input there is.
    pub is_length: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Role {
    Column,
    Tests,
    /// From 1, at this level of a place, or else at its last.
    Index(Option<usize>),
    /// Over the whole file.
    Sum(Summed),
    /// Within one test, for each place of the variable's own lengths.
    Tally(Summed),
    /// Another place of a column: `a[1]`, `a[i+1]` or `g[j][i]`.
    Element {
        of: usize,
        subscripts: Vec<Subscript>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Summed {
    pub term: Expr,
    /// Each slot that the term names, once.
    pub slots: Vec<usize>,
    /// The variable whose places it runs over; none if there is one term a test.
    pub lead: Option<usize>,
    pub method: Method,
}

/// What a sum or a tally makes of its terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Add,
    /// The same, where the term is a comparison, and so 0 or 1.
    Count,
    /// For each place, the sum of its list up to there.
    Running,
    /// For each place, how often its term occurs in the list of this column.
    Occurrences(usize),
    /// For each list, how many different terms it has.
    Different,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Subscript {
    /// So far from where a condition is being held, at that place's `level`.
    Step { level: usize, shift: i128 },
    /// From 1.
    At(Expr),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Presence {
    pub tag: usize,
    /// A bit for each kind of row.
    pub kinds: u64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Distinct {
    /// The index of the constraint that says so; none for a permutation.
    pub constraint: Option<usize>,
    /// It holds among the places that share this many levels.
    pub depth: usize,
}

/// Within each innermost list. Equal neighbours are in order.
#[derive(Debug, Clone, Copy)]
pub(super) struct Order {
    pub constraint: usize,
    pub direction: Direction,
}

/// No two rows have the same numbers and strings in all of these columns.
#[derive(Debug, Clone)]
pub(super) struct DistinctRows {
    pub constraint: usize,
    pub columns: Vec<usize>,
    /// The depth of a row's place.
    pub depth: usize,
}

/// `s != t`, in each row that has the two.
#[derive(Debug, Clone)]
pub(super) struct UnlikeStrings {
    pub constraint: usize,
    pub columns: [usize; 2],
}

/// Columns whose numbers rise along each row and on into the next, as the ends of sorted, disjoint
/// segments do. It follows from conditions, and only guides generation.
#[derive(Debug, Clone)]
pub(super) struct Chain {
    /// Each column, and the least gap from it to the next.
    pub links: Vec<(usize, i128)>,
    /// In which the rows follow each other.
    pub direction: Direction,
}

/// One comparison that an input must meet. A chain such as `1 <= n <= 9` is two.
#[derive(Debug, Clone)]
pub(super) struct Condition {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
    /// Each slot that it names, once.
    pub slots: Vec<usize>,
    /// The variable for each of whose places it holds, if any.
    pub lead: Option<usize>,
    /// Whether some places may lack one of its slots, so that it says nothing there.
    pub is_partial: bool,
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

impl Presence {
    /// The rows that have both. Rows of two different tags are taken to be none.
    pub fn both(first: Option<Presence>, second: Option<Presence>) -> Option<Presence> {
        let (Some(first), Some(second)) = (first, second) else { return first.or(second) };
        let kinds = if first.tag == second.tag { first.kinds & second.kinds } else { 0 };
        Some(Presence { kinds, ..first })
    }
}

impl Condition {
    /// With no lead.
    pub fn new(left: Expr, relation: Relation, right: Expr, reason: Reason) -> Condition {
        let slots = Expr::slots_of(&[&left, &right]);
        Condition { left, relation, right, slots, lead: None, is_partial: false, reason }
    }
}

impl Var {
    /// A single integer.
    pub fn new(name: impl Into<String>, role: Role) -> Var {
        Var {
            name: name.into(),
            span: 0..0,
            kind: Arc::new(Integer),
            role,
            lengths: Vec::new(),
            presence: None,
            block: 0,
            distinct: None,
            order: None,
            is_length: false,
        }
    }

    /// 0 for one number, 1 for a list or a string, 2 for one of those in each row, and so on.
    pub fn rank(&self) -> usize {
        self.lengths.len()
    }

    /// In the order that shrinking prefers.
    pub fn letters(&self) -> Option<&[u8]> {
        self.kind.letters()
    }

    /// How many rows or elements it has, at the outermost level.
    pub fn count(&self) -> Option<&Expr> {
        self.lengths.first()
    }

    /// What stands at a place of this depth before anything is put there.
    pub fn empty(&self, depth: usize) -> Value {
        match self.rank() - depth {
            0 => Value::Int(0),
            1 if self.letters().is_some() => Value::Text(String::new()),
            1 => Value::List(Vec::new()),
            _ => Value::Nested(Vec::new()),
        }
    }

    pub fn is_element(&self) -> bool {
        matches!(self.role, Role::Element { .. })
    }

    /// Whether it differs from place to place.
    pub fn is_indexed(&self) -> bool {
        self.rank() > 0 || matches!(self.role, Role::Index(_))
    }

    /// If it is a plain sum or count.
    pub fn summed(&self) -> Option<&Summed> {
        match &self.role {
            Role::Sum(summed) | Role::Tally(summed) => {
                Some(summed).filter(|it| matches!(it.method, Method::Add | Method::Count))
            }
            Role::Column | Role::Tests | Role::Index(_) | Role::Element { .. } => None,
        }
    }
}

impl Format {
    pub(super) fn columns(&self) -> Range<usize> {
        0..self.stored
    }

    pub(super) fn tests_slot(&self) -> usize {
        self.stored
    }

    pub(super) fn index_slot(&self) -> usize {
        self.stored + 1
    }

    /// The tallies, each after those that its term names.
    pub(super) fn tallies(&self) -> impl Iterator<Item = (usize, &Summed)> {
        self.vars.iter().enumerate().skip(self.stored).filter_map(|(slot, var)| {
            if let Role::Tally(summed) = &var.role { Some((slot, summed)) } else { None }
        })
    }

    /// The column that an element is of; any other slot is its own.
    pub(super) fn base_of(&self, slot: usize) -> usize {
        if let Role::Element { of, .. } = self.vars[slot].role { of } else { slot }
    }

    /// The slot of the plain sum of a column over the file, if a constraint names it.
    pub(super) fn own_sum(&self, var: usize) -> Option<usize> {
        let is_own =
            |sum: &usize| self.vars[*sum].summed().is_some_and(|it| it.term == Expr::Slot(var));
        self.sums.iter().copied().find(is_own)
    }

    /// Whether the slot belongs to the whole file: the number of tests, or a sum.
    pub(super) fn is_file_slot(&self, slot: usize) -> bool {
        matches!(self.vars[slot].role, Role::Tests | Role::Sum(_))
    }

    /// Of these slots, the last of the highest rank, unless all are single values.
    pub(super) fn lead_of(&self, slots: &[usize]) -> Option<usize> {
        let key = |slot: &usize| (self.vars[*slot].rank(), !self.vars[*slot].is_element(), *slot);
        slots.iter().copied().filter(|slot| self.vars[*slot].rank() > 0).max_by_key(key)
    }

    pub(super) fn require(&mut self, left: Expr, relation: Relation, right: Expr, reason: Reason) {
        let mut condition = Condition::new(left, relation, right, reason);
        let mut vars = condition.slots.iter().map(|slot| &self.vars[*slot]);
        condition.is_partial = vars.any(|var| var.presence.is_some() || var.is_element());
        condition.lead = self.lead_of(&condition.slots);
        self.conditions.push(condition);
    }

    /// Requires `least <= most`, as part of what a kind of value means.
    pub(super) fn structure(&mut self, least: Expr, most: Expr, why: &str) {
        self.require(least, Relation::AtMost, most, Reason::Structure(why.to_owned()));
    }

    pub(super) fn imply(&mut self, least: Expr, most: Expr) {
        self.require(least, Relation::AtMost, most, Reason::Implied);
    }

    /// The conditions that the user wrote about a column or its elements.
    pub(super) fn constraints_on(&self, var: usize) -> impl Iterator<Item = &Condition> {
        self.conditions.iter().filter(move |condition| {
            matches!(condition.reason, Reason::Constraint(_))
                && condition.slots.iter().any(|slot| self.base_of(*slot) == var)
        })
    }

    /// The simplest number that the variable allows: its first letter, or the one nearest to zero.
    pub(super) fn origin(&self, var: usize) -> i64 {
        match self.vars[var].letters() {
            Some(letters) => letters[0].into(),
            None => self.domains[var].meet(Span::I64).nearest(0) as i64,
        }
    }

    /// One test's values as the rules see them, in order.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    pub fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.name.clone()).collect()
    }

    /// The name after `tests`, if the format has many tests a file.
    pub fn tests_name(&self) -> Option<&str> {
        self.has_tests.then(|| self.vars[self.tests_slot()].name.as_str())
    }

    /// The most tests that one file may hold.
    pub fn most_tests(&self) -> usize {
        usize::try_from(self.domains[self.tests_slot()].hi).unwrap_or(usize::MAX)
    }

    pub fn has_only_integers(&self) -> bool {
        self.columns().all(|var| self.is_scalar(var))
    }

    /// Whether the column is one number.
    pub(super) fn is_scalar(&self, var: usize) -> bool {
        self.vars[var].rank() == 0
    }

    pub(super) fn scalars(&self) -> Vec<usize> {
        self.columns().filter(|var| self.is_scalar(*var)).collect()
    }
}
