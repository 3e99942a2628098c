//! Tests that reach the lines of an accepted solution which no other candidate does.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::alone;
use super::candidates::{Candidate, Kind, add, packed};
use crate::format::{Case, Format};
use crate::judge::{Error, Input, Jury, Setup, Traced};
use crate::problem::{Command, Problem};
use crate::program::{Instrumented, Trace};
use crate::search::strategy::{Constants, Medium, Random, Strategy, Tracing};
use crate::search::{self, Guide, Oracles, Plan, Schedule, Step};
use crate::task::strategies::clues;

/// A quarter of them are traces. That takes a second or two, and is spent only on a missing line.
const MOST_TRIALS: u64 = 4000;
/// For the trace of a candidate, in steps of an interpreter: about a second's worth.
const MOST_WORK: u64 = 1 << 22;

struct Coverage<'t> {
    solution: usize,
    traced: &'t Instrumented,
    unreached: BTreeSet<u32>,
}

impl Coverage<'_> {
    /// Takes note of a trace, and gives all its lines.
    fn hear(&mut self, trace: &Trace) -> Vec<u32> {
        let blocks = trace.blocks.iter().filter_map(|(block, _)| self.traced.lines.get(*block));
        let lines: Vec<u32> = blocks.flatten().copied().collect();
        self.unreached.retain(|line| !lines.contains(line));
        lines
    }

    fn trace(&mut self, jury: &mut Jury, candidate: &mut Candidate) -> Result<(), Error> {
        let input = Input::printed(&candidate.text);
        if let Some(trace) = jury.trace(self.traced, &input, MOST_WORK)? {
            let solution = self.solution;
            candidate.lines.extend(self.hear(&trace).into_iter().map(|line| (solution, line)));
        }
        Ok(())
    }

    /// Files that each reached a new line, with that line.
    fn search<'a>(
        &mut self,
        jury: &mut Jury,
        format: &'a Format,
        strategies: Vec<Box<dyn Strategy + 'a>>,
    ) -> Result<Vec<(u32, Vec<Case>)>, Error> {
        let mut schedule = Schedule::new(Plan::in_turns(format, Oracles::NONE), strategies);
        let mut found = Vec::new();
        while !self.unreached.is_empty()
            && let Step::Job(trial) = schedule.next()
            && trial.index < MOST_TRIALS
        {
            let index = trial.index;
            let observation = match trial.candidate {
                search::Candidate::Probe(mut probe) => {
                    probe.programs = vec![Traced::Subject];
                    probe.run(jury, true)?
                }
                _ => trial.prepare(jury, None)?.observation,
            };
            for trace in observation.traces.iter().flat_map(|(_, trace)| trace) {
                let before = self.unreached.clone();
                let first = self.hear(trace).into_iter().filter(|it| before.contains(it)).min();
                found.extend(first.map(|line| (line, observation.tests.clone())));
            }
            schedule.observe(index, observation);
        }
        Ok(found)
    }
}

/// Notes the candidates' lines, and adds candidates. Gives the lines that none reaches, unless the
/// solution cannot be traced.
pub fn cover(
    problem: &Problem,
    solution: usize,
    command: &Command,
    candidates: &mut Vec<Candidate>,
    seed: u64,
) -> Result<Option<Vec<u32>>, Error> {
    let (setup, subjects) = Setup::with_subjects(Some(problem), &alone(command))?;
    let Some(traced) = setup.tracer.as_ref().and_then(|it| it.build(Traced::Subject)) else {
        return Ok(None);
    };
    let (format, jury) = (&problem.format, &mut Jury::new(&setup));
    let unreached = traced.lines.iter().flatten().copied().collect();
    let mut coverage = Coverage { solution, traced, unreached };
    for candidate in candidates.iter_mut().filter(|it| it.kind < Kind::Shape) {
        coverage.trace(jury, candidate)?;
    }
    let (clues, guide) = (clues(&setup, &subjects, &[]), Mutex::new(Guide::default()));
    let strategies: Vec<Box<dyn Strategy>> = vec![
        Box::new(Random::new(format, seed)),
        Box::new(Medium::new(format, seed)),
        Box::new(Constants::new(format, &clues, seed)),
        Box::new(Tracing::new(Some(format), &guide, &clues, &[], seed)),
    ];
    let found = coverage.search(jury, format, strategies)?;
    let stem = subjects[0].solution.program().map(|it| it.stem().to_string_lossy());
    let stem = stem.unwrap_or_default();
    let mut inputs = Vec::new();
    if found.len() > 1 && format.most_tests() > 1 {
        let tests = found.iter().flat_map(|(_, tests)| tests.clone());
        inputs.extend(packed(jury, format, tests)?.map(|it| (format!("lines of {stem}"), it)));
    }
    for (line, tests) in found {
        inputs.push((format!("line {line} of {stem}"), Input::new(format, tests)));
    }
    for (shows, input) in inputs {
        let at = add(candidates, format, (Kind::Coverage, &shows), &input);
        coverage.trace(jury, &mut candidates[at])?;
    }
    for candidate in candidates.iter_mut().filter(|it| it.kind >= Kind::Shape) {
        if !coverage.unreached.is_empty() {
            coverage.trace(jury, candidate)?;
        }
    }
    Ok(Some(coverage.unreached.into_iter().collect()))
}
