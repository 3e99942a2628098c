//! Time and peak memory at maximum size.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use super::evidence::{check_evidence, warnings};
use super::growth::growth;
use super::slow_shapes::slow_shapes;
use super::strategies::clues;
use super::{Growth, Weakness};
use crate::finding::{Finding, Progress, Suspect, is_to_blame};
use crate::format::{Case, Exploit, Shape};
use crate::judge::{
    Allowances, Authority, Error, Expected, Input, Judge, Jury, Round, Setup, Solution, Subject,
};
use crate::problem::Problem;
use crate::problem::builtin::Solver;
use crate::program::{Toolbox, interrupt};
use crate::search::strategy::{Generator, Maximum, Strategy};
use crate::search::{Oracles, Phase, Plan, Reach, Schedule, Step, Tally};

/// How many inputs the problem's own generator adds.
const GENERATED: u64 = 3;

#[derive(Debug)]
pub struct Timing {
    pub shape: String,
    pub tests: usize,
    pub bytes: usize,
    pub cpu: Duration,
    pub peak_memory: u64,
    /// `None` if the answer was not judged.
    pub judged_by: Option<Authority>,
    pub finding: Option<Finding>,
}

#[derive(Debug, Default)]
pub struct Benched {
    pub timings: Vec<Timing>,
    /// On the slowest shape that can be built smaller.
    pub growth: Option<Growth>,
    pub weaknesses: Vec<Weakness>,
    /// With a warning for each weakness.
    pub warnings: Vec<String>,
}

/// A built-in solver is timed as users would run it: as the whole `solve` process.
fn as_process(solver: &Solver, problem: &Problem) -> Result<Subject, Error> {
    let own = std::env::current_exe()
        .map_err(|error| Error::file("find", Path::new("counterplay"), error))?;
    let words = ["solve", &problem.name, "--solver", solver.name].map(str::as_bytes);
    let command = shlex::bytes::try_join([own.as_os_str().as_bytes()].into_iter().chain(words))
        .map_err(|error| Error::CannotJudge(error.to_string()))?;
    let program = Toolbox::new()?.build(OsStr::from_bytes(&command), Path::new(""), false)?;
    Ok(Subject::new(Solution::Program(program)))
}

fn schedule<'a>(
    setup: &Setup<'a>,
    problem: &'a Problem,
    more: Vec<Shape>,
    seed: u64,
) -> Schedule<'a> {
    let mut oracles = Oracles::of(setup);
    let has_second = setup.trusted.is_some() || setup.needs_no_answer;
    if has_second && matches!(oracles.reference, Reach::Learnt(_)) {
        // It would only take long to find that it cannot reach.
        oracles.reference = Reach::Nothing;
    }
    let format = &problem.format;
    let mut strategies: Vec<Box<dyn Strategy>> =
        vec![Box::new(Maximum::new(format, problem.hard_cases(), seed).with_shapes(more).once())];
    if setup.generator.is_some() {
        strategies.push(Box::new(Generator::new(Some(format), seed).with_most_seeds(GENERATED)));
    }
    Schedule::new(Plan::in_turns(format, oracles), strategies)
}

