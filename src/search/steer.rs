//! Steering toward a problem's rare answers.
//!
//! Uniformly random Nim is almost always won by the first player, so it cannot tell a right
//! solution from one that always says so. Tests with a rare answer are kept, and bred to give more
//! and larger ones.

use crate::format::{Case, Choices, Format, Pack, Scale, Seeded};
use crate::judge::{Error, Expected, Input};
use crate::problem::Measure;
use crate::search::draw::{Drawer, Drawn, FILE_COST, TEST_COST};
use crate::search::reach::Price;

/// How many tests show which answer is the common one.
const SURVEY: usize = 64;
/// With more kinds of answer than this, every test is telling as it is.
const MOST_KINDS: usize = 4;
const KEPT_OF_EACH_SIZE: usize = 8;
const LARGEST_PARENT: u64 = 1 << 13;

/// The bulk and the size up to which a test beyond the search's reach is given a short try.
const LARGEST_GAMBLE: u64 = 256;
/// Small files, since each one breeds from those before it.
const TESTS_IN_A_FILE: usize = 128;
const CALL_COST: u64 = 20;

type Answered = Vec<(Case, Vec<u8>)>;

/// The logarithms of a test's bulk and of its greatest number.
type Magnitude = (u32, u32);

#[derive(Default)]
pub(crate) struct Steering {
    survey: Vec<(Case, Vec<u8>)>,
    common: Option<Vec<u8>>,
    /// Tests with a rare answer, by magnitude, in the order in which each was first reached.
    parents: Vec<(Magnitude, Vec<Case>)>,
    useless: bool,
}

impl Steering {
    /// File `index` of the steered phase; `None` if the problem has no rare answer. Candidates are
    /// answered here, in order, so that what is learnt from them is the same in every run.
    pub fn draw(
        &mut self,
        drawer: &mut Drawer,
        index: u64,
        most: usize,
    ) -> Result<Option<Option<Drawn>>, Error> {
        if self.useless {
            return Ok(None);
        }
        let format = drawer.format();
        let choices: &mut dyn Choices = &mut Seeded::new(drawer.seed, 4, index);
        let Some(candidates) = self.candidates(drawer, index, most, choices)? else {
            return Ok(Some(None));
        };
        let by_rules = !drawer.has_trusted() && drawer.judge.setup.search.is_some();
        let answered = if by_rules {
            ask_rules(drawer, candidates)?
        } else {
            self.ask_program(drawer, candidates)?
        };
        // Near misses are as telling as hits, and far more plentiful.
        let worth_running = |(case, answer): &(Case, Vec<u8>)| {
            self.learn(format, case, answer, choices) || choices.one_in(4)
        };
        let (cases, answers): (Vec<Case>, Vec<Vec<u8>>) =
            answered.into_iter().filter(worth_running).unzip();
        let Some(cases) = format.file_of(cases) else { return Ok(Some(None)) };
        if by_rules && cases.len() == answers.len() {
            let drawn = drawer.mark(cases, Some(Price::of_the_known()), false);
            return Ok(Some(
                drawn.map(|drawn| Drawn {
                    expected: Some(Expected::of_reference(answers)),
                    ..drawn
                }),
            ));
        }
        drawer.seal(cases, drawer.credit(), false).map(Some)
    }

    fn candidates(
        &self,
        drawer: &mut Drawer,
        index: u64,
        most: usize,
        choices: &mut dyn Choices,
    ) -> Result<Option<Vec<Case>>, Error> {
        let format = drawer.format();
        let mut pack = Pack::new(format);
        for _ in 0..most.min(format.most_tests()).min(TESTS_IN_A_FILE) {
            // The least tests are surveyed too, since rare answers are commonest there.
            let candidate = match self
                .common
                .is_none()
                .then(|| self.survey.len() + pack.cases().len())
            {
                Some(done) if done % 2 == 0 => format.enumerate().nth(choices.below(1 + done)),
                Some(_) => {
                    drawer.test(&pack, choices.pick(&[Scale::Small, Scale::Medium]), index, choices)
                }
                None => self.child(format, choices),
            };
            drawer.spent += TEST_COST + candidate.as_ref().map_or(0, |case| case.bulk() / 16);
            if let Some(case) =
                candidate.filter(|case| drawer.has_trusted() || price(drawer, case).is_some())
            {
                pack.add(case).ok();
            }
        }
        pack.finish().map_or(Ok(None), |cases| drawer.admissible(cases))
    }

