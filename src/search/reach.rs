//! Which sizes the reference can afford.
//!
//! A seeded probe grows each variable until a test costs too much. It counts the search's work,
//! never seconds, so every machine finds the same reach. Only a reference program has to be timed.

use crate::format::{Aim, Case, Format, Seeded, Size};
use crate::game::Budget;
use crate::judge::{Error, Input, Judge};
use crate::problem::Measure;
use crate::program::Start;

/// What a test at the edge of the reach may cost, in units of about a microsecond.
const EACH: u64 = 12_000;
/// The same where even the least test costs more, and the most that it is raised to.
const EACH_AT_MOST: u64 = 4_000_000;
/// A test within reach gets this many times what the probe allowed it.
const MARGIN: u64 = 32;
/// The most that a search which keeps its results may spend once, to make all later tests free.
const INVESTMENT: u64 = 24_000_000;
/// Below this, a test only looked up what the search knew.
const LOOKUP: u64 = 60;

/// What the reference is expected to spend on a test, and what it may.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Price {
    pub cost: u64,
    pub budget: Budget,
}

impl Price {
    /// For a test beyond the reach, which may yet be cheaper than its size suggests.
    pub fn of_a_gamble() -> Price {
        Price { cost: EACH / 2, budget: Budget::of_moves(EACH / 2) }
    }

    /// For tests that were answered already; shrinking one of them may need the budget.
    pub fn of_the_known() -> Price {
        Price { cost: 0, budget: Budget::of_moves(EACH * MARGIN) }
    }

    /// For both tests together.
    pub fn and(self, other: Price) -> Price {
        let budget =
            if other.budget.moves > self.budget.moves { other.budget } else { self.budget };
        Price { cost: self.cost + other.cost, budget }
    }

    /// For the first few tests, which are tried before there has been a probe.
    pub fn of_the_least() -> Price {
        Price { cost: 10, budget: Budget::of_moves(EACH_AT_MOST) }
    }
}

/// Every test up to `size` is affordable.
struct Corner {
    size: Size,
    cost: u64,
    /// What a search that knows nothing yet needs to get there.
    investment: u64,
}

pub(crate) struct Reach {
    corners: Vec<Corner>,
    each: u64,
}

impl Reach {
    /// `credit` is the investment that the run has earned by its length so far.
    pub fn price(&self, size: &Size, credit: u64) -> Option<Price> {
        let covers = |corner: &&Corner| {
            corner.investment <= credit
                && size.iter().zip(&corner.size).all(|(own, most)| own <= most)
        };
        let corner = self.corners.iter().filter(covers).min_by_key(|corner| corner.cost)?;
        Some(Price {
            cost: corner.cost,
            budget: Budget::of_moves((self.each * MARGIN).max(corner.investment * 3)),
        })
    }

    pub fn probe<'a>(judge: &mut Judge<'a>, format: &'a Format) -> Result<Reach, Error> {
        let reach = Reach { corners: Vec::new(), each: EACH };
        let mut probe = Probe { judge, format, full: format.full_size(), reach, draws: 0, idle: 0 };
        if !probe.judge.setup.has_reference() {
            return Ok(probe.reach);
        }
        let least: Size = vec![0; probe.full.len()];
        if probe.judge.setup.reference.is_some() {
            probe.idle = probe.sample(Aim::capped(least.clone()), EACH_AT_MOST)?.unwrap_or(0);
        }
        while !probe.affords(&least)? {
            if probe.reach.each >= EACH_AT_MOST {
                return Ok(probe.reach);
            }
            probe.reach.each *= 7;
        }
        let all: Vec<usize> = (0..least.len()).filter(|var| probe.full[*var] > 0).collect();
        let balanced = probe.climb(least.clone(), &all)?;
        // With many variables, one climb for each would take longer than it is worth.
        for &var in all.iter().filter(|_| all.len() > 1).take(6) {
            // A long list of tiny values is cheap, and is where many bugs first show.
            for low in 1..=if format.is_length(var) { 3 } else { 1 } {
                let alone =
                    probe.climb(balanced.iter().map(|cap| (*cap).min(low)).collect(), &[var])?;
                if alone[var] > balanced[var] && low == 1 {
                    let others: Vec<usize> =
                        all.iter().copied().filter(|other| *other != var).collect();
                    probe.climb(alone, &others)?;
                }
            }
        }
        if probe.judge.setup.search.is_some() {
            probe.extrapolate(&balanced)?;
        }
        Ok(probe.reach)
    }
}

struct Probe<'j, 'a> {
    judge: &'j mut Judge<'a>,
    format: &'a Format,
    full: Size,
    reach: Reach,
    draws: u64,
    /// What a reference program takes to start.
    idle: u64,
}

impl Probe<'_, '_> {
    fn draw(&mut self, aim: &Aim) -> Result<Option<Case>, Error> {
        for _ in 0..16 {
            self.draws += 1;
            let case = self.format.generate(aim, &mut Seeded::new(0, u64::MAX, self.draws));
            let Some(cases) = case.and_then(|case| self.format.file_of(vec![case])) else {
                continue;
            };
            let mut input = Input::new(self.format, cases);
            if self.judge.objection(&input)?.is_none() {
                return Ok(Some(input.cases.swap_remove(0)));
            }
        }
        Ok(None)
    }