/// One subject's timings so far.
struct Timer<'t, 'a> {
    judge: Judge<'a>,
    /// For the process that is timed, which for a built-in solver is not the subject itself.
    timed: Judge<'t>,
    timings: Vec<Timing>,
    tally: Tally,
    slowest: Option<(Duration, &'t Shape, Vec<Case>)>,
    was_cut_short: bool,
}

impl<'t, 'a> Timer<'t, 'a> {
    fn time(
        &mut self,
        name: &str,
        shape: Option<&'t Shape>,
        (input, expected): (&Input<'a>, Option<&Expected>),
        allowances: Allowances,
    ) -> Result<(), Error> {
        let Timer { judge, timed, .. } = self;
        let (setup, expected) = (judge.jury.setup, judge.contestant.subject.judged_by(expected));
        let round = Round::new(input, expected);
        let execution = timed.run_timed(round)?;
        let failure = judge.verdict(round, &execution)?;
        let is_judged = judge.last.is_judged;
        self.was_cut_short |= setup.is_interactive() && !is_judged;
        let expected = expected.filter(|_| is_judged);
        self.tally.record(Phase::Maximum, expected, &[true]);
        let tells_time = execution.fault.is_none() && is_judged || execution.is_too_slow();
        if let Some(shape) = shape.filter(|_| tells_time)
            && self.slowest.as_ref().is_none_or(|(time, ..)| execution.cpu > *time)
        {
            self.slowest = Some((execution.cpu, shape, input.cases.clone()));
        }
        let suspect =
            failure.map(|it| Suspect::new(input.clone(), expected.cloned(), it, allowances));
        let exploit = shape.and_then(|shape| shape.exploit);
        self.timings.push(Timing {
            shape: name.to_owned(),
            tests: input.tests(),
            bytes: input.text().len(),
            cpu: execution.cpu,
            peak_memory: execution.peak_memory,
            judged_by: expected.map(|expected| expected.by),
            finding: suspect.map(|suspect| finding(judge, suspect, exploit)).transpose()?,
        });
        Ok(())
    }
}

/// Runs each subject on each shape from a cold start.
pub fn bench<'a>(
    setup: &'a Setup<'a>,
    subjects: &'a [Subject],
    seed: u64,
    progress: &dyn Fn(Progress),
) -> Result<Vec<Benched>, Error> {
    let Some(problem) = setup.problem.filter(|_| !subjects.is_empty()) else {
        let message =
            "there is nothing to time: name a program, or set `trusted` in the problem file";
        return Err(Error::Usage(message.to_owned()));
    };
    let process = |subject: &Subject| match subject.solution {
        Solution::Solver(solver) => as_process(solver, problem),
        Solution::Program(_) => Ok(Subject::new(subject.solution.clone())),
    };
    let processes = subjects.iter().map(process).collect::<Result<Vec<_>, _>>()?;
    let (format, clues, mut jury) =
        (&problem.format, clues(setup, subjects, &[]), Jury::new(setup));
    let mut more: Vec<Shape> = clues.hacks(format).map(|(hack, _)| hack).collect();
    more.extend(slow_shapes(&mut jury, format, seed)?);
    let (mut schedule, shapes) = (schedule(setup, problem, more.clone(), seed), format.shapes());
    let timer = |(subject, process)| Timer {
        judge: Judge::new(setup, subject),
        timed: Judge::new(setup, process),
        timings: Vec::new(),
        tally: Tally::default(),
        slowest: None,
        was_cut_short: false,
    };
    let mut timers: Vec<Timer> = subjects.iter().zip(&processes).map(timer).collect();
    let (mut unbuilt, mut objection, mut generated) = (Vec::new(), None, 0);
    while let Step::Job(trial) = schedule.next() {
        let (index, allowances) = (trial.index, trial.allowances);
        let prepared = trial.prepare(&mut jury, None)?;
        // Part of a file is not of maximum size, so the whole is timed even if it is not judged.
        let (input, expected) = match prepared.left_out {
            0 => (prepared.input, prepared.expected),
            _ => (Some(Input::new(&problem.format, prepared.observation.tests.clone())), None),
        };
        schedule.observe(index, prepared.observation);
        let Some(input) = input else {
            unbuilt.extend(prepared.shape.filter(|name| more.iter().all(|it| it.name != *name)));
            objection = objection.or(prepared.objection);
            continue;
        };
        let shape = shapes.iter().chain(&more).find(|it| Some(&it.name) == prepared.shape.as_ref());
        let name = prepared.shape.unwrap_or_else(|| {
            generated += 1;
            format!("generator, input {generated}")
        });
        for timer in &mut timers {
            timer.time(&name, shape, (&input, expected.as_ref()), allowances)?;
        }
        progress(Progress::Searching { cases: timers[0].timings.len() as u64 });
    }
    if interrupt::requested().is_some() {
        return Err(Error::Interrupted);
    }
    if timers[0].timings.is_empty() {
        let said = objection.map(|objection| format!("\n{objection}")).unwrap_or_default();
        let message = "no valid input of maximum size could be made; add a `generator`";
        return Err(Error::CannotJudge(format!("{message}{said}")));
    }
    unbuilt.extend_from_slice(schedule.unbuilt_shapes());
    let conclude = |mut timer: Timer| {
        let growth = match timer.slowest.take() {
            Some((_, shape, cases)) => growth(&mut timer.timed, format, shape, cases)?,
            None => None,
        };
        let Timer { timings, tally, was_cut_short, .. } = timer;
        Ok(Benched { growth, ..conclude(setup, timings, &tally, &unbuilt, was_cut_short)? })
    };
    timers.into_iter().map(conclude).collect()
}

fn finding<'a>(
    judge: &mut Judge<'a>,
    suspect: Suspect<'a>,
    exploit: Option<Exploit>,
) -> Result<Finding, Error> {
    let mut notes = Vec::new();
    if let Some(exploit) = exploit
        && is_to_blame(judge, &suspect)?
    {
        notes.push(exploit.advice().to_owned());
    }
    Ok(Finding { phase: Some(Phase::Maximum), notes, ..Finding::new(suspect) })
}

fn conclude(
    setup: &Setup,
    timings: Vec<Timing>,
    tally: &Tally,
    unbuilt: &[String],
    was_cut_short: bool,
) -> Result<Benched, Error> {
    let mut weaknesses = Vec::new();
    if timings.iter().all(|timing| timing.finding.is_none()) {
        check_evidence(setup, tally)?;
        if tally.total().compared() == 0 {
            let warning = "no answer was checked, only time and memory: no oracle reaches these \
                           sizes; set `trusted` to a fast solution";
            weaknesses
                .push(Weakness { brief: "no answer was checked", warning: warning.to_owned() });
        }
        if was_cut_short {
            let warning = "`interact` was over its budget on some shapes, so their times are not those \
                           of a whole game; have it choose a move without listing them all";
            weaknesses
                .push(Weakness { brief: "a game was cut short", warning: warning.to_owned() });
        }
        weaknesses.extend(Weakness::of_unbuilt_shapes(unbuilt));
    }
    let warnings = warnings(setup, &weaknesses);
    Ok(Benched { timings, growth: None, weaknesses, warnings })
}
