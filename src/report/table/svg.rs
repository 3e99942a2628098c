//! A table as a picture that stands alone.

use std::fmt::{self, Write};

use super::layout::{Colour, Layout, Legend};
use crate::task::table::{Cell, Table};
use crate::text::{clip, escape_line};

/// The longer side of the map that is aimed for, in pixels.
const SIDE: usize = 600;
/// The width of a character, generously, and the height of a line of the legend.
const CHARACTER: usize = 8;
const LINE: usize = 22;
const TOP: usize = 84;
const WRONG: &str = "#d55e00";
const INVALID: &str = "url(#invalid)";
const OVER_BUDGET: &str = "url(#over)";

fn xml(text: &str) -> String {
    escape_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

struct Picture<'a> {
    table: &'a Table,
    layout: Layout<'a>,
    legend: Legend<'a>,
    /// The side of a cell and the map's left edge, in pixels.
    cell: usize,
    left: usize,
    out: String,
}

/// `None` unless the table has one or two ranges.
pub fn svg(table: &Table, title: &str) -> Option<String> {
    let layout = Layout::of(table, 200)?;
    let cell = (SIDE / layout.rows.max(layout.columns)).clamp(1, 28);
    let left = 40 + CHARACTER * layout.row_label_length();
    let legend = Legend::of(table);
    let mut picture = Picture { table, layout, legend, cell, left, out: String::new() };
    picture.draw(&clip(title, 100)).ok()?;
    Some(picture.out)
}

