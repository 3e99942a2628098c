//! Python's results, where Starlark's differ. `source/translation.rs` puts in the calls of the
//! `_py_` functions. Those stand for operators, so they do not count as steps of the rules.

mod arithmetic;
mod comparison;
mod containers;
mod methods;
mod ordering;
mod printing;
mod shift;

use starlark::environment::GlobalsBuilder;

pub use self::arithmetic::{floor_divide, modulo};
use crate::problem::rules::source::Uses;

pub fn register(globals: &mut GlobalsBuilder, uses: Uses) {
    arithmetic::register(globals);
    comparison::register(globals);
    containers::register(globals);
    methods::register(globals);
    shift::register(globals);
    if uses.floats {
        ordering::register(globals);
        printing::register(globals);
    }
}
