//! The names that rules can use: outcomes, the questions to the search, `parts` and `scored`.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::fmt;

use allocative::Allocative;
use starlark::environment::{Globals, GlobalsBuilder, LibraryExtension};
use starlark::eval::Evaluator;
use starlark::values::{
    Heap, NoSerialize, ProvidesStaticType, StarlarkValue, Value, starlark_value,
};
use starlark::{starlark_module, starlark_simple_value};

use super::fault::Fault;
use super::judging::{self, Stage};
use super::script::Script;
use super::state::State;
use super::{maths, meter, python, range};
use crate::game::{Move, Outcome};
use crate::problem::rules::source::Uses;

const OUTCOMES: [(&str, Outcome); 3] =
    [("WIN", Outcome::Win), ("LOSE", Outcome::Lose), ("DRAW", Outcome::Draw)];

pub fn globals(uses: Uses) -> Globals {
    use LibraryExtension::{Filter, Map, Print, SetType};
    let mut globals = GlobalsBuilder::extended_by(&[Filter, Map, Print, SetType]);
    for (word, _) in OUTCOMES {
        globals.set(word, word);
    }
    python::register(&mut globals, uses);
    globals
        .with(maths::register)
        .with(range::register)
        .with(judging::register)
        .with(register)
        .build()
}

pub fn outcome_of(value: Value) -> Option<Outcome> {
    let text = value.unpack_str()?;
    OUTCOMES.into_iter().find(|(word, _)| *word == text).map(|(_, outcome)| outcome)
}

/// A position as the rules give it: a plain value, or `parts`. It charges for the work.
#[inline]
pub fn position(value: Value, scratch: &mut Vec<u8>) -> Result<State, Fault> {
    let state = match Parts::from_value(value) {
        Some(Parts(sum)) => sum.clone(),
        None => State::encode(value, scratch)?,
    };
    meter::charge(state.work())?;
    Ok(state)
}

#[derive(Debug, Clone, Copy)]
pub enum Query {
    Outcome,
    Length,
    Grundy,
    Score,
}

pub trait Searcher {
    fn ask<'v>(&self, query: Query, state: &State, heap: Heap<'v>) -> Result<Value<'v>, Fault>;

    /// For the player to move: the score, or else 1, 0 or -1 for a win, a draw or a loss.
    fn value(&self, state: &State) -> Result<i64, Fault>;

    fn moves(&self, state: &State) -> Result<Vec<Move<State>>, Fault>;

    fn show(&self, state: &State) -> Result<String, Fault>;
}

/// The `extra` of an evaluator that may use the search.
#[derive(ProvidesStaticType)]
pub struct Host<'a> {
    pub searcher: &'a dyn Searcher,
    pub script: &'a Script<'a>,
    /// Set while `check` or `interact` runs.
    pub stage: RefCell<Option<Stage>>,
}

pub fn host<'a, 'e>(evaluator: &Evaluator<'_, 'a, 'e>) -> Option<&'a Host<'e>> {
    evaluator.extra?.downcast_ref::<Host>()
}

fn ask<'v>(
    query: Query,
    state: Value<'v>,
    evaluator: &Evaluator<'v, '_, '_>,
) -> starlark::Result<Value<'v>> {
    let Some(Host { searcher, .. }) = host(evaluator) else {
        let what = "the search cannot be asked from `moves`, `ending`, `show` or the top level";
        return Err(
            Fault::mistake(what, "ask in `answer`; for a sum, return `parts([x, y])`").into()
        );
    };
    Ok(searcher.ask(query, &position(state, &mut Vec::new())?, evaluator.heap())?)
}

#[starlark_module]
fn register(globals: &mut GlobalsBuilder) {
    fn outcome<'v>(
        state: Value<'v>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        ask(Query::Outcome, state, eval)
    }

    fn length<'v>(
        state: Value<'v>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        ask(Query::Length, state, eval)
    }

    fn grundy<'v>(
        state: Value<'v>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        ask(Query::Grundy, state, eval)
    }

    fn score<'v>(
        state: Value<'v>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        ask(Query::Score, state, eval)
    }

    fn parts<'v>(games: Value<'v>, heap: Heap<'v>) -> starlark::Result<Parts> {
        let mut scratch = Vec::new();
        let games = games.iterate(heap)?.map(|game| position(game, &mut scratch));
        Ok(Parts(State::sum(&games.collect::<Result<Vec<_>, _>>()?)?))
    }

    fn scored<'v>(points: i64, state: Value<'v>) -> starlark::Result<Scored> {
        let next = State::encode(state, &mut Vec::new())?;
        meter::charge(next.work())?;
        Ok(Scored { points, next })
    }
}

// These two hold bytes, not values, so that rules may change a list after passing it in.

#[derive(Debug, ProvidesStaticType, NoSerialize, Allocative)]
struct Parts(#[allocative(skip)] State);

#[derive(Debug, ProvidesStaticType, NoSerialize, Allocative)]
pub struct Scored {
    pub points: i64,
    #[allocative(skip)]
    pub next: State,
}

starlark_simple_value!(Parts);
starlark_simple_value!(Scored);

#[starlark_value(type = "parts")]
impl<'v> StarlarkValue<'v> for Parts {}

#[starlark_value(type = "scored")]
impl<'v> StarlarkValue<'v> for Scored {}

impl fmt::Display for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Scored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "scored({}, {})", self.points, self.next)
    }
}
