//! The known hacks, as patterns and shapes of the kinds that they apply to.

mod exploit;
mod families;
mod grid;
mod pivots;
mod tables;

pub use exploit::Exploit;
pub(super) use families::{Family, Special};
pub(super) use grid::{ladder, lighten_rungs};

use self::pivots::Pivot;
use super::aim::{Aim, Patterns};
use super::letters::Letters;
use super::numbers::{Numbers, Window};
use super::shapes::Shape;
use super::topology::Topology;
use crate::format::case::Case;
use crate::format::choices::Choices;
use crate::format::expr::Span;
use crate::format::model::Format;

/// On fewer elements than this, even quadratic time passes.
const LONG_LIST: u64 = 2000;
/// In a narrower range, there is nothing special about a number, and few keys to collide.
const WIDE_RANGE: i128 = 10_000;
/// A Thue–Morse string of this length and its complement have one hash modulo 2^64, for any odd base.
const THUE_MORSE_BLOCK: u64 = 1024;
/// A test of special numbers may have this many rows, which cost little more than one.
const MANY_ROWS: i64 = 32;
/// The bulk of a test with a few such strings or lists.
const THUE_MORSE_ROOM: u64 = 1 << 18;

/// A whole list that is made to defeat one algorithm.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Attack {
    Keys(Table),
    /// The same keys, as the list's prefix sums.
    Sums(Table),
    Pivot(Pivot),
    /// Of two neighbouring values.
    ThueMorse,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Table {
    Unordered,
    Dict,
    Set,
}

impl Attack {
    /// `length` targets, as far within `span` as the attack allows.
    pub(in crate::format) fn list(self, span: Span, length: usize) -> Vec<i128> {
        match self {
            Attack::Keys(table) => tables::keys(table, span, length),
            Attack::Sums(table) => tables::differences(table, span, length),
            Attack::Pivot(pivot) => {
                let spaced = |rank: usize| span.lo + rank as i128 * span.count() / length as i128;
                pivot.ranks(length).into_iter().map(spaced).collect()
            }
            Attack::ThueMorse => {
                let low = Span::new(span.lo, (span.hi - 1).max(span.lo)).nearest(1);
                (0..length).map(|at| low + i128::from(at.count_ones() % 2)).collect()
            }
        }
    }
}

impl Format {
    /// Inputs of maximum size that defeat a well-known algorithm.
    pub fn hacks(&self) -> Vec<Shape> {
        let (mut hacks, values) = (Vec::new(), self.value_columns());
        let mut add = |name: String, exploit: Exploit, changes: &[(usize, Patterns)]| {
            let mut shape = Shape { name, exploit: Some(exploit), ..self.largest_shape() };
            for (var, change) in changes {
                shape.aim.patterns[*var] = change.or(shape.aim.patterns[*var]);
            }
            hacks.push(shape);
        };
        for var in self.columns().filter(|var| self.cells(*var, &self.domains)[1] >= LONG_LIST) {
            let (of, span) = (&self.vars[var], self.domains[var]);
            let mut attack = |name: &str, exploit, attack| {
                let patterns = Patterns::of_numbers(Numbers::Against(attack));
                add(format!("{} {name}", of.name), exploit, &[(var, patterns)]);
            };
            let is_wide = span.count() >= WIDE_RANGE;
            if values.contains(&var) && is_wide {
                for (table, name, exploit) in [
                    (Table::Unordered, "unordered_map", Exploit::UnorderedMap),
                    (Table::Dict, "dict", Exploit::PythonDict),
                    (Table::Set, "set", Exploit::PythonSet),
                ] {
                    attack(&format!("against {name}"), exploit, Attack::Keys(table));
                    attack(&format!("with sums against {name}"), exploit, Attack::Sums(table));
                }
            }
            let is_permutation = of.distinct.is_some_and(|it| it.constraint.is_none());
            if is_permutation || values.contains(&var) && is_wide && of.order.is_none() {
                for (pivot, name) in Pivot::ALL {
                    attack(name, Exploit::Quicksort, Attack::Pivot(pivot));
                }
            }
            if let Some(graph) = of.kind.as_graph().filter(|graph| graph.has_room_for_a_grid()) {
                let ladder = Patterns::of_topology(Topology::Ladder);
                add(format!("{} thin grid", graph.name), Exploit::Spfa, &[(var, ladder)]);
            }
        }
        let wide = self.wide_columns();
        for (family, name, exploit) in [
            (Family::Primes, "primes", Exploit::Primes),
            (Family::PrimeSquares, "squares of primes", Exploit::Primes),
            (Family::ManyDivisors, "many divisors", Exploit::ManyDivisors),
            (Family::Fibonacci, "Fibonacci numbers", Exploit::Fibonacci),
        ] {
            let special = Patterns::of_numbers(Numbers::Special(Special::greatest(family)));
            if !wide.is_empty() {
                let changes: Vec<_> = wide.iter().map(|var| (*var, special)).collect();
                add(name.to_owned(), exploit, &changes);
            }
        }
        if !self.thue_morse_columns().is_empty() {
            let mut shape = self.largest_shape();
            self.aim_at_thue_morse(&mut shape.aim, u64::MAX);
            let name = "Thue-Morse".to_owned();
            hacks.push(Shape { name, exploit: Some(Exploit::PowerOfTwoHash), ..shape });
        }
        hacks
    }

