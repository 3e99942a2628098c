//! Chooses what the traced builds run: inputs that other strategies gave, and edits of the best.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Mutex;

use super::{Dice, Next, Strategy};
use crate::draws::Script;
use crate::format::{Case, Choices, Format};
use crate::judge::{Traced, lock};
use crate::search::batch::StrategyTurn;
use crate::search::guide::{Child, LARGEST_PARENT, Parent};
use crate::search::trial::{Probe, Probed};
use crate::search::{Candidate, Clues, Guide, Observation, Phase};

/// Of the inputs that others gave, this many of the latest wait to be traced.
const MOST_WAITING: usize = 64;
/// Some lines need a large input. One of each size is traced, once there have been traces enough
/// for it to be a small part of their cost: this much bulk for each.
const BULK_FOR_A_TRACE: u64 = 1 << 10;
const LARGEST_TRACED: u64 = 4 << 20;
/// In steps of an interpreter, of which a few thousand take a millisecond. One long trace would
/// take the time of hundreds, so a trace gets more only while none has come to its end, as in a
/// program that first fills a table.
const FIRST_WORK: u64 = 1 << 14;
const MOST_WORK: u64 = 1 << 22;
const WORK_FOR_A_BYTE: u64 = 2;
/// A traced build is given up once this many runs have failed and none has reported.
const MOST_FAILURES: u32 = 8;

pub struct Tracing<'a> {
    format: Option<&'a Format>,
    guide: &'a Mutex<Guide>,
    clues: &'a Clues,
    dice: Dice,
    samples: Vec<Case>,
    waiting: VecDeque<Child>,
    /// By the bits of their bulk. Each is taken out when it is traced.
    large: BTreeMap<u32, Option<Vec<Case>>>,
    heard: usize,
    /// What a trace of a small input may do. It grows until the subject has finished in that.
    usual_work: u64,
    has_finished: bool,
    /// For each of [`Traced`]: its failures, until it has reported.
    failures: [Option<u32>; 2],
}

impl<'a> Tracing<'a> {
    pub fn new(
        format: Option<&'a Format>,
        guide: &'a Mutex<Guide>,
        clues: &'a Clues,
        samples: &[Case],
        seed: u64,
    ) -> Self {
        Tracing {
            format,
            guide,
            clues,
            dice: Dice::new(seed, Phase::Tracing),
            samples: samples.iter().take(MOST_WAITING).cloned().collect(),
            waiting: VecDeque::new(),
            large: BTreeMap::new(),
            heard: 0,
            usual_work: FIRST_WORK,
            has_finished: false,
            failures: [Some(0); 2],
        }
    }

    fn choose(&mut self, choices: &mut dyn Choices) -> Option<Probed> {
        let room = LARGEST_PARENT + BULK_FOR_A_TRACE * self.dice.turns;
        if let Some(cases) = self.large.range_mut(..room.ilog2()).find_map(|(_, it)| it.take()) {
            return Some(Probed::Tests(cases));
        }
        let mut edit = || lock(self.guide).child(self.format, &self.clues.numbers, choices);
        let child = match self.samples.pop() {
            Some(sample) => Child::Test(sample),
            None if self.dice.turns.is_multiple_of(3) => self.waiting.pop_back().or_else(edit)?,
            None => edit().or_else(|| self.waiting.pop_back())?,
        };
        Some(match child {
            Child::Test(test) => Probed::Tests(self.format?.file_of(vec![test])?),
            Child::Script(script) => Probed::Script(script),
        })
    }

    fn keep_waiting(&mut self, child: Child) {
        self.waiting.push_back(child);
        self.waiting.drain(..self.waiting.len().saturating_sub(MOST_WAITING));
    }
}

impl Strategy for Tracing<'_> {
    fn phase(&self) -> Phase {
        Phase::Tracing
    }

    fn share(&self) -> u32 {
        3
    }

    fn only_traces(&self) -> bool {
        true
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        let mut programs = Traced::BOTH.to_vec();
        programs.retain(|it| self.failures[*it as usize] < Some(MOST_FAILURES));
        if programs.is_empty() {
            return Next::Done;
        }
        let choices: &mut dyn Choices = &mut self.dice.roll();
        let Some(input) = self.choose(choices) else { return Next::Retry };
        if let (Probed::Tests(cases), Some(format)) = (&input, self.format)
            && (cases.len() > 1 || !turn.is_within_reach(format, &cases[0]))
        {
            programs.retain(|program| *program == Traced::Subject);
        }
        let bulk = match &input {
            Probed::Tests(cases) => cases.iter().map(Case::bulk).sum(),
            Probed::Script(_) => LARGEST_PARENT,
        };
        let most_work = self.usual_work + WORK_FOR_A_BYTE * bulk;
        Next::Input(Candidate::Probe(Probe { input, programs, most_work }))
    }

    fn observe(&mut self, observation: &Observation) {
        let (tests, script) = (&observation.tests, observation.script.as_ref());
        self.heard += 1;
        let bulk: u64 = tests.iter().map(Case::bulk).sum();
        if (LARGEST_PARENT..=LARGEST_TRACED).contains(&bulk) {
            self.large.entry(bulk.ilog2()).or_insert_with(|| Some(tests.clone()));
        }
        let test = tests.get(self.heard % tests.len().max(1));
        if let Some(test) = test.filter(|test| test.bulk() <= LARGEST_PARENT) {
            self.keep_waiting(Child::Test(test.clone()));
        }
        script.into_iter().for_each(|it: &Script| self.keep_waiting(Child::Script(it.clone())));
    }

    fn observe_own(&mut self, observation: &Observation) {
        let parent = match (self.format, &observation.tests[..]) {
            (Some(format), [test, rest @ ..]) => (rest.len() < format.least_tests()
                && test.bulk() <= LARGEST_PARENT)
                .then(|| Parent::Test(test.clone())),
            _ => observation.drawn.clone().filter(|drawn| drawn.is_whole).map(Parent::Draws),
        };
        let mut guide = lock(self.guide);
        for (which, trace) in &observation.traces {
            if let (Traced::Subject, Some(trace)) = (which, trace)
                && !self.has_finished
            {
                self.has_finished = trace.is_whole;
                self.usual_work = MOST_WORK.min(2 * self.usual_work);
            }
            let failures = &mut self.failures[*which as usize];
            match (trace, &parent) {
                (Some(trace), _) => guide.hear(*which, trace, parent.as_ref()),
                // The plain build may crash too.
                (None, Some(parent)) if *which == Traced::Subject => guide.ask_for_verdict(parent),
                (None, _) => {}
            }
            *failures = failures.filter(|_| trace.is_none()).map(|count| count + 1);
        }
    }
}
