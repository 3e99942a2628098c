//! `range` up to 64 bits. Starlark's own stops at 32, and contest bounds go up to 10^18.
#![allow(unsafe_code)]

use std::fmt;

use allocative::Allocative;
use starlark::environment::GlobalsBuilder;
use starlark::values::float::StarlarkFloat;
use starlark::values::{
    Heap, NoSerialize, ProvidesStaticType, StarlarkValue, UnpackValue, Value, ValueError,
    ValueLike, starlark_value,
};
use starlark::{starlark_module, starlark_simple_value};

use super::fault::Fault;

/// A list is made room for in advance only up to this many items, so that a loop over an absurd
/// range that soon fails has asked for no memory.
const MOST_RESERVED: u64 = 1 << 24;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    fn range(
        #[starlark(require = pos)] first: i64,
        #[starlark(require = pos)] second: Option<i64>,
        #[starlark(require = pos, default = 1)] step: i64,
    ) -> starlark::Result<Range> {
        let (start, stop) = second.map_or((0, first), |stop| (first, stop));
        if step == 0 {
            return Err(Fault::mistake("the step of a range is 0", "use another step").into());
        }
        Ok(Range::new(start, stop, step))
    }
}

#[derive(Debug, ProvidesStaticType, NoSerialize, Allocative)]
pub struct Range {
    start: i64,
    stop: i64,
    step: i64,
    pub count: u64,
}

starlark_simple_value!(Range);

impl Range {
    fn new(start: i64, stop: i64, step: i64) -> Self {
        let has_items = if step > 0 { start < stop } else { start > stop };
        let count = if has_items { stop.abs_diff(start).div_ceil(step.unsigned_abs()) } else { 0 };
        Range { start, stop, step, count }
    }

    #[inline]
    pub fn get(&self, index: u64) -> Option<i64> {
        // The item fits in 64 bits, so it does not matter if the product wraps.
        let item = self.start.wrapping_add(self.step.wrapping_mul(index as i64));
        (index < self.count).then_some(item)
    }

    /// Python's rule for a negative index.
    fn count_from_start(&self, index: i128) -> i128 {
        if index < 0 { index + i128::from(self.count) } else { index }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            1 => write!(f, "range({}, {})", self.start, self.stop),
            step => write!(f, "range({}, {}, {step})", self.start, self.stop),
        }
    }
}

/// One of the three parts of a slice, unless it is left out.
fn slice_part(part: Option<Value>) -> starlark::Result<Option<i128>> {
    let part = part.filter(|part| !part.is_none()).map(i64::unpack_value_err).transpose()?;
    Ok(part.map(i128::from))
}

#[starlark_value(type = "range")]
impl<'v> StarlarkValue<'v> for Range {
    fn to_bool(&self) -> bool {
        self.count > 0
    }

    fn length(&self) -> starlark::Result<i32> {
        i32::try_from(self.count).map_err(|_| ValueError::IntegerOverflow.into())
    }

    fn equals(&self, other: Value<'v>) -> starlark::Result<bool> {
        let items = |range: &Range| (range.count, range.get(0), range.get(1));
        Ok(other.downcast_ref::<Range>().is_some_and(|other| items(self) == items(other)))
    }

    fn at(&self, index: Value<'v>, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
        let index = self.count_from_start(i64::unpack_value_err(index)?.into());
        match u64::try_from(index).ok().and_then(|index| self.get(index)) {
            Some(item) => Ok(heap.alloc(item)),
            None => Err(Fault::mistake("the index is outside the range", "check it first").into()),
        }
    }

    fn slice(
        &self,
        start: Option<Value<'v>>,
        stop: Option<Value<'v>>,
        stride: Option<Value<'v>>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        let stride = slice_part(stride)?.unwrap_or(1);
        if stride == 0 {
            return Err(Fault::mistake("the step of a slice is 0", "use another step").into());
        }
        let count = i128::from(self.count);
        let (first, last) = if stride > 0 { (0, count) } else { (count - 1, -1) };
        let bound = |index| self.count_from_start(index).clamp(first.min(last), first.max(last));
        let item = |index| i128::from(self.start) + index * i128::from(self.step);
        let narrow = |number| i64::try_from(number).map_err(|_| ValueError::IntegerOverflow);
        Ok(heap.alloc(Range::new(
            narrow(item(slice_part(start)?.map_or(first, bound)))?,
            narrow(item(slice_part(stop)?.map_or(last, bound)))?,
            narrow(stride * i128::from(self.step))?,
        )))
    }

    fn is_in(&self, other: Value<'v>) -> starlark::Result<bool> {
        let number = match other.downcast_ref::<StarlarkFloat>() {
            Some(float) if float.0.fract() == 0.0 => i64::try_from(float.0 as i128).ok(),
            _ => i64::unpack_value(other).ok().flatten(),
        };
        let Some(number) = number else { return Ok(false) };
        let index = number.abs_diff(self.start) / self.step.unsigned_abs();
        Ok(self.get(index) == Some(number))
    }

    // The trait marks these four unsafe for the sake of their callers; the bodies are safe code.
    unsafe fn iterate(&self, me: Value<'v>, _: Heap<'v>) -> starlark::Result<Value<'v>> {
        Ok(me)
    }

    unsafe fn iter_size_hint(&self, index: usize) -> (usize, Option<usize>) {
        match self.count.saturating_sub(index as u64) {
            left @ ..=MOST_RESERVED => (left as usize, Some(left as usize)),
            _ => (0, None),
        }
    }

    unsafe fn iter_next(&self, index: usize, heap: Heap<'v>) -> Option<Value<'v>> {
        self.get(index as u64).map(|item| heap.alloc(item))
    }

    unsafe fn iter_stop(&self) {}
}
