//! The hooks about positions, as a [`Game`] for the search.

use std::cell::RefCell;
use std::fmt::Display;

use starlark::environment::Module;
use starlark::values::list::ListRef;
use starlark::values::{Heap, OwnedFrozenValue, Value};

use super::fault::Fault;
use super::interpreter::Interpreter;
use super::library::{self, Scored};
use super::meter;
use super::script::{Hook, Script};
use super::state::State;
use crate::game::{Game, Moves, Outcome, Stop};
use crate::problem::rules::hints;
use crate::text::{clip, escape_line};

/// It has an interpreter of its own, whose heap can be emptied while `answer` is still running.
pub struct ScriptGame<'v, 'a> {
    script: &'a Script<'a>,
    interpreter: RefCell<Interpreter<'v, 'a, 'a>>,
    /// The current case, where a hook takes it.
    case: RefCell<Option<OwnedFrozenValue>>,
    /// Why the rules last stopped the search, which itself keeps only a message.
    fault: RefCell<Option<Fault>>,
    scratch: RefCell<Vec<u8>>,
}

impl<'v: 'a, 'a> ScriptGame<'v, 'a> {
    pub fn new(script: &'a Script<'a>, module: &'a Module<'v>) -> Self {
        ScriptGame {
            script,
            interpreter: RefCell::new(Interpreter::new(module, script.program)),
            case: RefCell::default(),
            fault: RefCell::default(),
            scratch: RefCell::default(),
        }
    }

    /// Moves on to a new case.
    pub fn begin(&self, case: Option<OwnedFrozenValue>) {
        self.case.replace(case);
        self.fault.take();
    }

    /// Why the rules stopped the search; if they did not, `error` is the search's own objection.
    pub fn fault_or(&self, error: impl Display) -> Fault {
        self.fault.take().unwrap_or_else(|| Fault::unsupported(error))
    }

    pub fn show(&self, state: &State) -> Result<String, Fault> {
        match &self.script.show {
            Some(show) if state.parts().is_none() => self.call(show, state, |text, _| {
                let is_rows = |rows: &ListRef| rows.iter().all(|row| row.unpack_str().is_some());
                Ok(match ListRef::from_value(text).filter(|rows| is_rows(rows)) {
                    Some(rows) => rows.iter().map(Value::to_str).collect::<Vec<_>>().join("\n"),
                    None => text.to_str(),
                })
            }),
            _ => Ok(state.to_string()),
        }
    }

    fn call<T: 'static>(
        &self,
        hook: &Hook,
        state: &State,
        read: impl FnOnce(Value<'v>, Heap<'v>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let case = self.case.borrow();
        let case = case.as_ref().filter(|_| hook.takes_case);
        (self.interpreter.borrow_mut().call(hook, |heap| state.decode(heap), case, read)).map_err(
            |fault| {
                fault.during(|| {
                    let position = escape_line(&*clip(&state.to_string(), 300));
                    format!("in `{}`, at the position {position}", hook.name)
                })
            },
        )
    }

    fn expand(&self, state: &State, moves: &mut Moves<State>) -> Result<Result<(), Stop>, Fault> {
        if let Some(parts) = state.parts() {
            meter::charge(state.work())?;
            return Ok(moves.parts(parts));
        }
        if let Some(ending) = &self.script.ending
            && let Some(outcome) = self.call(ending, state, |value, _| read_ending(value))?
        {
            return Ok(moves.end(outcome));
        }
        let Some(hook) = &self.script.moves else {
            return Err(Fault::mistake(hints::NO_MOVES.0, hints::NO_MOVES.1));
        };
        self.call(hook, state, |list, heap| match ListRef::from_value(list) {
            Some(list) => self.read_moves(list.iter(), moves),
            None => match list.iterate(heap) {
                Ok(items) => self.read_moves(items, moves),
                Err(_) => Err(Fault::mistake(
                    format!("`moves` returned {}", describe(list)),
                    "return a list of the next positions, and `[]` where there is no move",
                )),
            },
        })
    }

    fn read_moves(
        &self,
        items: impl Iterator<Item = Value<'v>>,
        moves: &mut Moves<State>,
    ) -> Result<Result<(), Stop>, Fault> {
        let scratch = &mut *self.scratch.borrow_mut();
        for item in items {
            let told = match Scored::from_value(item) {
                Some(Scored { points, next }) => moves.scored(*points, next),
                None => moves.to(library::position(item, scratch)?),
            };
            if told.is_err() {
                return Ok(told);
            }
        }
        Ok(Ok(()))
    }
}

fn read_ending(value: Value) -> Result<Option<Outcome>, Fault> {
    match library::outcome_of(value) {
        None if !value.is_none() => Err(Fault::mistake(
            format!("`ending` returned {}", describe(value)),
            "return `WIN`, `LOSE` or `DRAW` for the player to move, or `None` to play on",
        )),
        outcome => Ok(outcome),
    }
}

/// A value as an error quotes it.
pub fn describe(value: Value) -> String {
    format!("`{}`", clip(&value.to_repr(), 60))
}

impl<'v: 'a, 'a> Game for &ScriptGame<'v, 'a> {
    type State = State;

    fn moves(&self, state: &State, moves: &mut Moves<State>) -> Result<(), Stop> {
        self.expand(state, moves).unwrap_or_else(|fault| {
            let stop = moves.fail(&fault);
            self.fault.replace(Some(fault));
            Err(stop)
        })
    }

    fn no_move(&self) -> Outcome {
        self.script.no_move
    }

    fn is_scored(&self) -> bool {
        self.script.program.outline.scored
    }
}
