//! Exhaustive values of single tests over ranges, and the patterns in them.

mod exceptions;
mod fill;
mod period;
mod rule;
mod setting;

use std::collections::BTreeMap;

pub use exceptions::Nearly;
pub use fill::tabulate;
pub use period::{Period, period};
pub use rule::Rule;
pub use setting::{Setting, is_setting, settings};

use crate::game::Outcome;
use crate::problem::{Measure, Winners};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cell {
    Value(String),
    /// It breaks a constraint.
    Invalid,
    OverBudget,
    /// `--time` ended before it.
    OutOfTime,
}

impl Cell {
    pub const GAPS: [Cell; 3] = [Cell::Invalid, Cell::OverBudget, Cell::OutOfTime];

    pub fn value(&self) -> Option<&str> {
        match self {
            Cell::Value(value) => Some(value),
            _ => None,
        }
    }
}

pub struct Table {
    pub settings: Vec<Setting>,
    pub measure: Measure,
    pub winners: Winners,
    /// The last range changes fastest.
    pub cells: Vec<Cell>,
    /// Why the first cell that has no value has none.
    pub first_gap: Option<String>,
    /// Present if there was a subject.
    pub comparison: Option<Mistakes>,
}

#[derive(Debug, Default)]
pub struct Mistakes {
    pub subject: String,
    pub compared: usize,
    /// What the subject did on each cell where it was wrong. The text is safe to print.
    pub wrong: BTreeMap<usize, String>,
}

impl Table {
    /// How many cells the ranges make.
    pub fn size(&self) -> usize {
        self.settings.iter().map(Setting::count).product()
    }

    pub fn ranges(&self) -> Vec<&Setting> {
        self.settings.iter().filter(|setting| setting.is_range()).collect()
    }

    /// Each setting, with how far into its range this cell is.
    pub fn place(&self, cell: usize) -> impl Iterator<Item = (&Setting, usize)> {
        let mut stride = self.size();
        self.settings.iter().map(move |setting| {
            stride /= setting.count();
            (setting, cell / stride % setting.count())
        })
    }

    /// `n=3 a=2`.
    pub fn name(&self, cell: usize) -> String {
        let words = self.place(cell).map(|(s, step)| format!("{}={}", s.name, s.text(step)));
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn has_values(&self) -> bool {
        self.cells.iter().any(|cell| cell.value().is_some())
    }

    pub fn has_finding(&self) -> bool {
        self.comparison.as_ref().is_some_and(|comparison| !comparison.wrong.is_empty())
    }

    pub fn count(&self, mark: &Cell) -> usize {
        self.cells.iter().filter(|cell| *cell == mark).count()
    }

    /// That of a table with one range.
    pub fn period(&self) -> Option<Period> {
        (self.ranges().len() == 1).then(|| period_of(&self.cells))?
    }

    /// For each row of a table with two ranges.
    pub fn row_periods(&self) -> Vec<Option<Period>> {
        let [_, across] = *self.ranges() else { return Vec::new() };
        self.cells.chunks(across.count()).map(period_of).collect()
    }

    /// The value that a lost position has. For answers that name no winner, the rarer of two.
    pub fn lost_value(&self) -> Option<&str> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for value in self.cells.iter().filter_map(Cell::value) {
            *counts.entry(value).or_default() += 1;
        }
        let words = [Outcome::Lose, Outcome::Win, Outcome::Draw].map(|o| self.winners.word(o));
        match self.measure {
            Measure::Outcome => Some("LOSE"),
            Measure::Grundy | Measure::Score => Some("0"),
            Measure::Answer if counts.keys().all(|value| words.contains(value)) => Some(words[0]),
            Measure::Answer if counts.len() > 2 => None,
            Measure::Answer => counts.into_iter().min_by_key(|(_, n)| *n).map(|(value, _)| value),
        }
    }

    /// Which cells of one or two ranges have the [lost value](Self::lost_value), if all are known.
    pub fn rule(&self) -> Option<Rule> {
        let lost = self.lost_value()?;
        let names: Vec<_> = self.ranges().iter().map(|range| range.name.as_str()).collect();
        let point = |(cell, value): (usize, &Cell)| {
            let mut at = self.place(cell).filter(|(s, _)| s.is_range()).flat_map(|(s, k)| s.at(k));
            Some(([at.next()?, at.next().unwrap_or(0)], value.value()? == lost))
        };
        let points: Vec<_> = self.cells.iter().enumerate().filter_map(point).collect();
        let fits = points.len() > 1 && names.len() <= 2 && self.count(&Cell::OverBudget) == 0;
        fits.then(|| rule::rule(&names, &points))
    }
}

/// `None` too if there is a gap between the values.
fn period_of(cells: &[Cell]) -> Option<Period> {
    let first = cells.iter().position(|cell| cell.value().is_some())?;
    let last = cells.iter().rposition(|cell| cell.value().is_some())?;
    let values: Vec<_> = cells[first..=last].iter().map(Cell::value).collect::<Option<_>>()?;
    let period = period(&values)?;
    Some(Period { start: first + period.start, ..period })
}
