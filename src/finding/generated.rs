//! Inputs from the user's own generator.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::finding::Shrinking;
use crate::finding::confirm::Suspect;
use crate::format::{Choices, Seeded};
use crate::game::Budget;
use crate::judge::lock::lock;
use crate::judge::ruling::sound;
use crate::judge::{Error, Input, Judge, Setup};
use crate::program::{Verdict, interrupt};
use crate::search::Phase;
use crate::search::pool::drive;
use crate::task::Search;

/// How many more seeds are tried for a smaller failing input, by whether programs are forked.
const MORE_SEEDS: [u64; 2] = [100, 2000];
/// And for how long, in a run that goes by the clock anyway.
const MORE_TIME: Duration = Duration::from_secs(3);

/// Below 2^31, since generators call `atoi`, and different for each index of a run.
fn generator_seed(seed: u64, index: u64) -> u32 {
    const SEEDS: u64 = (1 << 31) - 1;
    ((Seeded::new(seed, 15, 0).up_to(SEEDS) + index % SEEDS) % SEEDS + 1) as u32
}

impl<'a> Judge<'a> {
    /// Input `index` of a run. An invalid one is the generator's fault.
    pub(crate) fn generate(&mut self, seed: u64, index: u64) -> Result<Input<'a>, Error> {
        let setup = self.setup;
        let Some(generator) = &setup.generator else {
            return Err(Error::Usage("there is no generator".to_owned()));
        };
        let seed = generator_seed(seed, index);
        let name = || format!("the generator {} with seed {seed}", generator.name());
        let run =
            self.run_helper(generator, b"", Some(seed), setup.loose_limits(), setup.start())?;
        let text = if run.fault.is_some() { sound(run, &name())?.stdout } else { run.stdout };
        if text.trim_ascii().is_empty() {
            return Err(Error::CannotJudge(format!("{} printed nothing", name())));
        }
        let invalid = |why: String| {
            Error::CannotJudge(format!("{} made an invalid input: {why}", name())).on_input(&text)
        };
        let input = Input::parse(setup.problem.map(|problem| &problem.stated), &text, "its output")
            .map_err(|error| invalid(error.to_string()))?;
        self.objection(&input)?.map_or(Ok(input), |objection| Err(invalid(objection)))
    }
}

/// With no format there is no safe way to edit an input, so look for a shorter one that fails.
pub(crate) fn smallest_generated<'a>(
    setup: &'a Setup<'a>,
    first: &Suspect<'a>,
    search: &Search,
) -> Result<(Suspect<'a>, Shrinking), Error> {
    let time =
        if search.time.is_some() { search.shrink_time.min(MORE_TIME) } else { search.shrink_time };
    let (started, verdict) = (Instant::now(), first.failure.verdict);
    let mut judge = Judge::new(setup);
    // Each TLE takes the whole limit, and that is too long just to learn how programs start.
    if verdict != Verdict::TLE {
        judge.run_subject(&first.input, setup.start(), setup.limits)?;
    }
    let seeds = MORE_SEEDS[usize::from(judge.forked)];
    let order = |input: &Input| (input.text().len(), input.text().to_vec());
    let (best, mut tries) = (Mutex::new(first.clone()), 0);
    let source = || {
        let more = tries < seeds && started.elapsed() < time;
        tries += u64::from(more);
        // Seeds from the far end, which the search has not used.
        Ok(more.then_some((1 << 30) + tries))
    };
    let work = |judge: &mut Judge<'a>, index| {
        let input = judge.generate(search.seed, index)?;
        if order(&input) < order(&lock(&best).input) {
            let budget = Some(Budget::default());
            let expected = judge.rule(&input, budget, setup.start())?.known();
            let found = judge
                .try_input(&input, expected.as_ref(), budget)?
                .filter(|found| found.failure.verdict == verdict);
            let mut best = lock(&best);
            if let Some(found) = found.filter(|found| order(&found.input) < order(&best.input)) {
                *best = Suspect { phase: first.phase.or(Some(Phase::Generator)), ..found };
            }
        }
        Ok(ControlFlow::Continue(()))
    };
    if let Err(error) = drive(setup, search.jobs, source, work, |()| {}) {
        setup.warn(format!("the search for a smaller input stopped: {error}"));
    }
    let finished = interrupt::requested().is_none() && started.elapsed() < search.shrink_time;
    let shrinking = Shrinking { from: first.input.text().len(), tries, finished };
    Ok((lock(&best).clone(), shrinking))
}