    /// What tests far below the maximum size can exploit here.
    pub fn small_exploits(&self) -> Vec<Exploit> {
        let mut exploits = Vec::new();
        if !self.wide_columns().is_empty() {
            exploits.extend(Exploit::OF_NUMBERS);
        }
        if !self.thue_morse_columns().is_empty() {
            exploits.push(Exploit::PowerOfTwoHash);
        }
        exploits
    }

    /// A test of the same lengths and about the same magnitudes, with nothing special about it.
    pub fn ordinary_like(&self, case: &Case, choices: &mut dyn Choices) -> Option<Case> {
        let mut aim = Aim { caps: self.size(case), ..self.largest_shape().aim };
        for var in self.value_columns() {
            // None is smaller, or a bug that any large value shows would pass.
            aim.caps[var] = aim.caps[var].saturating_mul(2);
            aim.patterns[var].numbers = Some(Numbers::UpperHalf);
        }
        self.generate(&aim, choices)
    }

    fn wide_columns(&self) -> Vec<usize> {
        let mut columns = self.value_columns();
        columns.retain(|var| self.domains[*var].hi >= WIDE_RANGE);
        columns
    }

    /// The strings that are long enough, or where there are none, the lists.
    fn thue_morse_columns(&self) -> Vec<usize> {
        let is_long = |var: &usize| {
            let innermost = self.vars[*var].lengths.last();
            innermost.is_some_and(|it| it.span(&self.domains).hi >= THUE_MORSE_BLOCK.into())
        };
        let has_letters = |var: &usize| self.vars[*var].letters().is_some_and(|it| it.len() > 1);
        let strings: Vec<usize> = self.columns().filter(has_letters).filter(is_long).collect();
        match strings.is_empty() {
            true => self.value_columns().into_iter().filter(is_long).collect(),
            false => strings,
        }
    }

    /// Each of their lengths is a power of two up to `most`, so that blocks line up with both ends.
    fn aim_at_thue_morse(&self, aim: &mut Aim, most: u64) {
        aim.largest = false;
        for (index, var) in self.thue_morse_columns().into_iter().enumerate() {
            aim.patterns[var].letters = Some(Letters::ThueMorse { is_complement: index % 2 == 1 });
            aim.patterns[var].numbers = Some(Numbers::Against(Attack::ThueMorse));
            for length in self.vars[var].lengths.last().into_iter().flat_map(|it| it.slots()) {
                let longest = (self.domains[length].hi.max(1) as u64).min(most);
                if length < self.stored {
                    aim.patterns[length].numbers = Some(Numbers::Only(1 << longest.ilog2()));
                    aim.caps[length] = u64::MAX;
                }
            }
        }
    }
}

impl Aim {
    /// For one of [`Format::small_exploits`].
    pub fn exploiting(format: &Format, exploit: Exploit, choices: &mut dyn Choices) -> Aim {
        let mut aim = Aim::tiny(format, choices);
        let (wide, values) = (format.wide_columns(), format.value_columns());
        if exploit == Exploit::PowerOfTwoHash {
            // Questions about substrings have to start and end with the blocks.
            for var in values {
                let start = choices.pick(&[0, 1]);
                let window = Window::spaced(start, 5, THUE_MORSE_BLOCK as i64);
                aim.patterns[var].numbers = Some(Numbers::Within(window));
            }
            format.aim_at_thue_morse(&mut aim, THUE_MORSE_BLOCK << choices.pick(&[0, 1, 1, 2, 2]));
            return Aim { room: THUE_MORSE_ROOM, is_tiny: false, ..aim };
        }
        let most = format.domains[choices.pick(&wide)].hi;
        let special = Special::any(exploit, most, choices);
        let ordinary = (wide.len() > 1 && choices.one_in(6)).then(|| choices.pick(&wide));
        for var in wide.into_iter().filter(|var| Some(*var) != ordinary) {
            aim.patterns[var].numbers = Some(Numbers::Special(special));
        }
        // One other value can hide a special one, unless they are in rows that are each answered.
        let lengths = format.lengths();
        let long = lengths.get(choices.below(2 * lengths.len())).copied();
        for &var in lengths.iter().take(if choices.one_in(4) { 0 } else { usize::MAX }) {
            let length = if Some(var) == long { MANY_ROWS } else { choices.pick(&[1, 1, 2]) };
            aim.patterns[var].numbers = Some(Numbers::Only(length));
            aim.caps[var] = aim.caps[var].max(length as u64);
        }
        aim
    }
}
