//! The valid inputs of a schedule, for the commands that keep inputs and try no subject on them.

use crate::judge::{Error, Jury};
use crate::search::{Prepared, Schedule, Step};

/// The next trial, put to the jury. It has no input where that was invalid.
pub fn next_prepared<'a>(
    schedule: &mut Schedule<'a>,
    jury: &mut Jury<'a>,
) -> Result<Option<Prepared<'a>>, Error> {
    let Step::Job(trial) = schedule.next() else { return Ok(None) };
    let index = trial.index;
    let mut prepared = trial.prepare(jury, None)?;
    schedule.observe(index, std::mem::take(&mut prepared.observation));
    Ok(Some(prepared))
}
