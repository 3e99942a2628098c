//! The inputs that a test set is chosen from.

use std::collections::BTreeSet;
use std::iter;

use crate::finding::{Finding, Stored};
use crate::format::{Bound, Case, Format, Pack};
use crate::judge::{Error, Input, Jury, Setup, Subject};
use crate::problem::Problem;
use crate::search::strategy::{Generator, Maximum, Random, Strategy};
use crate::search::{Oracles, Plan, Prepared, Schedule};
use crate::task::Settings;
use crate::task::inputs::next_prepared;

/// The smallest tests that are packed into one file: enough for each small pattern, and few enough
/// for a brute force to check them all.
const SMALL_TESTS: usize = 200;
/// Where a validator rejects the smallest tests, this many are tried for the least.
const MOST_REJECTED: usize = 2000;
/// Files from the generator, and of small random tests; and the trials that each may take.
const DRAWN_FILES: usize = 3;
const MOST_TRIALS: usize = 400;
/// Random files that are looked through for a bound. No solution runs on them, so they are cheap.
const FILES_FOR_BOUNDS: usize = 300;
/// So that a name fits in the report's table.
const LONGEST_NAME: usize = 48;

/// In the order of the test set. Those up to the killers are always kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Sample,
    Least,
    Killer,
    /// Small inputs that are worth keeping while there is room.
    Small,
    Coverage,
    Shape,
    /// Kept only for what no other shows: a bound, a stored case, or a TLE that was met by the clock.
    Spare,
}

pub struct Candidate {
    pub kind: Kind,
    pub shows: String,
    pub text: Vec<u8>,
    pub stored: Option<Stored>,
    /// Places among [`Format::bounds`].
    pub bounds: Vec<usize>,
    /// Each with its accepted solution.
    pub lines: BTreeSet<(usize, u32)>,
}

/// Adds an input, unless it is there already.
pub fn add(
    candidates: &mut Vec<Candidate>,
    format: &Format,
    (kind, shows): (Kind, &str),
    input: &Input,
) -> usize {
    if let Some(known) = candidates.iter().position(|known| known.text == input.text()) {
        return known;
    }
    let words = shows.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut shows = words.collect::<Vec<_>>().join("-").to_lowercase();
    shows.truncate(LONGEST_NAME);
    let bounds = format.bounds().into_iter().enumerate();
    let bounds = bounds.filter(|(_, it)| format.reaches(&input.cases, it)).map(|(at, _)| at);
    let (text, bounds) = (input.text().to_vec(), bounds.collect());
    candidates.push(Candidate { kind, shows, text, stored: None, bounds, lines: BTreeSet::new() });
    candidates.len() - 1
}

/// One valid file of the first of these valid tests.
pub fn packed<'a>(
    jury: &mut Jury,
    format: &'a Format,
    tests: impl IntoIterator<Item = Case>,
) -> Result<Option<Input<'a>>, Error> {
    let mut pack = Pack::new(format);
    for test in tests {
        if pack.add(test).is_err() {
            break;
        }
    }
    let Some(input) = pack.finish().map(|cases| Input::new(format, cases)) else { return Ok(None) };
    Ok(jury.objection(&input)?.is_none().then_some(input))
}

fn smallest_tests(jury: &mut Jury, format: &Format) -> Result<Vec<Case>, Error> {
    let mut tests = Vec::new();
    for test in format.enumerate().take(MOST_REJECTED) {
        if tests.len() >= SMALL_TESTS.min(format.most_tests()) {
            break;
        } else if packed(jury, format, [test.clone()])?.is_some() {
            tests.push(test);
        }
    }
    Ok(tests)
}

/// The valid inputs of one strategy, each with the name of its shape.
fn drawn<'a>(
    jury: &mut Jury<'a>,
    format: &'a Format,
    strategy: impl Strategy + 'a,
) -> impl Iterator<Item = Result<(Option<String>, Input<'a>), Error>> {
    let plan = Plan { tests_in_a_file: SMALL_TESTS, ..Plan::in_turns(format, Oracles::NONE) };
    let mut schedule = Schedule::new(plan, vec![Box::new(strategy)]);
    let trials = iter::from_fn(move || next_prepared(&mut schedule, jury).transpose());
    let valid = |it: Prepared<'a>| Some((it.shape, it.input?));
    trials.take(MOST_TRIALS).filter_map(move |trial| trial.map(valid).transpose())
}

