//! Which oracle is to answer a test, and what it may spend.

use std::time::Duration;

use super::reach::{Outlook, Reach};
use super::trial::{Observation, Tests};
use crate::format::{Case, Format};
use crate::judge::{Allowance, Allowances, Authority, Setup, Solution, usual_cost};

/// An oracle gets this many times what a test should cost, so that a wrong guess still compares.
const MARGIN: u32 = 4;
/// Until it has answered once, nothing is known of what an oracle takes to start.
const FIRST_ALLOWANCE: Duration = Duration::from_secs(4);
/// Beside a reference, `trusted` is meant to be fast at every size, and is given this much more.
const TRUSTED_SPARE: Duration = Duration::from_millis(500);
/// What each further test of a file may add, and the most that they may add together.
const FURTHER_TEST: Duration = Duration::from_millis(1);
const ALL_FURTHER_TESTS: Duration = Duration::from_millis(500);
/// Past this bulk, a test that looks too costly is not worth a try all the same.
const LARGEST_GAMBLE: u64 = 1 << 12;

pub struct Oracles {
    pub reference: Reach,
    pub trusted: Reach,
}

/// How bold a strategy may be with the first oracle.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Terms {
    /// What a test may cost on top of the usual.
    pub spare: Duration,
    /// The boldest kind of test that it may ask about. Even one that seems to be beyond the oracle
    /// is sometimes worth a try, since size is only a guide to cost.
    pub boldest: Outlook,
    /// Whether it is asked about any test, whatever it has been slow on.
    pub asks_anyway: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Placement {
    pub judge: Option<Authority>,
    /// That oracle's.
    pub outlook: Outlook,
}

pub(super) fn time_for_more_tests(tests: usize) -> Duration {
    FURTHER_TEST.saturating_mul(tests.saturating_sub(1) as u32).min(ALL_FURTHER_TESTS)
}

impl Oracles {
    pub const NONE: Oracles = Oracles { reference: Reach::Nothing, trusted: Reach::Nothing };

    pub fn of(setup: &Setup) -> Oracles {
        let reference = match setup.search {
            Some(search) => search.affordable.map_or_else(Reach::of_rules, Reach::Stated),
            None if setup.reference.is_some() => Reach::of_program(),
            None => Reach::Nothing,
        };
        let trusted = match setup.trusted {
            _ if setup.needs_no_answer => Reach::Stated(|_| true),
            Some(Solution::Solver(_)) => Reach::Stated(|_| true),
            Some(Solution::Program(_)) => Reach::of_program(),
            None => Reach::Nothing,
        };
        Oracles { reference, trusted }
    }

    /// The reference, or where there is none, `trusted`.
    pub(super) fn first(&self) -> Option<Authority> {
        self.in_order(Terms::default()).next().map(|(authority, ..)| authority)
    }

    pub(super) fn has_both(&self) -> bool {
        self.in_order(Terms::default()).count() == 2
    }

    fn in_order(&self, terms: Terms) -> impl Iterator<Item = (Authority, &Reach, Terms)> {
        let second = Terms { spare: TRUSTED_SPARE, boldest: Outlook::Far, asks_anyway: false };
        [(Authority::Reference, &self.reference), (Authority::Trusted, &self.trusted)]
            .into_iter()
            .filter(|(_, reach)| !matches!(reach, Reach::Nothing))
            .zip([terms, second])
            .map(|((authority, reach), terms)| (authority, reach, terms))
    }

    pub(super) fn place(&self, format: &Format, case: &Case, terms: Terms) -> Placement {
        for (authority, reach, terms) in self.in_order(terms) {
            let outlook = reach.outlook(format, case, terms.spare);
            if terms.asks_anyway {
                return Placement { judge: Some(authority), outlook };
            }
            let is_hopeless = outlook == Outlook::Beyond
                && (matches!(reach, Reach::Stated(_)) || case.bulk() > LARGEST_GAMBLE);
            if outlook <= terms.boldest && !is_hopeless {
                return Placement { judge: Some(authority), outlook };
            }
        }
        Placement::default()
    }

    /// `most` is the longest that is worth waiting for a program, once it is known to answer at all.
    pub(super) fn allowances(&self, tests: &Tests, terms: Terms, most: Duration) -> Allowances {
        let largest = tests.cases.iter().map(Case::bulk).max().unwrap_or(0);
        let allowance = |reach: &Reach, spare: Duration| {
            let Reach::Learnt(history) = reach else { return Allowance::FULL };
            let each = MARGIN * (usual_cost(largest) + spare);
            let total = at_stake(tests, spare);
            let widen = |time: Duration| match history.overhead {
                Some(overhead) if history.is_program => (time + MARGIN * overhead).min(most),
                Some(overhead) => time + MARGIN * overhead,
                None => time.max(FIRST_ALLOWANCE),
            };
            Allowance { each: widen(each), total: widen(total) }
        };
        let mut allowances = Allowances::default();
        for (authority, reach, terms) in self.in_order(terms) {
            let given = Some(allowance(reach, terms.spare));
            match (tests.judge, authority) {
                (Some(Authority::Reference), Authority::Reference) => allowances.reference = given,
                (Some(_), Authority::Trusted) => allowances.trusted = given,
                _ => {}
            }
        }
        allowances
    }

    /// Says whether the first oracle spent more than the usual.
    pub(super) fn learn(&mut self, format: &Format, seen: &Observation, uses_clock: bool) -> bool {
        let learn = |reach: &mut Reach, cost| match (reach, cost) {
            (Reach::Learnt(history), Some(cost)) => {
                history.learn(format, &seen.tests, cost, uses_clock)
            }
            _ => false,
        };
        let reference = learn(&mut self.reference, seen.reference);
        let trusted = learn(&mut self.trusted, seen.trusted);
        if self.first() == Some(Authority::Reference) { reference } else { trusted }
    }
}

/// What is lost, apart from starting, if an oracle is stopped on this file.
pub(super) fn at_stake(tests: &Tests, spare: Duration) -> Duration {
    MARGIN * (usual_cost(tests.bulk()) + spare + time_for_more_tests(tests.cases.len()))
}
