//! With neither a format nor draws there is no safe way to edit an input, so look for a shorter
//! one that fails.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Method, Minimising, Origin, Shrinking, Suspect};
use crate::draws::Script;
use crate::judge::{Allowances, Error, Generated, Input, Judge, Series, lock};
use crate::program::{Start, interrupt};
use crate::search::strategy::generator_seed;
use crate::search::{Phase, run_all};

/// How many more seeds are tried, with cold starts and with fast ones.
const COLD_SEEDS: u64 = 100;
const FAST_SEEDS: u64 = 2000;
/// And for how long, in a run that goes by the clock anyway.
const MORE_TIME: Duration = Duration::from_secs(3);
/// The index of the first, far past those that the search has used.
const FIRST_INDEX: u64 = 1 << 30;

pub(super) fn try_more_seeds<'a>(
    judges: &mut [&mut Judge<'a>],
    first: Suspect<'a>,
    settings: &Minimising,
) -> (Suspect<'a>, Shrinking) {
    let setup = judges[0].jury.setup;
    let mut deadline = settings.shrink_until;
    if settings.is_timed {
        deadline = deadline.min(Instant::now() + MORE_TIME);
    }
    judges.iter_mut().for_each(|judge| judge.set_deadline(Some(deadline)));
    let is_fast = judges.iter().any(|judge| judge.contestant.fastest_start != Start::Cold);
    let seeds = if is_fast { FAST_SEEDS } else { COLD_SEEDS };

    let is_less = |one: &Input, other: &Input| {
        (one.text().len(), one.text()) < (other.text().len(), other.text())
    };
    let best = Mutex::new(first.clone());
    let try_seed = |judge: &mut &mut Judge<'a>, index: u64| -> Result<(), Error> {
        let script = Script::uniform(generator_seed(settings.seed, index));
        let Generated { input, origin } = judge.jury.generate(&script)?;
        if !is_less(&input, &lock(&best).input) {
            return Ok(());
        }
        let expected = judge.jury.answer(&input, Allowances::FULL, setup.start.get())?.ok();
        let series = &mut Series::thorough(Vec::new());
        if let Some(found) =
            Suspect::find(judge, &input, expected.as_ref(), Allowances::FULL, series)?
            && found.failure.verdict == first.failure.verdict
        {
            let mut best = lock(&best);
            if is_less(&found.input, &best.input) {
                let phase = first.origin.phase.or(Some(Phase::Generator));
                let script = origin.map(|(script, _)| script);
                *best = Suspect { origin: Origin { phase, script, ..Origin::default() }, ..found };
            }
        }
        Ok(())
    };
    let mut tries = 0;
    run_all(judges, FIRST_INDEX..FIRST_INDEX + seeds, try_seed, |result| {
        tries += 1;
        let Err(error) = result else { return ControlFlow::Continue(()) };
        if !error.is_stop() {
            setup.warn(format!("the search for a smaller input stopped: {error}"));
        }
        ControlFlow::Break(())
    });
    let finished = interrupt::requested().is_none() && Instant::now() < settings.shrink_until;
    let shrinking = Shrinking { tries, finished, ..Shrinking::new(&first, Method::Seeds) };
    (lock(&best).clone(), shrinking)
}
