//! Several subjects on the same inputs, side by side.

use std::slice::from_ref;

use serde_json::{Value, json};

use super::bench::{self, Bench};
use super::finding::{describe as describe_finding, headline};
use super::out::{BAD, CAUTION, GOOD, columns, label, paint};
use super::{Run, json, title};
use crate::judge::Subject;
use crate::text::units::{counted, duration, grouped};
use crate::text::{clip, escape_line};

fn name(subject: Option<&Subject>) -> String {
    subject.map(|subject| subject.solution.name()).unwrap_or_default()
}

fn verdict_on_all(failed: usize, all: usize, what: &str) -> String {
    let (style, word) = if failed > 0 { (BAD, "failed") } else { (GOOD, "passed") };
    format!("{}: {what}; {failed} of {} failed", paint(style, word), counted(all as u64, "subject"))
}

pub fn describe(runs: &[Run]) -> String {
    let row = |run: &Run| {
        let (summary, total) = (&run.summary, run.summary.tally.total());
        let weaknesses: Vec<&str> = summary.weaknesses.iter().map(|it| it.brief).collect();
        let result = match (summary.findings.first(), &summary.error) {
            (Some(finding), _) => paint(BAD, clip(&headline(finding), 80)),
            (None, Some(_)) => paint(CAUTION, "not judged"),
            (None, None) if weaknesses.is_empty() => paint(GOOD, "passed"),
            (None, None) => {
                paint(CAUTION, format!("passed; weak evidence: {}", weaknesses.join(", ")))
            }
        };
        vec![name(run.subject), grouped(total.compared()), grouped(total.skipped), result]
    };
    let mut rows =
        vec![["subject", "compared", "not judged", "result"].map(str::to_owned).to_vec()];
    rows.extend(runs.iter().map(row));
    let failed = runs.iter().filter(|run| !run.summary.findings.is_empty()).count();
    let seed = runs[0].summary.seed.map(|seed| format!("; seed {seed}")).unwrap_or_default();
    let what = title(runs[0].setup, None) + &seed;
    let headline = match runs.iter().any(|run| run.summary.error.is_some()) && failed == 0 {
        true => format!("{}: {what}", paint(CAUTION, "not judged")),
        false => verdict_on_all(failed, runs.len(), &what),
    };
    format!("{headline}\n{}", columns(&rows, &[1, 2]))
}

/// `all` has the sums over the subjects. They had the same inputs, so the longest run counts instead.
fn with_subjects(mut all: Value, names: impl Iterator<Item = String>, own: Vec<Value>) -> Value {
    let longest = own.iter().rev().max_by_key(|report| report["cases"].as_u64());
    for key in ["cases", "skipped", "seconds", "invalid", "phases", "answers", "games"] {
        if let Some(value) = longest.and_then(|longest| longest.get(key)) {
            all[key] = value.clone();
        }
    }
    let entry = |(name, report): (String, Value)| {
        let mut entry = json!({"name": name});
        for key in
            ["status", "cases", "skipped", "finding", "failures", "repeat", "shapes", "growth"]
        {
            if let Some(value) = report.get(key) {
                entry[key] = value.clone();
            }
        }
        entry
    };
    all["subjects"] = names.zip(own).map(entry).collect();
    all
}

pub fn to_json(runs: &[Run]) -> Value {
    let own = runs.iter().map(|run| json::runs(from_ref(run))).collect();
    with_subjects(json::runs(runs), runs.iter().map(|run| name(run.subject)), own)
}

pub fn benches_to_json(benches: &[Bench]) -> Value {
    let own = benches.iter().map(|one| bench::to_json(from_ref(one))).collect();
    with_subjects(bench::to_json(benches), benches.iter().map(|one| name(one.subject)), own)
}

/// A row for each shape, and a column for each subject.
pub fn describe_benches(benches: &[Bench]) -> String {
    let names = benches.iter().map(|bench| name(bench.subject));
    let mut rows = vec![Vec::from_iter(["shape".to_owned()].into_iter().chain(names))];
    for (at, timing) in benches[0].benched.timings.iter().enumerate() {
        let cells = benches.iter().map(|bench| &bench.benched.timings[at]).map(|timing| {
            match (&timing.finding, timing.judged_by) {
                (Some(finding), _) => paint(BAD, finding.failure.verdict),
                (None, Some(_)) => duration(timing.cpu),
                (None, None) => format!("{} (not judged)", duration(timing.cpu)),
            }
        });
        rows.push([escape_line(&timing.shape)].into_iter().chain(cells).collect());
    }
    let failed = benches.iter().filter(|bench| bench.first_failure().is_some()).count();
    let what = format!("{} at maximum size", title(benches[0].setup, None));
    let numbers: Vec<usize> = (1..=benches.len()).collect();
    let mut lines = vec![verdict_on_all(failed, benches.len(), &what), columns(&rows, &numbers)];
    for bench in benches {
        let Some((timing, finding)) = bench.first_failure() else { continue };
        let shape = format!("{}, on {}", name(bench.subject), escape_line(&timing.shape));
        lines.extend([
            String::new(),
            label("subject", &shape),
            describe_finding(bench.setup, finding, None),
        ]);
        lines.push(label("repeat", &bench.repeat));
    }
    lines.join("\n")
}
