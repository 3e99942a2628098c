//! Time and peak memory at maximum size.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use crate::finding::Finding;
use crate::finding::confirm::Suspect;
use crate::game::Budget;
use crate::judge::{Authority, Error, Input, Judge, Setup, Solution};
use crate::problem::Problem;
use crate::program::{Program, Request, Start, Toolbox, Verdict};
use crate::search::Phase;
use crate::search::draw::Drawer;
use crate::search::seen::Seen;

/// How many inputs the problem's own generator adds.
const GENERATED: u64 = 3;
/// What the reference may spend on a shape where nothing else can judge it.
const BUDGET: u64 = 200_000;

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

/// A built-in solver is timed as users would run it: as the whole `solve` process.
fn as_program(subject: &Solution, problem: &Problem) -> Result<Program, Error> {
    match subject {
        Solution::Program(program) => Ok(program.clone()),
        Solution::Solver(solver) => {
            let own = std::env::current_exe()
                .map_err(|error| Error::file("find", Path::new("counterplay"), error))?;
            let words = [
                own.as_os_str().as_encoded_bytes(),
                b"solve",
                problem.name.as_bytes(),
                b"--solver",
                solver.name.as_bytes(),
            ];
            let command = shlex::bytes::try_join(words)
                .map_err(|error| Error::CannotJudge(error.to_string()))?;
            Ok(Toolbox::new()?.build(
                <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&command),
                Path::new(""),
                false,
            )?)
        }
    }
}

/// Runs the subject on each shape from a cold start, and hands over each timing as it is made.
pub fn bench<'a>(
    setup: &'a Setup<'a>,
    seed: u64,
    timed: &mut dyn FnMut(Timing),
) -> Result<(), Error> {
    let (Some(problem), Some(subject)) = (setup.problem, &setup.subject) else {
        return Err(Error::Usage(
            "there is nothing to time: name a program, or set `trusted` in the problem file"
                .to_owned(),
        ));
    };
    let program = as_program(subject, problem)?;
    let (mut judge, mut drawer, mut seen) =
        (Judge::new(setup), Drawer::new(setup, problem, seed), Seen::default());
    let mut names = drawer.shape_names();
    let shapes = names.len();
    names.extend(
        (1..=GENERATED)
            .filter(|_| setup.generator.is_some())
            .map(|number| format!("generator, input {number}")),
    );
    let mut any = false;
    for (index, shape) in names.into_iter().enumerate() {
        let cases = if index < shapes {
            drawer.build_shape(index, 0, usize::MAX)?
        } else {
            drawer.build_generated(index as u64)?
        };
        let Some(cases) = cases.filter(|cases| seen.insert(Seen::fingerprint(cases))) else {
            continue;
        };
        let input = Input::new(&problem.format, cases);
        let budget = match problem.builtin {
            Some(builtin) => builtin.budget_for(&input.cases),
            None => setup.trusted.is_none().then(|| Budget::of_moves(BUDGET)),
        };
        let expected = judge.rule(&input, budget, Start::Cold)?.known();
        let request =
            Request { input: input.text(), seed: None, limits: setup.limits, start: Start::Cold };
        let mut run = judge.runner.run(&program, &request)?;
        // One run just past the limit may be noise.
        if run.fault.as_ref().is_some_and(|fault| fault.verdict == Verdict::TLE) {
            run = judge.runner.run(&program, &request)?;
        }
        let (cpu, peak_memory) = (run.cpu, run.peak_memory);
        let failure = judge.examine_run(&input, expected.as_ref(), run, Start::Cold)?;
        let (tests, bytes, judged_by) =
            (input.tests(), input.text().len(), expected.as_ref().map(|expected| expected.by));
        let finding = failure.map(|failure| {
            Finding::new(&Suspect {
                phase: Some(Phase::Maximum),
                ..Suspect::new(input, expected, failure, budget)
            })
        });
        timed(Timing { shape, tests, bytes, cpu, peak_memory, judged_by, finding });
        any = true;
    }
    if any {
        Ok(())
    } else {
        Err(Error::CannotJudge(
            "no valid input of maximum size could be made; add a `generator`".to_owned(),
        ))
    }
}
