//! A run of `stress`, `shrink` or `replay`, for people.

use super::finding::{describe, headline};
use super::out::{BAD, CAUTION, GOOD, columns, label, paint};
use super::{Run, title};
use crate::judge::{Error, Solution, shown};
use crate::search::{Count, Phase};
use crate::text::units::{counted, duration, grouped};
use crate::text::{clip, escape_line};

/// In a replay, later failures get one line each.
const FAILURES_IN_FULL: usize = 3;

/// A timed run that compared fewer than this says little.
const FEW_CASES: u64 = 300;

pub fn describe_run(run: &Run) -> String {
    let outcome = &run.outcome;
    let total = outcome.tally.total();
    let verdict = match (&outcome.error, outcome.findings.is_empty()) {
        (Some(Error::Interrupted), _) => paint(CAUTION, "stopped"),
        (Some(_), _) => paint(CAUTION, "not judged"),
        (None, true) => paint(GOOD, "passed"),
        (None, false) => paint(BAD, "failed"),
    };
    let mut summary = format!(
        "{verdict}: {}; {} compared in {}",
        title(run.setup),
        counted(total.compared(), "case"),
        duration(outcome.elapsed)
    );
    if total.skipped > 0 {
        summary += &format!(", {} not judged", grouped(total.skipped));
    }
    summary.extend(outcome.seed.map(|seed| format!("; seed {seed}")));
    let mut lines = vec![summary];
    if outcome.findings.is_empty() {
        lines.extend(coverage(run));
    }
    for (index, finding) in outcome.findings.iter().enumerate() {
        let name = finding.name.as_deref();
        if index >= FAILURES_IN_FULL {
            lines.push(format!("{}: {}", name.unwrap_or_default(), paint(BAD, headline(finding))));
            continue;
        }
        lines.push(String::new());
        lines.extend(name.map(|name| label("case", name)));
        lines.push(describe(run.setup, finding, run.commands.explain.as_deref()));
        if let Some(path) = finding.path.as_ref().filter(|_| name.is_none()) {
            lines.push(label(
                "saved",
                &format!(
                    "{}{}",
                    shown(path),
                    if finding.newly_saved { "" } else { " (already there)" }
                ),
            ));
        }
    }
    if outcome.findings.len() > 1 {
        lines.push(format!(
            "\n{} failed, and {} did not",
            counted(outcome.findings.len() as u64, "stored case"),
            outcome.passed.len()
        ));
    }
    if outcome.seed.is_some() || !outcome.findings.is_empty() {
        lines.push(label("repeat", &run.repeat()));
    }
    lines.join("\n")
}

/// What each phase compared, and who judged.
fn coverage(run: &Run) -> Vec<String> {
    let outcome = &run.outcome;
    let mut lines = Vec::new();
    if outcome.seed.is_some() {
        let row = |(phase, count): (Phase, Count)| {
            vec![phase.name().to_owned(), grouped(count.compared()), judged(run, count)]
        };
        let rows: Vec<Vec<String>> = outcome.tally.phases().map(row).collect();
        lines.extend((!rows.is_empty()).then(|| columns(&rows, &[1])));
        if let Some(answers) = outcome.tally.answers().filter(|answers| !answers.is_empty()) {
            let total = outcome.tally.total().compared() as f64;
            let share = |(answer, tests): &(Vec<u8>, u64)| {
                format!(
                    "{} {} ({:.0}%)",
                    escape_line(answer),
                    grouped(*tests),
                    *tests as f64 * 100.0 / total
                )
            };
            lines.push(label("answers", &answers.iter().map(share).collect::<Vec<_>>().join(", ")));
        }
    }
    lines.extend(outcome.distinct.map(|distinct| label("distinct inputs", &grouped(distinct))));
    if outcome.seed.is_some()
        && run.commands.cases.is_none()
        && !outcome.exhausted
        && outcome.tally.total().compared() < FEW_CASES
    {
        lines.push(label(
            "note",
            "that is few cases; raise --time, or keep to small inputs with --where",
        ));
    }
    if outcome.exhausted {
        lines.push("Every possible test was tried.".to_owned());
    }
    let unjudged: Vec<&str> = outcome
        .passed
        .iter()
        .filter(|(_, judged)| !judged)
        .map(|(name, _)| name.as_str())
        .collect();
    if !unjudged.is_empty() {
        lines.push(label("not judged", &clip(&unjudged.join(", "), 400)));
    } else if outcome.tally.total().skipped > 0 {
        let check = match run.setup.subject {
            Some(Solution::Solver(_)) => "were checked by relations only",
            _ => "could show only RE, TLE, MLE or OLE",
        };
        lines.push(format!("Cases beyond the reference {check}; their answers were not judged."));
    }
    lines
}

fn judged(run: &Run, count: Count) -> String {
    let alone = count.authorities().count() == 1;
    let by = |(authority, tests)| {
        format!(
            "{}by {}",
            if alone { String::new() } else { grouped(tests) + " " },
            run.setup.name_of(authority)
        )
    };
    let mut parts: Vec<String> = count.authorities().map(by).collect();
    if count.skipped > 0 {
        parts.push(format!("{} not judged", grouped(count.skipped)));
    } else if parts.is_empty() {
        parts.push(format!("new; {} of earlier tests", counted(count.files, "file")));
    }
    parts.join(", ")
}
