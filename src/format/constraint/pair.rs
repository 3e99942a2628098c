//! Index letters: the `i` and `j` of `a_i != b_j`.
//!
//! While a constraint is resolved, each slot carries the letter that it was written with. Letters
//! matter only where one comparison has two of them, and no expression leaves this layer with one.

use std::ops::Range;

use super::{IN_CODE, Resolver};
use crate::format::expr::{Expr, Relation};
use crate::format::model::{Condition, Reason};
use crate::format::pairs::{PairCondition, paired};
use crate::format::syntax::Parsed;
use crate::text::Diagnostic;

/// More slots than the limits on names and constraints let a format have.
const SLOTS_PER_LETTER: usize = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Letter {
    I = 1,
    J,
    K,
}

const LETTERS: [Letter; 3] = [Letter::I, Letter::J, Letter::K];

pub fn with_letter(slot: usize, letter: Option<Letter>) -> usize {
    slot + letter.map_or(0, |letter| letter as usize * SLOTS_PER_LETTER)
}

fn letter_of(slot: usize) -> Option<Letter> {
    LETTERS.into_iter().find(|letter| *letter as usize == slot / SLOTS_PER_LETTER)
}

fn bare(slot: usize) -> usize {
    slot % SLOTS_PER_LETTER
}

pub fn without_letters(expr: &Expr) -> Expr {
    expr.map_slots(&bare)
}

/// The condition on every pair, if the comparison has two index letters.
pub(super) fn pair_condition(
    resolver: &Resolver,
    [left, right]: [&Expr; 2],
    relation: Relation,
    reason: Reason,
    span: Range<usize>,
) -> Parsed<Option<PairCondition>> {
    let format = &*resolver.format;
    let slots = [left.slots(), right.slots()].concat();
    let lists_with = |letter: Letter| -> Vec<usize> {
        slots.iter().copied().filter(|slot| letter_of(*slot) == Some(letter)).map(bare).collect()
    };
    let letters: Vec<Letter> =
        LETTERS.into_iter().filter(|letter| !lists_with(*letter).is_empty()).collect();
    let refuse = |message: String| Diagnostic::new(message, span.clone()).help(IN_CODE);
    let letters = match letters[..] {
        [] | [_] => return Ok(None),
        [first, second] => [first, second],
        _ => return Err(refuse("a comparison can have at most two index letters".to_owned())),
    };
    let lists = letters.map(lists_with);
    let leads = [0, 1].map(|side| format.lead_of(&lists[side]).unwrap_or(lists[side][0]));
    let ranks = leads.map(|lead| format.vars[lead].rank());
    let in_one_block = format.vars[leads[0]].block == format.vars[leads[1]].block;
    // In `repeat n: k a[k]`, the letters of `a_j <= k_i` are a row and a place within that row.
    if in_one_block && ranks[0] != ranks[1] {
        return Ok(None);
    }
    for lists in &lists {
        resolver.check_alignment(lists, span.clone())?;
    }
    let side_of = |slot: usize| match (letter_of(slot), &format.vars[bare(slot)]) {
        (Some(letter), _) => Some(usize::from(letter == letters[1])),
        (None, var) if var.is_indexed() && var.rank() == 0 => {
            (letters[0] == Letter::I).then_some(0)
        }
        (None, var) if var.rank() == 0 => Some(0),
        // A list without a letter goes in step with the first side that is as long.
        (None, var) => (0..2).find(|side| {
            var.rank() <= ranks[*side]
                && resolver.check_alignment(&[slot, leads[*side]], span.clone()).is_ok()
        }),
    };
    if let Some(slot) = slots.iter().find(|slot| side_of(**slot).is_none()) {
        let name = &format.vars[bare(*slot)].name;
        return Err(refuse(format!("`{name}` goes with neither index letter alone")));
    }
    let pair_up = |slot: usize| paired(bare(slot), side_of(slot).unwrap_or(0));
    let condition =
        Condition::new(left.map_slots(&pair_up), relation, right.map_slots(&pair_up), reason);
    let is_on = |slot: usize, side: usize| condition.slots.contains(&paired(slot, side));
    let shares_a_list = format.columns().any(|var| is_on(var, 0) && is_on(var, 1));
    let rows = |side: usize| &format.vars[leads[side]].lengths[..ranks[side] - 1];
    let by_row = in_one_block && ranks[0] > 1 && rows(0) == rows(1);
    Ok(Some(PairCondition { condition, leads, shares_a_list, by_row }))
}
