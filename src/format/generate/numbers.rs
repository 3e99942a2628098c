//! Which numbers to ask for: bounds, the edges of machine words, echoes of other values, patterns.

use super::hacks::{Attack, Special};
use crate::format::choices::Choices;
use crate::format::expr::Span;

/// A skewed list of words draws from no more than this many.
const MOST_SYMBOLS: usize = 64;
/// Where masks, arrays and integer types run out.
const LANDMARKS: [i128; 14] = [
    64,
    64,
    64,
    32,
    128,
    256,
    1 << 15,
    1 << 16,
    1 << 30,
    1 << 31,
    1 << 31,
    1 << 32,
    1 << 53,
    1 << 62,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Numbers {
    Uniform,
    Biased,
    Spread,
    Top,
    NearTop,
    UpperHalf,
    Middle,
    Bottom,
    Simplest,
    Equal,
    AllButOneEqual,
    FewValues,
    /// Close around one value.
    Cluster,
    Extremes,
    Alternating,
    Ascending,
    Descending,
    Consecutive,
    /// Every value twice. Sums of games are lost in such positions, and seldom in random ones.
    Paired,
    /// The xor of all is zero, for the same reason.
    XorZero,
    Within(Window),
    /// One above the least or one below the greatest, where a real has all of its digits.
    NextToBounds,
    Against(Attack),
    Special(Special),
    // The rest are for a few symbols, such as the kinds of a row.
    Only(i64),
    /// Some far commoner than others.
    Skewed,
    Runs,
    /// One for a long while, and then mostly another.
    ThenAnother,
    /// An equal run of each, from the first to the last or back.
    Rising,
    Falling,
    Cycling,
}

/// A few evenly spaced values. Where they do not all fit a range, the window slides until they do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) struct Window {
    start: i64,
    width: u32,
    step: i64,
    /// The greatest of this many more draws is taken, or if it is negative, the least.
    lean: i8,
}

impl Window {
    pub(super) fn plain(start: i64, width: u32) -> Window {
        Window { start, width, step: 1, lean: 0 }
    }

    pub(super) fn spaced(start: i64, width: u32, step: i64) -> Window {
        Window { start, width, step, lean: 0 }
    }

    /// Mostly at the simplest values, and otherwise at a bound, a landmark or anywhere.
    pub(super) fn anywhere(span: Span, origin: i64, choices: &mut dyn Choices) -> Window {
        let width = choices.pick(&[2, 2, 3, 3, 3, 4, 4, 5, 5, 5, 6, 8, 10, 10, 16, 24, 50]);
        let middle = match choices.below(16) {
            0..10 => origin.into(),
            10 | 11 => span.hi,
            12 if span.lo < 0 => span.lo,
            _ => biased(span, origin.into(), &[], choices),
        };
        let step = match choices.one_in(8) {
            true => biased(
                Span::new(2, ((span.hi - span.lo) / i128::from(width)).max(2)),
                2,
                &[],
                choices,
            ),
            false => 1,
        };
        let start = middle - step * i128::from(choices.up_to(u64::from(width) - 1));
        let [start, step] = [start, step].map(|number| Span::I64.nearest(number) as i64);
        Window { start, width, step, lean: 0 }
    }

    /// Sometimes with one end far commoner than the other, so that long runs of it occur.
    pub(super) fn leaning(self, choices: &mut dyn Choices) -> Window {
        Window { lean: choices.pick(&[0, 0, 0, 0, 0, 0, 1, -1, -1, 3, -3, -7]), ..self }
    }

    /// In units of which this many make 1.
    pub fn scaled(self, unit: i64) -> Window {
        Window {
            start: self.start.saturating_mul(unit),
            step: self.step.saturating_mul(unit),
            ..self
        }
    }

    /// Wide enough for sums of up to `count` of its values, if those are low.
    pub(super) fn for_sums(self, count: u32) -> Window {
        Window { width: self.width * count, ..self }
    }

    fn draw(self, span: Span, choices: &mut dyn Choices) -> i128 {
        let mut step = i128::from(self.step);
        while step % 10 == 0 && step > span.hi - span.lo {
            step /= 10;
        }
        let last = i128::from(self.width - 1).min((span.hi - span.lo) / step);
        let start = Span::new(span.lo, span.hi - last * step).nearest(self.start.into());
        let draws = (0..=self.lean.unsigned_abs()).map(|_| choices.within(Span::new(0, last)));
        start + step * if self.lean < 0 { draws.min() } else { draws.max() }.unwrap_or(0)
    }
}

