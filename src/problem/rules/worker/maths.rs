//! What contestants reach for and Starlark lacks. Each function charges for its own work.

use num_bigint::{BigInt, BigUint, Sign};
use starlark::environment::GlobalsBuilder;
use starlark::starlark_module;
use starlark::values::tuple::UnpackTuple;
use starlark::values::{Heap, UnpackValue, Value};

use super::fault::Fault;
use super::{meter, python};

/// How many items of a list make a unit of work.
const ITEMS_A_UNIT: usize = 16;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    /// Booleans count as 0 and 1, as in Python.
    fn sum<'v>(
        #[starlark(require = pos)] items: Value<'v>,
        start: Option<Value<'v>>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        let mut total = start.unwrap_or(heap.alloc(0));
        for_each(items, heap, |item| {
            let item = item.unpack_bool().map_or(item, |truth| heap.alloc(i32::from(truth)));
            total = total.add(item, heap)?;
            Ok(())
        })?;
        Ok(total)
    }

    /// The least integer from 0 up that is not among the items.
    fn mex<'v>(
        #[starlark(require = pos)] items: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<u64> {
        let mut numbers = Vec::new();
        for_each(items, heap, |item| {
            match item.unpack_i32() {
                Some(number) => numbers.push(number),
                None => drop(BigInt::unpack_value_err(item)?),
            }
            Ok(())
        })?;
        numbers.sort_unstable();
        Ok(numbers.into_iter().fold(0, |least, number| least + i32::from(number == least)) as u64)
    }

    fn gcd(#[starlark(args)] numbers: UnpackTuple<BigInt>) -> starlark::Result<BigInt> {
        let mut divisor = BigUint::ZERO;
        for number in numbers.items {
            let mut other = number.into_parts().1;
            meter::charge(product_work(other.bits()).saturating_mul(8))?;
            while other != BigUint::ZERO {
                divisor %= &other;
                std::mem::swap(&mut divisor, &mut other);
            }
        }
        Ok(divisor.into())
    }

    fn pow(
        #[starlark(require = pos)] base: BigInt,
        #[starlark(require = pos)] exponent: BigInt,
        #[starlark(require = pos)] modulus: Option<BigInt>,
    ) -> starlark::Result<BigInt> {
        Ok(match modulus {
            Some(modulus) => power_modulo(base, &exponent, &modulus)?,
            None => power(&base, &exponent)?,
        })
    }

    fn isqrt(#[starlark(require = pos)] number: BigInt) -> starlark::Result<BigInt> {
        if number.sign() == Sign::Minus {
            return Err(Fault::mistake("`isqrt` of a negative number", "check it first").into());
        }
        meter::charge(product_work(number.bits()))?;
        Ok(number.sqrt())
    }

    fn divmod<'v>(
        #[starlark(require = pos)] dividend: Value<'v>,
        #[starlark(require = pos)] divisor: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<(Value<'v>, Value<'v>)> {
        Ok((
            python::floor_divide(dividend, divisor, heap)?,
            python::modulo(dividend, divisor, heap)?,
        ))
    }

    fn bin(#[starlark(require = pos)] number: BigInt) -> starlark::Result<String> {
        Ok(format!("{number:#b}"))
    }
}

fn for_each<'v>(
    items: Value<'v>,
    heap: Heap<'v>,
    mut visit: impl FnMut(Value<'v>) -> starlark::Result<()>,
) -> starlark::Result<()> {
    items.iterate(heap)?.enumerate().try_for_each(|(index, item)| {
        meter::charge(u64::from((index + 1) % ITEMS_A_UNIT == 0))?;
        visit(item)
    })
}

/// Roughly the work of multiplying two numbers of this many bits.
fn product_work(bits: u64) -> u64 {
    (bits / 1024).saturating_pow(2)
}

fn power(base: &BigInt, exponent: &BigInt) -> Result<BigInt, Fault> {
    let Some(exponent) = exponent.to_biguint() else {
        return Err(Fault::mistake("a negative power is not an integer", "divide with `//`"));
    };
    let exponent = match u32::try_from(&exponent) {
        Ok(exponent) => exponent,
        // Powers of 0, 1 and -1 depend only on whether the exponent is odd.
        Err(_) if base.bits() <= 1 => 2 + u32::from(exponent.bit(0)),
        Err(_) => return Err(Fault::over("a power with more than 2^32 bits")),
    };
    meter::charge(product_work(base.bits().saturating_sub(1).saturating_mul(exponent.into())))?;
    Ok(base.pow(exponent))
}

fn power_modulo(mut base: BigInt, exponent: &BigInt, modulus: &BigInt) -> Result<BigInt, Fault> {
    if modulus.sign() == Sign::NoSign {
        return Err(Fault::mistake("the modulus of `pow` is 0", "leave it out, or use another"));
    }
    meter::charge(
        exponent.bits().saturating_mul(1 + product_work(modulus.bits()).saturating_mul(8)) / 4,
    )?;
    if exponent.sign() == Sign::Minus {
        base = base.modinv(modulus).ok_or_else(|| {
            Fault::mistake("the base has no inverse", "it must share no factor with the modulus")
        })?;
    }
    Ok(base.modpow(&exponent.magnitude().clone().into(), modulus))
}
