//! The oracle of `beans`: the most literal of the three tiers that is cheap.

use super::rules::{Bean, MOST_CELLS, OneBean, WholeGame, beans};
use super::{BEAN, WALL, explain, rows, walk, xor_of_beans};
use crate::format::Case;
use crate::game::{Budget, Outcome, OverBudget, Search, SearchError};
use crate::problem::oracle::NO_POINTS;
use crate::problem::{Attempt, Explanation, Measure, Oracle, OracleError, Winners, attempt};

/// A literal tier is used where it meets at most this many positions.
const CHEAP_POSITIONS: u64 = 1000;
/// The steps that a walk of a millisecond or two takes.
const CHEAP_STEPS: u64 = 300_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    WholeGame,
    OneBean,
    Walk,
}

/// For each cell that is `wanted`, a bound on the positions of a bean that starts there.
fn positions(rows: &[&str], wanted: fn(u8) -> bool) -> impl Iterator<Item = u64> {
    let sideways = 2 * rows[0].len() as u64 - 1;
    let mut paths = 0_u64;
    rows.iter().rev().flat_map(move |row| {
        paths = sideways.saturating_mul(paths.saturating_add(1));
        std::iter::repeat_n(paths, row.bytes().filter(|&cell| wanted(cell)).count())
    })
}

fn is_small(rows: &[&str]) -> bool {
    rows.len() * rows[0].len() <= MOST_CELLS
}

pub fn tier(rows: &[&str]) -> Tier {
    let beans = || positions(rows, |cell| cell == BEAN);
    match is_small(rows) {
        true if beans().fold(1, u64::saturating_mul) <= CHEAP_POSITIONS => Tier::WholeGame,
        true if beans().fold(0, u64::saturating_add) <= CHEAP_POSITIONS => Tier::OneBean,
        _ => Tier::Walk,
    }
}

pub fn affordable(rows: &[&str]) -> bool {
    (rows.len() * rows[0].len()) as u64 <= CHEAP_STEPS / 4 && walk::cost(rows) <= CHEAP_STEPS
}

/// Every cell's value, by the second tier.
pub fn values_of_one_bean(rows: &[&str]) -> Result<Vec<u8>, SearchError> {
    let mut search = Search::new(OneBean(rows));
    let value = |(cell, kind)| match kind {
        WALL => Ok(0),
        _ => search.grundy(&Bean::on(cell)).map(|value| value as u8),
    };
    rows.iter().flat_map(|row| row.bytes()).enumerate().map(value).collect()
}

/// Every cell's value, at whatever cost.
pub fn values(rows: &[&str]) -> Vec<u8> {
    let plates = || positions(rows, |cell| cell != WALL).fold(0, u64::saturating_add);
    match is_small(rows) && plates() <= CHEAP_POSITIONS {
        true => values_of_one_bean(rows).expect("a cheap search is within the default budget"),
        false => walk::walk(rows, u64::MAX).expect("the walk has no limit").values,
    }
}

/// The xor of the beans' values by the second or the third tier, and the work that it took.
fn value_of_sum(rows: &[&str], tier: Tier, budget: Budget) -> (Result<u64, SearchError>, u64) {
    if tier == Tier::OneBean {
        let mut search = Search::new(OneBean(rows));
        search.share_budget(budget);
        let xor = beans(rows).iter().try_fold(0, |xor, bean| Ok(xor ^ search.grundy(bean)?));
        return (xor, search.work());
    }
    match walk::walk(rows, budget.moves) {
        Some(walks) => (Ok(xor_of_beans(rows, &walks.values).into()), walks.work),
        None => (Err(OverBudget::Moves(budget.moves).into()), budget.moves),
    }
}

pub struct Reference;

impl Oracle for Reference {
    fn evaluate(
        &mut self,
        cases: &[Case],
        measure: Measure,
        budget: Budget,
    ) -> Result<Vec<Attempt>, OracleError> {
        let winners = Winners::default();
        let one = |(index, case): (usize, &Case)| {
            let rows = &rows(case);
            let tier = tier(rows);
            if tier == Tier::WholeGame {
                let mut search = Search::new(WholeGame(rows));
                return attempt(&mut search, &beans(rows), measure, budget, &winners, index);
            }
            let outcome = |xor| if xor == 0 { Outcome::Lose } else { Outcome::Win };
            let (xor, work) = value_of_sum(rows, tier, budget);
            let value = match measure {
                Measure::Answer => xor.map(|xor| winners.word(outcome(xor)).to_owned()),
                Measure::Outcome => xor.map(|xor| outcome(xor).to_string()),
                Measure::Grundy => xor.map(|xor| xor.to_string()),
                Measure::Score => return Err(OracleError::Unsupported(NO_POINTS.into())),
            };
            Ok(Attempt { value: value.map_err(|error| error.to_string()), work })
        };
        cases.iter().enumerate().map(one).collect()
    }

    fn explain(&mut self, case: &Case, budget: Budget) -> Result<Explanation, OracleError> {
        Ok(explain::explain(&rows(case), budget))
    }
}
