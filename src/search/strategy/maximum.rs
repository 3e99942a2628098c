//! Inputs at the bounds: the named shapes, and then random ones.

use std::collections::VecDeque;

use super::{Dice, Next, Strategy};
use crate::format::{self, Aim, Case, Choices, Exploit, Format, Scale, Shape};
use crate::problem::builtin::HardCase;
use crate::search::batch::{Judged, StrategyTurn};
use crate::search::clues::Suspicion;
use crate::search::trial::Tests;
use crate::search::{Candidate, Clues, Phase};

/// Going round the named shapes ends after this many rounds with nothing new.
const ROUNDS_IN_VAIN: usize = 3;
/// This many shapes come before any hack. They show what is plainly too slow.
const SHAPES_BEFORE_HACKS: usize = 2;

#[derive(Clone)]
enum Named {
    /// A built-in knows it to be hard.
    Own(&'static HardCase),
    OfFormat(Shape),
}

impl Named {
    fn name(&self) -> &str {
        match self {
            Named::Own(own) => own.name,
            Named::OfFormat(shape) => &shape.name,
        }
    }

    fn exploit(&self) -> Option<Exploit> {
        match self {
            Named::Own(_) => None,
            Named::OfFormat(shape) => shape.exploit,
        }
    }
}

/// What follows the named shapes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Random,
    Again,
    Stop,
}

pub struct Maximum<'a> {
    format: &'a Format,
    dice: Dice,
    shapes: VecDeque<Named>,
    then: Then,
    bulk: u64,
    has_narrow_integers: bool,
    /// Named shapes in a row that gave nothing new.
    repeats: usize,
}

impl<'a> Maximum<'a> {
    pub fn new(format: &'a Format, own: &'static [HardCase], seed: u64) -> Self {
        let of_format = format.shapes().into_iter().map(Named::OfFormat);
        Maximum {
            format,
            dice: Dice::new(seed, Phase::Maximum),
            shapes: own.iter().map(Named::Own).chain(of_format).collect(),
            then: Then::Random,
            bulk: format.greatest_bulk(),
            has_narrow_integers: false,
            repeats: 0,
        }
    }

    /// The hacks that the subject's source hints at take turns with the first shapes. The rest go last.
    pub fn with_clues(mut self, clues: &Clues) -> Self {
        self.has_narrow_integers = !clues.is_python();
        let mut place = SHAPES_BEFORE_HACKS;
        for (hack, suspicion) in clues.hacks(self.format) {
            if suspicion == Suspicion::Likely {
                self.shapes.insert(place.min(self.shapes.len()), Named::OfFormat(hack));
                place += 2;
            } else {
                self.shapes.push_back(Named::OfFormat(hack));
            }
        }
        self
    }

    pub fn with_shapes(mut self, shapes: Vec<Shape>) -> Self {
        self.shapes.extend(shapes.into_iter().map(Named::OfFormat));
        self
    }

    /// Each named shape once, and nothing more.
    pub fn once(self) -> Self {
        Maximum { then: Then::Stop, ..self }
    }

    /// The named shapes round and round, from the one with this name.
    pub fn round_from(mut self, name: &str) -> Self {
        let first = self.names().position(|known| known == name);
        self.shapes.rotate_left(first.unwrap_or(0));
        Maximum { then: Then::Again, ..self }
    }

    /// One named shape, again and again.
    pub fn only(mut self, name: &str) -> Self {
        self.shapes.retain(|shape| shape.name() == name);
        Maximum { then: Then::Again, ..self }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.shapes.iter().map(Named::name)
    }

    fn build(
        &self,
        shape: &Named,
        turn: &mut StrategyTurn,
        choices: &mut dyn Choices,
    ) -> Option<Vec<Case>> {
        match shape {
            Named::Own(own) => {
                // `--where` may rule it out, which is what the user asked for.
                let cases = vec![(own.build)(&mut || choices.up_to(u64::MAX))];
                self.format.allows(&cases).then_some(cases)
            }
            Named::OfFormat(shape) => {
                let cases = self.format.build(shape, turn.most_tests, choices);
                // The constraints may well rule a hack out.
                let is_missed = cases.is_none() && shape.exploit.is_none() && !format::is_late();
                if is_missed && !turn.unbuilt.contains(&shape.name) {
                    turn.unbuilt.push(shape.name.clone());
                }
                cases
            }
        }
    }
}

impl Strategy for Maximum<'_> {
    fn phase(&self) -> Phase {
        Phase::Maximum
    }

    /// A named shape is far likelier to fail than one more small test, where integers are narrow.
    fn share(&self) -> u32 {
        if self.has_narrow_integers && !self.shapes.is_empty() { 40 } else { 15 }
    }

    fn share_beside_brute_force(&self) -> u32 {
        15
    }

    fn is_ambitious(&self) -> bool {
        true
    }

    fn usual_bulk(&self) -> u64 {
        self.bulk
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        let choices: &mut dyn Choices = &mut self.dice.roll();
        let Some(shape) = self.shapes.pop_front() else {
            if self.then != Then::Random || turn.all_tried {
                return Next::Done;
            }
            let mut batch = turn.batch(self.format, Judged::IfPossible);
            batch.vary_length(choices);
            batch.fill(|batch| {
                batch.draw(&Aim::random(self.format, Scale::Large, choices), choices)
            });
            return batch.finish();
        };
        self.repeats += 1;
        if self.then == Then::Again && self.repeats <= ROUNDS_IN_VAIN * (self.shapes.len() + 1) {
            self.shapes.push_back(shape.clone());
        }
        let Some(cases) = self.build(&shape, turn, choices) else { return Next::Retry };
        // Many tests together are a new input, even if the run has had each of them.
        let even_if_old = cases.len() > 1 && turn.is_new(&cases);
        match turn.whole(self.format, cases, even_if_old) {
            Some(tests) => {
                self.repeats = 0;
                let (shape, exploit) = (Some(shape.name().to_owned()), shape.exploit());
                Next::Input(Candidate::Tests(Tests { shape, exploit, ..tests }))
            }
            None => Next::Retry,
        }
    }
}
