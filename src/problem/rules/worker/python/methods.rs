//! The methods that differ. Those of Starlark's types cannot be replaced, so a stand-in has them.
// The derived traits are unsafe to implement by hand.
#![allow(unsafe_code)]

use std::fmt;

use allocative::Allocative;
use starlark::coerce::Coerce;
use starlark::environment::{GlobalsBuilder, Methods, MethodsBuilder};
use starlark::eval::{Arguments, Evaluator};
use starlark::values::dict::DictRef;
use starlark::values::list::ListRef;
use starlark::values::tuple::UnpackTuple;
use starlark::values::{
    Freeze, Heap, NoSerialize, ProvidesStaticType, StarlarkValue, Trace, Value, ValueLifetimeless,
    ValueLike, starlark_value,
};
use starlark::{starlark_complex_value, starlark_module};

use super::printing::printable;
use crate::problem::rules::worker::interpreter::call_method;
use crate::problem::rules::worker::meter;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    fn _py_methods<'v>(
        #[starlark(require = pos)] owner: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        meter::waive_step();
        Ok(match owner.get_type() {
            "list" | "dict" | "string" => heap.alloc(StandIn { owner }),
            // A case may have a field with the name of a method.
            _ => owner,
        })
    }
}

#[derive(Debug, Trace, Freeze, Coerce, ProvidesStaticType, NoSerialize, Allocative)]
#[repr(C)]
struct StandInGen<V: ValueLifetimeless> {
    owner: V,
}

starlark_complex_value!(StandIn);
starlark::methods_static!(METHODS = methods);

#[starlark_value(type = "methods")]
impl<'v, V: ValueLike<'v>> StarlarkValue<'v> for StandInGen<V>
where
    Self: ProvidesStaticType<'v>,
{
    fn get_methods() -> Option<&'static Methods> {
        Some(METHODS.methods())
    }
}

impl<V: ValueLifetimeless> fmt::Display for StandInGen<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.owner, f)
    }
}

#[starlark_module]
fn methods(methods: &mut MethodsBuilder) {
    /// A negative index counts from the end of a list.
    fn pop<'v>(
        this: &StandIn<'v>,
        #[starlark(args)] arguments: UnpackTuple<Value<'v>>,
        default: Option<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        let mut arguments = arguments.items;
        arguments.extend(default);
        if let (Some(list), [index]) = (ListRef::from_value(this.owner), &mut arguments[..])
            && let Some(back @ ..0) = index.unpack_i32()
            && let Some(from_start) = list.len().checked_add_signed(back as isize)
        {
            *index = eval.heap().alloc(from_start);
        }
        call_method(this.owner, "pop", &arguments, &[], eval)
    }

    /// The newest item, where Starlark gives the oldest.
    fn popitem<'v>(
        this: &StandIn<'v>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        let newest = DictRef::from_value(this.owner)
            .and_then(|dict| dict.iter().nth(dict.len().checked_sub(1)?));
        let Some((key, value)) = newest else {
            return call_method(this.owner, "popitem", &[], &[], eval);
        };
        call_method(this.owner, "pop", &[key], &[], eval)?;
        Ok(eval.heap().alloc((key, value)))
    }

    fn format<'v>(
        this: &StandIn<'v>,
        arguments: &Arguments<'v, '_>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        let heap = eval.heap();
        let positional: Vec<_> =
            arguments.positions(heap)?.map(|value| printable(value, heap)).collect();
        let named: Vec<_> = (arguments.names_map()?.into_iter())
            .map(|(name, value)| (name.as_str(), printable(value, heap)))
            .collect();
        call_method(this.owner, "format", &positional, &named, eval)
    }
}
