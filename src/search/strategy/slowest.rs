//! Climbs toward the most work for one small size, by the count of a traced build.
//!
//! A round first varies the pattern of each variable, which holds at any size. Then it edits the
//! best test itself, whose values can be stretched or repeated to fill the bounds.

use std::sync::Mutex;

use super::{Dice, Next, Strategy};
use crate::format::{Case, Choices, Format, Scaling, Shape};
use crate::judge::{Traced, lock};
use crate::search::batch::StrategyTurn;
use crate::search::trial::{Probe, Probed};
use crate::search::{Candidate, Guide, Observation, Phase};

/// The traces of a round: for its patterns, and in all.
const PATTERN_TRIES: u64 = 60;
const TRIES: u64 = 240;
/// In steps of an interpreter: enough for cubic work on a model, in a twentieth of a second.
const MOST_WORK: u64 = 1 << 17;
/// A shape is built at maximum size if it has this many times the work of the last that was.
const WORTHY_GAIN: f64 = 1.2;

#[derive(Clone)]
struct Model {
    shape: Shape,
    test: Case,
    is_edited: bool,
}

pub struct Slowest<'a> {
    format: &'a Format,
    guide: &'a Mutex<Guide>,
    dice: Dice,
    out: Vec<Model>,
    /// Of this round, with its work.
    best: Option<(Model, u64)>,
    heard: u64,
    /// The work of a random test, and later of the last shape that was given out.
    known_work: Option<u64>,
    rounds_left: u64,
}

impl<'a> Slowest<'a> {
    pub fn new(format: &'a Format, guide: &'a Mutex<Guide>, seed: u64) -> Self {
        Slowest {
            format,
            guide,
            dice: Dice::new(seed, Phase::Worst),
            out: Vec::new(),
            best: None,
            heard: 0,
            known_work: None,
            rounds_left: u64::MAX,
        }
    }

    pub fn with_rounds(self, rounds_left: u64) -> Self {
        Slowest { rounds_left, ..self }
    }

    fn model(&self, choices: &mut dyn Choices) -> Option<Model> {
        let shape = match &self.best {
            Some((best, _)) if self.heard >= PATTERN_TRIES => {
                let test = self.format.mutate(&best.test, choices)?;
                let is_as_large = self.format.has_lengths_of(&test, &best.test);
                return is_as_large.then(|| Model { test, is_edited: true, ..best.clone() });
            }
            // Some patterns are slow only together.
            Some((best, _)) => best.shape.varied(self.format, 1 + choices.spread(3), choices),
            None => self.format.largest_shape(),
        };
        Some(Model { test: self.format.model_of(&shape, choices)?, shape, is_edited: false })
    }

    fn give_out_best(&mut self) {
        let Some((best, work)) = self.best.clone() else { return };
        if (work as f64) < WORTHY_GAIN * self.known_work.unwrap_or(work) as f64 {
            return;
        }
        self.known_work = Some(work);
        let add = |name: &str, mut shape: Shape| {
            shape.name = format!("most work, {name}");
            lock(self.guide).slow_shapes.push_back(shape);
        };
        if best.is_edited {
            add("stretched", best.shape.clone().modelled_on(best.test.clone(), Scaling::Stretched));
            add("repeated", best.shape.modelled_on(best.test, Scaling::Repeated));
        } else {
            add("by pattern", best.shape);
        }
    }
}

impl Strategy for Slowest<'_> {
    fn phase(&self) -> Phase {
        Phase::Tracing
    }

    fn share(&self) -> u32 {
        1
    }

    fn only_traces(&self) -> bool {
        true
    }

    fn next(&mut self, _turn: &mut StrategyTurn) -> Next {
        if self.rounds_left == 0 {
            return Next::Done;
        }
        let choices: &mut dyn Choices = &mut self.dice.roll();
        let Some(model) = self.model(choices) else { return Next::Retry };
        let Some(cases) = self.format.file_of(vec![model.test.clone()]) else { return Next::Retry };
        self.out.push(model);
        let probe = Probe {
            input: Probed::Tests(cases),
            programs: vec![Traced::Subject],
            most_work: MOST_WORK,
        };
        Next::Input(Candidate::Probe(probe))
    }

    fn observe_own(&mut self, observation: &Observation) {
        let at = self.out.iter().position(|model| Some(&model.test) == observation.tests.first());
        let Some(model) = at.map(|at| self.out.remove(at)) else { return };
        if let [(_, Some(trace))] = &observation.traces[..] {
            self.known_work.get_or_insert(trace.work);
            // A step that gains nothing may lead to one that does.
            if self.best.as_ref().is_none_or(|(_, work)| trace.work >= *work) {
                self.best = Some((model, trace.work));
            }
        }
        self.heard += 1;
        if self.heard == PATTERN_TRIES || self.heard == TRIES {
            self.give_out_best();
        }
        if self.heard == PATTERN_TRIES && self.best.is_none() {
            self.rounds_left = 0;
        } else if self.heard == TRIES {
            self.rounds_left = self.rounds_left.saturating_sub(1);
            self.best = None;
            self.heard = 0;
        }
    }
}
