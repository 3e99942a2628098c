//! A table on a terminal. Colour only repeats what the characters say.

use std::fmt::{self, Write};
use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};

use super::layout::{Colour, Layout, Legend};
use super::{meaning, wrap};
use crate::task::table::{Cell, Table};
use crate::text::units::counted;
use crate::text::{clip, escape_line};

const MOST_ROWS: usize = 210;
/// The most characters across the cells of two ranges, and across those of one.
const MOST_WIDTH: usize = 210;
const FOLDED_WIDTH: usize = 110;
/// Numbers of two ranges are written out if a row of them is no wider.
const ROOMY_WIDTH: usize = 150;
/// A narrower screen is taken to have this many characters for cells.
const LEAST_ROOM: usize = 10;
const LONGEST_TITLE: usize = 20;

const WRONG: Style =
    AnsiColor::BrightWhite.on_default().bg_color(Some(Color::Ansi(AnsiColor::Red))).bold();
const FAINT: Style = Style::new().dimmed();

fn style(colour: Colour) -> Style {
    // The nearest colour of the 6×6×6 cube, whose levels are 0, 95, 135, 175, 215 and 255.
    let level = |value: u8| if value < 48 { 0 } else { (value.saturating_sub(35) / 40).max(1) };
    let cube = 16 + 36 * level(colour.0) + 6 * level(colour.1) + level(colour.2);
    Ansi256Color(if colour.is_dark() { 231 } else { 16 }).on(Ansi256Color(cube))
}

fn symbol(mark: &Cell) -> char {
    match mark {
        Cell::Invalid => '/',
        Cell::OutOfTime => '_',
        Cell::OverBudget | Cell::Value(_) => '?',
    }
}

fn is_wrong(table: &Table, cell: usize) -> bool {
    table.comparison.as_ref().is_some_and(|comparison| comparison.wrong.contains_key(&cell))
}

/// A map as it is drawn.
struct Map<'a> {
    table: &'a Table,
    legend: Legend<'a>,
    layout: Layout<'a>,
    /// Whether numbers are written out.
    written: bool,
    /// The characters of a cell, and of a row's label.
    width: usize,
    margin: usize,
}

/// A map that is wider than `screen` comes in panels, one below the other.
pub fn map(table: &Table, screen: usize, out: &mut String) -> fmt::Result {
    let legend = Legend::of(table);
    let longest = table.cells.iter().filter_map(Cell::value).map(str::len).max().unwrap_or(1);
    let (down, columns) = match *table.ranges() {
        [down] if legend.numeric || !legend.is_crowded() => (down, None),
        [down, across] => (down, Some(across.count())),
        _ => return list(table, out),
    };
    let ends = [0, down.count() - 1].map(|step| down.text(step).len());
    let title = clip(&down.name, LONGEST_TITLE).chars().count();
    let room = screen.saturating_sub(ends[0].max(ends[1]).max(title) + 2).max(LEAST_ROOM);
    let fits = |width: usize, most: usize| columns.unwrap_or(1) * width <= most;
    // Two digits say more than a shade, even if that takes another panel.
    let written = legend.numeric && longest < 40 && fits(longest + 1, ROOMY_WIDTH);
    // A cell ends with a place for `!`, unless it is down to one character.
    let width = if written { longest + 1 } else { 1 + usize::from(fits(2, ROOMY_WIDTH.min(room))) };
    let folded = (FOLDED_WIDTH.min(room) / width).max(1);
    let Some(layout) = Layout::of(table, folded) else { return Ok(()) };
    let (rows, columns) = (layout.rows.min(MOST_ROWS), layout.columns.min(MOST_WIDTH / width));
    let margin = layout.row_label_length().max(title);
    let map = Map { table, legend, layout, written, width, margin };
    let across = match room / width {
        all if all >= columns => columns,
        few @ ..10 => few.max(1),
        many => many - many % 10,
    };
    for first in (0..columns).step_by(across) {
        out.extend((first > 0).then_some('\n'));
        map.panel(rows, first..columns.min(first + across), room, out)?;
    }
    if (rows, columns) != (map.layout.rows, map.layout.columns) {
        let [rows, columns] = [(map.layout.rows, "row"), (map.layout.columns, "column")]
            .map(|(count, noun)| counted(count as u64, noun));
        let remark = format!("The map is cut; --svg and --csv have all {rows} and {columns}.");
        writeln!(out, "{}", wrap(&remark, screen))?;
    }
    map.keys(screen, out)
}

