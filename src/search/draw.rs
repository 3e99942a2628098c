//! The next input of each phase: new, valid, and with its judge chosen.

use std::collections::VecDeque;

use crate::format::{Aim, Case, Choices, Enumeration, Format, Pack, Scale, Seeded, Shape, Size};
use crate::game::Budget;
use crate::judge::{Error, Expected, Input, Judge, Setup};
use crate::problem::Problem;
use crate::problem::builtin::Builtin;
use crate::search::reach::{Price, Reach};
use crate::search::seen::Seen;

/// Costs are estimates in about microseconds. They share a run's time among its phases.
pub(crate) const FILE_COST: u64 = 150;
pub(crate) const TEST_COST: u64 = 3;
const DRAW_COST: u64 = 4;
/// No drawn file is meant to keep a thread for longer.
const PACK_COST: u64 = 30_000;
/// The most that the reference is asked to spend on a file at maximum size.
const SHAPE_COST: u64 = 1_000_000;
/// A named shape comes only once, so the search may invest this much to judge it, however early.
const SHAPE_CREDIT: u64 = 12_000_000;
/// How many enumerated tests in a row may be out of reach before the rest are taken to be.
const SMALL_PATIENCE: usize = 2000;

/// One file of a run.
pub(crate) struct Drawn {
    pub cases: Vec<Case>,
    /// For each test, whether the run has not had it before.
    pub fresh: Vec<bool>,
    /// What the reference may spend on each test, if it is to be asked.
    pub budget: Option<Budget>,
    /// The answer, where drawing the file has already shown it.
    pub expected: Option<Expected>,
}

pub(crate) struct Drawer<'a> {
    pub judge: Judge<'a>,
    problem: &'a Problem,
    pub seed: u64,
    /// `None` until the first tests are past: a quick finding should not wait for the probe.
    reach: Option<Reach>,
    seen: Seen,
    small: Enumeration<'a>,
    /// Enumerated tests that wait for a file: those within the reference's reach, and the others.
    held: [VecDeque<Case>; 2],
    skipped_small: bool,
    shapes: Vec<Shape>,
    /// The estimated cost of all that has been drawn.
    pub spent: u64,
}

impl<'a> Drawer<'a> {
    pub fn new(setup: &'a Setup<'a>, problem: &'a Problem, seed: u64) -> Self {
        let (small, shapes) = (problem.format.enumerate(), problem.format.shapes());
        let (reach, seen, held) = (None, Seen::default(), Default::default());
        Drawer {
            judge: Judge::new(setup),
            problem,
            seed,
            reach,
            seen,
            small,
            held,
            skipped_small: false,
            shapes,
            spent: 0,
        }
    }