pub fn gather<'a>(
    problem: &'a Problem,
    setup: &'a Setup<'a>,
    killers: impl Iterator<Item = (&'a Subject, Option<Finding>)>,
    settings: &Settings,
) -> Result<Vec<Candidate>, Error> {
    let (format, seed, jury) = (&problem.format, settings.seed, &mut Jury::new(setup));
    let mut all = Vec::new();
    let add_stored = |all: &mut Vec<Candidate>, kind: Kind, stored: Stored| {
        let input = Input::parse(Some(&problem.stated), &stored.input()?, &stored.name())?;
        let path = stored.path().unwrap_or_default();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let shows =
            if kind == Kind::Sample { "sample".to_owned() } else { format!("stored {stem}") };
        if format.allows(&input.cases) {
            let at = add(all, format, (kind, &shows), &input);
            all[at].stored = Some(stored);
        }
        Ok::<_, Error>(())
    };
    let (mut samples, others): (Vec<_>, Vec<_>) =
        settings.corpus.cases()?.into_iter().partition(Stored::is_sample);
    samples.sort_by_key(Stored::path);
    samples.into_iter().try_for_each(|sample| add_stored(&mut all, Kind::Sample, sample))?;
    let smallest = smallest_tests(jury, format)?;
    if let Some(least) = packed(jury, format, smallest.first().cloned())? {
        add(&mut all, format, (Kind::Least, "least"), &least);
    }
    let mut breaches = Vec::new();
    for (subject, finding) in killers {
        let Some(finding) = finding else { continue };
        let stem = subject.solution.program().map(|it| it.stem().to_string_lossy());
        let shows = format!("kills {}", stem.unwrap_or_default());
        let input = Input::parse(Some(format), &finding.input, &shows)?;
        if finding.failure.verdict.is_breach() {
            breaches.push((shows, input));
        } else {
            add(&mut all, format, (Kind::Killer, &shows), &input);
        }
    }
    if let Some(small) = packed(jury, format, smallest)? {
        add(&mut all, format, (Kind::Small, "smallest tests"), &small);
    }
    for file in drawn(jury, format, Random::new(format, seed)).take(DRAWN_FILES) {
        add(&mut all, format, (Kind::Small, "small random"), &file?.1);
    }
    if setup.generator.is_some() {
        for file in drawn(jury, format, Generator::new(Some(format), seed)).take(DRAWN_FILES) {
            add(&mut all, format, (Kind::Small, "generator"), &file?.1);
        }
    }
    let shapes = Maximum::new(format, &[], seed).with_shapes(format.hacks()).once();
    for file in drawn(jury, format, shapes) {
        let (name, input) = file?;
        add(&mut all, format, (Kind::Shape, &name.unwrap_or_default()), &input);
    }
    for (shows, input) in breaches {
        add(&mut all, format, (Kind::Spare, &shows), &input);
    }
    others.into_iter().try_for_each(|stored| add_stored(&mut all, Kind::Spare, stored))?;
    reach_bounds(&mut all, jury, format, seed)?;
    Ok(all)
}

/// No shape has the least of a value that has to differ from its neighbours, but chance may.
fn reach_bounds<'a>(
    candidates: &mut Vec<Candidate>,
    jury: &mut Jury<'a>,
    format: &'a Format,
    seed: u64,
) -> Result<(), Error> {
    let mut missing = unreached_bounds(format, candidates);
    let mut files = drawn(jury, format, Random::new(format, seed)).take(FILES_FOR_BOUNDS);
    while !missing.is_empty()
        && let Some((_, input)) = files.next().transpose()?
    {
        if missing.iter().any(|bound| format.reaches(&input.cases, bound)) {
            add(candidates, format, (Kind::Spare, "at a bound"), &input);
            missing = unreached_bounds(format, candidates);
        }
    }
    Ok(())
}

pub fn unreached_bounds(format: &Format, candidates: &[Candidate]) -> Vec<Bound> {
    let is_reached = |at: usize| candidates.iter().any(|it| it.bounds.contains(&at));
    let bounds = format.bounds().into_iter().enumerate();
    bounds.filter(|(at, _)| !is_reached(*at)).map(|(_, bound)| bound).collect()
}
