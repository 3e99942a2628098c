//! Assignments that change a list or a set in place, where Starlark makes a new one, and the
//! functions on containers that Starlark gets wrong.

use num_bigint::BigInt;
use starlark::environment::GlobalsBuilder;
use starlark::eval::Evaluator;
use starlark::starlark_module;
use starlark::values::list::AllocList;
use starlark::values::{Heap, UnpackValue, Value};

use crate::problem::rules::worker::interpreter::call_method;
use crate::problem::rules::worker::meter;

/// Defines each function as its operation, followed by `overwrite`.
macro_rules! in_place {
    ($($function:ident: $operation:ident),*) => {
        #[starlark_module]
        fn register_in_place(globals: &mut GlobalsBuilder) {
            $(fn $function<'v>(
                #[starlark(require = pos)] old: Value<'v>,
                #[starlark(require = pos)] other: Value<'v>,
                eval: &mut Evaluator<'v, '_, '_>,
            ) -> starlark::Result<Value<'v>> {
                overwrite(old, old.$operation(other, eval.heap())?, eval)
            })*
        }
    };
}

in_place! {
    _py_multiply_in_place: mul,
    _py_subtract_in_place: sub,
    _py_and_in_place: bit_and,
    _py_xor_in_place: bit_xor
}

pub fn register(globals: &mut GlobalsBuilder) {
    register_in_place(globals);
    register_others(globals);
}

#[starlark_module]
fn register_others(globals: &mut GlobalsBuilder) {
    fn _py_or_in_place<'v>(
        #[starlark(require = pos)] old: Value<'v>,
        #[starlark(require = pos)] other: Value<'v>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        if (old.get_type(), other.get_type()) == ("dict", "dict") {
            meter::waive_step();
            return call_method(old, "update", &[other], &[], eval).map(|_| old);
        }
        overwrite(old, old.bit_or(other, eval.heap())?, eval)
    }

    /// Its argument, which the optimiser then cannot take for a constant.
    fn _py_opaque<'v>(#[starlark(require = pos)] value: Value<'v>) -> starlark::Result<Value<'v>> {
        meter::waive_step();
        Ok(value)
    }

    /// Starlark's own count wraps at 32 bits.
    fn enumerate<'v>(
        #[starlark(require = pos)] items: Value<'v>,
        start: Option<Value<'v>>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        let items = items.iterate(heap)?;
        Ok(match start.map(BigInt::unpack_value_err).transpose()? {
            None => heap.alloc(AllocList(items.enumerate())),
            Some(start) => {
                heap.alloc(AllocList(items.enumerate().map(|(at, item)| (&start + at, item))))
            }
        })
    }
}

/// Gives `old` the items of `new`, so that every name for it sees them. A value that is read-only,
/// or that a loop is going over, stays as it is, and the variable gets `new`.
fn overwrite<'v>(
    old: Value<'v>,
    new: Value<'v>,
    eval: &mut Evaluator<'v, '_, '_>,
) -> starlark::Result<Value<'v>> {
    meter::waive_step();
    let refill = match old.get_type() {
        "list" => "extend",
        "set" => "update",
        _ => return Ok(new),
    };
    if old.unpack_frozen().is_some() || call_method(old, "clear", &[], &[], eval).is_err() {
        return Ok(new);
    }
    call_method(old, refill, &[new], &[], eval)?;
    Ok(old)
}
