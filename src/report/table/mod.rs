//! A table as a map, CSV, JSON or a picture.

mod layout;
mod map;
mod svg;

use std::fmt::{self, Write};
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::game::Outcome;
use crate::judge::Error;
use crate::problem::Measure;
use crate::task::table::{Cell, Rule, Table};
use crate::text::units::{counted, grouped};
use crate::text::{clip, escape, escape_line};

/// A cell's value, or why it has none.
fn meaning(cell: &Cell) -> &str {
    match cell {
        Cell::Value(value) => value,
        Cell::Invalid => "outside the constraints",
        Cell::OverBudget => "over budget",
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

/// The map and what was noticed in it.
pub fn describe(table: &Table, problem: &str) -> String {
    let mut out = String::new();
    // Writing to a string cannot fail.
    let _ = write_all(table, problem, &mut out);
    out.trim_end().to_owned()
}

fn write_all(table: &Table, problem: &str, out: &mut String) -> fmt::Result {
    if table.size() > 1 {
        writeln!(out, "{}\n", escape_line(title(table, problem)))?;
    }
    map::map(table, out)?;
    let remarks = [period(table), rule(table), gaps(table), disagreement(table)];
    for remark in remarks.into_iter().flatten() {
        writeln!(out, "\n{}", escape(remark))?;
    }
    Ok(())
}

fn period(table: &Table) -> Option<String> {
    let [range] = *table.ranges() else { return None };
    Some(table.period().map_or("No period shows in these values.".into(), |period| {
        format!(
            "Period {} from {} = {}, seen {} times. This is an observation, not a proof.",
            period.length,
            range.name,
            range.text(period.start),
            grouped(period.repeats as u64)
        )
    }))
}

fn rule(table: &Table) -> Option<String> {
    let (rule, lost) = (table.rule()?, table.lost_value()?);
    let [_, second] = table.winners.players();
    let claim = match table.measure {
        Measure::Grundy => "the Grundy value is 0".into(),
        Measure::Score => "the score is 0".into(),
        Measure::Answer if lost != second => format!("the answer is {}", clip(lost, 60)),
        _ => format!("{second} wins"),
    };
    let names: Vec<_> = table.ranges().iter().map(|range| range.name.as_str()).collect();
    let drawn = |cell: &Cell| {
        cell.value()
            .is_some_and(|value| ["DRAW", table.winners.word(Outcome::Draw)].contains(&value))
    };
    Some(match rule {
        Rule::Always => format!("In this table, {claim} everywhere."),
        Rule::Never if table.measure == Measure::Score || table.cells.iter().any(drawn) => {
            return None;
        }
        Rule::Never => format!("In this table, {claim} nowhere."),
        Rule::When(condition) => format!("In this table, {claim} exactly when {condition}."),
        Rule::At(places, more) => {
            let rest = if more > 0 {
                format!("\n… and {} more.", grouped(more as u64))
            } else {
                String::new()
            };
            let (names, places) = (names.join(", "), places.join(", "));
            format!("In this table, {claim} exactly at these {names}:\n{places}{rest}")
        }
    })
}

fn gaps(table: &Table) -> Option<String> {
    let count = |mark| match table.count(&mark) {
        0 => None,
        count => Some(format!("{} {}", counted(count as u64, "cell"), meaning(&mark))),
    };
    let counts: Vec<_> = [Cell::Invalid, Cell::OverBudget].into_iter().filter_map(count).collect();
    let first = clip(table.first_gap.as_ref()?, 300);
    Some(format!("Marked: {}. One is {first}.", counts.join(" and ")))
}

fn disagreement(table: &Table) -> Option<String> {
    let comparison = table.comparison.as_ref()?;
    let (subject, compared) = (&comparison.subject, counted(comparison.compared as u64, "cell"));
    Some(match comparison.wrong.first_key_value() {
        None => format!("{subject} is right on the {compared} compared."),
        Some((&cell, what)) => format!(
            "{subject} is wrong on {} of {compared}. The first is {}: {what}",
            grouped(comparison.wrong.len() as u64),
            table.name(cell)
        ),
    })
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
        "rule": rule(table),
    });
    object["values"] = table.cells.iter().enumerate().map(row).collect();
    object
}