    pub fn format(&self) -> &'a Format {
        &self.problem.format
    }

    /// The built-in, if its own reference judges.
    fn builtin(&self) -> Option<&'static Builtin> {
        self.problem.builtin.filter(|_| self.judge.setup.search.is_some())
    }

    pub fn probe(&mut self) -> Result<(), Error> {
        if self.reach.is_none() && self.builtin().is_none() {
            self.reach = Some(Reach::probe(&mut self.judge, &self.problem.format)?);
        }
        Ok(())
    }

    pub fn credit(&self) -> u64 {
        1_000_000 + 8 * self.spent
    }

    pub fn price(&self, case: &Case, credit: u64) -> Option<Price> {
        match (self.builtin(), &self.reach) {
            (Some(builtin), _) => (builtin.affordable)(case)
                .then(|| Price { cost: case.bulk() / 4, budget: Budget::default() }),
            (None, Some(reach)) => reach.price(&self.format().size(case), credit),
            (None, None) => self.judge.setup.has_reference().then(Price::of_the_least),
        }
    }

    fn may_afford(&self, size: &Size) -> bool {
        self.reach.as_ref().is_none_or(|reach| reach.price(size, self.credit()).is_some())
    }

    pub fn has_trusted(&self) -> bool {
        self.judge.setup.trusted.is_some()
    }

    /// A test that nothing judged may come again once something can.
    fn fingerprint(&self, case: &Case, priced: bool) -> u64 {
        Seen::fingerprint(&(case, priced || self.has_trusted()))
    }

    /// Whether the small phase has given every test that there is.
    pub fn is_exhausted(&self) -> bool {
        self.small.is_complete() && self.held.iter().all(VecDeque::is_empty) && !self.skipped_small
    }

    /// The next tests in order of size; `None` when there are no more.
    pub fn small(&mut self, most: usize) -> Result<Option<Option<Drawn>>, Error> {
        let most = most.min(self.format().most_tests());
        let (mut cost, mut skipped) = (0, 0);
        while self.held.iter().all(|held| held.len() < most)
            && cost < PACK_COST
            && skipped < SMALL_PATIENCE
        {
            let Some(case) = self.small.next() else { break };
            // Each of these builds on the last, so the reach need not be earned first.
            let price = self.price(&case, u64::MAX);
            if price.is_none() && !self.has_trusted() {
                (self.skipped_small, skipped) = (true, skipped + 1);
                continue;
            }
            (cost, skipped) = (cost + TEST_COST + price.map_or(0, |price| price.cost), 0);
            self.held[usize::from(price.is_none())].push_back(case);
        }
        let mut pack = Pack::new(self.format());
        let from = usize::from(self.held[0].is_empty() || self.held[1].len() >= most);
        while let Some(case) = self.held[from].pop_front() {
            match if pack.cases().len() < most { pack.add(case) } else { Err(case) } {
                Err(case) if !pack.cases().is_empty() => {
                    self.held[from].push_front(case);
                    break;
                }
                // A test that fits no file is no valid input.
                Ok(()) | Err(_) => {}
            }
        }
        pack.finish().map(|cases| self.seal(cases, u64::MAX, false)).transpose()
    }

    /// File `index` of a random phase. With `repeats`, tests that were had before are welcome.
    pub fn random(
        &mut self,
        scale: Scale,
        index: u64,
        most: usize,
        repeats: bool,
    ) -> Result<Option<Drawn>, Error> {
        let format = self.format();
        let choices: &mut dyn Choices =
            &mut Seeded::new(self.seed, scale as u64 + u64::from(repeats) * 8, index);
        let most = most.min(format.most_tests());
        let mut wanted =
            if choices.one_in(4) { most } else { 1 + choices.spread(most as u64 - 1) as usize };
        let (mut pack, mut cost, mut first_priced) = (Pack::new(format), 0, None);
        let mut attempts = 0;
        while pack.cases().len() < wanted && cost < PACK_COST && attempts < 8 + 2 * wanted {
            attempts += 1;
            let Some(case) = self.test(&pack, scale, index, choices) else { continue };
            let price = self.price(&case, self.credit());
            let priced = price.is_some();
            // One test beyond the reference would leave the whole file unjudged.
            let suits = match scale {
                Scale::Small => priced,
                _ => self.has_trusted() || *first_priced.get_or_insert(priced) == priced,
            };
            if suits && (repeats || !self.seen.contains(self.fingerprint(&case, priced))) {
                wanted = if priced || self.has_trusted() { wanted } else { wanted.min(8) };
                cost += TEST_COST + case.bulk() / 32 + price.map_or(0, |price| price.cost);
                if pack.add(case).is_err() {
                    break;
                }
            }
        }
        self.spent += DRAW_COST * attempts as u64;
        pack.finish().map_or(Ok(None), |cases| self.seal(cases, self.credit(), repeats))
    }

    pub fn test(
        &self,
        pack: &Pack,
        scale: Scale,
        index: u64,
        choices: &mut dyn Choices,
    ) -> Option<Case> {
        let mut aims = (0..32).map(|_| Aim::random(self.format(), scale, choices));
        let aim = aims.find(|aim| scale != Scale::Small || self.may_afford(aim.caps()))?;
        let mut case = pack.draw(&aim, 0, choices)?;
        // A program shows only the winner, and that tells most when both are equally common.
        if let Some(builtin) = self.problem.builtin.filter(|_| scale != Scale::Large) {
            let wanted = ["Alice", "Bob"][(index as usize + pack.cases().len()) % 2];
            for _ in 0..2 {
                if (builtin.solvers[0].winner)(&case) != wanted {
                    case = pack.draw(&aim, 0, choices)?;
                }
            }
        }
        Some(case)
    }

    fn own_shapes(&self) -> &'static [crate::problem::builtin::Shape] {
        self.problem.builtin.map_or(&[], |builtin| builtin.shapes)
    }

    pub fn shape_names(&self) -> Vec<String> {
        let own = self.own_shapes().iter().map(|shape| shape.name.to_owned());
        own.chain(self.shapes.iter().map(|shape| shape.name.clone())).collect()
    }

    /// The valid input with the shape of this index in [`Drawer::shape_names`], if there is one.
    pub fn build_shape(
        &mut self,
        index: usize,
        round: u64,
        most: usize,
    ) -> Result<Option<Vec<Case>>, Error> {
        let (format, own) = (self.format(), self.own_shapes());
        let choices = &mut Seeded::new(self.seed, 16 + index as u64, round);
        let cases = match own.get(index) {
            Some(shape) => Some(vec![(shape.build)(&mut || choices.up_to(u64::MAX))])
                .filter(|cases| format.allows(cases)),
            None => format.build(&self.shapes[index - own.len()], most, choices),
        };
        cases.map_or(Ok(None), |cases| self.admissible(cases))
    }

    pub fn shape(
        &mut self,
        index: usize,
        round: u64,
        most: usize,
        repeats: bool,
    ) -> Result<Option<Drawn>, Error> {
        let credit = self.credit().max(SHAPE_CREDIT);
        self.build_shape(index, round, most)?
            .map_or(Ok(None), |cases| self.seal(cases, credit, repeats))
    }

    /// What the problem's own generator prints for a seed, unless `--where` rules it out.
    pub fn build_generated(&mut self, index: u64) -> Result<Option<Vec<Case>>, Error> {
        let input = self.judge.generate(self.seed, index)?;
        Ok(Some(input.cases).filter(|cases| self.format().allows(cases)))
    }

    pub fn generated(&mut self, index: u64) -> Result<Option<Drawn>, Error> {
        self.spent += FILE_COST;
        self.build_generated(index)?
            .map_or(Ok(None), |cases| self.seal(cases, self.credit(), false))
    }

    /// Drops the tests that `valid` or the validator rejects.
    pub fn admissible(&mut self, cases: Vec<Case>) -> Result<Option<Vec<Case>>, Error> {
        let format = self.format();
        if !self.judge.has_hidden_constraints() {
            return Ok(Some(cases));
        }
        self.spent += FILE_COST / 4;
        let mut valid = self.judge.valid_tests(&cases)?.into_iter();
        let mut cases: Vec<Case> =
            cases.into_iter().filter(|_| valid.next() == Some(true)).collect();
        let mut accepts = |cases: &[Case]| match format.file_of(cases.to_vec()) {
            Some(file) => {
                Ok::<_, Error>(self.judge.objection(&Input::new(format, file))?.is_none())
            }
            None => Ok(false),
        };
        if !accepts(&cases)? {
            // A validator speaks of a whole file, so it has to be asked about each test.
            self.skipped_small |= cases.len() > 64;
            let mut kept = Vec::new();
            for case in cases.iter().take(if cases.len() > 1 { 64 } else { 0 }) {
                kept.extend(accepts(std::slice::from_ref(case))?.then(|| case.clone()));
            }
            cases = if accepts(&kept)? { kept } else { Vec::new() };
        }
        Ok(format.file_of(cases))
    }

    /// Drops what is invalid and chooses the judge. `None` if there is nothing new, unless `repeats`.
    pub fn seal(
        &mut self,
        cases: Vec<Case>,
        credit: u64,
        repeats: bool,
    ) -> Result<Option<Drawn>, Error> {
        let Some(cases) = self.admissible(cases)? else { return Ok(None) };
        let most = if self.has_trusted() && cases.len() > 1 { 2 * PACK_COST } else { SHAPE_COST };
        let prices = cases.iter().map(|case| self.price(case, credit));
        let total = prices.reduce(|total, price| Some(total?.and(price?))).flatten();
        Ok(self.mark(cases, total.filter(|total| total.cost <= most), repeats))
    }

    /// Marks valid tests as had. `price` is the reference's for all of them, if it is to judge.
    pub fn mark(&mut self, cases: Vec<Case>, price: Option<Price>, repeats: bool) -> Option<Drawn> {
        let fresh: Vec<bool> = cases
            .iter()
            .map(|case| self.seen.insert(self.fingerprint(case, price.is_some())))
            .collect();
        self.spent += cases.iter().map(|case| TEST_COST + case.bulk() / 32).sum::<u64>();
        if !repeats && !fresh.contains(&true) {
            return None;
        }
        self.spent += FILE_COST + price.map_or(0, |price| price.cost);
        Some(Drawn { cases, fresh, budget: price.map(|price| price.budget), expected: None })
    }
}
