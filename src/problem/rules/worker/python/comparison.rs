//! Comparisons that are exact between an integer and a float, and in which `type(1) == int`.

use std::cmp::Ordering;

use num_bigint::BigInt;
use starlark::environment::GlobalsBuilder;
use starlark::starlark_module;
use starlark::values::list::ListRef;
use starlark::values::tuple::TupleRef;
use starlark::values::{Heap, UnpackValue, Value};

use super::arithmetic::{float, rounded};
use crate::problem::rules::source::TYPES;
use crate::problem::rules::worker::meter;

/// Every integer up to this size is a float too.
const EXACT_UP_TO: f64 = ((1_u64 << f64::MANTISSA_DIGITS) - 1) as f64;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    fn _py_eq<'v>(
        #[starlark(require = pos)] left: Value<'v>,
        #[starlark(require = pos)] right: Value<'v>,
    ) -> starlark::Result<bool> {
        meter::waive_step();
        equal(left, right)
    }

    fn _py_ne<'v>(
        #[starlark(require = pos)] left: Value<'v>,
        #[starlark(require = pos)] right: Value<'v>,
    ) -> starlark::Result<bool> {
        meter::waive_step();
        Ok(!equal(left, right)?)
    }

    fn _py_lt<'v>(
        #[starlark(require = pos)] left: Value<'v>,
        #[starlark(require = pos)] right: Value<'v>,
    ) -> starlark::Result<bool> {
        meter::waive_step();
        Ok(compare(left, right)?.is_some_and(Ordering::is_lt))
    }

    fn _py_le<'v>(
        #[starlark(require = pos)] left: Value<'v>,
        #[starlark(require = pos)] right: Value<'v>,
    ) -> starlark::Result<bool> {
        meter::waive_step();
        Ok(compare(left, right)?.is_some_and(Ordering::is_le))
    }

    fn _py_gt<'v>(
        #[starlark(require = pos)] left: Value<'v>,
        #[starlark(require = pos)] right: Value<'v>,
    ) -> starlark::Result<bool> {
        meter::waive_step();
        Ok(compare(left, right)?.is_some_and(Ordering::is_gt))
    }

    fn _py_ge<'v>(
        #[starlark(require = pos)] left: Value<'v>,
        #[starlark(require = pos)] right: Value<'v>,
    ) -> starlark::Result<bool> {
        meter::waive_step();
        Ok(compare(left, right)?.is_some_and(Ordering::is_ge))
    }

    fn _py_in<'v>(
        #[starlark(require = pos)] item: Value<'v>,
        #[starlark(require = pos)] items: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<bool> {
        meter::waive_step();
        contains(items, item, heap)
    }

    fn _py_not_in<'v>(
        #[starlark(require = pos)] item: Value<'v>,
        #[starlark(require = pos)] items: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<bool> {
        meter::waive_step();
        Ok(!contains(items, item, heap)?)
    }
}

fn equal<'v>(left: Value<'v>, right: Value<'v>) -> starlark::Result<bool> {
    if let (Some(left), Some(right)) = (left.unpack_i32(), right.unpack_i32()) {
        return Ok(left == right);
    }
    if let Some(order) = compare_with_float(left, right) {
        return Ok(order == Some(Ordering::Equal));
    }
    if let Some((left, right)) = like_sequences(left, right) {
        return Ok(left.len() == right.len() && first_difference(left, right)?.is_none());
    }
    Ok(left.equals(right)? || names_type(left, right) || names_type(right, left))
}

/// `None` where a NaN decides.
pub fn compare<'v>(left: Value<'v>, right: Value<'v>) -> starlark::Result<Option<Ordering>> {
    if let (Some(left), Some(right)) = (left.unpack_i32(), right.unpack_i32()) {
        return Ok(Some(left.cmp(&right)));
    }
    if let Some(order) = compare_with_float(left, right) {
        return Ok(order);
    }
    let Some((left, right)) = like_sequences(left, right) else {
        return left.compare(right).map(Some);
    };
    match first_difference(left, right)? {
        Some(at) => compare(left[at], right[at]),
        None => Ok(Some(left.len().cmp(&right.len()))),
    }
}

fn contains<'v>(items: Value<'v>, wanted: Value<'v>, heap: Heap<'v>) -> starlark::Result<bool> {
    let Some(items) = sequence(items) else {
        let is_a_type = |text| TYPES.iter().any(|&(_, name)| name == text);
        if wanted.unpack_str().is_some_and(is_a_type)
            && matches!(items.get_type(), "set" | "dict")
            && items.iterate(heap)?.any(|item| names_type(wanted, item))
        {
            return Ok(true);
        }
        return items.is_in(wanted);
    };
    for &item in items {
        if item.ptr_eq(wanted) || equal(item, wanted)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The order of two numbers, if either is a float.
fn compare_with_float(left: Value, right: Value) -> Option<Option<Ordering>> {
    let size = float(left).or(float(right))?.abs();
    let order = rounded(left)?.partial_cmp(&rounded(right)?);
    // Rounding keeps the order, but it can make a tie.
    if order == Some(Ordering::Equal) && size > EXACT_UP_TO {
        return Some(Some(exact(left).cmp(&exact(right))));
    }
    Some(order)
}

/// A whole number or an infinity, as something that sorts: the sign of an infinity comes first.
fn exact(number: Value) -> (i8, Option<BigInt>) {
    match float(number) {
        Some(float) if float.is_infinite() => (float.signum() as i8, None),
        Some(float) => (0, format!("{float:.0}").parse().ok()),
        None => (0, BigInt::unpack_value(number).ok().flatten()),
    }
}

fn sequence<'v>(value: Value<'v>) -> Option<&'v [Value<'v>]> {
    let tuple = TupleRef::from_value(value).map(TupleRef::content);
    tuple.or_else(|| ListRef::from_value(value).map(ListRef::content))
}

/// The items of two lists, or of two tuples.
fn like_sequences<'v>(
    left: Value<'v>,
    right: Value<'v>,
) -> Option<(&'v [Value<'v>], &'v [Value<'v>])> {
    let items = (sequence(left)?, sequence(right)?);
    (left.get_type() == right.get_type()).then_some(items)
}

fn first_difference<'v>(
    left: &[Value<'v>],
    right: &[Value<'v>],
) -> starlark::Result<Option<usize>> {
    for (at, (&left, &right)) in left.iter().zip(right).enumerate() {
        if !left.ptr_eq(right) && !equal(left, right)? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// Whether `text` is what `type` gives for the values that `function` makes.
fn names_type(text: Value, function: Value) -> bool {
    let Some(text) = text.unpack_str() else { return false };
    function.function_name().is_some_and(|function| TYPES.contains(&(function, text)))
}
