//! What was noticed in a table, in words.

use super::meaning;
use crate::game::Outcome;
use crate::problem::Measure;
use crate::task::table::{Cell, Nearly, Period, Rule, Table};
use crate::text::clip;
use crate::text::units::{counted, grouped};

/// The periods of this many rows are listed.
const MOST_PERIODS: usize = 40;
/// It takes this many rows to say how the period depends on the row.
const ROWS_OF_A_LINE: usize = 4;

pub fn all(table: &Table) -> impl Iterator<Item = String> {
    let remarks =
        [period(table), row_periods(table), rule(table), gaps(table), disagreement(table)];
    remarks.into_iter().flatten()
}

fn row_periods(table: &Table) -> Option<String> {
    let [down, across] = *table.ranges() else { return None };
    let periods = table.row_periods();
    let known: Vec<(usize, Period)> =
        periods.iter().enumerate().filter_map(|(row, period)| Some((row, (*period)?))).collect();
    // A row that ends in one value says little, where most others have no period.
    if known.iter().all(|(_, period)| period.length == 1) {
        return None;
    }
    let mut lines =
        vec![format!("Periods in {}. These are observations, not proofs.", across.name)];
    for (row, period) in known.iter().take(MOST_PERIODS) {
        lines.push(format!(
            "  {} = {}: {} from {} = {}",
            down.name,
            down.text(*row),
            period.length,
            across.name,
            across.text(period.start)
        ));
    }
    let more = known.len().saturating_sub(MOST_PERIODS) as u64;
    lines.extend((more > 0).then(|| format!("  … and {}", counted(more, "more row"))));
    let points = known.iter().filter_map(|(row, it)| Some((down.at(*row).ok()?, it.length as i64)));
    lines.extend(
        line_through(&down.name, &points.collect::<Vec<_>>()).map(|it| format!("  Each is {it}.")),
    );
    let without = (periods.len() - known.len()) as u64;
    lines.extend((without > 0).then(|| format!("  None shows in {}.", counted(without, "row"))));
    Some(lines.join("\n"))
}

/// `2a + 1`, if that gives every point.
fn line_through(name: &str, points: &[(i64, i64)]) -> Option<String> {
    let [(x, y), (next_x, next_y), ..] = *points else { return None };
    let slope = (next_y - y) / (next_x - x);
    let rest = i128::from(y) - i128::from(slope) * i128::from(x);
    let fits = points.iter().all(|(other_x, other_y)| other_y - y == slope * (other_x - x));
    let factor = if slope == 1 { String::new() } else { slope.to_string() };
    (fits && slope > 0 && points.len() >= ROWS_OF_A_LINE).then(|| match rest {
        0 => format!("{factor}{name}"),
        1.. => format!("{factor}{name} + {rest}"),
        _ => format!("{factor}{name} - {}", -rest),
    })
}

fn with_exceptions(claim: &str, names: &[&str], nearly: &Nearly) -> String {
    let at = |words: &str, cells: &[[i64; 2]]| {
        let places: Vec<String> = cells.iter().map(|cell| Rule::place(names, cell)).collect();
        let names =
            if let [name] = names { name.to_string() } else { format!("({})", names.join(", ")) };
        if cells.is_empty() {
            String::new()
        } else {
            format!(", {words} {names} = {}", places.join(", "))
        }
    };
    let when = nearly.condition.as_ref().map_or("everywhere".to_owned(), |it| format!("when {it}"));
    format!(
        "In this table, {claim} {when}{}{}.",
        at("and at", &nearly.also),
        at("but not at", &nearly.except)
    )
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

pub fn rule(table: &Table) -> Option<String> {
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
        Rule::Nearly(nearly) => with_exceptions(&claim, &names, &nearly),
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
    let counts: Vec<_> = Cell::GAPS.into_iter().filter_map(count).collect();
    let first = table.first_gap.as_ref().map(|gap| format!(" One is {}.", clip(gap, 300)));
    (!counts.is_empty())
        .then(|| format!("Marked: {}.{}", counts.join(" and "), first.unwrap_or_default()))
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
