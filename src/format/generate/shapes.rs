//! Named inputs at maximum size.

use super::aim::{Aim, Patterns};
use super::graph::Topology;
use super::letters::Letters;
use super::numbers::Numbers;
use crate::format::case::Case;
use crate::format::choices::Choices;
use crate::format::deadline::{in_time, was_late};
use crate::format::expr::Expr;
use crate::format::model::{Condition, Format, Kind, Var};
use crate::format::pack::Pack;

#[derive(Debug, Clone)]
pub struct Shape {
    pub name: String,
    aim: Aim,
    /// Whether sums are shared among as many tests as allowed, or go to the first.
    most_tests: bool,
}

impl Format {
    /// Whether it is a single integer that no other variable bounds from above.
    fn is_free_integer(&self, var: usize) -> bool {
        let under_another = |condition: &Condition| {
            condition.left == Expr::Slot(var)
                && condition.right.slots().iter().any(|slot| *slot < self.vars.len())
        };
        self.is_integer(var) && !self.conditions.iter().any(under_another)
    }

    /// All have the greatest lengths. The first has every free integer at its bound too, and
    /// uniformly random values otherwise.
    pub fn shapes(&self) -> Vec<Shape> {
        let mut base = Aim { largest: true, ..Aim::capped(self.full_size()) };
        let lengths: Vec<usize> =
            (0..self.vars.len()).filter(|var| self.vars[*var].is_length).collect();
        for (patterns, var) in base.patterns.iter_mut().zip(&self.vars) {
            let numbers = Some(if var.is_length { Numbers::Top } else { Numbers::Uniform });
            *patterns = Patterns {
                numbers,
                letters: Some(Letters::Uniform),
                topology: Some(Topology::Random),
                palette: None,
            };
        }
        let mut shapes = Vec::new();
        let mut add = |name: String, most_tests: bool, change: &dyn Fn(&mut Aim)| {
            let mut aim = base.clone();
            change(&mut aim);
            shapes.push(Shape { name, aim, most_tests });
        };
        let is_value = |var: &usize| self.is_dimension(*var) && !self.vars[*var].is_length;
        let values: Vec<usize> = (0..self.vars.len()).filter(is_value).collect();
        let set = |aim: &mut Aim, vars: &[usize], numbers| {
            vars.iter().for_each(|var| aim.patterns[*var].numbers = Some(numbers))
        };
        let free: Vec<usize> =
            values.iter().copied().filter(|var| self.is_free_integer(*var)).collect();
        if !free.is_empty() {
            add("largest".to_owned(), false, &|aim| set(aim, &free, Numbers::Top));
        }
        add("random".to_owned(), false, &|_| {});
        if !values.is_empty() {
            add("all at maximum".to_owned(), false, &|aim| set(aim, &values, Numbers::Top));
            add("values at minimum".to_owned(), false, &|aim| set(aim, &values, Numbers::Bottom));
        }
        if self.tests.is_some() && !self.sums.is_empty() {
            add("most tests".to_owned(), true, &|_| {});
        }
        for (group, others) in [(&lengths, "lengths"), (&values, "values")]
            .into_iter()
            .filter(|(group, _)| group.len() > 1)
        {
            for &var in group {
                add(
                    format!(
                        "{} at maximum, other {others} at minimum",
                        self.vars[var].number_name()
                    ),
                    false,
                    &|aim| {
                        set(aim, group, Numbers::Bottom);
                        set(aim, &[var], Numbers::Top);
                        aim.first = Some(var);
                    },
                );
            }
        }
        for (index, var) in self.vars.iter().enumerate() {
            for (name, change) in variations(var) {
                add(name, false, &|aim| {
                    let patterns = &mut aim.patterns[index];
                    patterns.numbers = change.numbers.or(patterns.numbers);
                    patterns.letters = change.letters.or(patterns.letters);
                    patterns.topology = change.topology.or(patterns.topology);
                });
            }
        }
        shapes
    }

    /// A whole input of the shape, with as many tests as fit, up to `most`.
    pub fn build(
        &self,
        shape: &Shape,
        most: usize,
        choices: &mut dyn Choices,
    ) -> Option<Vec<Case>> {
        let mut pack = Pack::new(self);
        while !pack.is_full() && pack.cases().len() < most {
            in_time()?;
            let wanted =
                if shape.most_tests { self.most_tests().min(most) } else { self.least_tests() };
            let more = wanted.saturating_sub(pack.cases().len() + 1);
            if pack.draw(&shape.aim, more, choices).is_none_or(|case| pack.add(case).is_err()) {
                break;
            }
        }
        if was_late() { None } else { pack.finish() }
    }
}

/// The hard shapes of one variable's kind.
fn variations(var: &Var) -> Vec<(String, Patterns)> {
    let mut found = Vec::new();
    let numbers: &[(&str, Numbers)] = match () {
        () if var.is_permutation() => &[
            ("ascending", Numbers::Ascending),
            ("descending", Numbers::Descending),
            ("one cycle", Numbers::Consecutive),
        ],
        () if var.rank() > 0 && var.has_numbers() && !var.is_length => &[
            ("all equal", Numbers::Equal),
            ("ascending", Numbers::Ascending),
            ("descending", Numbers::Descending),
            ("alternating extremes", Numbers::Alternating),
            ("in pairs", Numbers::Paired),
        ],
        () => &[],
    };
    for (name, numbers) in numbers {
        found.push((
            format!("{} {name}", var.number_name()),
            Patterns { numbers: Some(*numbers), ..Patterns::default() },
        ));
    }
    let letters = var.letters().unwrap_or_default();
    let single = (0..letters.len())
        .filter(|index| letters.len() <= 4 || [0, letters.len() - 1].contains(index));
    let single =
        single.map(|index| (format!("all {}", char::from(letters[index])), Letters::Only(index)));
    let mixed = [("alternating", Letters::Alternating), ("mirrored", Letters::Mirrored)];
    let mixed = mixed
        .into_iter()
        .filter(|_| letters.len() > 1)
        .map(|(name, pattern)| (name.to_owned(), pattern));
    for (name, letters) in single.chain(mixed) {
        found.push((
            format!("{} {name}", var.name),
            Patterns { letters: Some(letters), ..Patterns::default() },
        ));
    }
    let topologies = [
        ("path", Topology::Path),
        ("star", Topology::Star),
        ("caterpillar", Topology::Caterpillar),
        ("binary tree", Topology::Binary),
        ("broom", Topology::Broom),
    ];
    for (name, topology) in topologies.into_iter().filter(|_| matches!(var.kind, Kind::Graph(_))) {
        found.push((
            format!("{} {name}", var.name),
            Patterns { topology: Some(topology), ..Patterns::default() },
        ));
    }
    found
}