    /// What one test costs, or `None` past `most`.
    fn sample(&mut self, aim: Aim, most: u64) -> Result<Option<u64>, Error> {
        // Where no valid test turns up, there is nothing to pay for either.
        let Some(cases) = self.draw(&aim)?.and_then(|case| self.format.file_of(vec![case])) else {
            return Ok(Some(0));
        };
        if let Some(program) = &self.judge.setup.reference {
            let input = Input::new(self.format, cases);
            let run = self.judge.run_reference(
                program,
                &input,
                Budget::of_moves(most + 2 * self.idle),
                Start::Fork,
            )?;
            let cost = run.ok().map(|run| (run.cpu.as_micros() as u64).saturating_sub(self.idle));
            return Ok(cost.filter(|cost| *cost <= most + self.idle));
        }
        let Some(oracle) = self.judge.oracle() else { return Ok(None) };
        let attempts = oracle.evaluate(&cases[..1], Measure::Answer, Budget::of_moves(most));
        let attempt = attempts.map_err(|error| self.judge.oracle_error(error, &cases))?.pop();
        Ok(attempt
            .filter(|attempt| attempt.value.is_ok())
            .map(|attempt| attempt.work + cases[0].bulk() / 64))
    }

    fn affords(&mut self, size: &Size) -> Result<bool, Error> {
        if self.reach.price(size, 0).is_some() {
            return Ok(true);
        }
        let mut total = 0;
        for _ in 0..3 {
            match self.sample(Aim::filling(self.format, size.clone()), self.reach.each)? {
                Some(cost) if cost <= self.reach.each + self.idle => total += cost,
                _ => return Ok(false),
            }
        }
        // Most tests within a size are far cheaper than those at its corner. A timed cost would
        // make the plan differ from run to run, so a program's is a constant.
        let cost = if self.judge.setup.reference.is_some() { 500 } else { total / 12 };
        self.reach.corners.push(Corner { size: size.clone(), cost, investment: 0 });
        Ok(true)
    }

    /// Grows the variables in turn, each until it costs too much.
    fn climb(&mut self, mut size: Size, vars: &[usize]) -> Result<Size, Error> {
        let mut growing = vars.to_vec();
        while !growing.is_empty() {
            for var in std::mem::take(&mut growing) {
                let mut larger = size.clone();
                larger[var] = match size[var] {
                    cap @ 0..8 => cap + 1,
                    cap @ 8..32 => cap + cap / 4,
                    cap @ 32..=0xFFFF => cap * 2,
                    cap => cap.saturating_mul(64),
                }
                .min(self.full[var]);
                if larger[var] > size[var] && self.affords(&larger)? {
                    size = larger;
                    growing.push(var);
                }
            }
        }
        Ok(size)
    }

    /// What a search that knows nothing spends on the largest tests of a size.
    fn investment(&mut self, size: &Size) -> Result<Option<u64>, Error> {
        self.judge.oracle = None;
        let mut total = Some(0);
        for aim in [
            Aim::greatest(self.format, size.clone()),
            Aim::filling(self.format, size.clone()),
            Aim::filling(self.format, size.clone()),
        ] {
            total = total
                .zip(self.sample(aim, self.reach.each * MARGIN)?)
                .map(|(total, cost)| total + cost);
        }
        Ok(total)
    }

    /// Where results carry over and their cost grows steadily, sizes far past the probe's are
    /// worth paying for once. They are predicted, since trying them would cost as much again.
    fn extrapolate(&mut self, corner: &Size) -> Result<(), Error> {
        let scaled = |by: &dyn Fn(u64) -> u64| -> Size {
            corner
                .iter()
                .zip(&self.full)
                .map(|(cap, full)| if *cap < 8 { *cap } else { by(*cap).min(*full) })
                .collect()
        };
        let sizes = [scaled(&|cap| cap / 4), scaled(&|cap| cap / 2), corner.clone()];
        let larger: Vec<Size> =
            (1..40).map(|step| scaled(&|cap| cap.saturating_mul(1 << step))).collect();
        if larger[0] == *corner {
            return Ok(());
        }
        let mut costs = Vec::new();
        for size in &sizes {
            costs.extend(self.investment(size)?.map(|cost| cost.max(1) as f64));
        }
        let &[quarter, half, whole] = &costs[..] else { return Ok(()) };
        for _ in 0..8 {
            if self.sample(Aim::filling(self.format, sizes[1].clone()), LOOKUP)?.is_none() {
                return Ok(());
            }
        }
        let (growth, mut investment, mut last) =
            ((whole / half).max(half / quarter).max(2.0), whole, corner.clone());
        for size in larger.into_iter().filter(|_| whole / half <= 1.5 * half / quarter) {
            investment *= growth;
            if investment > INVESTMENT as f64 || size == last {
                break;
            }
            last.clone_from(&size);
            self.reach.corners.push(Corner { size, cost: 1, investment: investment as u64 });
        }
        Ok(())
    }
}
