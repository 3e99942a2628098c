//! What the user's own generator prints.

use std::collections::VecDeque;

use super::{Dice, Next, Strategy};
use crate::draws::{Draw, Script};
use crate::format::{Case, Choices, Format, Seeded};
use crate::search::batch::StrategyTurn;
use crate::search::trial::Tests;
use crate::search::{Candidate, Observation, Phase, Seen, fingerprint};

/// Small draws get a wider range after this many repeats, since the smallest inputs are then used up.
const REPEATS_TO_WIDEN: u64 = 40;

/// Below 2^31, since generators call `atoi`, and different for each index of a run.
pub fn generator_seed(seed: u64, index: u64) -> u32 {
    const SEEDS: u64 = (1 << 31) - 1;
    let first = Seeded::new(seed, Phase::Generator as u64, 0).up_to(SEEDS);
    ((first + index % SEEDS) % SEEDS + 1) as u32
}

pub struct Generator<'a> {
    format: Option<&'a Format>,
    seed: u64,
    seeds_given: u64,
    most_seeds: u64,
    /// Set if it keeps the draws small.
    narrowing: Option<Dice>,
    /// Those of the last run, which show where the generator draws.
    draws: Vec<Draw>,
    /// The draws of every run, and how many runs had those of an earlier one.
    drawn: Seen,
    repeats: u64,
    /// Inputs that have come back, and wait to be judged.
    printed: VecDeque<Vec<Case>>,
}

impl<'a> Generator<'a> {
    pub fn new(format: Option<&'a Format>, seed: u64) -> Self {
        Generator {
            format,
            seed,
            seeds_given: 0,
            most_seeds: u64::MAX,
            narrowing: None,
            draws: Vec::new(),
            drawn: Seen::default(),
            repeats: 0,
            printed: VecDeque::new(),
        }
    }

    /// With small draws, so that a generator of large cases finds small bugs too.
    pub fn narrowed(self) -> Self {
        // Its seeds are not those of a uniform one beside it.
        let seed = !self.seed;
        Generator { seed, narrowing: Some(Dice::new(seed, Phase::Generator)), ..self }
    }

    pub fn with_most_seeds(self, most_seeds: u64) -> Self {
        Generator { most_seeds, ..self }
    }
}

impl Strategy for Generator<'_> {
    fn phase(&self) -> Phase {
        Phase::Generator
    }

    fn share(&self) -> u32 {
        if self.narrowing.is_some() { 25 } else { 35 }
    }

    fn is_ambitious(&self) -> bool {
        true
    }

    fn suits_few_runs(&self) -> bool {
        true
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried {
            return Next::Done;
        }
        if let Some((format, cases)) = self.format.zip(self.printed.pop_front()) {
            // `--where` may rule it out.
            let tests = if format.allows(&cases) { turn.whole(format, cases, false) } else { None };
            return match tests {
                Some(tests) => Next::Input(Candidate::Tests(Tests { is_screened: true, ..tests })),
                None => Next::Retry,
            };
        }
        if self.seeds_given == self.most_seeds {
            return Next::Done;
        }
        self.seeds_given += 1;
        let seed = generator_seed(self.seed, self.seeds_given - 1);
        Next::Input(Candidate::Script(match &mut self.narrowing {
            Some(dice) => Script::narrow(
                seed,
                &self.draws,
                1 + self.repeats / REPEATS_TO_WIDEN,
                &mut dice.roll(),
            ),
            None => Script::uniform(seed),
        }))
    }

    fn observe_own(&mut self, observation: &Observation) {
        if let Some(drawn) = &observation.drawn {
            self.draws.clone_from(&drawn.draws);
            let is_repeat =
                !drawn.draws.is_empty() && !self.drawn.insert(fingerprint(&drawn.draws));
            self.repeats += u64::from(is_repeat);
        }
        if self.format.is_some() {
            self.printed.push_back(observation.tests.clone());
        }
    }
}
