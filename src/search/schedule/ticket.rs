//! What is remembered of a trial until it is heard.

use std::time::Duration;

use super::prices::{FILE_COST, Prices};
use crate::format::Case;
use crate::search::oracles::{Terms, at_stake};
use crate::search::reach::Outlook;
use crate::search::trial::{Probe, Probed, Tests};
use crate::search::{Observation, Pace, Phase, Plan};

/// All strategies hear the answers to this many first files, and later to one in `STUDY_INTERVAL`.
/// Every shard has to answer those, so with more of them shards would save less.
const FIRST_STUDIED: u64 = 256;
const STUDY_INTERVAL: u64 = 8;

#[derive(Default)]
pub(super) struct Ticket {
    /// What its lane has been charged so far.
    pub charged: Duration,
    /// What is lost if an oracle is stopped on it.
    pub at_stake: Duration,
    pub bulk: u64,
    /// 0 for a script or a probe.
    pub tests: usize,
    pub outlook: Outlook,
    /// Whether it was allowed to cost more than the usual.
    pub is_investment: bool,
    /// Whether every shard knows what came of it, so that strategies may build on that.
    pub is_studied: bool,
    /// A hack at maximum size may be slow for an oracle too, which says nothing of that size.
    pub is_hack: bool,
    pub lane: usize,
    pub observation: Option<Observation>,
}

impl Ticket {
    pub fn for_script(plan: &Plan, index: u64) -> Ticket {
        let is_studied = plan.format.is_some() || is_usually_studied(plan, index);
        Ticket { charged: FILE_COST, is_studied, ..Ticket::default() }
    }

    pub fn for_probe(plan: &Plan, prices: &Prices, probe: &Probe) -> Ticket {
        let bulk = match &probe.input {
            Probed::Tests(cases) => cases.iter().map(Case::bulk).sum(),
            Probed::Script(_) => 0,
        };
        let charged = FILE_COST + prices.of_bulk(plan, bulk);
        Ticket { charged, is_studied: true, ..Ticket::default() }
    }

    pub fn for_tests(
        plan: &Plan,
        prices: &Prices,
        (index, phase): (u64, Phase),
        tests: &Tests,
        terms: Terms,
    ) -> Ticket {
        let bulk = tests.bulk();
        Ticket {
            charged: prices.estimate(plan, tests, bulk),
            at_stake: at_stake(tests, terms.spare),
            bulk,
            tests: tests.cases.len(),
            outlook: tests.outlook,
            is_investment: !terms.spare.is_zero(),
            is_hack: tests.exploit.is_some() && tests.shape.is_some(),
            is_studied: is_usually_studied(plan, index)
                || plan.every_input_matters
                || tests.outlook != Outlook::Within
                || phase == Phase::Steered,
            ..Ticket::default()
        }
    }

    pub fn explores(&self) -> bool {
        self.outlook != Outlook::Within
    }
}

fn is_usually_studied(plan: &Plan, index: u64) -> bool {
    plan.pace == Pace::Clock || index < FIRST_STUDIED || index.is_multiple_of(STUDY_INTERVAL)
}
