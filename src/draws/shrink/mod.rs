//! From the draws of a failing input to those of the least one that still fails.
//!
//! At first one input is less than another if it has fewer tokens, then fewer draws, then lower ones.
//! That lets a step through whose text is no shorter, and which makes a later cut possible. At the
//! end the text alone decides.

mod cut;
mod lower;

use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::{Draw, Drawn, Script};
use crate::format::{Choices, PassStatistics, Reply, Seeded};

/// One part in this many of the effort goes on inputs that are drawn afresh.
const FRESH_PARTS: usize = 4;
/// A run is given up at twice the draws of the best, and this many more for rejected ones.
const SPARE_DRAWS: u64 = 1000;

/// One run of the generator.
#[derive(Debug, Clone)]
pub struct Printed {
    pub text: Vec<u8>,
    pub drawn: Drawn,
}

/// What runs the programs.
pub trait Trier {
    /// `None` if the generator fails on this script.
    fn generate(&mut self, script: &Script) -> Option<Printed>;
    fn judge(&mut self, printed: &Printed) -> Reply;
    fn is_stopped(&self) -> bool;
}

type Pass = (&'static str, fn(&mut Shrinker));

const COARSE: [Pass; 4] = [
    ("lower counts", |s| s.lower_counts()),
    ("zero runs of draws", |s| s.zero_runs()),
    ("cut rows", |s| s.cut_rows()),
    ("lower equal draws", |s| s.lower_equal()),
];
const FINE: [Pass; 2] =
    [("lower each draw", |s| s.lower_each()), ("lower pairs of draws", |s| s.lower_pairs())];
const FRESH: [Pass; 1] = [("draw small inputs", |s| s.draw_afresh())];
const LAST: [Pass; 1] = [("shorten the text", |s| s.shorten_text())];

struct Shrinker<'a> {
    trier: &'a mut dyn Trier,
    best: Printed,
    /// Roughly how many inputs a pass may try in vain.
    effort: usize,
    goes_by_text: bool,
    /// Whether each text that has been judged fails.
    verdicts: HashMap<u64, bool>,
    tries: u64,
    steps: u64,
    passes: Vec<PassStatistics>,
}

/// `failing` has all of its draws. The trier hears of each input that fails.
pub fn shrink(failing: Printed, effort: usize, trier: &mut dyn Trier) -> Vec<PassStatistics> {
    let mut shrinker = Shrinker {
        trier,
        verdicts: HashMap::from_iter([(FixedState::default().hash_one(&failing.text), true)]),
        best: failing,
        effort,
        goes_by_text: false,
        tries: 0,
        steps: 0,
        passes: Vec::new(),
    };
    shrinker.descend();
    // Another bug, or another way into this one, may lie lower than any step from here leads.
    if shrinker.run(&FRESH) {
        shrinker.descend();
    }
    shrinker.goes_by_text = true;
    while shrinker.run(&LAST) {}
    shrinker.passes
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

impl Printed {
    fn weight(&self) -> (usize, usize, u128) {
        let draws = &self.drawn.draws;
        let total = draws.iter().map(|draw| u128::from(draw.value)).sum();
        (tokens(&self.text).count(), draws.len(), total)
    }

    fn spelling(&self) -> (usize, usize, &[u8]) {
        (tokens(&self.text).count(), self.text.len(), &self.text)
    }
}

impl Shrinker<'_> {
    fn descend(&mut self) {
        while self.run(&COARSE) || self.run(&FINE) {}
    }

    /// Says whether any of them made a step.
    fn run(&mut self, passes: &[Pass]) -> bool {
        let before = self.steps;
        for &(name, pass) in passes {
            let (started, tries, steps) = (Instant::now(), self.tries, self.steps);
            pass(self);
            let at = self.passes.iter().position(|it| it.name == name).unwrap_or_else(|| {
                self.passes.push(PassStatistics { name, tries: 0, steps: 0, time: Duration::ZERO });
                self.passes.len() - 1
            });
            self.passes[at].tries += self.tries - tries;
            self.passes[at].steps += self.steps - steps;
            self.passes[at].time += started.elapsed();
        }
        self.steps > before && !self.trier.is_stopped()
    }

    fn draws(&self) -> &[Draw] {
        &self.best.drawn.draws
    }

    /// How many tries a pass may spend: fewer on a long input.
    fn affordable(&self, most: usize) -> usize {
        (self.effort.saturating_mul(200) / (self.draws().len() + 1)).min(self.effort).clamp(4, most)
    }

    fn print(&mut self, script: Script) -> Option<Printed> {
        if self.trier.is_stopped() {
            return None;
        }
        let script = script.within(2 * self.draws().len() as u64 + SPARE_DRAWS);
        self.trier.generate(&script.recording_all()).filter(|printed| printed.drawn.is_whole)
    }

    /// What these draws print, without judging it.
    fn preview(&mut self, draws: &[Draw]) -> Option<Printed> {
        self.print(Script::replaying(self.best.drawn.seed, draws))
    }

    /// Takes the input if it is less than the best, and fails.
    fn offer(&mut self, printed: Option<Printed>) -> bool {
        let Some(printed) = printed else { return false };
        let is_less = match self.goes_by_text {
            true => printed.spelling() < self.best.spelling(),
            false => printed.weight() < self.best.weight(),
        };
        if !is_less {
            return false;
        }
        let key = FixedState::default().hash_one(&printed.text);
        let fails = *self.verdicts.entry(key).or_insert_with(|| {
            self.tries += 1;
            self.trier.judge(&printed) == Reply::Fails
        });
        if fails {
            self.best = printed;
            self.steps += 1;
        }
        fails
    }

    fn edit(&mut self, change: impl FnOnce(&mut Vec<Draw>)) -> bool {
        let mut draws = self.draws().to_vec();
        change(&mut draws);
        let printed = (draws != self.draws()).then(|| self.preview(&draws)).flatten();
        self.offer(printed)
    }

    /// With other seeds too, in case the generator takes a size from that.
    fn draw_afresh(&mut self) {
        for index in 0..self.effort / FRESH_PARTS {
            let choices: &mut dyn Choices = &mut Seeded::new(0, 0, index as u64);
            let script = Script::narrow(index as u32 + 1, self.draws(), 1, choices);
            let printed = self.print(script);
            self.offer(printed);
        }
    }
}
