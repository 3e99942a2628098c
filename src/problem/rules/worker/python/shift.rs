//! `<<`. Starlark drops the high bits when a 32-bit integer is shifted by less than 32.
// The derived traits are unsafe to implement by hand.
#![allow(unsafe_code)]

use std::fmt;

use allocative::Allocative;
use starlark::environment::GlobalsBuilder;
use starlark::values::{
    Heap, NoSerialize, ProvidesStaticType, StarlarkValue, Value, starlark_value,
};
use starlark::{starlark_module, starlark_simple_value};

use crate::problem::rules::worker::meter;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    const _py_powers_of_two: PowersOfTwo = PowersOfTwo;

    #[starlark(speculative_exec_safe)]
    fn _py_shift<'v>(
        #[starlark(require = pos)] number: Value<'v>,
        #[starlark(require = pos)] places: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        meter::waive_step();
        shift(number, places, heap)
    }
}

#[inline]
fn shift<'v>(number: Value<'v>, places: Value<'v>, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
    match (number.unpack_i32(), places.unpack_i32()) {
        (Some(number), Some(places @ 0..32)) => Ok(heap.alloc(i64::from(number) << places)),
        _ => number.left_shift(places, heap),
    }
}

/// Its item `i` is `1 << i`.
#[derive(Debug, ProvidesStaticType, NoSerialize, Allocative)]
struct PowersOfTwo;

starlark_simple_value!(PowersOfTwo);

#[starlark_value(type = "powers")]
impl<'v> StarlarkValue<'v> for PowersOfTwo {
    fn at(&self, places: Value<'v>, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
        match places.unpack_i32() {
            Some(places @ 0..31) => Ok(heap.alloc(1_i32 << places)),
            _ => shift(heap.alloc(1), places, heap),
        }
    }
}

impl fmt::Display for PowersOfTwo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("powers of two")
    }
}
