//! The judge's choices in one test.

use crate::format::{Choices, Seeded};
use crate::problem::{Choice, Then};

/// Where the judge is not to be perfect, it passes over one best move in this many.
const LAPSE_INTERVAL: usize = 4;

pub struct Chooser {
    /// The first choices, the made ones among them.
    pub given: Vec<u64>,
    pub made: Vec<Choice>,
    /// `None` where any further choice is the first option.
    dice: Option<Dice>,
}

struct Dice {
    source: Seeded,
    lean: Lean,
    is_perfect: bool,
}

/// It holds for a whole game, since a bug may need the same kind of reply many times over.
#[derive(Clone, Copy)]
enum Lean {
    Even,
    ToFirst,
    ToLast,
    ToEnds,
}

impl Chooser {
    pub fn new(given: Vec<u64>, then: Then, test: usize) -> Chooser {
        use Lean::*;
        let dice = match then {
            Then::First => None,
            Then::Drawn { seed, is_perfect } => {
                let mut source = Seeded::new(seed, 0, test as u64);
                let choices: &mut dyn Choices = &mut source;
                let lean = choices.pick(&[Even, Even, Even, ToFirst, ToLast, ToEnds]);
                Some(Dice { source, lean, is_perfect })
            }
        };
        Chooser { given, made: Vec::new(), dice }
    }

    /// Whether the next choice is to be the best move, if there is one.
    pub fn wants_best(&mut self) -> bool {
        let is_open = self.made.len() >= self.given.len();
        self.dice.as_mut().filter(|_| is_open).is_some_and(|dice| {
            let choices: &mut dyn Choices = &mut dice.source;
            dice.is_perfect || !choices.one_in(LAPSE_INTERVAL)
        })
    }

    /// A place among `options`, of which there is at least one.
    pub fn pick(&mut self, options: u64) -> u64 {
        let last = options - 1;
        let picked = match (self.given.get(self.made.len()), &mut self.dice) {
            // Another subject may have led the game elsewhere.
            (Some(given), _) => last.min(*given),
            (None, Some(dice)) => dice.draw(last),
            (None, None) => 0,
        };
        self.made.push(Choice { picked, options });
        picked
    }

    pub fn picked(&self) -> Vec<u64> {
        self.made.iter().map(|choice| choice.picked).collect()
    }
}

impl Dice {
    fn draw(&mut self, last: u64) -> u64 {
        let choices: &mut dyn Choices = &mut self.source;
        let from_an_end = if choices.one_in(4) { choices.spread(last) } else { 0 };
        match self.lean {
            Lean::Even => choices.up_to(last),
            Lean::ToFirst => from_an_end,
            Lean::ToLast => last - from_an_end,
            Lean::ToEnds => {
                let near = choices.spread(last);
                choices.pick(&[near, last - near])
            }
        }
    }
}
