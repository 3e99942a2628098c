//! The strategies of a `stress` run, and what they know of the sources.

use std::fs;
use std::sync::Mutex;

use crate::format::{Case, Format};
use crate::judge::{Setup, Solution, Subject};
use crate::program::Program;
use crate::search::strategy::{
    Climbing, Constants, Extreme, Generator, Grown, Guided, Hacks, Maximum, Medium, Mutated,
    Overflow, Random, Rematch, Scaled, Slowest, Small, Steered, Strategy, Tracing, Worst,
};
use crate::search::{Clues, Guide, Source};

/// The numbers of a larger sample are no clue.
const LARGEST_SAMPLE: u64 = 1 << 10;

pub(super) fn clues(setup: &Setup, subjects: &[Subject], samples: &[Case]) -> Clues {
    let source = |program: &Program| {
        let path = program.source()?;
        let text = String::from_utf8_lossy(&fs::read(path).ok()?).into_owned();
        Some(Source { text, is_python: path.extension().is_some_and(|it| it == "py") })
    };
    let oracles = setup.reference.iter().chain(setup.trusted.as_ref().and_then(Solution::program));
    let samples = samples.iter().filter(|sample| sample.bulk() <= LARGEST_SAMPLE);
    let texts = samples.filter_map(|it| Some(setup.format()?.render(std::slice::from_ref(it))));
    Clues::new(
        subjects.iter().map(|it| it.solution.program().and_then(source)).collect(),
        &oracles.filter_map(source).collect::<Vec<_>>(),
        &texts.collect::<Vec<_>>(),
    )
}

/// A search from a few integers meets most of the smaller ones. With `trusted`, nothing needs that.
pub(super) fn builds_a_table(setup: &Setup) -> bool {
    setup.search.is_some_and(|search| search.remembers)
        && setup.format().is_some_and(Format::has_only_integers)
        && setup.trusted.is_none()
        && !setup.needs_no_answer
}

pub(super) fn strategies<'a>(
    setup: &Setup<'a>,
    samples: Vec<Case>,
    clues: &'a Clues,
    guide: &'a Mutex<Guide>,
    seed: u64,
) -> Vec<Box<dyn Strategy + 'a>> {
    let (mut strategies, format): (Vec<Box<dyn Strategy>>, _) = (Vec::new(), setup.format());
    if let Some(problem) = setup.problem {
        let format = &problem.format;
        strategies.push(Box::new(Small::new(format)));
        strategies.push(Box::new(Random::new(format, seed)));
        if setup.has_hidden_constraints() {
            strategies.push(Box::new(Grown::new(format, &samples, seed)));
        }
        strategies.push(Box::new(Mutated::new(format, samples.clone(), seed)));
        strategies.push(Box::new(Medium::new(format, seed)));
        strategies.push(Box::new(Steered::new(format, seed)));
        let maximum = Maximum::new(format, problem.hard_cases(), seed);
        strategies.push(Box::new(maximum.with_clues(clues)));
        strategies.push(Box::new(Scaled::new(format, seed)));
        strategies.push(Box::new(Hacks::new(format, clues, seed)));
        strategies.push(Box::new(Constants::new(format, clues, seed)));
        strategies.push(Box::new(Extreme::new(format, seed)));
        strategies.push(Box::new(Overflow::new(format, clues, seed)));
        if setup.may_choose() {
            strategies.push(Box::new(Rematch::new(format, seed)));
        }
        if builds_a_table(setup) {
            strategies.push(Box::new(Climbing::new(format, seed)));
        }
    }
    if let Some(generator) = &setup.generator {
        if generator.takes_scripts() {
            strategies.push(Box::new(Generator::new(format, seed).narrowed()));
        }
        strategies.push(Box::new(Generator::new(format, seed)));
    }
    if setup.tracer.is_some() {
        strategies.push(Box::new(Tracing::new(format, guide, clues, &samples, seed)));
        strategies.push(Box::new(Guided::new(format, guide, clues, seed)));
        if let Some(format) = format {
            strategies.push(Box::new(Slowest::new(format, guide, seed)));
            strategies.push(Box::new(Worst::new(format, guide, seed)));
        }
    }
    strategies
}
