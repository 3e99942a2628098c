//! `--json`: one object on stdout.

use std::fmt::Write;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::{Run, out, status};
use crate::finding::Finding;
use crate::judge::{Authority, Error};
use crate::search::Tally;

/// Valid UTF-8 stays as it is, and any other byte is written as `\xff`.
pub fn text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

pub fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

pub fn print(value: &Value) -> Result<(), Error> {
    // JSON allows the upper control characters unescaped, and a terminal would obey them.
    let mut line = String::new();
    for c in value.to_string().chars() {
        let _ =
            if c.is_control() { write!(line, "\\u{:04x}", c as u32) } else { line.write_char(c) };
    }
    line.push('\n');
    out::bytes(line.as_bytes())
}

/// For a command that could not start its work.
pub fn error(error: &Error) -> Value {
    json!({
        "status": "error", "seed": null, "cases": 0, "skipped": 0, "seconds": 0.0, "finding": null,
        "error": error.to_string(),
    })
}

pub fn authority(authority: Authority) -> &'static str {
    match authority {
        Authority::Reference => "reference",
        Authority::Trusted => "trusted",
        Authority::Stored => "stored",
        Authority::Judge => "judge",
    }
}

pub fn finding(finding: &Finding) -> Value {
    let failure = &finding.failure;
    json!({
        "verdict": failure.verdict,
        "input": text(&finding.input),
        "expected": finding.answer().map(text),
        "actual": text(&failure.actual),
        "path": finding.path.as_ref().map(|path| text(path.as_os_str().as_encoded_bytes())),
        "flaky": finding.second_output.is_some(),
        "second_output": finding.second_output.as_deref().map(text),
        "reason": failure.reason,
        "test": failure.test.map(|test| test + 1),
        "each_passes_alone": finding.each_passes_alone,
        "stderr": failure.stderr,
        "judged_by": finding.expected.as_ref().map(|expected| authority(expected.by)),
        "phase": finding.phase.map(|phase| phase.name()),
        "shrink_finished": finding.shrinking.as_ref().map(|shrinking| shrinking.finished),
        "why": finding.why,
        "checker_message": failure.checker_message,
        "notes": finding.notes,
        "transcript": failure.transcript.as_deref().map(text),
        "choices": failure.has_choices().then_some(&failure.choices),
    })
}

/// Several runs, as from a replay of every built-in, are added up.
pub fn runs(runs: &[Run]) -> Value {
    let summaries = || runs.iter().map(|run| &run.summary);
    let error = summaries().find_map(|summary| summary.error.as_ref());
    let findings: Vec<&Finding> = summaries().flat_map(|summary| &summary.findings).collect();
    let mut tally = Tally::default();
    summaries().for_each(|summary| tally.add(&summary.tally));
    let phases = tally.phases().map(|(phase, count)| {
        let judges: Map<_, _> = count
            .authorities()
            .map(|(by, tests)| (authority(by).to_owned(), tests.into()))
            .collect();
        json!({
            "name": phase.name(), "cases": count.compared(), "skipped": count.skipped,
            "files": count.files, "judged_by": judges,
        })
    });
    let answers = tally.answers().map(|answers| {
        answers.iter().map(|(answer, tests)| (text(answer), (*tests).into())).collect::<Map<_, _>>()
    });
    let repeated = runs
        .iter()
        .find(|run| !run.summary.findings.is_empty())
        .or(runs.first().filter(|_| runs.len() == 1));
    let mut report = json!({
        "status": status(error.is_some(), !findings.is_empty()),
        "seed": summaries().find_map(|summary| summary.seed),
        "cases": tally.total().compared(),
        "skipped": tally.total().skipped,
        "seconds": seconds(summaries().map(|summary| summary.elapsed).sum()),
        "finding": findings.first().copied().map(finding),
        "failures": findings.len(),
        "error": error.map(Error::to_string),
        "stopped_by": repeated.or(runs.last()).and_then(|run| run.summary.stopped_by),
        "invalid": tally.total().invalid,
        "exhausted": summaries().any(|summary| summary.exhausted),
        "distinct": summaries().find_map(|summary| summary.distinct),
        "unreached": summaries().find_map(|it| it.unreached.as_ref()).map(|it| &it.lines),
        "phases": phases.collect::<Vec<_>>(),
        "answers": answers,
        "repeat": repeated.map(Run::repeat),
        "warnings": summaries().flat_map(|summary| &summary.warnings).collect::<Vec<_>>(),
    });
    if runs.iter().any(|run| run.setup.is_interactive()) {
        report["games"] = json!(tally.games);
    }
    if let Some(doubts) = runs.iter().find_map(|run| run.setup.doubts()) {
        report["unread"] = json!(doubts.unread);
        report["assumed"] = json!(doubts.assumed);
    }
    report
}
