//! The file that a strategy fills: with tests that are new, and that one oracle can answer.

use std::hash::Hash;
use std::time::Duration;

use super::oracles::{Oracles, Placement, Terms};
use super::reach::{History, Outlook};
use super::seen::{Seen, fingerprint};
use super::strategy::Next;
use super::trial::{Candidate, Tests};
use crate::format::{Aim, Case, Choices, Format, Pack};
use crate::judge::Authority;

/// How many draws may be in vain for each test, and to start with for a file of many. Drawing
/// costs far less than running a program.
const MISSES_FOR_A_TEST: usize = 4;
const MISSES_FOR_A_FILE: usize = 32;
/// A run of the subject that takes this much longer than is usual holds such a strategy up.
const SUBJECT_SPARE: Duration = Duration::from_millis(100);
/// A file that nothing judges is no more telling with more tests than this.
const MOST_UNJUDGED: usize = 8;

/// What the schedule tells a strategy whose turn it is.
pub struct StrategyTurn<'s> {
    pub(super) seen: &'s mut Seen,
    pub(super) oracles: &'s Oracles,
    pub(super) terms: Terms,
    /// For a strategy that lives on many quick runs: what the subject is known to be slow on.
    pub(super) subject: Option<&'s History>,
    /// Whether the strategy's last ventures beyond the known sizes have been costly.
    pub(super) is_wary: bool,
    pub(super) can_afford_gambles: bool,
    /// How many tests a file should have, to take neither very long nor next to no time.
    pub tests: usize,
    /// And how many it may have, within `--cases`.
    pub most_tests: usize,
    /// What the strategy's last trial took on top of starting, and all of its trials together.
    pub last_time: Duration,
    pub spent: Duration,
    /// Whether the subject is so slow to start that each test had better be a rich one.
    pub runs_are_few: bool,
    /// Whether every possible test has been tried.
    pub all_tried: bool,
    /// The names of the shapes that could not be built.
    pub unbuilt: &'s mut Vec<String>,
}

/// Which tests a strategy has a use for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Judged {
    /// By the reference, or where there is none, by `trusted`.
    ByFirstOracle,
    ByAnyOracle,
    /// Others can still show a crash or a broken limit.
    IfPossible,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Offer {
    Taken,
    /// The run has had it, or it fits no file.
    Needless,
    OutOfReach,
    /// It belongs in another file, and this one takes no more.
    NoRoom(Case),
}

pub struct Batch<'t, 's, 'a> {
    turn: &'t mut StrategyTurn<'s>,
    format: &'a Format,
    pack: Pack<'a>,
    judged: Judged,
    pub wanted: usize,
    /// Whether tests that the run has had are welcome again.
    pub repeats: bool,
    fresh: Vec<bool>,
    placement: Placement,
}

impl<'s> StrategyTurn<'s> {
    pub fn batch<'t, 'a>(&'t mut self, format: &'a Format, judged: Judged) -> Batch<'t, 's, 'a> {
        Batch {
            wanted: self.tests.min(format.most_tests()),
            turn: self,
            format,
            pack: Pack::new(format),
            judged,
            repeats: false,
            fresh: Vec::new(),
            placement: Placement::default(),
        }
    }

    /// A file of varied length, of tests from `source` that some oracle can answer.
    pub fn file_from(
        &mut self,
        format: &Format,
        choices: &mut dyn Choices,
        mut source: impl FnMut(&Batch, &mut dyn Choices) -> Option<Case>,
    ) -> Next {
        let mut batch = self.batch(format, Judged::ByAnyOracle);
        batch.vary_length(choices);
        batch.fill(|batch| source(batch, choices));
        batch.finish()
    }

    /// For a strategy whose sizes grow by such small steps that each is worth a try.
    pub fn insist_on_exploring(&mut self) {
        self.subject = None;
        self.terms.boldest = if self.can_afford_gambles { Outlook::Beyond } else { Outlook::Far };
    }

    /// Whether an oracle has answered a test as large.
    pub fn is_within_reach(&self, format: &Format, case: &Case) -> bool {
        self.oracles.place(format, case, Terms::default()).judge.is_some()
    }

    /// Whether the run has not had these very tests together, or these draws.
    pub fn is_new(&mut self, input: &(impl Hash + ?Sized)) -> bool {
        self.seen.insert(fingerprint(input))
    }

    /// A valid file as it is, unless it has nothing new and is not wanted `even_if_old`.
    pub fn whole(&mut self, format: &Format, cases: Vec<Case>, even_if_old: bool) -> Option<Tests> {
        let places = cases.iter().map(|case| self.oracles.place(format, case, self.terms));
        let Placement { judge, outlook } = places.reduce(together)?;
        let fresh: Vec<bool> =
            cases.iter().map(|case| self.seen.insert(key(case, judge))).collect();
        (even_if_old || fresh.contains(&true)).then(|| Tests {
            cases,
            fresh,
            judge,
            outlook,
            ..Tests::default()
        })
    }
}

