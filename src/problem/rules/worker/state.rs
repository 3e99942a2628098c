//! Positions as bytes, so that the search can keep millions of them outside the interpreter.
//!
//! A value is a tag and what the tag calls for. Equal values of the same types have equal bytes.

use std::hash::{Hash, Hasher};
use std::{fmt, iter};

use num_bigint::BigInt;
use starlark::values::list::{AllocList, ListRef};
use starlark::values::tuple::{AllocTuple, TupleRef};
use starlark::values::{Heap, UnpackValue, Value};

use super::fault::Fault;
use crate::problem::rules::hints;

const MOST_DEPTH: usize = 2000;
const MOST_BYTES: usize = 16 << 20;

/// A byte below this is that integer.
const NONE: u8 = 0xF0;
const FALSE: u8 = 0xF1;
const TRUE: u8 = 0xF2;
/// A zigzag varint follows.
const INT: u8 = 0xF3;
/// Each of these is followed by a length, and then by that many bytes or values.
const BIG_INT: u8 = 0xF4;
const STRING: u8 = 0xF5;
const TUPLE: u8 = 0xF6;
const LIST: u8 = 0xF7;
/// Only a whole position starts with this. Each part's bytes follow, as a string's would.
const PARTS: u8 = 0xF8;

const SHORT: usize = 22;

/// Most positions are short, and need no allocation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum State {
    Short(u8, [u8; SHORT]),
    Long(Box<[u8]>),
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.bytes());
    }
}

impl State {
    /// `scratch` saves an allocation a call.
    #[inline]
    pub fn encode(value: Value, scratch: &mut Vec<u8>) -> Result<State, Fault> {
        scratch.clear();
        encode(value, scratch, 0)?;
        Ok(State::from_bytes(scratch))
    }

    /// Not for a sum of parts, which the rules never get back.
    pub fn decode<'v>(&self, heap: Heap<'v>) -> Value<'v> {
        decode(&mut self.bytes(), heap)
    }

    /// Independent games side by side.
    pub fn sum(parts: &[State]) -> Result<State, Fault> {
        let mut bytes = vec![PARTS];
        parts.iter().try_for_each(|part| push_bytes(STRING, part.bytes(), &mut bytes))?;
        Ok(State::from_bytes(&bytes))
    }

    /// The parts, if this is a sum.
    pub fn parts(&self) -> Option<impl Iterator<Item = State>> {
        let mut rest = self.bytes().strip_prefix(&[PARTS])?;
        Some(iter::from_fn(move || {
            rest = rest.strip_prefix(&[STRING])?;
            Some(State::from_bytes(take_counted(&mut rest)))
        }))
    }

    #[inline]
    fn from_bytes(bytes: &[u8]) -> State {
        let mut short = [0; SHORT];
        match short.get_mut(..bytes.len()) {
            Some(used) => {
                used.copy_from_slice(bytes);
                State::Short(bytes.len() as u8, short)
            }
            None => State::Long(bytes.into()),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            State::Short(length, bytes) => &bytes[..usize::from(*length)],
            State::Long(bytes) => bytes,
        }
    }

    /// What it costs to generate this position, in units of work.
    pub fn work(&self) -> u64 {
        1 + self.bytes().len() as u64 / 16
    }
}

fn encode(value: Value, out: &mut Vec<u8>, depth: usize) -> Result<(), Fault> {
    if let Some(number) = value.unpack_i32() {
        push_int(number.into(), out);
    } else if let Some(tuple) = TupleRef::from_value(value) {
        encode_all(TUPLE, tuple.content(), out, depth)?;
    } else if let Some(text) = value.unpack_str() {
        push_bytes(STRING, text.as_bytes(), out)?;
    } else if let Some(list) = ListRef::from_value(value) {
        encode_all(LIST, list.content(), out, depth)?;
    } else if let Some(truth) = value.unpack_bool() {
        out.push(if truth { TRUE } else { FALSE });
    } else if value.is_none() {
        out.push(NONE);
    } else if let Ok(Some(number)) = i64::unpack_value(value) {
        push_int(number, out);
    } else if let Ok(Some(number)) = BigInt::unpack_value(value) {
        push_bytes(BIG_INT, &number.to_signed_bytes_le(), out)?;
    } else {
        return Err(refuse(value.get_type()));
    }
    Ok(())
}

