//! `permutation(n)`: 1 to n in some order.

use std::sync::Arc;

use super::{Kind, Known, Placement, Traits};
use crate::format::case::Value;
use crate::format::choices::Choices;
use crate::format::deadline::{in_time, sort_in_time, until_late};
use crate::format::declare::{Arguments, Declared, Declarer};
use crate::format::draft::Draft;
use crate::format::enumerate::Walk;
use crate::format::expr::{Expr, Span};
use crate::format::generate::{Drawing, Numbers, Patterns};
use crate::format::model::{Distinct, Format, Node};
use crate::format::syntax::{Name, Parsed};
use crate::format::view::View;

pub(super) const PERMUTATION: Known =
    Known { name: "permutation", usage: "`permutation(n)`", placement: Placement::List, declare };

#[derive(Debug)]
struct Permutation;

fn declare(declarer: &mut Declarer, name: &Name, arguments: &mut Arguments) -> Parsed<Declared> {
    let length = arguments.length(declarer)?;
    declarer.list(length, |declarer| {
        let column = declarer.column(name, Arc::new(Permutation));
        Ok(Declared { nodes: vec![Node::Token(column)], view: View::Integer(column) })
    })
}

impl Kind for Permutation {
    fn traits(&self) -> Traits {
        Traits { are_independent: false, have_weight: false, ..Traits::SYMBOLS }
    }

    fn require(&self, format: &mut Format, var: usize) {
        let of = &mut format.vars[var];
        let (depth, why) = (of.rank() - 1, format!("{} is a permutation", of.name));
        of.distinct = Some(Distinct { constraint: None, depth });
        let length = of.lengths[depth].clone();
        format.structure(Expr::Const(1), Expr::Slot(var), &why);
        format.structure(Expr::Slot(var), length, &why);
    }

    fn draw(&self, draft: &mut Draft, var: usize, drawing: &mut Drawing) -> Option<()> {
        let pattern = drawing.pattern(draft.format, var);
        let groups = until_late(draft.groups(var)?);
        let lists =
            groups.map(|(_, length)| Value::List(arranged(pattern, length, drawing.choices)));
        draft.propose(var, lists)
    }

    fn shapes(&self, format: &Format, var: usize) -> Vec<(String, Patterns)> {
        let shapes = [
            ("ascending", Numbers::Ascending),
            ("descending", Numbers::Descending),
            ("one cycle", Numbers::Consecutive),
        ];
        let own = &format.vars[var].name;
        shapes
            .map(|(name, numbers)| (format!("{own} {name}"), Patterns::of_numbers(numbers)))
            .into()
    }

    fn enumerate(&self, draft: &mut Draft, var: usize, walk: &mut Walk) -> Option<()> {
        let mut lists = Vec::new();
        for (_, length) in draft.groups(var)? {
            let mut unused: Vec<i64> = (1..=length as i64).collect();
            let next = |_| Some(unused.remove(walk.decide(unused.len())?));
            lists.push(Value::List((0..length).map(next).collect::<Option<_>>()?));
        }
        draft.fill_groups(var, lists)
    }

    fn repair(&self, draft: &mut Draft, var: usize, old: &[Value]) -> Option<()> {
        let mut lists = Vec::new();
        for (group, length) in draft.groups(var)? {
            let mut numbers = old[var].numbers_at(group).to_vec();
            numbers.resize(length, 1);
            lists.push(Value::List(ranks(numbers)?));
        }
        draft.propose(var, lists)
    }
}

fn arranged(pattern: Numbers, length: usize, choices: &mut dyn Choices) -> Vec<i64> {
    let mut values: Vec<i64> = (1..=length as i64).collect();
    match pattern {
        _ if length == 0 => {}
        Numbers::Ascending | Numbers::Simplest | Numbers::Bottom => {}
        Numbers::Descending | Numbers::Top => values.reverse(),
        Numbers::Consecutive => values.rotate_left(1),
        Numbers::Cluster => values.rotate_left(choices.below(length)),
        Numbers::AllButOneEqual | Numbers::FewValues => {
            values.swap(choices.below(length), choices.below(length))
        }
        Numbers::Against(attack) => {
            let ranks = attack.list(Span::new(1, length as i128), length);
            values = ranks.into_iter().map(|rank| rank as i64).collect();
        }
        Numbers::Paired => values.chunks_mut(2).for_each(<[i64]>::reverse),
        Numbers::Alternating => values.sort_by_key(|value| (*value).min(length as i64 + 1 - value)),
        _ => choices.shuffle(&mut values),
    }
    values
}

/// 1 to n, in the order of the values.
fn ranks(mut values: Vec<i64>) -> Option<Vec<i64>> {
    let mut order: Vec<(i64, usize)> = values.iter().copied().zip(0..).collect();
    sort_in_time(&mut order)?;
    for (rank, (_, at)) in (1..).zip(until_late(order)) {
        values[at] = rank;
    }
    in_time().map(|()| values)
}
