//! One shape at several sizes: as a model to search on, at its bounds, and at half of a size.

use super::aim::{Aim, Patterns};
use super::letters::Letters;
use super::numbers::Numbers;
use super::shapes::Shape;
use super::topology::Topology;
use crate::format::case::Case;
use crate::format::choices::Choices;
use crate::format::deadline::until_late;
use crate::format::draft::Draft;
use crate::format::expr::Span;
use crate::format::model::Format;
use crate::format::place::Place;

/// In a model, quadratic work is already several times `n log n`, and a run is still short.
const MODEL_LENGTH: u64 = 40;
const MODEL_BULK: u64 = 1 << 11;
/// A column with no more values than this says what to do, and not how much.
const NARROW_RANGE: i128 = 1000;

/// How the values of a short test fill a longer one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scaling {
    /// Each stands for a stretch, along which numbers move evenly toward the next.
    Stretched,
    /// Each stands for a run of equal values.
    InRuns,
    /// All of them, again and again.
    Repeated,
}

impl Shape {
    pub fn varied(&self, format: &Format, changes: u64, choices: &mut dyn Choices) -> Shape {
        (0..changes).fold(self.clone(), |shape, _| shape.with_one_change(format, choices))
    }

    /// With another pattern for one variable, another length first, or an edit of its model.
    fn with_one_change(&self, format: &Format, choices: &mut dyn Choices) -> Shape {
        let (mut shape, var) = (self.clone(), choices.below(format.stored));
        if let Some((model, _)) = &mut shape.model {
            *model = format.mutate(model, choices).unwrap_or_else(|| model.clone());
            return shape;
        }
        if format.vars[var].is_length {
            shape.aim.first = Some(var).filter(|_| self.aim.first != Some(var));
            return shape;
        }
        let named = format.vars[var].kind.shapes(format, var);
        let change = match named.get(choices.below(2 * named.len())) {
            Some((_, patterns)) => *patterns,
            None => Patterns {
                numbers: Some(Numbers::any(choices)),
                letters: Some(Letters::any(choices)),
                topology: Some(Topology::any(choices)),
                ..Patterns::default()
            },
        };
        shape.aim.patterns[var] = change.or(self.aim.patterns[var]);
        shape
    }

    pub fn with_values_below(mut self, format: &Format, most: u64) -> Shape {
        format.value_columns().into_iter().for_each(|var| self.aim.caps[var] = most);
        self
    }

    /// The same, filled with the values of `model`.
    pub fn modelled_on(self, model: Case, scaling: Scaling) -> Shape {
        Shape { model: Some((model, scaling)), ..self }
    }
}

impl Format {
    /// A short test of the shape. All of these are about one size.
    pub fn model_of(&self, shape: &Shape, choices: &mut dyn Choices) -> Option<Case> {
        let mut aim = shape.aim.clone().within_bulk(MODEL_BULK);
        self.lengths().into_iter().for_each(|var| aim.caps[var] = MODEL_LENGTH);
        self.finish(shape, self.generate(&aim, choices).filter(|it| it.bulk() <= 8 * MODEL_BULK)?)
    }

    /// The greatest lengths, and values that differ and are all large.
    pub fn heaviest_shape(&self) -> Shape {
        let mut shape = self.largest_shape();
        for var in self.value_columns() {
            let is_wide = self.domains[var].count() > NARROW_RANGE;
            shape.aim.patterns[var].numbers =
                Some(if is_wide { Numbers::UpperHalf } else { Numbers::Uniform });
        }
        shape
    }

    /// One test of the shape, as large as fits within `bulk`.
    pub fn of_bulk(&self, shape: &Shape, bulk: u64, choices: &mut dyn Choices) -> Option<Case> {
        self.finish(shape, self.generate(&shape.aim.clone().within_bulk(bulk), choices)?)
    }

    pub fn has_lengths_of(&self, case: &Case, other: &Case) -> bool {
        self.lengths().into_iter().all(|var| case.values[var] == other.values[var])
    }

    /// The shape at about half the size of `cases`, which are of it. Where the input has no length,
    /// its numbers are halved.
    pub fn halved(
        &self,
        shape: &Shape,
        cases: &[Case],
        choices: &mut dyn Choices,
    ) -> Option<Vec<Case>> {
        let largest = cases.iter().max_by_key(|case| case.bulk())?;
        let aim = match self.lengths().is_empty() {
            true => Aim {
                caps: self.size(largest).into_iter().map(|size| size / 2).collect(),
                ..shape.aim.clone()
            },
            false => shape.aim.clone().within_bulk(largest.bulk() / 2),
        };
        let half = self.build(&Shape { aim, ..shape.clone() }, cases.len(), choices)?;
        let bulk = |cases: &[Case]| cases.iter().map(Case::bulk).sum::<u64>();
        match self.lengths().is_empty() || 4 * bulk(&half) <= 3 * bulk(cases) {
            true => Some(half),
            // Its tests are as short as they can be.
            false => self.file_of(cases[..cases.len() / 2].to_vec()),
        }
    }

    /// `case` with the values of `model`, as far as that is valid.
    pub(in crate::format) fn filled_from(
        &self,
        mut case: Case,
        model: &Case,
        scaling: Scaling,
    ) -> Option<Case> {
        let (ranges, model_ranges) = (self.ranges_for(&case), self.ranges_for(model));
        let mut last = 0;
        for var in self.columns() {
            let (own, old) = (ranges[var], model_ranges[var]);
            for spot in until_late(self.spots(&case, var)) {
                let Some((place, part)) = source(&case, model, var, spot.place, scaling) else {
                    continue;
                };
                let mut number = i128::from(model.values[var].number(place));
                if self.is_numeric(var) {
                    let next = place.parent().map(|group| group.child(place.last() + 1));
                    let next = next.and_then(|next| model.values[var].get(next));
                    let way = next.map_or(0.0, |next| (i128::from(next) - number) as f64 * part);
                    // A range such as `1 <= l <= n` grows with the lengths.
                    let ratio = (own.hi - own.lo) as f64 / (old.hi - old.lo).max(1) as f64;
                    number = match own == old {
                        true => number + way as i128,
                        false => own.lo + (((number - old.lo) as f64 + way) * ratio) as i128,
                    };
                    number = own.nearest(number);
                }
                case.values[var].set(spot.place, number as i64);
                last = var;
            }
        }
        self.repair(case, last)
    }

    /// What each column may hold, given the test's lengths.
    fn ranges_for(&self, case: &Case) -> Vec<Span> {
        let mut draft = Draft::new(self);
        for var in self.scalars().into_iter().filter(|var| self.vars[*var].is_length) {
            draft.fix(var, case.values[var].int().into());
        }
        draft.slots
    }
}

/// The place in `model` that stands for one in `case`, and how far on toward the next that lies.
fn source(
    case: &Case,
    model: &Case,
    var: usize,
    place: Place,
    scaling: Scaling,
) -> Option<(Place, f64)> {
    let (mut source, mut part) = (Place::ROOT, 0.0);
    for level in 0..place.depth() {
        let count = case.values[var].group(place.prefix(level))?.count();
        let few = Some(model.values[var].group(source)?.count()).filter(|few| *few > 0)?;
        let at = place.at(level);
        source = match scaling {
            Scaling::Repeated => source.child(at % few),
            Scaling::InRuns => source.child(at * few / count),
            Scaling::Stretched => {
                part = (at * few % count) as f64 / count as f64;
                source.child(at * few / count)
            }
        };
    }
    Some((source, part))
}
