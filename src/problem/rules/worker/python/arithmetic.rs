//! Division, where a float or a large integer takes part.

use num_bigint::{BigInt, Sign};
use starlark::environment::GlobalsBuilder;
use starlark::starlark_module;
use starlark::values::float::{StarlarkFloat, UnpackFloat};
use starlark::values::{Heap, UnpackValue, Value, ValueLike};

use super::printing;
use crate::problem::rules::worker::meter;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    /// Starlark rounds two integers before it divides them, and Python only the quotient.
    fn _py_divide<'v>(
        #[starlark(require = pos)] left: Value<'v>,
        #[starlark(require = pos)] right: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        meter::waive_step();
        let rough = left.div(right, heap)?;
        if left.unpack_i32().is_some() && right.unpack_i32().is_some() {
            return Ok(rough);
        }
        Ok(match (BigInt::unpack_value(left)?, BigInt::unpack_value(right)?) {
            (Some(left), Some(right)) => heap.alloc(quotient(&left, &right)),
            _ => rough,
        })
    }

    fn _py_floor_divide<'v>(
        #[starlark(require = pos)] left: Value<'v>,
        #[starlark(require = pos)] right: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        meter::waive_step();
        floor_divide(left, right, heap)
    }

    fn _py_modulo<'v>(
        #[starlark(require = pos)] left: Value<'v>,
        #[starlark(require = pos)] right: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        meter::waive_step();
        match left.unpack_str() {
            Some(template) => printing::interpolate(template, right, heap),
            None => modulo(left, right, heap),
        }
    }
}

pub fn floor_divide<'v>(
    left: Value<'v>,
    right: Value<'v>,
    heap: Heap<'v>,
) -> starlark::Result<Value<'v>> {
    match float_divmod(left, right) {
        Some((quotient, _)) => Ok(heap.alloc(quotient)),
        None => left.floor_div(right, heap),
    }
}

pub fn modulo<'v>(
    left: Value<'v>,
    right: Value<'v>,
    heap: Heap<'v>,
) -> starlark::Result<Value<'v>> {
    match float_divmod(left, right) {
        Some((_, remainder)) => Ok(heap.alloc(remainder)),
        None => left.percent(right, heap),
    }
}

/// The value, if it is a float.
pub fn float(value: Value) -> Option<f64> {
    value.downcast_ref::<StarlarkFloat>().map(|float| float.0)
}

/// The nearest float, if the value is a float or an integer.
pub fn rounded(value: Value) -> Option<f64> {
    UnpackFloat::unpack_value(value).ok().flatten().map(|float| float.0)
}

/// For two numbers of which one is a float, and the second is not 0. The quotient is worked out
/// from the exact remainder, so `1 // 0.1` is 9, though `1 / 0.1` rounds up to 10.
fn float_divmod(left: Value, right: Value) -> Option<(f64, f64)> {
    float(left).or(float(right))?;
    let dividend = rounded(left)?;
    let divisor = rounded(right).filter(|&divisor| divisor != 0.0)?;
    let mut remainder = dividend % divisor;
    let mut quotient = (dividend - remainder) / divisor;
    if remainder == 0.0 {
        remainder = 0_f64.copysign(divisor);
    } else if (remainder < 0.0) != (divisor < 0.0) {
        remainder += divisor;
        quotient -= 1.0;
    }
    let whole = if quotient == 0.0 {
        0_f64.copysign(dividend / divisor)
    } else if quotient - quotient.floor() > 0.5 {
        quotient.ceil()
    } else {
        quotient.floor()
    };
    Some((whole, remainder))
}

/// The float nearest to `dividend / divisor`.
fn quotient(dividend: &BigInt, divisor: &BigInt) -> f64 {
    // Scaled to 64 or 65 bits, the quotient has more than a float keeps. Its lowest bit then says
    // whether anything was left over, which settles a tie.
    let scale = 64 + divisor.bits() as i64 - dividend.bits() as i64;
    let top = dividend.magnitude() << scale.max(0);
    let bottom = divisor.magnitude() << (-scale).max(0);
    let whole = u128::try_from(&top / &bottom).expect("it has at most 65 bits");
    let inexact = (top % bottom).bits() > 0;
    // In two halves, since the whole power of two may not fit in a float when the result does.
    let power = |exponent: i64| 2_f64.powi(exponent.clamp(-1100, 1100) as i32);
    let size = (whole | u128::from(inexact)) as f64 * power(-scale / 2) * power(scale / 2 - scale);
    if (dividend.sign() == Sign::Minus) == (divisor.sign() == Sign::Minus) { size } else { -size }
}
