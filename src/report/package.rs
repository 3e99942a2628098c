//! The replay of a Kattis package.

use std::path::Path;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use super::out::{BAD, CAUTION, GOOD, columns, paint};
use super::{json, junit, status};
use crate::judge::Error;
use crate::task::package_replay::{Judged, Record, Replayed};
use crate::text::units::{counted, duration};
use crate::text::{clip, shown};

/// How much of a reason the table shows.
const SHOWN: usize = 70;

fn result(record: &Record) -> String {
    match &record.failure {
        Some((case, fault)) => format!("{} on {case}: {}", fault.verdict, fault.reason),
        None => "accepted".to_owned(),
    }
}

pub fn describe(folder: &Path, replayed: &Replayed) -> String {
    let row = |judged: &Judged| match &judged.result {
        Ok(record) => {
            let filed =
                if judged.is_misfiled() { paint(BAD, "misfiled") } else { paint(GOOD, "as filed") };
            let result = clip(&result(record), SHOWN).into_owned();
            vec![judged.name.clone(), duration(record.slowest), filed, result]
        }
        Err(error) => {
            let why = clip(error.to_string().lines().next().unwrap_or(""), SHOWN).into_owned();
            vec![judged.name.clone(), String::new(), paint(CAUTION, "not judged"), why]
        }
    };
    let rows: Vec<_> = replayed.submissions.iter().map(row).collect();
    let (misfiled, unjudged) = (replayed.misfiled(), rows.len() - replayed.judged());
    let word = match () {
        () if misfiled > 0 => paint(BAD, "failed"),
        () if replayed.error().is_some() => paint(CAUTION, "not judged"),
        () => paint(if unjudged > 0 { CAUTION } else { GOOD }, "passed"),
    };
    format!(
        "{word}: {}; {} judged on {}, {misfiled} misfiled, {unjudged} not judged; time limit {}{}\n{}",
        shown(folder),
        counted(replayed.judged() as u64, "submission"),
        counted(replayed.cases as u64, "case"),
        duration(replayed.time_limit),
        if replayed.is_limit_derived { ", from the accepted ones" } else { "" },
        columns(&rows, &[1]),
    )
}

pub fn to_json(replayed: &Replayed) -> Value {
    let subject = |judged: &Judged| {
        let record = judged.result.as_ref().ok();
        let failure = record.and_then(|record| record.failure.as_ref());
        json!({
            "name": judged.name,
            "folder": judged.folder,
            "status": status(record.is_none(), judged.is_misfiled()),
            "cases": record.map_or(0, |it| it.passed + usize::from(it.failure.is_some())),
            "seconds": record.map(|record| json::seconds(record.slowest)),
            "finding": failure.map(|(case, it)| json!({"verdict": it.verdict, "reason": it.reason, "case": case})),
            "error": judged.result.as_ref().err().map(Error::to_string),
        })
    };
    let subjects: Vec<Value> = replayed.submissions.iter().map(subject).collect();
    let misfiled = subjects.iter().find(|subject| subject["status"] == "failed");
    let error = replayed.error();
    json!({
        "status": status(error.is_some(), misfiled.is_some()),
        "cases": replayed.cases,
        "finding": misfiled.map(|subject| &subject["finding"]),
        "failures": replayed.misfiled(),
        "error": error.map(|error| error.to_string()),
        "time_limit": json::seconds(replayed.time_limit),
        "subjects": subjects,
        "warnings": replayed.warnings,
    })
}

pub fn suites(replayed: &Replayed) -> Vec<TestSuite> {
    let case = |judged: &Judged| match &judged.result {
        Ok(record) if judged.is_misfiled() => {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(result(record));
            TestCase::new(judged.folder.as_str(), status)
        }
        Ok(_) | Err(Error::Usage(_)) => junit::passed(&judged.folder, judged.result.is_ok()),
        Err(error) => junit::broken(error),
    };
    replayed.submissions.iter().map(|judged| junit::suite(&judged.name, [case(judged)])).collect()
}