impl Picture<'_> {
    /// The label and the paint of each thing that the map shows.
    fn keys(&self) -> Vec<(String, String)> {
        let classes = self.legend.classes.iter();
        let mut keys: Vec<_> =
            classes.map(|c| (clip(&c.label, 42).into(), hex(c.colour))).collect();
        for (mark, paint) in Cell::GAPS.into_iter().zip([INVALID, OVER_BUDGET, OVER_BUDGET]) {
            if self.table.count(&mark) > 0 {
                keys.push((super::meaning(&mark).into(), paint.into()));
            }
        }
        if let Some(comparison) = self.table.comparison.iter().find(|c| !c.wrong.is_empty()) {
            keys.push((format!("{} is wrong", clip(&comparison.subject, 32)), WRONG.into()));
        }
        keys
    }

    fn draw(&mut self, title: &str) -> fmt::Result {
        let keys = self.keys();
        let text_width = |text: &str| CHARACTER * escape_line(text).chars().count();
        let (wide, tall) = (self.cell * self.layout.columns, self.cell * self.layout.rows);
        let overhang = CHARACTER * self.layout.column_label_length() / 2;
        let legend_left = self.left + wide + overhang.max(20);
        let longest = keys.iter().map(|(label, _)| text_width(label)).max().unwrap_or(0);
        let width = (legend_left + 32 + longest).max(24 + text_width(title) * 9 / 8);
        let height = TOP + tall.max(LINE * keys.len()) + 16;
        let title = xml(title);
        writeln!(
            self.out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#222">
<title>{title}</title>
<defs>
<pattern id="invalid" width="6" height="6" patternUnits="userSpaceOnUse"><path d="M0 6L6 0" stroke="#aaa"/></pattern>
<pattern id="over" width="6" height="6" patternUnits="userSpaceOnUse"><path d="M0 0h3v6h3V3H0z" fill="#888"/></pattern>
</defs>
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="12" y="24" font-size="15" font-weight="bold">{title}</text>"##
        )?;
        self.cells()?;
        self.numbers()?;
        self.axes(wide, tall)?;
        for (at, (label, paint)) in keys.iter().enumerate() {
            let (x, y) = (legend_left, TOP + LINE * at);
            writeln!(
                self.out,
                r##"<rect x="{x}" y="{y}" width="14" height="14" fill="{paint}" stroke="#666"/><text x="{}" y="{}">{}</text>"##,
                x + 21,
                y + 12,
                xml(label)
            )?;
        }
        writeln!(self.out, "</svg>")
    }

    /// One path for each paint. Its strokes are the runs of like cells in each row.
    fn cells(&mut self) -> fmt::Result {
        let Picture { table, legend, layout, cell, left, out } = self;
        let paint = |cell: &Cell| match cell {
            Cell::Value(value) => hex(legend.class(value).colour),
            Cell::Invalid => INVALID.into(),
            Cell::OverBudget | Cell::OutOfTime => OVER_BUDGET.into(),
        };
        let mut paths: Vec<Strokes> = Vec::new();
        for (at, paint) in table.cells.iter().map(paint).enumerate() {
            let path = paths.iter().position(|path| path.paint == paint).unwrap_or_else(|| {
                paths.push(Strokes::new(paint, *cell));
                paths.len() - 1
            });
            paths[path].add(at / layout.columns, at % layout.columns);
        }
        // A band through the cell leaves its value's colour to be seen.
        let mut wrong = Strokes::new(WRONG.into(), if *cell < 6 { *cell } else { *cell / 3 });
        for at in table.comparison.iter().flat_map(|comparison| comparison.wrong.keys()) {
            wrong.add(at / layout.columns, at % layout.columns);
        }
        writeln!(
            out,
            r#"<g transform="translate({left} {TOP})" fill="none" shape-rendering="crispEdges">"#
        )?;
        paths.iter().chain([&wrong]).try_for_each(|path| path.write(*cell, out))?;
        writeln!(out, "</g>")
    }

    /// Writes numbers into their cells, where they fit.
    fn numbers(&mut self) -> fmt::Result {
        let Picture { table, legend, layout, cell, left, out } = self;
        let values = || table.cells.iter().enumerate().filter_map(|(at, c)| Some((at, c.value()?)));
        if !legend.numeric || *cell < 16 || values().any(|(_, value)| 7 * value.len() > *cell) {
            return Ok(());
        }
        writeln!(out, r#"<g font-size="11" text-anchor="middle">"#)?;
        for (at, value) in values() {
            let x = *left + at % layout.columns * *cell + *cell / 2;
            let y = TOP + at / layout.columns * *cell + *cell / 2 + 3;
            let ink = if legend.class(value).colour.is_dark() { r##" fill="#fff""## } else { "" };
            write!(out, r#"<text x="{x}" y="{y}"{ink}>{value}</text>"#)?;
        }
        writeln!(out, "</g>")
    }

    fn axes(&mut self, wide: usize, tall: usize) -> fmt::Result {
        let Picture { layout, cell, left, out, .. } = self;
        let mut ticks = format!("M{left} {TOP}h{wide}v{tall}h-{wide}z");
        let room = CHARACTER * layout.column_label_length() + 10;
        writeln!(out, r#"<g text-anchor="middle">"#)?;
        for column in layout.labelled_columns(room.div_ceil(*cell)) {
            let x = *left + column * *cell + *cell / 2;
            write!(ticks, "M{x} {TOP}v-4")?;
            write!(out, r#"<text x="{x}" y="{}">{}</text>"#, TOP - 8, layout.column_label(column))?;
        }
        let [across, down] =
            [&layout.column_title(), layout.row_title()].map(|t| xml(&clip(t, 30)));
        writeln!(
            out,
            r#"
<text x="{}" y="{}" font-style="italic">{across}</text>
<text transform="translate(20 {}) rotate(-90)" font-style="italic">{down}</text>
</g><g text-anchor="end">"#,
            *left + wide / 2,
            TOP - 28,
            TOP + tall / 2
        )?;
        for row in layout.labelled_rows(LINE.div_ceil(*cell)) {
            let y = TOP + row * *cell + *cell / 2;
            write!(ticks, "M{left} {y}h-4")?;
            write!(
                out,
                r#"<text x="{}" y="{}">{}</text>"#,
                *left - 8,
                y + 4,
                layout.row_label(row)
            )?;
        }
        writeln!(out, r##"</g><path d="{ticks}" fill="none" stroke="#666"/>"##)
    }
}

/// Runs of cells, drawn as lines along their lower edge.
struct Strokes {
    paint: String,
    thickness: usize,
    /// Rows, first columns and lengths.
    runs: Vec<(usize, usize, usize)>,
}

impl Strokes {
    fn new(paint: String, thickness: usize) -> Self {
        Strokes { paint, thickness, runs: Vec::new() }
    }

    fn add(&mut self, row: usize, column: usize) {
        match self.runs.last_mut() {
            Some((last, start, length)) if (*last, *start + *length) == (row, column) => {
                *length += 1
            }
            _ => self.runs.push((row, column, 1)),
        }
    }

    fn write(&self, cell: usize, out: &mut String) -> fmt::Result {
        let Strokes { paint, thickness, runs } = self;
        if runs.is_empty() {
            return Ok(());
        }
        let middle = cell as f64 - *thickness as f64 / 2.0;
        write!(out, r#"<path stroke="{paint}" stroke-width="{thickness}" d="M0 {middle}"#)?;
        let (mut x, mut y) = (0, 0);
        for &(row, column, length) in runs {
            let across = (column * cell) as i64 - x as i64;
            write!(out, "m{across} {}h{}", row * cell - y, length * cell)?;
            (x, y) = ((column + length) * cell, row * cell);
        }
        writeln!(out, r#""/>"#)
    }
}
