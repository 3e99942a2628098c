//! The timings of `bench`.

use quick_junit::TestSuite;
use serde_json::{Value, json};

use super::finding::describe;
use super::out::{BAD, columns, label, paint};
use super::{json, junit, passed, status, title};
use crate::finding::Finding;
use crate::judge::{Setup, Subject};
use crate::task::{Benched, Growth, Timing};
use crate::text::escape_line;
use crate::text::units::{counted, duration, size};

pub struct Bench<'a> {
    pub setup: &'a Setup<'a>,
    pub subject: Option<&'a Subject>,
    pub seed: u64,
    pub benched: Benched,
    pub repeat: String,
}

impl Bench<'_> {
    pub fn first_failure(&self) -> Option<(&Timing, &Finding)> {
        self.benched.timings.iter().find_map(|timing| Some((timing, timing.finding.as_ref()?)))
    }

    pub fn describe(&self) -> String {
        let (setup, limits) = (self.setup, self.setup.limits);
        let row = |timing: &Timing| {
            let result = match (&timing.finding, timing.judged_by) {
                (Some(finding), _) => paint(BAD, finding.failure.verdict),
                (None, Some(by)) => format!("right, by {}", setup.name_of(by)),
                (None, None) => "answer not judged".to_owned(),
            };
            let input = counted(timing.bytes as u64, "byte");
            vec![
                escape_line(&timing.shape),
                input,
                duration(timing.cpu),
                size(timing.peak_memory),
                result,
            ]
        };
        let words = |words: [&str; 4]| words.map(str::to_owned).to_vec();
        let mut rows = vec![words(["shape", "input", "time", "memory"])];
        rows.extend(self.benched.timings.iter().map(row));
        rows.push(words(["limit", "", &duration(limits.time), &size(limits.memory)]));
        let failure = self.first_failure();
        let what = format!("{} at maximum size", title(setup, self.subject));
        let headline = match failure {
            Some(_) => format!("{}: {what}", paint(BAD, "failed")),
            None => passed(&what, &self.benched.weaknesses),
        };
        let mut lines = vec![headline, columns(&rows, &[1, 2, 3])];
        lines.extend(self.benched.growth.as_ref().map(describe_growth));
        if let Some((timing, finding)) = failure {
            let shape = label("shape", &escape_line(&timing.shape));
            lines.extend([
                String::new(),
                shape,
                describe(setup, finding, None),
                label("repeat", &self.repeat),
            ]);
        }
        lines.join("\n")
    }

    pub fn suite(&self) -> TestSuite {
        let case = |timing: &Timing| {
            let name = escape_line(&timing.shape);
            let mut case = match &timing.finding {
                Some(finding) => junit::failed(&name, self.setup, finding, &self.repeat),
                None => junit::passed(&name, true),
            };
            let judged = if timing.judged_by.is_some() { "compared" } else { "not judged" };
            case.set_time(timing.cpu).set_system_out(format!(
                "{} of memory; the answer was {judged}",
                size(timing.peak_memory)
            ));
            case
        };
        junit::suite(&title(self.setup, self.subject), self.benched.timings.iter().map(case))
    }
}

fn describe_growth(Growth { shape, bytes, times, factor }: &Growth) -> String {
    let [less, more] = [0, 1]
        .map(|at| format!("{} on {}", duration(times[at]), counted(bytes[at] as u64, "byte")));
    let verdict = match factor {
        Some(factor) => format!("twice the size takes {factor:.1} times as long"),
        None => "too quick to tell".to_owned(),
    };
    label("growth", &format!("{verdict} ({}: {less}, {more})", escape_line(shape)))
}

pub fn to_json(benches: &[Bench]) -> Value {
    let timings = || {
        benches
            .iter()
            .flat_map(|bench| bench.benched.timings.iter().map(move |timing| (bench.setup, timing)))
    };
    let tests = |judged: bool| {
        timings()
            .filter(|(_, timing)| timing.judged_by.is_some() == judged)
            .map(|(_, timing)| timing.tests)
            .sum::<usize>()
    };
    let shapes = timings().map(|(setup, timing)| {
        json!({
            "problem": setup.problem.map(|problem| &problem.name),
            "shape": timing.shape,
            "bytes": timing.bytes,
            "seconds": json::seconds(timing.cpu),
            "memory": timing.peak_memory,
            "time_limit": json::seconds(setup.limits.time),
            "memory_limit": setup.limits.memory,
            "verdict": timing.finding.as_ref().map(|finding| finding.failure.verdict),
            "judged_by": timing.judged_by.map(json::authority),
        })
    });
    let growth = benches.iter().filter_map(|bench| {
        let Growth { shape, bytes, times, factor } = bench.benched.growth.as_ref()?;
        Some(json!({
            "problem": bench.setup.problem.map(|problem| &problem.name),
            "shape": shape, "bytes": bytes, "seconds": times.map(json::seconds), "factor": factor,
        }))
    });
    let failure = benches.iter().find_map(Bench::first_failure);
    json!({
        "status": status(false, failure.is_some()),
        "seed": benches.first().map(|bench| bench.seed),
        "cases": tests(true),
        "skipped": tests(false),
        "seconds": json::seconds(timings().map(|(_, timing)| timing.cpu).sum()),
        "finding": failure.map(|(_, finding)| json::finding(finding)),
        "warnings": benches.iter().flat_map(|bench| &bench.benched.warnings).collect::<Vec<_>>(),
        "shapes": shapes.collect::<Vec<_>>(),
        "growth": growth.collect::<Vec<_>>(),
    })
}