impl Numbers {
    pub fn any(choices: &mut dyn Choices) -> Numbers {
        use Numbers::*;
        choices.pick(&[
            Uniform,
            Uniform,
            Uniform,
            Uniform,
            Uniform,
            Uniform,
            Biased,
            Biased,
            Biased,
            Spread,
            Top,
            NearTop,
            UpperHalf,
            Middle,
            Bottom,
            Equal,
            AllButOneEqual,
            FewValues,
            FewValues,
            Cluster,
            Extremes,
            Alternating,
            Ascending,
            Descending,
            Consecutive,
            Paired,
            Paired,
            XorZero,
            XorZero,
        ])
    }
}

/// The targets for one list, in order.
pub(super) struct Stream {
    pattern: Numbers,
    origin: i128,
    length: usize,
    at: usize,
    /// Values that the pattern comes back to.
    kept: Vec<i128>,
    /// The index at which the pattern changes.
    turning_point: usize,
    xor: i128,
}

impl Stream {
    pub fn new(pattern: Numbers, origin: i64, length: usize) -> Stream {
        Stream {
            pattern,
            origin: origin.into(),
            length,
            at: 0,
            kept: Vec::new(),
            turning_point: 0,
            xor: 0,
        }
    }

    /// `earlier` are other values of the same test.
    pub fn next(&mut self, span: Span, earlier: &[i64], choices: &mut dyn Choices) -> i128 {
        let (at, origin) = (self.at, self.origin);
        let biased = |choices: &mut dyn Choices| biased(span, origin, earlier, choices);
        let slight = |choices: &mut dyn Choices| i128::from(choices.spread(7));
        if at == 0 {
            use Numbers::*;
            let kept = match self.pattern {
                Equal | Cluster | Consecutive => 1,
                AllButOneEqual => 2,
                FewValues => 2 + choices.below(3),
                _ => 0,
            };
            self.kept = match self.pattern {
                Against(attack) => attack.list(span, self.length),
                Special(special) => special.within(span, self.length, choices),
                _ => (0..kept).map(|_| biased(choices)).collect(),
            };
            if self.pattern == AllButOneEqual {
                let anywhere = choices.below(self.length);
                self.turning_point = choices.pick(&[0, self.length - 1, anywhere]);
            }
            if self.pattern == Skewed {
                let symbols = (span.lo..=span.hi).take(MOST_SYMBOLS);
                self.kept =
                    symbols.flat_map(|it| vec![it; choices.pick(&[1, 1, 2, 4, 8, 32])]).collect();
            }
        }
        let target = match self.pattern {
            Numbers::Uniform | Numbers::Ascending | Numbers::Descending => choices.within(span),
            Numbers::Within(window) => window.draw(span, choices),
            Numbers::Biased => biased(choices),
            Numbers::Special(_) if self.kept.is_empty() => biased(choices),
            Numbers::Against(_) => self.kept[at % self.length],
            Numbers::Spread => spread(span, origin, choices),
            Numbers::Top => span.hi,
            Numbers::NearTop => span.hi - slight(choices),
            Numbers::UpperHalf => {
                choices.within(Span::new(span.hi - (span.hi - span.lo) / 2, span.hi))
            }
            Numbers::Middle => span.lo + (span.hi - span.lo) / 2,
            Numbers::Bottom => span.lo,
            Numbers::Simplest => origin,
            Numbers::Equal => self.kept[0],
            Numbers::AllButOneEqual => self.kept[usize::from(at == self.turning_point)],
            Numbers::NextToBounds => choices.pick(&[span.lo + 1, span.hi - 1]),
            Numbers::Only(number) => number.into(),
            Numbers::Rising => span.lo + at as i128 * span.count() / self.length as i128,
            Numbers::Falling => span.hi - at as i128 * span.count() / self.length as i128,
            Numbers::Cycling => span.lo + at as i128 % span.count(),
            Numbers::Runs | Numbers::ThenAnother => self.run(span, choices),
            Numbers::FewValues | Numbers::Skewed | Numbers::Special(_) => choices.pick(&self.kept),
            Numbers::Cluster => self.kept[0] + choices.within(Span::new(-2, 2)),
            Numbers::Extremes => choices.pick(&[span.lo, span.hi]),
            Numbers::Alternating => [span.hi, span.lo][at % 2],
            Numbers::Consecutive => {
                self.kept[0].min(span.hi + 1 - self.length as i128).max(span.lo) + at as i128
            }
            Numbers::Paired if at >= self.length.div_ceil(2) => {
                self.kept.swap_remove(choices.below(self.kept.len()))
            }
            Numbers::XorZero if at + 1 == self.length && span.contains(self.xor) => self.xor,
            Numbers::Paired | Numbers::XorZero => choices.within(span),
        };
        let target = span.nearest(target);
        if self.pattern == Numbers::Paired && at < self.length.div_ceil(2) {
            self.kept.push(target);
        }
        (self.at, self.xor) = (at + 1, self.xor ^ target);
        target
    }

