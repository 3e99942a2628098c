//! Where each cell of a table goes on a map, and what stands for its value.

use std::collections::BTreeMap;

use crate::game::Outcome;
use crate::problem::Measure;
use crate::task::table::{Cell, Setting, Table};

/// The most colours that a map uses for values.
const SHADES: usize = 8;

/// Two ranges as rows and columns, or one range folded into rows.
pub struct Layout<'a> {
    pub rows: usize,
    pub columns: usize,
    down: &'a Setting,
    across: Option<&'a Setting>,
}

impl<'a> Layout<'a> {
    /// `None` unless there are one or two ranges. One is folded into at most `widest` columns.
    pub fn of(table: &'a Table, widest: usize) -> Option<Self> {
        let (down, across) = match *table.ranges() {
            [down] => (down, None),
            [down, across] => (down, Some(across)),
            _ => return None,
        };
        let columns = across.map(Setting::count).unwrap_or_else(|| {
            // Whole periods in a row make a period show as stripes.
            let period = table.period().map(|period| period.length);
            let unit = period.filter(|length| (2..=widest).contains(length)).unwrap_or(10);
            let wanted = (table.size().isqrt() * 3 / 2).max(20).min(widest);
            ((wanted / unit).max(1) * unit).min(widest).min(table.size())
        });
        Some(Layout { rows: table.size().div_ceil(columns), columns, down, across })
    }

    pub fn row_title(&self) -> &str {
        &self.down.name
    }

    pub fn column_title(&self) -> String {
        self.across.map_or_else(|| format!("added to {}", self.down.name), |s| s.name.clone())
    }

    pub fn row_label(&self, row: usize) -> String {
        self.down.text(if self.across.is_some() { row } else { row * self.columns })
    }

    pub fn column_label(&self, column: usize) -> String {
        self.across.map_or_else(|| format!("+{column}"), |across| across.text(column))
    }

    /// The columns to label so that labels are round and at least `apart` columns apart.
    pub fn labelled_columns(&self, apart: usize) -> Vec<usize> {
        round_steps(self.across.and_then(|s| s.at(0).ok()).unwrap_or(0), self.columns, apart)
    }

    pub fn labelled_rows(&self, apart: usize) -> Vec<usize> {
        round_steps(self.across.and(self.down.at(0).ok()).unwrap_or(0), self.rows, apart)
    }

    /// The length of the longest column label, which is at one end.
    pub fn column_label_length(&self) -> usize {
        self.column_label(0).len().max(self.column_label(self.columns - 1).len())
    }

    pub fn row_label_length(&self) -> usize {
        self.row_label(0).len().max(self.row_label(self.rows - 1).len())
    }
}

fn round_steps(first: i64, count: usize, apart: usize) -> Vec<usize> {
    let mut round = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let every = round.find(|&every| every as usize >= apart).unwrap_or(1);
    let steps: Vec<_> = (0..count).filter(|&step| (first + step as i64) % every == 0).collect();
    if steps.is_empty() { vec![0] } else { steps }
}

/// Values that are drawn alike.
pub struct Class {
    pub label: String,
    pub symbol: char,
    pub colour: Colour,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    const fn of(hex: u32) -> Self {
        Colour((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
    }

    pub fn is_dark(self) -> bool {
        3 * u32::from(self.0) + 6 * u32::from(self.1) + u32::from(self.2) < 1300
    }
}

/// A dark blue and a pale grey, then colours from Okabe and Ito's set for colour-blind readers.
const KINDS: [u32; SHADES] =
    [0x08306B, 0xE8EDF2, 0xE69F00, 0x56B4E9, 0x009E73, 0xF0E442, 0xCC79A7, 0x0072B2];
/// Blues that differ in lightness, so that they keep their order for every reader.
const ORDERED: [u32; SHADES] =
    [0xEDF4FB, 0xD2E4F3, 0xB2D3EA, 0x8BBDDF, 0x5FA0CF, 0x3A7FBC, 0x1C5A9E, 0x08306B];

pub struct Legend<'a> {
    pub classes: Vec<Class>,
    /// Whether every value is an integer.
    pub numeric: bool,
    class_of: BTreeMap<&'a str, usize>,
}

impl<'a> Legend<'a> {
    pub fn of(table: &'a Table) -> Self {
        let mut values: Vec<&str> = table.cells.iter().filter_map(Cell::value).collect();
        values.sort_unstable();
        values.dedup();
        let numbers = values.iter().map(|value| Some((value.parse().ok()?, *value)));
        match numbers.collect::<Option<Vec<(i128, &str)>>>() {
            Some(numbers) => Self::of_numbers(numbers, table.measure == Measure::Grundy),
            None => Self::of_words(table, values),
        }
    }

    pub fn class(&self, value: &str) -> &Class {
        &self.classes[self.class_of[value]]
    }

    /// Whether some values have to look alike.
    pub fn is_crowded(&self) -> bool {
        self.class_of.len() > SHADES
    }

    /// Bands with equally many distinct values. A Grundy value of 0 is as dark as a loss.
    fn of_numbers(mut numbers: Vec<(i128, &'a str)>, zero_apart: bool) -> Self {
        numbers.sort_unstable();
        let apart = usize::from(zero_apart && numbers.first().is_some_and(|least| least.0 == 0));
        let (zero, rest) = numbers.split_at(apart);
        let size = rest.len().div_ceil(SHADES - apart).max(1);
        let bands: Vec<_> = zero.chunks(1).chain(rest.chunks(size)).collect();
        let mut legend = Legend { classes: Vec::new(), numeric: true, class_of: BTreeMap::new() };
        for (at, band) in bands.iter().enumerate() {
            let (low, high) = (band[0].0, band[band.len() - 1].0);
            let label = if low == high { low.to_string() } else { format!("{low} to {high}") };
            let shade = match at.checked_sub(apart) {
                Some(at) => ORDERED[at * (SHADES - apart - 1) / (bands.len() - apart - 1).max(1)],
                None => ORDERED[SHADES - 1],
            };
            let symbol = match label.as_bytes() {
                [digit] => char::from(*digit),
                _ => char::from(b'a' + at as u8),
            };
            legend.classes.push(Class { label, symbol, colour: Colour::of(shade) });
            legend.class_of.extend(band.iter().map(|&(_, value)| (value, at)));
        }
        legend
    }

    /// A loss, a win and a draw always look the same.
    fn of_words(table: &Table, values: Vec<&'a str>) -> Self {
        let word = |outcome: Outcome| match table.measure {
            Measure::Outcome => outcome.to_string(),
            _ => table.winners.word(outcome).to_owned(),
        };
        let words = [Outcome::Lose, Outcome::Win, Outcome::Draw].map(word);
        let results: Option<Vec<_>> =
            values.iter().map(|value| words.iter().position(|word| word == value)).collect();
        let symbols = if results.is_some() { "#.=" } else { "abcdefg*" }.as_bytes();
        let crowded = values.len() > SHADES;
        let kinds = results.unwrap_or_else(|| (0..values.len()).collect());
        let mut legend = Legend { classes: Vec::new(), numeric: false, class_of: BTreeMap::new() };
        for (value, kind) in values.into_iter().zip(kinds) {
            if kind < SHADES {
                let label = if crowded && kind == SHADES - 1 { "any other" } else { value };
                let (symbol, colour) = (char::from(symbols[kind]), Colour::of(KINDS[kind]));
                legend.classes.push(Class { label: label.into(), symbol, colour });
            }
            legend.class_of.insert(value, legend.classes.len() - 1);
        }
        legend
    }
}
