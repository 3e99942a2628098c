//! A position of the rules' game, and the ways in which a variable of `interact` may hold one.

use std::cmp::Ordering;

use starlark::collections::SmallMap;
use starlark::values::list::{AllocList, ListRef};
use starlark::values::tuple::{AllocTuple, TupleRef};
use starlark::values::{Heap, Value};

use crate::problem::rules::worker::fault::Fault;
use crate::problem::rules::worker::library::{self, Searcher};
use crate::problem::rules::worker::meter;
use crate::problem::rules::worker::state::State;

/// A position may be unpacked into this many variables, as in `a, b = start(case)`.
const MOST_FIELDS: usize = 4;

pub type Locals<'v> = SmallMap<String, Value<'v>>;

/// Its parts in order, none of them a sum. Most positions are their own only part.
#[derive(Debug, Clone)]
pub struct Position(Vec<State>);

/// A sum is the same with or without its empty piles.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        let counts = |part: &&State| part.bytes() != [0];
        self.0.iter().filter(counts).eq(other.0.iter().filter(counts))
    }
}

impl Position {
    pub fn of(states: impl IntoIterator<Item = State>) -> Position {
        let (mut rest, mut parts) = (Vec::from_iter(states), Vec::new());
        while let Some(state) = rest.pop() {
            match state.parts() {
                Some(inner) => rest.extend(inner),
                None => parts.push(state.clone()),
            }
        }
        parts.sort_by(|one, other| one.bytes().cmp(other.bytes()));
        Position(parts)
    }

    /// Each with the points that it gains.
    pub fn moves(&self, searcher: &dyn Searcher) -> Result<Vec<(i64, Position)>, Fault> {
        let mut moves = Vec::new();
        for (at, part) in self.0.iter().enumerate() {
            for step in searcher.moves(part)? {
                meter::charge(self.0.len() as u64)?;
                let mut parts = self.0.clone();
                parts[at] = step.next;
                moves.push((step.points, Position::of(parts)));
            }
        }
        Ok(moves)
    }

    /// As [`Searcher::value`].
    pub fn value(&self, searcher: &dyn Searcher) -> Result<i64, Fault> {
        match &self.0[..] {
            [only] => searcher.value(only),
            parts => searcher.value(&State::sum(parts)?),
        }
    }

    /// The positions after the best moves, unless all moves are as good.
    pub fn best_moves(&self, searcher: &dyn Searcher) -> Result<Vec<Position>, Fault> {
        let mut valued = Vec::new();
        for (points, next) in self.moves(searcher)? {
            valued.push((points.saturating_sub(next.value(searcher)?), next));
        }
        let values = || valued.iter().map(|(value, _)| *value);
        let best = values().max().filter(|_| values().min() != values().max());
        Ok(valued.into_iter().filter(|(value, _)| Some(*value) == best).map(|(_, it)| it).collect())
    }

    pub fn show(&self, searcher: &dyn Searcher) -> Result<String, Fault> {
        let parts = self.0.iter().map(|part| searcher.show(part));
        let text = parts.collect::<Result<Vec<_>, _>>()?.join(" + ").replace('\n', " / ");
        Ok(if text.is_empty() { "nothing".to_owned() } else { text })
    }
}

/// Where `interact` may keep the position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable {
    /// Several are the fields of a tuple.
    names: Vec<String>,
    form: Form,
}

/// A judge has to know which pile is which, where the rules may have sorted them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Form {
    AsItIs,
    Tuple,
    SortedTuple,
    SortedList,
    SortedWithoutZeros,
    Parts,
}

impl Variable {
    pub fn all(locals: &Locals) -> Vec<Variable> {
        use Form::*;
        let names: Vec<String> = locals.keys().cloned().collect();
        let groups = (1..=MOST_FIELDS).flat_map(|fields| names.windows(fields));
        let in_each_form = |names: &[String]| {
            [AsItIs, Tuple, SortedTuple, SortedList, SortedWithoutZeros, Parts]
                .map(|form| Variable { names: names.to_vec(), form })
        };
        groups.flat_map(in_each_form).collect()
    }

    pub fn is_among(&self, locals: &Locals) -> bool {
        self.names.iter().all(|name| locals.contains_key(name))
    }

    /// `None` if it holds nothing that could be a position.
    pub fn read<'v>(&self, locals: &Locals<'v>, heap: Heap<'v>) -> Option<Position> {
        let state = |value| library::position(value, &mut Vec::new()).ok();
        let values = self.names.iter().map(|name| locals.get(name).copied());
        let mut items: Vec<Value> = values.collect::<Option<_>>()?;
        match items[..] {
            [only] if self.form == Form::AsItIs => return Some(Position::of([state(only)?])),
            [only] => {
                let list = ListRef::from_value(only).map(ListRef::content);
                items = list.or_else(|| Some(TupleRef::from_value(only)?.content()))?.to_vec();
            }
            _ => {}
        }
        // Only values of one kind are sure to be in a total order.
        let is_sortable = || {
            ["int", "string"].iter().any(|kind| items.iter().all(|item| item.get_type() == *kind))
        };
        let whole = match self.form {
            Form::AsItIs => return None,
            Form::Parts => {
                return Some(Position::of(
                    items.into_iter().map(state).collect::<Option<Vec<_>>>()?,
                ));
            }
            Form::Tuple => heap.alloc(AllocTuple(items)),
            _ if !is_sortable() => return None,
            form => {
                items.retain(|item| {
                    form != Form::SortedWithoutZeros || item.unpack_i32() != Some(0)
                });
                items.sort_by(|one, other| one.compare(*other).unwrap_or(Ordering::Equal));
                match form {
                    Form::SortedList => heap.alloc(AllocList(items)),
                    _ => heap.alloc(AllocTuple(items)),
                }
            }
        };
        Some(Position::of([state(whole)?]))
    }
}