    /// By `trusted`, or else by a reference program.
    fn ask_program(&mut self, drawer: &mut Drawer, cases: Vec<Case>) -> Result<Answered, Error> {
        let prices =
            cases.iter().filter(|_| !drawer.has_trusted()).filter_map(|case| price(drawer, case));
        let total = prices.reduce(Price::and);
        drawer.spent += FILE_COST + total.map_or(0, |total| total.cost);
        let input = Input::new(drawer.format(), cases);
        let ruling = drawer.judge.rule(
            &input,
            total.map(|total| total.budget),
            drawer.judge.setup.start(),
        )?;
        let Some(expected) = ruling.known() else { return Ok(Vec::new()) };
        self.useless |= expected.answers().count() != input.cases.len();
        Ok(input.cases.into_iter().zip(expected.answers().map(<[u8]>::to_vec)).collect())
    }

    /// Takes note of a test's answer, and says whether that is not known to be the common one.
    fn learn(
        &mut self,
        format: &Format,
        case: &Case,
        answer: &[u8],
        choices: &mut dyn Choices,
    ) -> bool {
        let Some(common) = &self.common else {
            self.survey.push((case.clone(), answer.to_vec()));
            if self.survey.len() == SURVEY {
                self.conclude_survey(format, choices);
            }
            return true;
        };
        let rare = answer != common;
        if rare && case.bulk() <= LARGEST_PARENT {
            let greatest = format.size(case).into_iter().max().unwrap_or(0);
            let magnitude = ((case.bulk() | 1).ilog2(), (greatest | 1).ilog2());
            match self.parents.iter_mut().find(|(known, _)| *known == magnitude) {
                None => self.parents.push((magnitude, vec![case.clone()])),
                Some((_, kept)) if kept.len() < KEPT_OF_EACH_SIZE => kept.push(case.clone()),
                Some((_, kept)) => kept[choices.below(KEPT_OF_EACH_SIZE)] = case.clone(),
            }
        }
        rare
    }

    fn conclude_survey(&mut self, format: &Format, choices: &mut dyn Choices) {
        let survey = std::mem::take(&mut self.survey);
        let mut kinds: Vec<&Vec<u8>> = survey.iter().map(|(_, answer)| answer).collect();
        kinds.sort_unstable();
        let common =
            kinds.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0].clone());
        kinds.dedup();
        (self.common, self.useless) = (common, !(2..=MOST_KINDS).contains(&kinds.len()));
        for (case, answer) in &survey {
            self.learn(format, case, answer, choices);
        }
    }

    fn child(&self, format: &Format, choices: &mut dyn Choices) -> Option<Case> {
        let last = self.parents.len().checked_sub(1)?;
        // The newest magnitudes are the frontier, and get most of the tries.
        let first = last - choices.spread(last as u64) as usize;
        let second = if choices.one_in(3) { choices.below(last + 1) } else { first };
        let [first, second] = [first, second].map(|at| {
            let kept = &self.parents[at].1;
            &kept[choices.below(kept.len())]
        });
        format.breed(first, second, choices)
    }
}

fn price(drawer: &Drawer, case: &Case) -> Option<Price> {
    let may_gamble = drawer.judge.setup.search.is_some() && case.bulk() <= LARGEST_GAMBLE;
    let low = || drawer.format().size(case).iter().all(|size| *size <= LARGEST_GAMBLE);
    drawer.price(case, drawer.credit()).or_else(|| (may_gamble && low()).then(Price::of_a_gamble))
}

/// The tests that the search settles within their price.
fn ask_rules(drawer: &mut Drawer, cases: Vec<Case>) -> Result<Answered, Error> {
    let mut answered = Vec::new();
    for case in cases {
        let (Some(price), Some(oracle)) = (price(drawer, &case), drawer.judge.oracle()) else {
            continue;
        };
        let one = std::slice::from_ref(&case);
        let attempts = oracle.evaluate(one, Measure::Answer, price.budget);
        for attempt in attempts.map_err(|error| drawer.judge.oracle_error(error, one))? {
            drawer.spent += CALL_COST + attempt.work;
            answered.extend(attempt.value.map(|answer| (case.clone(), answer.into_bytes())));
        }
    }
    Ok(answered)
}
