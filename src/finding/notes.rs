//! What helps the user to understand a finding, or to doubt it. None of it changes the verdict.

use std::time::{Duration, Instant};

use super::{Finding, Method, Suspect};
use crate::format::{self, Case, Reply};
use crate::game::Budget;
use crate::judge::{
    Allowance, Authority, Error, Input, Judge, Jury, Round, Series, Setup, Solution,
};
use crate::program::{Program, Start, Verdict, interrupt};
use crate::search::Phase;
use crate::text::shell_word;

/// Each test of a finding is run alone if there are at most this many.
const MOST_RUN_ALONE: usize = 8;
/// The moves that an explanation may take.
const EXPLANATION_MOVES: u64 = 1_000_000;
/// How long, and with how many tries in vain, to look for the size at which a reference crashes.
const CRASH_SHRINK_TIME: Duration = Duration::from_secs(3);
const CRASH_SHRINK_EFFORT: usize = 20;
/// What the reference may spend on each of those tries.
const CRASH_STEP_TIME: Duration = Duration::from_secs(1);
/// A crash on less than this is a plain bug, and no limit on size.
const LEAST_CRASH_SIZE: i64 = 4;
/// Few real bugs need this many elements, and many brute forces have room for no more.
const SUSPICIOUS_LENGTH: i64 = 10;

