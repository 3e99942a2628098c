//! `--junit FILE`.

use std::path::Path;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::Run;
use super::finding::{describe, headline};
use super::junit_xml::to_xml;
use crate::finding::Finding;
use crate::judge::{Error, Setup};
use crate::text::units::counted;

pub fn failed(name: &str, setup: &Setup, finding: &Finding, repeat: &str) -> TestCase {
    let text = format!("{}\nrepeat: {repeat}", describe(setup, finding, None));
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(finding.failure.verdict.to_string()).set_message(headline(finding));
    status.set_description(anstream::adapter::strip_str(&text).to_string());
    TestCase::new(name, status)
}

/// What was not judged is skipped, never passed.
pub fn passed(name: &str, judged: bool) -> TestCase {
    TestCase::new(name, if judged { TestCaseStatus::success() } else { TestCaseStatus::skipped() })
}

pub fn broken(error: &Error) -> TestCase {
    let text = error.to_string();
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message(text.lines().next().unwrap_or_default()).set_description(text.as_str());
    TestCase::new("judging", status)
}

pub fn suite(title: &str, cases: impl IntoIterator<Item = TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(title);
    for mut case in cases {
        case.set_classname(title);
        suite.add_test_case(case);
    }
    suite
}

/// A test case for each stored case of a replay, and for each phase of a search.
pub fn of_run(run: &Run) -> TestSuite {
    let summary = &run.summary;
    let mut cases: Vec<TestCase> =
        summary.passed.iter().map(|(name, judged)| passed(name, *judged)).collect();
    let by_name =
        !cases.is_empty() || summary.findings.iter().any(|finding| finding.name.is_some());
    for (phase, count) in summary.tally.phases().filter(|_| !by_name) {
        if summary.findings.iter().all(|finding| finding.phase != Some(phase)) {
            let mut case = passed(phase.name(), count.compared() > 0);
            case.set_system_out(format!(
                "{} compared, {} not judged",
                counted(count.compared(), "case"),
                count.skipped
            ));
            cases.push(case);
        }
    }
    for finding in &summary.findings {
        let name = finding.name.as_deref().or(finding.phase.map(|phase| phase.name()));
        cases.push(failed(name.unwrap_or("input"), run.setup, finding, &run.repeat()));
    }
    cases.extend(summary.error.as_ref().map(broken));
    let mut suite = suite(&run.title(), cases);
    suite.set_time(summary.elapsed);
    if let Some(seed) = summary.seed {
        suite.add_property(("seed", seed.to_string().as_str()));
    }
    suite
}

pub fn write(path: &Path, suites: impl IntoIterator<Item = TestSuite>) -> Result<(), Error> {
    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(path, to_xml(suites).map_err(std::io::Error::other)?)
    };
    write().map_err(|error| Error::file("write", path, error))
}
