//! `range` beyond 32 bits, where Starlark's own stops. Contest bounds go up to 10^18.
#![allow(unsafe_code)]

use std::fmt;
use std::num::NonZeroI32;

use allocative::Allocative;
use starlark::environment::GlobalsBuilder;
use starlark::values::range::Range;
use starlark::values::{
    Heap, NoSerialize, ProvidesStaticType, StarlarkValue, UnpackValue, Value, ValueError,
    starlark_value,
};
use starlark::{starlark_module, starlark_simple_value};

use super::fault::Fault;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    fn range<'v>(
        #[starlark(require = pos)] first: i64,
        #[starlark(require = pos)] second: Option<i64>,
        #[starlark(require = pos, default = 1)] step: i64,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        let (start, stop) = second.map_or((0, first), |stop| (first, stop));
        if step == 0 {
            return Err(Fault::mistake("the step of a range is 0", "use another step").into());
        }
        // Within 30 bits, no sum or difference inside Starlark's range overflows.
        let small = [start, stop, step].iter().all(|number| number.unsigned_abs() < 1 << 30);
        Ok(match NonZeroI32::new(step as i32) {
            Some(step) if small => heap.alloc(Range::new(start as i32, stop as i32, step)),
            _ => heap.alloc(LongRange { start, stop, step }),
        })
    }
}

#[derive(Debug, ProvidesStaticType, NoSerialize, Allocative)]
struct LongRange {
    start: i64,
    stop: i64,
    step: i64,
}

starlark_simple_value!(LongRange);

impl LongRange {
    fn count(&self) -> i128 {
        let (span, step) = (i128::from(self.stop) - i128::from(self.start), i128::from(self.step));
        ((span + step - step.signum()) / step).max(0)
    }

    fn get(&self, index: i128) -> Option<i64> {
        let item = i128::from(self.start) + index * i128::from(self.step);
        (0..self.count()).contains(&index).then_some(item as i64)
    }
}

impl fmt::Display for LongRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "range({}, {}, {})", self.start, self.stop, self.step)
    }
}

#[starlark_value(type = "range")]
impl<'v> StarlarkValue<'v> for LongRange {
    fn to_bool(&self) -> bool {
        self.count() > 0
    }

    fn length(&self) -> starlark::Result<i32> {
        i32::try_from(self.count()).map_err(|_| ValueError::IntegerOverflow.into())
    }

    fn at(&self, index: Value<'v>, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
        let index = i128::from(i64::unpack_value_err(index)?);
        match self.get(if index < 0 { index + self.count() } else { index }) {
            Some(item) => Ok(heap.alloc(item)),
            None => Err(Fault::mistake("the index is outside the range", "check it first").into()),
        }
    }

    fn is_in(&self, other: Value<'v>) -> starlark::Result<bool> {
        let Ok(Some(number)) = i64::unpack_value(other) else { return Ok(false) };
        let index = (i128::from(number) - i128::from(self.start)) / i128::from(self.step);
        Ok(self.get(index) == Some(number))
    }

    // The trait marks these three unsafe for the sake of their callers; the bodies are safe code.
    unsafe fn iterate(&self, me: Value<'v>, _: Heap<'v>) -> starlark::Result<Value<'v>> {
        Ok(me)
    }

    unsafe fn iter_next(&self, index: usize, heap: Heap<'v>) -> Option<Value<'v>> {
        self.get(index as i128).map(|item| heap.alloc(item))
    }

    unsafe fn iter_stop(&self) {}
}
