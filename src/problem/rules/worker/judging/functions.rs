//! What `check` and `interact` may call: the readers, `tell`, `choose` and `reject`.
// The derived traits are unsafe to implement by hand.
#![allow(unsafe_code)]

use std::cell::RefMut;
use std::fmt;

use allocative::Allocative;
use num_bigint::BigInt;
use starlark::environment::{GlobalsBuilder, Methods, MethodsBuilder};
use starlark::eval::Evaluator;
use starlark::values::list::AllocList;
use starlark::values::none::NoneType;
use starlark::values::tuple::UnpackTuple;
use starlark::values::{
    Heap, NoSerialize, ProvidesStaticType, StarlarkValue, Value, ValueLike, starlark_value,
};
use starlark::{starlark_module, starlark_simple_value};

use super::follower::Moment;
use super::rehearsal;
use super::stage::Stage;
use super::tokens::quoted;
use crate::format::Case;
use crate::problem::rules::worker::fault::Fault;
use crate::problem::rules::worker::library::{Host, host};
use crate::problem::rules::worker::range::Range;
use crate::problem::rules::worker::script::Script;
use crate::problem::rules::worker::{answer, meter};
use crate::text::clip;

/// A longer number takes too long to convert.
const MOST_DIGITS: usize = 100_000;
const LONGEST_MESSAGE: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Allocative)]
pub enum Source {
    Output,
    Expected,
    Player,
}

#[derive(Debug, ProvidesStaticType, NoSerialize, Allocative)]
struct Reader(Source);

starlark_simple_value!(Reader);
starlark::methods_static!(METHODS = methods);

#[starlark_value(type = "reader")]
impl<'v> StarlarkValue<'v> for Reader {
    fn get_methods() -> Option<&'static Methods> {
        Some(METHODS.methods())
    }
}

impl fmt::Display for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{:?}", self.0).to_lowercase())
    }
}

pub fn arguments<'v>(
    script: &Script,
    case: &Case,
    sources: &[Source],
    heap: Heap<'v>,
) -> Vec<Value<'v>> {
    let readers = sources.iter().map(|source| heap.alloc(Reader(*source)));
    [script.case(case, heap)].into_iter().chain(readers).collect()
}

/// The stage, once it has been shown the hook's variables at this moment.
fn stage_at<'a, 'e>(
    moment: Moment,
    eval: &Evaluator<'_, 'a, 'e>,
) -> Result<(RefMut<'a, Stage>, &'a Host<'e>), Fault> {
    let outside = || Fault::mistake("this works only in `check` and `interact`", "move it there");
    let host = host(eval).ok_or_else(outside)?;
    let mut stage =
        RefMut::filter_map(host.stage.borrow_mut(), Option::as_mut).map_err(|_| outside())?;
    let Stage { follower, rehearsal, output, chooser, .. } = &mut *stage;
    if let Some(follower) = follower {
        follower.see(moment, eval, output, host.searcher);
    }
    if let Some((rehearsal, chooser)) = rehearsal.as_mut().zip(chooser.as_ref()) {
        rehearsal.see(moment, eval, chooser);
    }
    Ok((stage, host))
}

/// The next token, as `parse` reads it. `wanted` says what that takes.
fn read<T>(
    stage: &mut Stage,
    source: Source,
    wanted: &dyn Fn() -> String,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Result<T, Fault> {
    let tokens = match (source, &mut stage.expected) {
        (Source::Expected, Some(expected)) => expected,
        _ => &mut stage.output,
    };
    let got = match tokens.next()? {
        None => "the end of the output".to_owned(),
        Some(token) => match parse(&String::from_utf8_lossy(token)) {
            Some(value) => return Ok(value),
            None => quoted(token),
        },
    };
    let objection = tokens.objection(&format!("expected {}, got {got}", wanted()));
    Err(match source {
        Source::Expected => Fault::mistake(
            format!("in the expected answer, {objection}"),
            "read from it only what the oracle prints",
        ),
        Source::Output | Source::Player => objection,
    })
}

/// As judges write it: with no `+`, no leading zero, and no `-0`.
fn integer(token: &str) -> Option<BigInt> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit()) && digits.len() <= MOST_DIGITS;
    if !is_plain || digits.starts_with('0') && token != "0" {
        return None;
    }
    token.parse::<i64>().map(BigInt::from).ok().or_else(|| token.parse().ok())
}

