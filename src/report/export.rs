//! A test set, as a matrix of tests and solutions.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::finding::describe as describe_finding;
use super::out::{BAD, CAUTION, GOOD, columns, label, paint};
use super::{json, status};
use crate::judge::Setup;
use crate::task::export::{Outcome, Test, TestSet};
use crate::text::units::{counted, duration, grouped};
use crate::text::{escape_line, shown};

pub struct Exported<'e> {
    pub setup: &'e Setup<'e>,
    pub set: &'e TestSet,
    /// Each test's file, without its extension.
    pub files: &'e [String],
    pub folder: &'e Path,
    pub seed: u64,
}

fn cell(outcome: &Outcome) -> String {
    match outcome.verdict {
        Some(verdict) => paint(BAD, verdict),
        None if outcome.is_judged => ".".to_owned(),
        None => paint(CAUTION, "?"),
    }
}

impl Exported<'_> {
    fn headline(&self) -> String {
        let Exported { set, seed, .. } = self;
        let wrong = counted(set.wrong().len() as u64, "wrong solution");
        let failed = |why: String| format!("{}: {why}; nothing was written", paint(BAD, "failed"));
        let what = match (&set.failure, &set.survivors()[..]) {
            (Some((solution, _)), _) => {
                failed(format!("the accepted {} fails", set.names[*solution]))
            }
            (None, []) => format!(
                "{}: wrote {} to {}, which fail {wrong} and pass {} accepted",
                paint(GOOD, "passed"),
                counted(set.tests.len() as u64, "test"),
                shown(self.folder),
                set.accepted,
            ),
            (None, survivors) => failed(format!("no test fails {}", survivors.join(", "))),
        };
        format!("{what}; seed {seed}")
    }

    pub fn describe(&self) -> String {
        let set = self.set;
        if let Some((_, finding)) = &set.failure {
            return format!("{}\n{}", self.headline(), describe_finding(self.setup, finding, None));
        }
        let numbers = (1..=set.names.len()).map(|number| number.to_string());
        let mut matrix =
            vec![Vec::from_iter(["test".into(), "bytes".into()].into_iter().chain(numbers))];
        for (at, test) in set.tests.iter().enumerate() {
            let first = [format!("{:02} {}", at + 1, test.shows), grouped(test.input.len() as u64)];
            matrix.push(first.into_iter().chain(test.outcomes.iter().map(cell)).collect());
        }
        let solution = |(at, name): (usize, &String)| {
            let result = match (set.verdict(at), self.kills(at).len()) {
                (Some(verdict), kills) => {
                    format!("{verdict}; fails {}", counted(kills as u64, "test"))
                }
                (None, _) if at < set.accepted => paint(GOOD, "accepted"),
                (None, _) => paint(BAD, "survives"),
            };
            vec![(at + 1).to_string(), name.clone(), duration(set.slowest(at)), result]
        };
        let solutions: Vec<_> = set.names.iter().enumerate().map(solution).collect();
        let right: Vec<usize> = (1..set.names.len() + 2).collect();
        let mut lines = vec![
            self.headline(),
            columns(&matrix, &right),
            String::new(),
            columns(&solutions, &[0, 2]),
        ];
        if !set.unreached_bounds.is_empty() {
            lines.push(label("bounds not reached", &escape_line(set.unreached_bounds.join(", "))));
        }
        for (name, unreached) in set.names.iter().zip(&set.unreached_lines) {
            let numbers = unreached.iter().flatten().map(u32::to_string).collect::<Vec<_>>();
            if unreached.is_none() {
                lines.push(label("not traced", name));
            } else if !numbers.is_empty() {
                lines.push(label("lines not reached", &format!("{name}: {}", numbers.join(", "))));
            }
        }
        lines.join("\n")
    }

    fn kills(&self, solution: usize) -> Vec<&String> {
        let tests = self.files.iter().zip(&self.set.tests);
        tests
            .filter(|(_, it)| it.outcomes[solution].verdict.is_some())
            .map(|(file, _)| file)
            .collect()
    }

    pub fn to_json(&self) -> Value {
        let set = self.set;
        let test = |(file, test): (&String, &Test)| json!({"name": file, "shows": test.shows, "sample": test.is_sample, "bytes": test.input.len()});
        let kills = set.wrong().map(|at| (set.names[at].clone(), json!(self.kills(at))));
        let lines = set.names.iter().cloned().zip(set.unreached_lines.iter().map(|it| json!(it)));
        json!({
            "status": status(false, !set.is_sound()),
            "seed": self.seed,
            "tests": Vec::from_iter(self.files.iter().zip(&set.tests).map(test)),
            "kills": Map::from_iter(kills),
            "survivors": set.survivors(),
            "failed": set.failure.as_ref().map(|(solution, _)| &set.names[*solution]),
            "finding": set.failure.as_ref().map(|(_, finding)| json::finding(finding)),
            "unreached_bounds": set.unreached_bounds,
            "unreached_lines": Map::from_iter(lines),
            "warnings": set.warnings,
        })
    }
}