pub(super) fn each_passes_alone<'a>(
    judge: &mut Judge<'a>,
    suspect: &Suspect<'a>,
) -> Result<bool, Error> {
    let setup = judge.jury.setup;
    let (Some(format), 2..=MOST_RUN_ALONE) = (setup.format(), suspect.input.cases.len()) else {
        return Ok(false);
    };
    for case in &suspect.input.cases {
        let alone = Input::new(format, vec![case.clone()]);
        if !format.allows(&alone.cases) {
            return Ok(false);
        }
        let allowances = setup.careful_allowances(&alone, false);
        let expected = judge.jury.answer(&alone, allowances, Start::Cold)?.ok();
        let is_judged = expected.is_some() || suspect.failure.verdict != Verdict::WA;
        let failure = judge.play_series(&mut Series::thorough(Vec::new()), |judge, replies| {
            judge
                .examine(Round { input: &alone, expected: expected.as_ref(), replies }, Start::Cold)
        })?;
        if !is_judged || failure.is_some() || !judge.last.is_judged {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A line or two on why the test that was answered wrongly has the answer that it has.
pub fn why(jury: &mut Jury, suspect: &Suspect) -> Option<String> {
    if jury.setup.is_interactive() {
        return suspect.failure.why.clone();
    }
    let (setup, case) = (jury.setup, suspect.input.cases.get(suspect.failure.test?)?);
    let is_reached =
        suspect.expected.as_ref()?.by == Authority::Reference || setup.problem?.builtin.is_some();
    if suspect.failure.verdict != Verdict::WA || !is_reached || !setup.search?.is_game {
        return None;
    }
    Some(jury.oracle()?.explain(case, Budget::of_moves(EXPLANATION_MOVES)).ok()?.summary())
}

/// `is_least` says whether shrinking went to its end.
pub(super) fn notes_on(
    judge: &mut Judge,
    suspect: &Suspect,
    is_least: bool,
    finding: &mut Finding,
) {
    let setup = judge.jury.setup;
    if suspect.failure.verdict == Verdict::TLE && !setup.is_interactive() {
        compare_speed(judge, suspect, finding);
    }
    let by_reference = suspect.expected.as_ref().is_some_and(|it| it.by == Authority::Reference);
    if suspect.failure.verdict == Verdict::WA
        && is_least
        && by_reference
        && setup.reference.is_some()
        && !setup.needs_no_answer
        && let Some(bound) =
            setup.format().and_then(|it| it.length_below(&suspect.input.cases, SUSPICIOUS_LENGTH))
    {
        finding.notes.push(format!(
            "no shorter input was found to fail; if {} has a limit of its own, such as a small \
             array, keep within it with --where {}",
            setup.name_of(Authority::Reference),
            shell_word(bound)
        ));
    }
}

/// What the user should know of how a generator's input was made.
pub(super) fn note_on_draws(
    setup: &Setup,
    suspect: &Suspect,
    method: Method,
) -> Option<&'static str> {
    let was_chosen = suspect.origin.script.as_ref().is_some_and(|script| !script.is_uniform());
    match method {
        Method::Seeds if suspect.origin.phase != Some(Phase::Corpus) => Some(
            "the generator's random draws could not be edited, so only other seeds were tried; \
             that takes a Python source that uses random, or a C or C++ source that uses rand, \
             mt19937, random_device or testlib, and that sets no seed twice",
        ),
        Method::Draws if was_chosen && !setup.has_hidden_constraints() => Some(
            "the generator printed this from chosen draws; if it counts on luck, as for distinct \
             values, pass --validator",
        ),
        Method::Edits | Method::Draws | Method::Seeds | Method::Halves => None,
    }
}

/// Gives the fastest oracle the subject's time limit. An answer is kept, and a miss is noted.
fn compare_speed(judge: &mut Judge, suspect: &Suspect, finding: &mut Finding) {
    let (setup, input) = (judge.jury.setup, &suspect.input);
    let limit = Some(Allowance::for_each(setup.limits.time, 1));
    let (by, program, answer) = match &setup.trusted {
        Some(trusted) => (
            Authority::Trusted,
            trusted.program(),
            judge.jury.ask_trusted(input, limit, Start::Cold),
        ),
        None => {
            let careful = setup.careful_allowances(input, true).reference;
            let allowance = if setup.reference.is_some() { limit } else { careful };
            let answer = judge.jury.ask_reference(input, allowance, Start::Cold);
            (Authority::Reference, setup.reference.as_ref(), answer)
        }
    };
    match answer.map(|answer| answer.expected) {
        Ok(Ok(expected)) => drop(finding.expected.get_or_insert(expected)),
        Ok(Err(_)) if program.is_some() => {
            let subject: &Solution = &judge.contestant.subject.solution;
            let advice = match subject.program().is_some_and(Program::is_cpython) {
                true => {
                    "; if the judge runs PyPy, do so too: pass \"pypy3 FILE\", or set \
                         `tool` under [python] in counterplay.toml"
                }
                false => "",
            };
            finding.notes.push(format!(
                "{} is over the time limit on this input as well, so the limit may not suit this \
                 machine{advice}",
                setup.name_of(by)
            ));
        }
        Ok(Err(_)) | Err(_) => {}
    }
}

/// Adds the `--where` that avoids a crash of an oracle, if that comes only from some size on.
pub fn hint_at_size(jury: &mut Jury, error: Error, end: Instant) -> Error {
    let (Error::OracleCrashed { by, message, cases }, Some(format)) = (&error, jury.setup.format())
    else {
        return error;
    };
    let deadline = Some(end.min(Instant::now() + CRASH_SHRINK_TIME));
    jury.set_deadline(deadline);
    let mut reply = |cases: &[Case]| {
        let input = Input::new(format, cases.to_vec());
        if !matches!(jury.objection(&input), Ok(None)) {
            return Reply::Passes;
        }
        let allowance = Some(Allowance::for_each(CRASH_STEP_TIME, 1));
        match jury.ask(*by, &input, allowance, jury.setup.start.get()) {
            Err(Error::OracleCrashed { .. }) => Reply::Fails,
            Err(error) if error.is_stop() => Reply::Stop,
            Ok(_) | Err(_) => Reply::Passes,
        }
    };
    let is_interrupted = || interrupt::requested().is_some();
    let least = format::with_deadline(deadline, is_interrupted, || {
        format::shrink(format, cases.clone(), CRASH_SHRINK_EFFORT, &mut reply).cases
    });
    let by_length = format.length_below(&least, LEAST_CRASH_SIZE);
    match by_length.or_else(|| format.value_below(&least, LEAST_CRASH_SIZE)) {
        Some(bound) => Error::CannotJudge(format!(
            "{message}\nIt was not seen to crash on smaller inputs. If that is a limit of its own, \
             keep within it with --where {}",
            shell_word(bound)
        )),
        None => error,
    }
}
