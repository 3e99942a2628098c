//! Every test, in order of size.

use super::{Next, Strategy};
use crate::format::{Case, Enumeration, Format};
use crate::search::Phase;
use crate::search::batch::{Judged, Offer, StrategyTurn};

/// After this many tests in a row that no oracle reaches, the rest are taken to be beyond it too.
const MOST_OUT_OF_REACH: usize = 2000;
/// About how many files a run of a few seconds gets through, and how many tests in one add no time.
const FILES_IN_A_RUN: u64 = 20_000;
const TESTS_IN_A_FILE: usize = 100;

pub struct Small<'a> {
    format: &'a Format,
    tests: Enumeration<'a>,
    /// A test that did not fit the last file.
    held: Option<Case>,
    out_of_reach: usize,
    has_skipped: bool,
    /// Whether there are so few tests that trying them all, which is proof, beats any other search.
    can_finish: bool,
}

impl<'a> Small<'a> {
    pub fn new(format: &'a Format) -> Self {
        let tests_in_a_run = FILES_IN_A_RUN * format.most_tests().min(TESTS_IN_A_FILE) as u64;
        let can_finish = format.count_tests_roughly() <= tests_in_a_run;
        Small {
            format,
            tests: format.enumerate(),
            held: None,
            out_of_reach: 0,
            has_skipped: false,
            can_finish,
        }
    }
}

impl Strategy for Small<'_> {
    fn phase(&self) -> Phase {
        Phase::Small
    }

    fn share(&self) -> u32 {
        if self.can_finish { 200 } else { 15 }
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        turn.insist_on_exploring();
        let mut batch = turn.batch(self.format, Judged::ByAnyOracle);
        while batch.wants_more() && self.out_of_reach < MOST_OUT_OF_REACH {
            let Some(case) = self.held.take().or_else(|| self.tests.next()) else { break };
            // Within a file that explores already, a test may seem out of reach that is not.
            let spare_copy = batch.explores().then(|| case.clone());
            match batch.offer(case) {
                Offer::Taken | Offer::Needless => self.out_of_reach = 0,
                Offer::OutOfReach if spare_copy.is_some() => {
                    self.held = spare_copy;
                    break;
                }
                Offer::OutOfReach => {
                    self.out_of_reach += 1;
                    self.has_skipped = true;
                }
                Offer::NoRoom(case) => {
                    self.held = Some(case);
                    break;
                }
            }
        }
        match batch.finish() {
            Next::Retry => Next::Done,
            next => next,
        }
    }

    fn has_tried_all(&self) -> bool {
        self.held.is_none() && !self.has_skipped && self.tests.is_complete()
    }
}
