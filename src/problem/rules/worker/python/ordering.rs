//! `min`, `max` and `sorted`, by the exact order of an integer and a float.

use std::cmp::Ordering;

use starlark::environment::GlobalsBuilder;
use starlark::eval::Evaluator;
use starlark::starlark_module;
use starlark::values::Value;
use starlark::values::tuple::UnpackTuple;

use super::comparison::compare;
use crate::problem::rules::worker::fault::Fault;
use crate::problem::rules::worker::interpreter::call_back;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    fn min<'v>(
        #[starlark(args)] items: UnpackTuple<Value<'v>>,
        key: Option<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        extreme(Ordering::Less, &items.items, key, eval)
    }

    fn max<'v>(
        #[starlark(args)] items: UnpackTuple<Value<'v>>,
        key: Option<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        extreme(Ordering::Greater, &items.items, key, eval)
    }

    fn sorted<'v>(
        #[starlark(require = pos)] items: Value<'v>,
        #[starlark(require = named)] key: Option<Value<'v>>,
        #[starlark(require = named, default = false)] reverse: bool,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Vec<Value<'v>>> {
        let mut ranked = Vec::new();
        for item in items.iterate(eval.heap())? {
            ranked.push((rank(item, key, eval)?, item));
        }
        let mut failure = None;
        ranked.sort_by(|&(left, _), &(right, _)| match total_order(left, right) {
            Ok(order) if reverse => order.reverse(),
            Ok(order) => order,
            Err(error) => {
                failure = Some(error);
                Ordering::Equal
            }
        });
        match failure {
            Some(error) => Err(error),
            None => Ok(ranked.into_iter().map(|(_, item)| item).collect()),
        }
    }
}

/// The first item that no other is `better` than.
fn extreme<'v>(
    better: Ordering,
    arguments: &[Value<'v>],
    key: Option<Value<'v>>,
    eval: &mut Evaluator<'v, '_, '_>,
) -> starlark::Result<Value<'v>> {
    let heap = eval.heap();
    let mut best = None;
    let consider = |item| -> starlark::Result<()> {
        let rank = rank(item, key, eval)?;
        match best {
            Some((best_rank, _)) if compare(rank, best_rank)? != Some(better) => {}
            _ => best = Some((rank, item)),
        }
        Ok(())
    };
    match arguments {
        [items] => items.iterate(heap)?.try_for_each(consider)?,
        _ => arguments.iter().copied().try_for_each(consider)?,
    }
    let empty = || Fault::mistake("there are no items", "write `max(items) if items else 0`");
    Ok(best.ok_or_else(empty)?.1)
}

fn rank<'v>(
    item: Value<'v>,
    key: Option<Value<'v>>,
    eval: &mut Evaluator<'v, '_, '_>,
) -> starlark::Result<Value<'v>> {
    key.map_or(Ok(item), |key| call_back(key, &[item], &[], eval))
}

/// A sort needs a place for NaN too. Starlark's is after every number.
fn total_order<'v>(left: Value<'v>, right: Value<'v>) -> starlark::Result<Ordering> {
    compare(left, right)?.map_or_else(|| left.compare(right), Ok)
}
