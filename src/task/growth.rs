//! How a program's time grows when its input doubles.

use std::time::Duration;

use crate::format::{Case, Format, Seeded, Shape};
use crate::judge::{Error, Input, Judge, Round};
use crate::program::Start;

/// Below this, a run's time is mostly its start, and noise.
const LEAST_TELLING_TIME: Duration = Duration::from_millis(10);
/// A shape that is over the limit is halved at most this often, to find two sizes that are not.
const MOST_HALVINGS: usize = 8;
/// A run that is shorter than this is made again, and the least time counts.
const WORTH_REPEATING: Duration = Duration::from_millis(200);

/// One shape at two sizes, the smaller first.
#[derive(Debug)]
pub struct Growth {
    pub shape: String,
    pub bytes: [usize; 2],
    pub times: [Duration; 2],
    /// By how much twice the size multiplies the time, without what a start costs. `None` where
    /// the runs are too short to tell.
    pub factor: Option<f64>,
}

/// Times `cases`, which are of `shape`, and then halves of that, until two in a row have finished.
pub(super) fn growth(
    timed: &mut Judge,
    format: &Format,
    shape: &Shape,
    mut cases: Vec<Case>,
) -> Result<Option<Growth>, Error> {
    let limits = timed.jury.setup.limits;
    let time = |timed: &mut Judge, input: &Input| -> Result<Option<Duration>, Error> {
        let round = Round::new(input, None);
        let first = timed.run(round, Start::Cold, limits)?;
        let mut least = first.cpu;
        for _ in 0..if first.cpu < WORTH_REPEATING { 2 } else { 0 } {
            least = least.min(timed.run(round, Start::Cold, limits)?.cpu);
        }
        Ok(first.fault.is_none().then_some(least))
    };
    let mut larger = None;
    for halvings in 0..=MOST_HALVINGS {
        let input = Input::new(format, cases);
        if timed.jury.objection(&input)?.is_some() {
            break;
        }
        let own = time(timed, &input)?.map(|time| (input.text().len(), input.bulk(), time));
        if let Some(((bytes, bulk, half), (more_bytes, more_bulk, whole))) = own.zip(larger) {
            let least = format.enumerate().next().and_then(|test| format.file_of(vec![test]));
            let start = least.map(|it| time(timed, &Input::new(format, it))).transpose()?.flatten();
            let [own, more] = [half, whole].map(|it| it.saturating_sub(start.unwrap_or_default()));
            // With no length to halve, the numbers were halved.
            let doublings = (more_bulk as f64 / bulk as f64).log2();
            let doublings = if doublings > 0.0 { doublings } else { 1.0 };
            let is_telling = more >= LEAST_TELLING_TIME && own >= LEAST_TELLING_TIME / 8;
            return Ok(Some(Growth {
                shape: shape.name.clone(),
                bytes: [bytes, more_bytes],
                times: [half, whole],
                factor: is_telling.then(|| more.div_duration_f64(own).powf(1.0 / doublings)),
            }));
        }
        larger = own;
        match format.halved(shape, &input.cases, &mut Seeded::new(0, 0, halvings as u64)) {
            Some(half) if half != input.cases => cases = half,
            _ => break,
        }
    }
    Ok(None)
}
