//! A run of `stress`, `shrink` or `replay`, for people.

use super::finding::{describe, headline};
use super::out::{BAD, CAUTION, columns, label, paint};
use super::{Run, passed};
use crate::judge::{Error, Solution};
use crate::search::{Count, Phase, Unreached};
use crate::statement::shown_sentence;
use crate::text::shown;
use crate::text::units::{counted, duration, grouped};
use crate::text::{clip, escape_line};

/// In a replay, later failures get one line each.
const FAILURES_IN_FULL: usize = 3;

pub fn describe_run(run: &Run) -> String {
    let summary = &run.summary;
    let total = summary.tally.total();
    let (cases, time) = (counted(total.compared(), "case"), duration(summary.elapsed));
    let mut what = format!("{}; {cases} compared in {time}", run.title());
    if let Some(distinct) = summary.distinct.filter(|it| 2 * it < summary.tally.drawn().compared())
    {
        what += &format!(", only {} of them distinct", grouped(distinct));
    }
    if total.skipped > 0 {
        what += &format!(", {} not judged", grouped(total.skipped));
    }
    what.extend(summary.seed.map(|seed| format!("; seed {seed}")));
    let mut lines = vec![match (&summary.error, summary.findings.is_empty()) {
        (Some(Error::Interrupted), _) => format!("{}: {what}", paint(CAUTION, "stopped")),
        (Some(_), _) => format!("{}: {what}", paint(CAUTION, "not judged")),
        (None, true) => passed(&what, &summary.weaknesses),
        (None, false) => format!("{}: {what}", paint(BAD, "failed")),
    }];
    if summary.findings.is_empty() {
        lines.extend(coverage(run));
    }
    for (index, finding) in summary.findings.iter().enumerate() {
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
    if summary.findings.len() > 1 {
        lines.push(format!(
            "\n{} failed, and {} did not",
            counted(summary.findings.len() as u64, "stored case"),
            summary.passed.len()
        ));
    }
    if summary.seed.is_some() || !summary.findings.is_empty() {
        lines.push(label("repeat", &run.repeat()));
    }
    lines.join("\n")
}

/// What each phase compared, and who judged.
fn coverage(run: &Run) -> Vec<String> {
    let summary = &run.summary;
    let mut lines = Vec::new();
    if summary.seed.is_some() {
        let row = |(phase, count): (Phase, Count)| {
            vec![phase.name().to_owned(), grouped(count.compared()), judged(run, count)]
        };
        let rows: Vec<Vec<String>> = summary.tally.phases().map(row).collect();
        lines.extend((!rows.is_empty()).then(|| columns(&rows, &[1])));
        if let Some(answers) = summary.tally.answers().filter(|answers| !answers.is_empty()) {
            let total = summary.tally.total().compared() as f64;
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
    if run.setup.may_choose() {
        let choices = match summary.tally.unexplored {
            0 => "with every sequence of the judge's choices".to_owned(),
            left => {
                format!("{} had more sequences of choices than were tried", counted(left, "case"))
            }
        };
        lines.push(label("games", &format!("{}; {choices}", grouped(summary.tally.games))));
    }
    lines.extend(summary.distinct.map(|distinct| label("distinct inputs", &grouped(distinct))));
    if summary.tally.total().invalid > 0 {
        let tests = counted(summary.tally.total().invalid, "drawn test");
        let by = match run.setup.doubts() {
            Some(_) => "by a crash of the reference, or the validator",
            None => "by `valid` or the validator",
        };
        lines.push(label("invalid", &format!("{tests}, {by}")));
    }
    let assumed = run.setup.doubts().into_iter().flat_map(|doubts| &doubts.assumed);
    lines.extend(assumed.map(|guess| label("assumed", &shown_sentence(guess))));
    lines.extend(summary.unreached.as_ref().and_then(unreached));
    if summary.exhausted {
        lines.push("Every possible test was tried.".to_owned());
    }
    let unjudged: Vec<&str> = summary
        .passed
        .iter()
        .filter(|(_, judged)| !judged)
        .map(|(name, _)| name.as_str())
        .collect();
    if !unjudged.is_empty() {
        lines.push(label("not judged", &clip(&unjudged.join(", "), 400)));
    } else if summary.tally.total().skipped > 0 {
        let check = match run.subject.map(|subject| &subject.solution) {
            Some(Solution::Solver(_)) => "were checked by relations only",
            _ => "could show only RE, TLE, MLE or OLE",
        };
        lines.push(format!("Cases beyond the reference {check}; their answers were not judged."));
    }
    lines
}

/// Neighbouring lines are given as a range.
fn unreached(Unreached { lines, traced_inputs }: &Unreached) -> Option<String> {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let ranges: Vec<String> = lines.chunk_by(|line, next| line + 1 == *next).map(range).collect();
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let inputs = counted(*traced_inputs, "traced input");
    let text = format!("{noun} {} of the subject, in {inputs}", clip(&ranges.join(", "), 400));
    (!lines.is_empty()).then(|| label("unreached", &text))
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
