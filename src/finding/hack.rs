//! A failure on a hack: whether the hack is what caused it, and the least size at which it works.

use super::Suspect;
use super::shrink::Shrinker;
use crate::format::{Case, Format, PassStatistics, Reply, Seeded, Shape};
use crate::judge::{Error, Input, Judge, Round};
use crate::program::Verdict;

/// How many ordinary inputs have to pass, unless the failure is a TLE, where one says enough.
const CONTROLS: u64 = 4;
/// A test whose numbers and lengths have all shrunk below this has nothing of a hack left.
const LEAST_SIZE: u64 = 1000;

/// Whether the subject passes ordinary inputs of the same size.
pub fn is_to_blame<'a>(judge: &mut Judge<'a>, suspect: &Suspect<'a>) -> Result<bool, Error> {
    let (setup, cases) = (judge.jury.setup, &suspect.input.cases);
    let Some(format) = setup.format() else { return Ok(false) };
    let is_large = |case: &Case| format.size(case).into_iter().any(|size| size >= LEAST_SIZE);
    if !cases.iter().any(is_large) {
        return Ok(false);
    }
    let verdict = suspect.failure.verdict;
    for index in 0..if verdict == Verdict::TLE { 1 } else { CONTROLS } {
        let choices = &mut Seeded::new(0, 0, index);
        let like = cases.iter().map(|case| format.ordinary_like(case, choices));
        let Some(like) = like.collect::<Option<_>>().and_then(|it| format.file_of(it)) else {
            return Ok(false);
        };
        let (input, mut expected) = (Input::new(format, like), None);
        if verdict == Verdict::WA || setup.may_choose() {
            let allowances = setup.careful_allowances(&input, false);
            expected = judge.jury.answer(&input, allowances, setup.start.get())?.ok();
        }
        let start = judge.contestant.subject.start.get();
        if verdict == Verdict::WA && expected.is_none()
            || judge.examine(Round::new(&input, expected.as_ref()), start)?.is_some()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

impl<'a> Shrinker<'_, 'a> {
    /// Any edit would spoil a hack on time, and each try that fails takes a whole time limit.
    pub fn descend_by_halves(&mut self, format: &'a Format, shape: &Shape) -> Vec<PassStatistics> {
        let (mut cases, choices) = (self.confirmed.input.cases.clone(), &mut Seeded::new(0, 0, 0));
        while let Some(half) = format.halved(shape, &cases, choices).filter(|half| *half != cases)
            && self.reply(Input::new(format, half.clone()), None) == Reply::Fails
        {
            cases = half;
        }
        Vec::new()
    }
}