impl Map<'_> {
    fn panel(
        &self,
        rows: usize,
        columns: Range<usize>,
        room: usize,
        out: &mut String,
    ) -> fmt::Result {
        let Map { table, ref legend, ref layout, written, width, margin } = *self;
        let title = clip(layout.row_title(), LONGEST_TITLE);
        let mut labels = String::new();
        let apart = (layout.column_label_length() + 1).div_ceil(width);
        for column in layout.labelled_columns(apart).into_iter().filter(|it| columns.contains(it)) {
            let (place, label) = ((column - columns.start) * width, layout.column_label(column));
            if place + label.len() <= room {
                let pad = place.saturating_sub(labels.len());
                write!(labels, "{:pad$}{label:>1$}", "", width - 1)?;
            }
        }
        writeln!(out, "{:margin$}  {FAINT}{} →{FAINT:#}", "", escape_line(layout.column_title()))?;
        writeln!(out, "{FAINT}{:>margin$}  {labels}{FAINT:#}", escape_line(&*title))?;
        for row in 0..rows {
            write!(out, "{FAINT}{:>margin$}{FAINT:#}  ", layout.row_label(row))?;
            let cells = table
                .cells
                .iter()
                .enumerate()
                .skip(row * layout.columns + columns.start)
                .take(columns.len());
            let mut current = Style::new();
            for (at, cell) in cells {
                let (text, colour) = match cell.value().map(|value| (value, legend.class(value))) {
                    Some((value, class)) if written => (value.to_owned(), style(class.colour)),
                    Some((_, class)) => (class.symbol.to_string(), style(class.colour)),
                    None => (symbol(cell).to_string(), FAINT),
                };
                let (mark, colour) = if is_wrong(table, at) { ('!', WRONG) } else { (' ', colour) };
                if colour != current {
                    write!(out, "{current:#}{colour}")?;
                    current = colour;
                }
                match (width, mark) {
                    (1, '!') => out.push(mark),
                    (1, _) => out.push_str(&text),
                    _ => write!(out, "{text:>0$}{mark}", width - 1)?,
                }
            }
            writeln!(out, "{current:#}")?;
        }
        Ok(())
    }

    fn keys(&self, screen: usize, out: &mut String) -> fmt::Result {
        let classes = self.legend.classes.iter().filter(|_| !self.written);
        let mut keys: Vec<_> =
            classes.map(|c| (style(c.colour), c.symbol, c.label.clone())).collect();
        for mark in Cell::GAPS.iter().filter(|mark| self.table.count(mark) > 0) {
            keys.push((FAINT, symbol(mark), meaning(mark).into()));
        }
        for comparison in self.table.comparison.iter().filter(|it| !it.wrong.is_empty()) {
            keys.push((WRONG, '!', format!("{} is wrong", comparison.subject)));
        }
        let key = |(style, symbol, label): &(Style, char, String)| {
            format!("{style}{symbol}{style:#} {}", escape_line(&*clip(label, 60)))
        };
        match keys.is_empty() {
            true => Ok(()),
            false => writeln!(
                out,
                "\n{}",
                wrap(&keys.iter().map(key).collect::<Vec<_>>().join("   "), screen)
            ),
        }
    }
}

/// A cell a line, for tables that make no map.
fn list(table: &Table, out: &mut String) -> fmt::Result {
    for (at, cell) in table.cells.iter().enumerate().take(MOST_ROWS) {
        let [name, value] = [&table.name(at), meaning(cell)].map(|t| escape_line(&*clip(t, 200)));
        let mark = if is_wrong(table, at) { format!(" {WRONG}!{WRONG:#}") } else { String::new() };
        writeln!(out, "{name}: {value}{mark}")?;
    }
    match table.size().saturating_sub(MOST_ROWS) {
        0 => Ok(()),
        more => writeln!(out, "… and {}; --csv has them all.", counted(more as u64, "more cell")),
    }
}
