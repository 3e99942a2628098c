//! Named inputs at maximum size.

use super::aim::{Aim, Patterns};
use super::figure::Figure;
use super::hacks::{Exploit, lighten_rungs};
use super::letters::Letters;
use super::numbers::Numbers;
use super::scaling::Scaling;
use super::topology::Topology;
use crate::format::case::Case;
use crate::format::choices::Choices;
use crate::format::deadline::{in_time, was_late};
use crate::format::expr::Expr;
use crate::format::model::{Condition, Format, Var};
use crate::format::pack::Pack;

#[derive(Debug, Clone)]
pub struct Shape {
    pub name: String,
    /// If it is a hack.
    pub exploit: Option<Exploit>,
    pub(super) aim: Aim,
    /// Whether sums are shared among as many tests as allowed, or go to the first.
    pub(super) most_tests: bool,
    /// A short test whose values it has.
    pub(super) model: Option<(Case, Scaling)>,
}

impl Format {
    /// Whether it is a single integer that no other variable bounds from above.
    fn is_free_integer(&self, var: usize) -> bool {
        let under_another = |condition: &Condition| {
            condition.left == Expr::Slot(var)
                && condition.right.slots().iter().any(|slot| *slot < self.stored)
        };
        self.is_scalar(var) && !self.conditions.iter().any(under_another)
    }

    /// Whether every length that names it subtracts it, as `r - l + 1` does `l`.
    pub(super) fn shortens(&self, var: usize) -> bool {
        let lengths = self.columns().flat_map(|column| &self.vars[column].lengths);
        let mut own = lengths.filter(|length| length.uses(var) > 0).peekable();
        own.peek().is_some()
            && own.all(|it| it.as_signed_sum().is_some_and(|(slots, _)| slots.contains(&(var, -1))))
    }

    /// The amounts that are no lengths, and can each be chosen by itself.
    pub(super) fn value_columns(&self) -> Vec<usize> {
        let is_value = |var: &usize| {
            let of = &self.vars[*var];
            self.is_dimension(*var) && of.kind.traits().are_independent && !of.is_length
        };
        self.columns().filter(is_value).collect()
    }

    /// The greatest lengths, and uniformly random values.
    pub fn largest_shape(&self) -> Shape {
        let mut base = Aim { largest: true, ..Aim::capped(self.full_size()) };
        for (var, patterns) in base.patterns.iter_mut().enumerate() {
            let numbers = Some(match self.vars[var].is_length {
                true if self.shortens(var) => Numbers::Bottom,
                true => Numbers::Top,
                false => Numbers::Uniform,
            });
            *patterns = Patterns {
                numbers,
                letters: Some(Letters::Uniform),
                topology: Some(Topology::Random),
                figure: Some(Figure::Random),
                palette: None,
            };
        }
        Shape {
            name: "random".to_owned(),
            exploit: None,
            aim: base,
            most_tests: false,
            model: None,
        }
    }

    /// All have the greatest lengths. The first has every free integer at its bound too, and
    /// uniformly random values otherwise.
    pub fn shapes(&self) -> Vec<Shape> {
        let (base, lengths, values) = (self.largest_shape(), self.lengths(), self.value_columns());
        let mut shapes = Vec::new();
        let mut add = |name: String, most_tests: bool, change: &dyn Fn(&mut Aim)| {
            let mut shape = Shape { name, most_tests, ..base.clone() };
            change(&mut shape.aim);
            shapes.push(shape);
        };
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
        if self.has_tests && !self.sums.is_empty() {
            add("most tests".to_owned(), true, &|_| {});
        }
        for (group, others) in [(&lengths, "lengths"), (&values, "values")]
            .into_iter()
            .filter(|(group, _)| group.len() > 1)
        {
            for &var in group {
                add(
                    format!("{} at maximum, other {others} at minimum", self.vars[var].name),
                    false,
                    &|aim| {
                        set(aim, group, Numbers::Bottom);
                        set(aim, &[var], Numbers::Top);
                        aim.first = Some(var);
                    },
                );
            }
        }
        for var in self.columns() {
            for (name, change) in self.vars[var].kind.shapes(self, var) {
                add(name, false, &|aim| aim.patterns[var] = change.or(aim.patterns[var]));
            }
        }
        let lists: Vec<usize> =
            values.iter().copied().filter(|var| !self.is_scalar(*var)).collect();
        let named = |columns: &[usize]| {
            columns.iter().map(|var| &*self.vars[*var].name).collect::<Vec<_>>().join(" ")
        };
        for (&lower, &upper) in
            lists.iter().flat_map(|lower| lists.iter().map(move |upper| (lower, upper)))
        {
            if lower != upper && self.gap(lower, upper).is_some() {
                add(format!("{} full range", named(&[lower, upper])), false, &|aim| {
                    set(aim, &free, Numbers::Top);
                    set(aim, &[lower], Numbers::Bottom);
                    set(aim, &[upper], Numbers::Top);
                });
            }
        }
        for rows in &self.distinct_rows {
            if rows.columns.len() > 1 && rows.columns.iter().all(|var| lists.contains(var)) {
                add(format!("{} collinear", named(&rows.columns)), false, &|aim| {
                    set(aim, &rows.columns, Numbers::Consecutive)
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
            let case = pack.draw(&shape.aim, more, choices).and_then(|it| self.finish(shape, it));
            if case.is_none_or(|case| pack.add(case).is_err()) {
                break;
            }
        }
        if was_late() { None } else { pack.finish() }
    }

    /// Does what the shape needs and no pattern of one column can say.
    pub(super) fn finish(&self, shape: &Shape, mut case: Case) -> Option<Case> {
        let is_ladder = |var: &usize| shape.aim.patterns[*var].topology == Some(Topology::Ladder);
        if let Some(var) = self.columns().find(is_ladder) {
            lighten_rungs(self, &mut case, var);
            case = self.repair(case, var)?;
        }
        match &shape.model {
            Some((model, scaling)) => self.filled_from(case, model, *scaling),
            None => Some(case),
        }
    }
}

/// The hard shapes of a list of amounts.
pub(in crate::format) fn list_shapes(var: &Var) -> Vec<(String, Patterns)> {
    let shapes = [
        ("all equal", Numbers::Equal),
        ("ascending", Numbers::Ascending),
        ("descending", Numbers::Descending),
        ("alternating extremes", Numbers::Alternating),
        ("in pairs", Numbers::Paired),
    ];
    let shapes = shapes.into_iter().filter(|_| var.rank() > 0 && !var.is_length);
    shapes
        .map(|(name, numbers)| (format!("{} {name}", var.name), Patterns::of_numbers(numbers)))
        .collect()
}
