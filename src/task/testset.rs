//! Inputs to keep: one on request, or a set with answers.

use std::path::Path;

use super::inputs::next_prepared;
use crate::finding::write_case;
use crate::format::Case;
use crate::judge::{Error, Expected, Input, Jury, Setup};
use crate::problem::Problem;
use crate::program::interrupt;
use crate::search::strategy::{Generator, Maximum, Medium, Random, Strategy};
use crate::search::{Oracles, Plan, Schedule};
use crate::text::{closest, escape_line, shown};

/// Enough tests to make a file interesting, and few enough to read.
const TESTS_IN_A_FILE: usize = 10;
/// How many files in a row may be invalid or unanswered: small ones, and for each named shape.
const MOST_MISSES: usize = 2000;
const MISSES_OF_A_SHAPE: usize = 3;
/// An input is far short of the bounds if they allow about this many times its bulk.
const FAR_SHORT: u64 = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Wanted {
    Random,
    /// The named shapes in turn.
    Maximum,
    Shape(String),
}

/// Gives valid inputs, none twice.
struct Inputs<'a> {
    jury: Jury<'a>,
    schedule: Schedule<'a>,
    most_misses: usize,
    needs_answer: bool,
    objection: Option<String>,
}

impl<'a> Inputs<'a> {
    fn new(
        setup: &'a Setup<'a>,
        problem: &'a Problem,
        oracles: Oracles,
        wanted: &Wanted,
        seed: u64,
    ) -> Result<Self, Error> {
        let format = &problem.format;
        let mut shapes = Maximum::new(format, problem.hard_cases(), seed);
        if *wanted != Wanted::Maximum {
            shapes = shapes.with_shapes(format.hacks());
        }
        let names: Vec<String> = shapes.names().map(str::to_owned).collect();
        let mut strategies: Vec<Box<dyn Strategy>> = Vec::new();
        match wanted {
            Wanted::Random => {
                strategies.push(Box::new(Random::new(format, seed)));
                strategies.push(Box::new(Medium::new(format, seed).full_grown()));
                // The seed decides which of them makes a lone input.
                strategies.rotate_left(seed as usize % 2);
                if setup.generator.is_some() {
                    strategies.insert(0, Box::new(Generator::new(Some(format), seed)));
                }
            }
            Wanted::Maximum => {
                let has_largest = names.iter().any(|name| name == "largest");
                let first = if has_largest { "largest" } else { "random" };
                strategies.push(Box::new(shapes.round_from(first)));
            }
            Wanted::Shape(name) if names.contains(name) => {
                strategies.push(Box::new(shapes.only(name)))
            }
            Wanted::Shape(name) => return Err(unknown_shape(name, &names)),
        }
        let is_random = *wanted == Wanted::Random;
        if !is_random && format.exceeds_generation() {
            setup.warn(
                "the bounds allow inputs of more than 64 MB, so this one stops short of them",
            );
        }
        let plan = Plan { tests_in_a_file: TESTS_IN_A_FILE, ..Plan::in_turns(format, oracles) };
        Ok(Inputs {
            jury: Jury::new(setup),
            schedule: Schedule::new(plan, strategies),
            most_misses: if is_random { MOST_MISSES } else { MISSES_OF_A_SHAPE * names.len() },
            needs_answer: false,
            objection: None,
        })
    }

    fn next(&mut self) -> Result<Option<(Input<'a>, Option<Expected>)>, Error> {
        for _ in 0..self.most_misses {
            let Some(prepared) = next_prepared(&mut self.schedule, &mut self.jury)? else { break };
            self.objection = self.objection.take().or(prepared.objection);
            if let Some(input) = prepared.input
                && (prepared.expected.is_some() || !self.needs_answer)
            {
                return Ok(Some((input, prepared.expected)));
            }
        }
        if interrupt::requested().is_some() { Err(Error::Interrupted) } else { Ok(None) }
    }

    fn none_valid(&self) -> Error {
        Error::CannotJudge(match &self.objection {
            Some(objection) => format!(
                "no valid input turned up; of the first, {objection}; a `generator` can supply some"
            ),
            None if self.needs_answer => {
                "no input turned up that is valid and that the reference can afford".to_owned()
            }
            None => "no valid input of that size could be built; lower the bounds with --where"
                .to_owned(),
        })
    }
}

fn unknown_shape(name: &str, names: &[String]) -> Error {
    let hint = match closest(name, names.iter().map(String::as_str)) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None => format!("the shapes are \"{}\"", names.join("\", \"")),
    };
    Error::Usage(escape_line(format!("there is no shape \"{name}\"; {hint}")))
}

/// One input.
pub fn generate<'a>(
    setup: &'a Setup<'a>,
    problem: &'a Problem,
    wanted: &Wanted,
    seed: u64,
) -> Result<Vec<Case>, Error> {
    let mut inputs = Inputs::new(setup, problem, Oracles::NONE, wanted, seed)?;
    let (input, _) = inputs.next()?.ok_or_else(|| inputs.none_valid())?;
    let bulk: u64 = input.cases.iter().map(Case::bulk).sum();
    if *wanted == Wanted::Maximum && inputs.objection.is_some() {
        setup.warn("`valid` or the validator rejected the largest random input, so this one has another shape, or fewer tests");
    } else if *wanted == Wanted::Maximum && bulk < problem.format.greatest_bulk() / FAR_SHORT {
        setup.warn("no larger input could be built, and the bounds may allow far larger ones");
    }
    Ok(input.cases)
}

/// Writes up to `count` different inputs, and returns how many it wrote and how many have answers.
pub fn write_test_set<'a>(
    setup: &'a Setup<'a>,
    problem: &'a Problem,
    wanted: &Wanted,
    seed: u64,
    count: u64,
    folder: &Path,
) -> Result<(u64, u64), Error> {
    let mut inputs = Inputs::new(setup, problem, Oracles::of(setup), wanted, seed)?;
    inputs.needs_answer =
        *wanted == Wanted::Random && setup.has_reference() && !setup.needs_no_answer;
    let (mut written, mut answered) = (0, 0);
    while written < count
        && let Some((input, expected)) = inputs.next()?
    {
        written += 1;
        let width = count.to_string().len().max(2);
        let path = folder.join(format!("{written:0width$}.in"));
        let answer = expected.as_ref().and_then(Expected::output);
        answered += u64::from(answer.is_some());
        let is_written = write_case(&path, input.text(), answer);
        if !is_written.map_err(|error| Error::file("write", &path, error))? {
            return Err(Error::Usage(format!(
                "{} already holds another test, and was left as it is; choose an empty folder",
                shown(&path)
            )));
        }
    }
    if written == 0 { Err(inputs.none_valid()) } else { Ok((written, answered)) }
}
