//! `brackets(2*n)` and `brackets(1..50, "a-z")`: balanced round brackets, and letters among them.

use super::string::{Spelling, alphabet, declare_letters, length};
use super::{Editing, Known, Placement};
use crate::format::case::{Case, Value};
use crate::format::choices::Choices;
use crate::format::deadline::until_late;
use crate::format::declare::{Arguments, Declared, Declarer};
use crate::format::expr::{Expr, Op, Relation};
use crate::format::generate::{Patterns, Topology};
use crate::format::model::{Format, Reason};
use crate::format::place::Place;
use crate::format::shrink::Shrinker;
use crate::format::syntax::{Name, Parsed};

pub(super) const BRACKETS: Known = Known {
    name: "brackets",
    usage: "`brackets(2*n)` or `brackets(1..50, \"a-z\")`",
    placement: Placement::Token,
    declare,
};

#[derive(Debug)]
struct Brackets {
    /// The letters that are no brackets.
    others: Vec<u8>,
}

fn declare(declarer: &mut Declarer, name: &Name, arguments: &mut Arguments) -> Parsed<Declared> {
    let length = length(declarer, name, arguments)?;
    let mut others =
        if arguments.peek().is_some() { alphabet(arguments, false)? } else { Vec::new() };
    others.retain(|letter| !b"()".contains(letter));
    // Brackets come right after the simplest letter, so that the least tests have some.
    let (simplest, rest) = others.split_at(others.len().min(1));
    let letters = [simplest, b"()", rest].concat();
    Ok(declare_letters(declarer, name, length, letters, Brackets { others }))
}

impl Spelling for Brackets {
    const NAME: &'static str = "brackets";
    const RULE: Option<&'static str> = Some("balanced brackets");

    /// The state is how many are open.
    fn step(&self, open: usize, letter: u8, left: usize) -> Option<usize> {
        let open = match letter {
            b'(' => open + 1,
            b')' => open.checked_sub(1)?,
            _ => open,
        };
        (open <= left).then_some(open)
    }

    fn require(&self, format: &mut Format, var: usize) {
        let of = &format.vars[var];
        let why = Reason::Structure(format!("{} needs an even length to be balanced", of.name));
        let remainder = of.lengths[of.rank() - 1].clone().with(Op::Rem, Expr::Const(2));
        if self.others.is_empty() {
            format.require(remainder, Relation::Equal, Expr::Const(0), why);
        }
    }

    /// A tree's brackets, with the other letters of `drawn` among them.
    fn draw(&self, drawn: &[u8], patterns: Patterns, choices: &mut dyn Choices) -> Option<Vec<u8>> {
        let length = drawn.len();
        let is_all_brackets = self.others.is_empty()
            || patterns.topology.is_some_and(|topology| topology != Topology::Random);
        let pairs = if is_all_brackets { length / 2 } else { choices.below(length / 2 + 1) };
        let topology = patterns.topology.unwrap_or_else(|| Topology::any(choices));
        let mut brackets = match topology {
            Topology::Random => evenly_drawn(pairs, choices),
            _ => around(&topology.parents(pairs + 1, choices)),
        }
        .into_iter();
        let other =
            |letter: u8| if self.others.contains(&letter) { letter } else { self.others[0] };
        let next = |(at, letter): (usize, &u8)| match choices.below(length - at) < brackets.len() {
            true => brackets.next(),
            false => self.others.first().map(|_| other(*letter)),
        };
        drawn.iter().enumerate().map(next).collect()
    }

    fn shapes(&self, format: &Format, var: usize) -> Vec<(String, Patterns)> {
        let shapes =
            [("deep", Topology::Path), ("flat", Topology::Star), ("binary", Topology::Binary)];
        let own = &format.vars[var].name;
        shapes.map(|(name, shape)| (format!("{own} {name}"), Patterns::of_topology(shape))).into()
    }

    /// Adds a pair, or drops one.
    fn edit(&self, editing: Editing, choices: &mut dyn Choices) -> Option<()> {
        let Editing { format, case, var, group } = editing;
        let mut text = case.values[var].letters_at(group).to_vec();
        let pairs = matched_pairs(&text);
        if !pairs.is_empty() && choices.one_in(3) {
            drop_pair(format, case, var, group, choices.pick(&pairs));
            return Some(());
        }
        let opening = choices.below(text.len() + 1);
        text.insert(opening, b'(');
        text.insert(opening + 1 + choices.below(text.len() - opening), b')');
        format.resize(case, var, group, Value::of_letters(text));
        Some(())
    }

    /// Drops a matched pair, and then a pair with all that is in it.
    fn simplify(&self, shrinker: &mut Shrinker, test: usize, var: usize, group: Place) {
        let format = shrinker.format;
        let (mut misses, most) = (0, shrinker.affordable(200));
        while misses < most && !shrinker.is_stopped() {
            let text = shrinker.best[test].values[var].letters_at(group).to_vec();
            let Some(&(open, close)) = matched_pairs(&text).iter().nth_back(misses) else { break };
            let rest = Value::of_letters([&text[..open], &text[close + 1..]].concat());
            let is_shorter = shrinker.edit(test, var, |case| format.resize(case, var, group, rest))
                || shrinker
                    .edit(test, var, |case| drop_pair(format, case, var, group, (open, close)));
            misses += usize::from(!is_shorter);
        }
    }
}

fn drop_pair(format: &Format, case: &mut Case, var: usize, group: Place, pair: (usize, usize)) {
    let mut text = case.values[var].letters_at(group).to_vec();
    text.remove(pair.1);
    text.remove(pair.0);
    format.resize(case, var, group, Value::of_letters(text));
}

/// In the order in which they close.
fn matched_pairs(text: &[u8]) -> Vec<(usize, usize)> {
    let (mut open, mut pairs) = (Vec::new(), Vec::new());
    for (at, letter) in text.iter().enumerate() {
        match letter {
            b'(' => open.push(at),
            b')' => pairs.extend(open.pop().map(|opening| (opening, at))),
            _ => {}
        }
    }
    pairs
}

/// Every balanced string is as likely: of the turns of a shuffled one with an extra `)`, just one
/// stays open until its end.
fn evenly_drawn(pairs: usize, choices: &mut dyn Choices) -> Vec<u8> {
    let mut text = [vec![b'('; pairs], vec![b')'; pairs + 1]].concat();
    choices.shuffle(&mut text);
    let depths = text.iter().scan(0_i64, |depth, letter| {
        *depth += if *letter == b'(' { 1 } else { -1 };
        Some(*depth)
    });
    let lowest = depths.zip(1..).min().map_or(0, |(_, end)| end);
    text.rotate_left(lowest);
    text.pop();
    text
}

/// A pair for each vertex but the root, around those of its children. See [`Topology::parents`].
fn around(parents: &[usize]) -> Vec<u8> {
    let mut sizes = vec![1; parents.len() + 1];
    for (child, parent) in until_late(parents.iter().enumerate().rev()) {
        sizes[parent - 1] += sizes[child + 1];
    }
    let mut text = vec![b')'; 2 * parents.len()];
    // For each vertex, where its next child opens.
    let mut next = vec![0; parents.len() + 1];
    for (child, parent) in until_late(parents.iter().enumerate()) {
        let opening = next[parent - 1];
        text[opening] = b'(';
        next[child + 1] = opening + 1;
        next[parent - 1] += 2 * sizes[child + 1];
    }
    text
}