fn read_integer(
    stage: &mut Stage,
    source: Source,
    bounds: &Option<[BigInt; 2]>,
) -> Result<BigInt, Fault> {
    let wanted = || match bounds {
        Some([low, high]) => format!("an integer from {low} to {high}"),
        None => "an integer".to_owned(),
    };
    let fits = |it: &BigInt| bounds.as_ref().is_none_or(|[low, high]| low <= it && it <= high);
    read(stage, source, &wanted, |token| integer(token).filter(fits))
}

fn bounds(low: Option<BigInt>, high: Option<BigInt>) -> Result<Option<[BigInt; 2]>, Fault> {
    match (low, high) {
        (Some(low), Some(high)) => Ok(Some([low, high])),
        (None, None) => Ok(None),
        _ => Err(Fault::mistake("a bound is missing", "give the least and the greatest value")),
    }
}

#[starlark_module]
fn methods(builder: &mut MethodsBuilder) {
    fn int(
        this: &Reader,
        low: Option<BigInt>,
        high: Option<BigInt>,
        eval: &mut Evaluator,
    ) -> starlark::Result<BigInt> {
        let (mut stage, _) = stage_at(Moment::Reading, eval)?;
        Ok(read_integer(&mut stage, this.0, &bounds(low, high)?)?)
    }

    fn ints(
        this: &Reader,
        count: BigInt,
        low: Option<BigInt>,
        high: Option<BigInt>,
        eval: &mut Evaluator,
    ) -> starlark::Result<AllocList<Vec<BigInt>>> {
        let (mut stage, _) = stage_at(Moment::Reading, eval)?;
        // The count may itself have been read.
        if count < BigInt::ZERO {
            return Err(stage.output.objection(&format!("a count of {count}")).into());
        }
        let (bounds, mut numbers) = (bounds(low, high)?, Vec::new());
        for _ in 0..u64::try_from(count).unwrap_or(u64::MAX) {
            numbers.push(read_integer(&mut stage, this.0, &bounds)?);
        }
        Ok(AllocList(numbers))
    }

    fn real(this: &Reader, eval: &mut Evaluator) -> starlark::Result<f64> {
        let (mut stage, _) = stage_at(Moment::Reading, eval)?;
        let parse = |token: &str| token.parse::<f64>().ok().filter(|real| real.is_finite());
        Ok(read(&mut stage, this.0, &|| "a number".to_owned(), parse)?)
    }

    fn word(this: &Reader, eval: &mut Evaluator) -> starlark::Result<String> {
        let (mut stage, _) = stage_at(Moment::Reading, eval)?;
        Ok(read(&mut stage, this.0, &|| "a word".to_owned(), |token| Some(token.to_owned()))?)
    }

    fn tell<'v>(
        this: &Reader,
        #[starlark(args)] values: UnpackTuple<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<NoneType> {
        if this.0 != Source::Player {
            let fix = "a judge that talks is `def interact(case, player):`";
            return Err(Fault::mistake("only a player can be told anything", fix).into());
        }
        let (mut stage, _) = stage_at(Moment::Telling, eval)?;
        stage.output.tell(&answer::line(&values.items)?);
        Ok(NoneType)
    }
}

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    fn reject<'v>(
        #[starlark(args)] message: UnpackTuple<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<NoneType> {
        stage_at(Moment::Rejecting, eval)?;
        let words: Vec<String> = message.items.into_iter().map(Value::to_str).collect();
        let reason = if words.is_empty() { "rejected".to_owned() } else { words.join(" ") };
        Err(Fault::rejection(clip(&reason, LONGEST_MESSAGE)).into())
    }

    fn choose<'v>(
        options: Value<'v>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        let range = options.downcast_ref::<Range>();
        let listed: Vec<Value> = match range {
            Some(_) => Vec::new(),
            None => options.iterate(eval.heap())?.collect(),
        };
        meter::charge(listed.len() as u64 / 16)?;
        let count = range.map_or(listed.len() as u64, |range| range.count);
        if count == 0 {
            let fix = "see first whether the judge has a move";
            return Err(Fault::mistake("there is nothing to choose from", fix).into());
        }
        let (mut stage, host) = stage_at(Moment::Choosing, eval)?;
        let wants_best = stage.chooser.as_mut().is_some_and(|chooser| chooser.wants_best());
        drop(stage);
        if wants_best {
            rehearsal::plan_best_move(host, &listed, eval);
        }
        let mut stage = host.stage.borrow_mut();
        let Some(chooser) = stage.as_mut().and_then(|stage| stage.chooser.as_mut()) else {
            return Err(
                Fault::mistake("only `interact` can choose", "loop over the options").into()
            );
        };
        let picked = chooser.pick(count);
        Ok(match range.and_then(|range| range.get(picked)) {
            Some(number) => eval.heap().alloc(number),
            None => listed[picked as usize],
        })
    }
}