    /// The symbol of the run at hand, which ends at `turning_point`.
    fn run(&mut self, span: Span, choices: &mut dyn Choices) -> i128 {
        if self.at >= self.turning_point {
            let length = match (self.pattern, self.at) {
                (Numbers::ThenAnother, 0) => {
                    self.length.saturating_sub(1 + choices.spread(self.length as u64 / 2) as usize)
                }
                _ => choices.spread((self.length - self.at.min(self.length)) as u64) as usize,
            };
            self.turning_point = self.at + length.max(1);
            let step = 1 + choices.within(Span::new(0, (span.count() - 2).max(0)));
            let next = self
                .kept
                .first()
                .map(|last| span.lo + (last - span.lo + step).rem_euclid(span.count()));
            self.kept = vec![next.unwrap_or_else(|| choices.within(span))];
        }
        self.kept[0]
    }
}

/// Every magnitude equally likely.
fn spread(span: Span, origin: i128, choices: &mut dyn Choices) -> i128 {
    let start = span.nearest(origin);
    match start > span.lo && (start == span.hi || choices.one_in(2)) {
        true => start - i128::from(choices.spread((start - span.lo) as u64)),
        false => start + i128::from(choices.spread((span.hi - start) as u64)),
    }
}

/// Often at a bound, at the edge of a machine word, or in some relation to an `earlier` value.
pub(in crate::format) fn biased(
    span: Span,
    origin: i128,
    earlier: &[i64],
    choices: &mut dyn Choices,
) -> i128 {
    let wanted = match choices.below(16) {
        0..4 => return choices.within(span),
        4..7 => return spread(span, origin, choices),
        7 => return span.nearest(span.lo + i128::from(choices.spread(3))),
        8..10 => return span.nearest(span.hi - i128::from(choices.spread(3))),
        10..13 if !earlier.is_empty() => echo(earlier, choices),
        _ if span.lo < 0 && choices.one_in(2) => -landmark(-span.lo, choices),
        _ => landmark(span.hi, choices),
    };
    let wanted = wanted + choices.pick(&[0, 0, 0, 1, 1, -1, -1, 2]);
    if span.contains(wanted) { wanted } else { spread(span, origin, choices) }
}

fn landmark(most: i128, choices: &mut dyn Choices) -> i128 {
    let most = most.max(1);
    let within: Vec<i128> = LANDMARKS.into_iter().filter(|mark| *mark <= most + 1).collect();
    match choices.below(8) {
        0..4 if !within.is_empty() => choices.pick(&within),
        // Two such values fit a type, and their sum may not.
        4 if !within.is_empty() => {
            let mark = choices.pick(&within);
            choices.within(Span::new(mark / 2, mark))
        }
        5 => 10_i128.pow(choices.up_to(most.ilog10().into()) as u32),
        6 => i128::from(choices.up_to(most.isqrt() as u64)).pow(2),
        _ => 1 << choices.up_to(most.ilog2().into()),
    }
}

/// Answers change where one value meets another, a sum of two, or a multiple.
fn echo(earlier: &[i64], choices: &mut dyn Choices) -> i128 {
    let (x, y) = (i128::from(choices.pick(earlier)), i128::from(choices.pick(earlier)));
    let times = 1 + i128::from(choices.spread(15));
    match choices.below(8) {
        0 | 1 => x,
        2 => x + y,
        3 => (x - y).abs(),
        4 => x * times,
        5 => x / times,
        6 => (x + y) * times + choices.pick(&[0, x, y]),
        _ => choices.within(Span::new(x.min(0), (2 * x).max(0))),
    }
}