impl Batch<'_, '_, '_> {
    pub fn wants_more(&self) -> bool {
        let is_unjudged = self.judged == Judged::IfPossible && self.placement.judge.is_none();
        let wanted = if is_unjudged { self.wanted.min(MOST_UNJUDGED) } else { self.wanted };
        self.fresh.len() < wanted && !self.pack.is_full()
    }

    pub fn explores(&self) -> bool {
        self.placement.outlook != Outlook::Within
    }

    /// Often asks for far fewer tests, since the first and the last of a file can be special.
    pub fn vary_length(&mut self, choices: &mut dyn Choices) {
        if self.wanted > 1 && choices.one_in(2) {
            self.wanted = 1 + choices.spread(self.wanted as u64 - 1) as usize;
        }
    }

    /// Offers tests from `source` until the file is full, or `source` seems to have no more.
    pub fn fill(&mut self, mut source: impl FnMut(&Self) -> Option<Case>) {
        let mut misses = 0;
        let first_misses = if self.wanted > 1 { MISSES_FOR_A_FILE } else { MISSES_FOR_A_TEST };
        while self.wants_more() && misses < first_misses + MISSES_FOR_A_TEST * self.fresh.len() {
            match source(self).map(|case| self.offer(case)) {
                Some(Offer::Taken) => {}
                _ => misses += 1,
            }
        }
    }

    /// A test that fits what is left of each sum.
    pub fn draw(&self, aim: &Aim, choices: &mut dyn Choices) -> Option<Case> {
        self.pack.draw(aim, 0, choices)
    }

    pub fn offer(&mut self, case: Case) -> Offer {
        let oracles = self.turn.oracles;
        let mut terms = self.turn.terms;
        if self.explores() && self.turn.is_wary {
            // With one such test in a file, it is plain which one an oracle was slow on.
            terms.boldest = Outlook::Within;
        }
        let own = oracles.place(self.format, &case, terms);
        let is_useful = match self.judged {
            Judged::ByFirstOracle => own.judge == oracles.first(),
            Judged::ByAnyOracle => own.judge.is_some() || oracles.first().is_none(),
            Judged::IfPossible => true,
        };
        let is_slow = |subject: &History| {
            let outlook = subject.outlook_for(self.format, &case, SUBJECT_SPARE);
            outlook > terms.boldest.min(Outlook::Far)
        };
        if !is_useful || self.turn.subject.is_some_and(is_slow) {
            return Offer::OutOfReach;
        }
        let is_first = self.fresh.is_empty();
        let placement = if is_first { own } else { together(self.placement, own) };
        // One test beyond an oracle would take the others out of its hands too.
        let lowers_others = !is_first && placement.judge != self.placement.judge;
        if lowers_others || placement.judge.is_some() != own.judge.is_some() {
            return Offer::NoRoom(case);
        }
        let key = key(&case, placement.judge);
        if !self.repeats && self.turn.seen.contains(key) {
            return Offer::Needless;
        }
        match self.pack.add(case) {
            Ok(()) => {
                self.fresh.push(self.turn.seen.insert(key));
                self.placement = placement;
                Offer::Taken
            }
            Err(_) if is_first => Offer::Needless,
            Err(case) => {
                self.wanted = 0;
                Offer::NoRoom(case)
            }
        }
    }

    pub fn finish(mut self) -> Next {
        let Some(cases) = self.pack.finish() else { return Next::Retry };
        // A format that demands more tests has been given copies of its least one.
        self.fresh.resize(cases.len(), false);
        let Placement { judge, outlook } = self.placement;
        let tests = Tests { cases, fresh: self.fresh, judge, outlook, ..Tests::default() };
        Next::Input(Candidate::Tests(tests))
    }
}

/// The first oracle that answers both.
fn together(first: Placement, second: Placement) -> Placement {
    let judge = match (first.judge, second.judge) {
        (None, _) | (_, None) => None,
        (Some(Authority::Reference), other) | (other, _) => other,
    };
    let outlooks = [first, second].into_iter().filter(|part| part.judge == judge);
    let outlook = outlooks.map(|part| part.outlook).max().unwrap_or_default();
    Placement { judge, outlook }
}

/// A test that nothing judged may come again once something can.
fn key(case: &Case, judge: Option<Authority>) -> u64 {
    fingerprint(&(case, judge.is_some()))
}

/// For a test that was expected to be judged, and was not.
pub(super) fn mark_unjudged(seen: &mut Seen, case: &Case) {
    seen.forget(key(case, Some(Authority::Reference)));
    seen.insert(key(case, None));
}
