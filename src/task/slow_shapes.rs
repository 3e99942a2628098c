//! The shapes that `bench` finds for itself, by climbing toward more work.

use std::sync::Mutex;

use crate::format::{Format, Shape};
use crate::judge::{Error, Jury, lock};
use crate::search::strategy::Slowest;
use crate::search::{Candidate, Guide, Oracles, Plan, Schedule, Step};

/// How many times a climb starts afresh, and how many blocks all of its traces may enter.
const ROUNDS: u64 = 2;
const MOST_WORK: u64 = 40_000_000;

/// The shapes on which a traced build of the subject does the most work.
pub(super) fn slow_shapes(
    jury: &mut Jury,
    format: &Format,
    seed: u64,
) -> Result<Vec<Shape>, Error> {
    if jury.setup.tracer.is_none() {
        return Ok(Vec::new());
    }
    let guide = Mutex::new(Guide::default());
    let slowest = Slowest::new(format, &guide, seed).with_rounds(ROUNDS);
    let mut schedule =
        Schedule::new(Plan::in_turns(format, Oracles::NONE), vec![Box::new(slowest)]);
    let mut work = 0;
    while work < MOST_WORK
        && let Step::Job(trial) = schedule.next()
        && let Candidate::Probe(probe) = trial.candidate
    {
        let observation = probe.run(jury, true)?;
        work += observation.traces.iter().flat_map(|(_, it)| it).map(|it| it.work).sum::<u64>();
        schedule.observe(trial.index, observation);
    }
    let mut shapes: Vec<Shape> = Vec::new();
    for shape in lock(&guide).take_slow_shapes() {
        // Of two with one name, the later did more work.
        shapes.retain(|earlier| earlier.name != shape.name);
        shapes.push(shape);
    }
    Ok(shapes)
}
