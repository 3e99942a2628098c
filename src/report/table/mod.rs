//! A table as a map, CSV, JSON or a picture.

mod layout;
mod map;
mod remarks;
mod svg;

use std::fmt::{self, Write};
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::judge::Error;
use crate::problem::Measure;
use crate::task::table::{Cell, Period, Table};
use crate::text::{clip, escape, escape_line};

/// A cell's value, or why it has none.
fn meaning(cell: &Cell) -> &str {
    match cell {
        Cell::Value(value) => value,
        Cell::Invalid => "outside the constraints",
        Cell::OverBudget => "over budget",
        Cell::OutOfTime => "not reached in time",
    }
}

fn title(table: &Table, problem: &str) -> String {
    let what = match table.measure {
        Measure::Answer => "answers",
        Measure::Outcome => "outcomes",
        Measure::Grundy => "Grundy values",
        Measure::Score => "scores",
    };
    let fixed = table.settings.iter().filter(|setting| !setting.is_range());
    let fixed: String = fixed.map(|s| format!(", {} = {}", s.name, clip(&s.text(0), 40))).collect();
    format!("{problem}: {what}{fixed}")
}

/// Draws a table that has one or two ranges.
pub fn write_svg(table: &Table, problem: &str, path: &Path) -> Result<(), Error> {
    let picture = svg::svg(table, &title(table, problem));
    let picture = picture.ok_or_else(|| Error::Usage("this table makes no picture".into()))?;
    std::fs::write(path, picture).map_err(|error| Error::file("write", path, error))
}

/// The map and what was noticed in it, within the `width` of a terminal.
pub fn describe(table: &Table, problem: &str, width: Option<usize>) -> String {
    let mut out = String::new();
    // Writing to a string cannot fail.
    let _ = write_all(table, problem, width.unwrap_or(usize::MAX), &mut out);
    out.trim_end().to_owned()
}

fn write_all(table: &Table, problem: &str, width: usize, out: &mut String) -> fmt::Result {
    if table.size() > 1 {
        writeln!(out, "{}\n", wrap(&escape_line(title(table, problem)), width))?;
    }
    map::map(table, width, out)?;
    remarks::all(table).try_for_each(|remark| writeln!(out, "\n{}", wrap(&escape(remark), width)))
}

/// A word that is longer than a line stays whole, to be copied.
fn wrap(text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width).break_words(false);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// One field, which a spreadsheet takes for a number or for text but never for a formula.
fn field(text: &str) -> String {
    let mut text = escape(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number(&text)
        || text.starts_with(['\t', '\n'])
    {
        text.insert(0, '\'');
    }
    match text.contains([',', ';', '"', '\n', '\t']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}

fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text).replacen('.', "", 1);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// What the subject did on a cell: `None` if there is no subject, `Some(None)` if it was not wrong.
fn fault(table: &Table, cell: usize) -> Option<Option<&String>> {
    table.comparison.as_ref().map(|comparison| comparison.wrong.get(&cell))
}

pub fn csv(table: &Table) -> String {
    let line =
        |fields: Vec<String>| fields.iter().map(|f| field(f)).collect::<Vec<_>>().join(",") + "\n";
    let mut header: Vec<_> = table.settings.iter().map(|setting| setting.name.clone()).collect();
    header.push("value".into());
    header.extend(table.comparison.as_ref().map(|_| "wrong".into()));
    let row = |(at, cell)| {
        let mut fields: Vec<_> =
            table.place(at).map(|(setting, step)| setting.text(step)).collect();
        fields.push(meaning(cell).into());
        fields.extend(fault(table, at).map(|fault| fault.cloned().unwrap_or_default()));
        fields
    };
    [header].into_iter().chain(table.cells.iter().enumerate().map(row)).map(line).collect()
}

pub fn to_json(table: &Table) -> Value {
    let row = |(at, cell): (usize, &Cell)| {
        let mut row = Map::new();
        for (setting, step) in table.place(at) {
            row.insert(
                setting.name.clone(),
                setting.at(step).map_or_else(Value::from, Value::from),
            );
        }
        let value = cell.value().map(|value| match (table.measure, value.parse::<i64>()) {
            (Measure::Grundy | Measure::Score, Ok(number)) => Value::from(number),
            _ => Value::from(value),
        });
        row.insert("value".into(), value.into());
        row.extend(cell.value().is_none().then(|| ("missing".into(), meaning(cell).into())));
        row.extend(fault(table, at).map(|fault| ("wrong".into(), json!(fault))));
        Value::Object(row)
    };
    let period = table.period();
    let mut object = json!({
        "status": super::status(!table.has_values(), table.has_finding()),
        "values": null,
        "period": period.map(|period| period.length),
        "preperiod": period.and_then(|period| table.ranges()[0].at(period.start).ok()),
        "repeats": period.map(|period| period.repeats),
        "rule": remarks::rule(table),
    });
    if let [down, across] = *table.ranges() {
        let of_row = |(row, period): (usize, Option<Period>)| {
            json!({
                "row": down.at(row).ok(),
                "period": period.map(|period| period.length),
                "preperiod": period.and_then(|period| across.at(period.start).ok()),
                "repeats": period.map(|period| period.repeats),
            })
        };
        object["row_periods"] = table.row_periods().into_iter().enumerate().map(of_row).collect();
    }
    object["values"] = table.cells.iter().enumerate().map(row).collect();
    object
}