fn encode_all(tag: u8, items: &[Value], out: &mut Vec<u8>, depth: usize) -> Result<(), Fault> {
    if depth >= MOST_DEPTH {
        return Err(Fault::over(format!("a position nested more than {MOST_DEPTH} deep")));
    }
    push_header(tag, items.len(), out)?;
    items.iter().try_for_each(|item| encode(*item, out, depth + 1))
}

#[cold]
fn refuse(kind: &str) -> Fault {
    let fix = match kind {
        "float" => hints::FLOAT,
        "set" => "write `tuple(sorted(items))`",
        "dict" => "write `tuple(sorted(table.items()))`",
        "range" => "write `tuple(range(n))`",
        "struct" => "leave the case out, and take it as a parameter: `def moves(state, case)`",
        "parts" => "`parts(...)` must be the whole position, and cannot be scored",
        "scored" => "`scored(...)` is a move: put it straight into the list that `moves` returns",
        _ => "use integers, strings, booleans, `None`, tuples and lists",
    };
    Fault::mistake(format!("a position cannot hold a value of type `{kind}`"), fix)
}

fn push_int(number: i64, out: &mut Vec<u8>) {
    match u8::try_from(number) {
        Ok(small) if small < NONE => out.push(small),
        _ => {
            out.push(INT);
            push_varint(((number << 1) ^ (number >> 63)) as u64, out);
        }
    }
}

fn push_bytes(tag: u8, bytes: &[u8], out: &mut Vec<u8>) -> Result<(), Fault> {
    push_header(tag, bytes.len(), out)?;
    out.extend_from_slice(bytes);
    Ok(())
}

fn push_header(tag: u8, length: usize, out: &mut Vec<u8>) -> Result<(), Fault> {
    if out.len() + length > MOST_BYTES {
        return Err(Fault::over(format!("a position of more than {} MB", MOST_BYTES >> 20)));
    }
    out.push(tag);
    push_varint(length as u64, out);
    Ok(())
}

fn push_varint(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn decode<'v>(bytes: &mut &[u8], heap: Heap<'v>) -> Value<'v> {
    match take(bytes, 1)[0] {
        NONE => Value::new_none(),
        FALSE => Value::new_bool(false),
        TRUE => Value::new_bool(true),
        INT => {
            let zigzag = take_varint(bytes);
            heap.alloc((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
        }
        BIG_INT => heap.alloc(BigInt::from_signed_bytes_le(take_counted(bytes))),
        STRING => heap.alloc(&*String::from_utf8_lossy(take_counted(bytes))),
        tag @ (TUPLE | LIST) => {
            let items: Vec<_> = (0..take_varint(bytes)).map(|_| decode(bytes, heap)).collect();
            if tag == TUPLE { heap.alloc(AllocTuple(items)) } else { heap.alloc(AllocList(items)) }
        }
        small => heap.alloc(i32::from(small)),
    }
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
    let (taken, rest) = bytes.split_at(count);
    *bytes = rest;
    taken
}

fn take_counted<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let count = take_varint(bytes) as usize;
    take(bytes, count)
}

fn take_varint(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = take(bytes, 1)[0];
        number |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return number;
        }
        shift += 7;
    }
}

/// As the rules would write it.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            Some(parts) => {
                let parts: Vec<_> = parts.map(|part| part.to_string()).collect();
                write!(f, "parts([{}])", parts.join(", "))
            }
            None => f.write_str(&Heap::temp(|heap| self.decode(heap).to_repr())),
        }
    }
}
