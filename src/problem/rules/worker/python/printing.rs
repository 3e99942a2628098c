//! Floats as text. Starlark keeps seven digits of a large or a small one, and Python all.
// The derived traits are unsafe to implement by hand.
#![allow(unsafe_code)]

use std::fmt;

use allocative::Allocative;
use starlark::environment::GlobalsBuilder;
use starlark::values::dict::DictRef;
use starlark::values::tuple::{AllocTuple, TupleRef};
use starlark::values::{
    Heap, NoSerialize, ProvidesStaticType, StarlarkValue, Value, starlark_value,
};
use starlark::{starlark_module, starlark_simple_value};

use super::arithmetic::{float, rounded};
use crate::problem::rules::worker::meter;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    fn str<'v>(
        #[starlark(require = pos)] value: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<String> {
        Ok(printable(value, heap).to_str())
    }

    fn repr<'v>(
        #[starlark(require = pos)] value: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<String> {
        Ok(printable(value, heap).to_repr())
    }

    fn _py_printable<'v>(
        #[starlark(require = pos)] value: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        meter::waive_step();
        Ok(printable(value, heap))
    }
}

/// A value that prints as this text, with no quotes even in `repr`.
#[derive(Debug, ProvidesStaticType, NoSerialize, Allocative)]
struct Printed(String);

starlark_simple_value!(Printed);

#[starlark_value(type = "printed")]
impl<'v> StarlarkValue<'v> for Printed {}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Something that Starlark prints as it would `value`, but with Python's floats.
pub fn printable<'v>(value: Value<'v>, heap: Heap<'v>) -> Value<'v> {
    match value.get_type() {
        "float" | "list" | "tuple" | "set" | "dict" => {
            heap.alloc(Printed(repr_within(value, &mut Vec::new(), heap)))
        }
        _ => value,
    }
}

/// `outer` holds the containers that are being printed, since a list may hold itself.
fn repr_within<'v>(value: Value<'v>, outer: &mut Vec<Value<'v>>, heap: Heap<'v>) -> String {
    let (open, close) = match value.get_type() {
        "list" => ("[", "]"),
        "tuple" if matches!(value.length(), Ok(1)) => ("(", ",)"),
        "tuple" => ("(", ")"),
        "set" => ("set([", "])"),
        "dict" => ("{", "}"),
        _ => return float(value).map_or_else(|| value.to_repr(), shortest),
    };
    if outer.iter().any(|container| container.ptr_eq(value)) {
        return format!("{open}...{close}");
    }
    outer.push(value);
    let mut repr = |item| repr_within(item, outer, heap);
    let items: Vec<_> = match DictRef::from_value(value) {
        Some(dict) => dict.iter().map(|(key, item)| repr(key) + ": " + &repr(item)).collect(),
        None => value.iterate(heap).into_iter().flatten().map(repr).collect(),
    };
    outer.pop();
    format!("{open}{}{close}", items.join(", "))
}

/// `template % values`. What Starlark would print otherwise is printed here, and passed as `%s`.
pub fn interpolate<'v>(
    template: &str,
    values: Value<'v>,
    heap: Heap<'v>,
) -> starlark::Result<Value<'v>> {
    let mut values =
        TupleRef::from_value(values).map_or(vec![values], |all| all.content().to_vec());
    let mut unused = values.iter_mut();
    let mut simpler = String::new();
    let mut after_percent = false;
    for mut letter in template.chars() {
        if after_percent
            && letter != '%'
            && let Some(value) = unused.next()
        {
            if let Some(text) = convert(*value, letter) {
                *value = heap.alloc(text);
                letter = 's';
            } else if matches!(letter, 's' | 'r') {
                *value = printable(*value, heap);
            }
        }
        after_percent = !after_percent && letter == '%';
        simpler.push(letter);
    }
    heap.alloc(simpler).percent(heap.alloc(AllocTuple(values)), heap)
}

/// A number under one of the conversions of `%` that go through a float.
fn convert(value: Value, conversion: char) -> Option<String> {
    let number = rounded(value)?;
    let text = match conversion {
        // Adding 0 turns -0 into 0.
        'd' if float(value)?.is_finite() => format!("{:.0}", number.trunc() + 0.0),
        'e' | 'E' => with_long_exponent(&format!("{number:.6e}")),
        'f' | 'F' => format!("{number:.6}"),
        'g' | 'G' => general(number),
        _ => return None,
    };
    Some(if conversion.is_uppercase() { text.to_uppercase() } else { text.to_lowercase() })
}

/// Rust turns to an exponent at the same sizes as Python: below 10^-4, and from 10^16.
fn shortest(number: f64) -> String {
    let text = format!("{number:?}");
    // Of two texts as short and as near, Python takes the even one, as Rust does when it rounds.
    let decimals = |digits: &str| digits.split_once('.').map_or(0, |(_, after)| after.len());
    let even = match text.split_once('e') {
        Some((digits, _)) => format!("{number:.*e}", decimals(digits)),
        None => format!("{number:.*}", decimals(&text)),
    };
    with_long_exponent(if even.parse() == Ok(number) { &even } else { &text }).to_lowercase()
}

/// `%g`: six significant digits, less the zeros at their end.
fn general(number: f64) -> String {
    let trim = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    let scientific = format!("{number:.5e}");
    match split_exponent(&scientific) {
        Some((_, exponent @ -4..6)) => trim(&format!("{number:.*}", (5 - exponent) as usize)),
        Some((digits, exponent)) => format!("{}e{exponent:+03}", trim(digits)),
        None => scientific,
    }
}

/// Turns `1e7` into `1e+07`.
fn with_long_exponent(text: &str) -> String {
    match split_exponent(text) {
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => text.to_owned(),
    }
}

fn split_exponent(text: &str) -> Option<(&str, i32)> {
    let (digits, exponent) = text.split_once('e')?;
    Some((digits, exponent.parse().ok()?))
}
