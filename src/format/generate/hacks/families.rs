//! Numbers that are special to some algorithm. All of one test come from the same few.

use std::sync::LazyLock;

use primal_check::miller_rabin;

use super::Exploit;
use crate::format::choices::Choices;
use crate::format::expr::Span;

const MODULI: [i128; 7] =
    [998_244_353, 998_244_353, 1_000_000_007, 1_000_000_007, 1_000_000_009, 1_000_003, 1 << 32];
/// How many of the greatest primes, or of another such family, a test draws from.
const FEW: usize = 3;
/// Enough for a list of primes that remembering each one's factors does not help much.
const MANY_PRIMES: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Family {
    /// Polynomials of this degree in the base, with coefficients up to `spread` and a last term
    /// within `last`. Two sides of a comparison then often differ in their last terms alone.
    Polynomials {
        degree: u32,
        spread: i8,
        last: [i8; 2],
    },
    /// Next to each power of this number.
    Powers(u8),
    Primes,
    PrimeSquares,
    /// Primes, their squares, and products of two.
    FewFactors,
    ManyDivisors,
    Fibonacci,
    /// Near multiples of the base.
    Multiples,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) struct Special {
    family: Family,
    /// Where the family says nothing of it, its numbers stay below this.
    base: i64,
}

impl Special {
    pub(super) fn greatest(family: Family) -> Special {
        Special { family, base: i64::MAX }
    }

    /// For columns that go up to about `most`.
    pub(super) fn any(exploit: Exploit, most: i128, choices: &mut dyn Choices) -> Special {
        let most = Span::I64.nearest(most) as u64;
        let most = match choices.below(4) {
            0 => choices.spread(most).max(16),
            1 => most - choices.up_to(most / 2),
            _ => most - choices.spread(most / 8),
        };
        let (family, base) = match exploit {
            Exploit::Powers => (Family::Powers(choices.pick(&[2, 10])), most),
            Exploit::Primes => (Family::FewFactors, most),
            Exploit::ManyDivisors => (Family::ManyDivisors, most),
            Exploit::Fibonacci => (Family::Fibonacci, most),
            Exploit::Modulus => (Family::Multiples, choices.pick(&MODULI) as u64),
            _ => {
                let (degree, spread) =
                    (choices.pick(&[1, 1, 2, 2, 2, 2, 3]), choices.pick(&[1, 1, 1, 2]));
                let base = match degree {
                    1 => most / (2 * spread as u64) - 1,
                    _ => num_integer::Roots::nth_root(&most, degree) - 1,
                };
                let last = choices.pick(&[[0, 1], [0, 1], [-1, 0], [-spread, spread]]);
                (Family::Polynomials { degree, spread, last }, base)
            }
        };
        Special { family, base: base as i64 }
    }

    /// Those that a list of `length` draws from. There may be none.
    pub fn within(self, span: Span, length: usize, choices: &mut dyn Choices) -> Vec<i128> {
        let base = i128::from(self.base);
        let most = base.min(span.hi);
        let mut numbers = match self.family {
            Family::Polynomials { degree, spread, last } => {
                // A column with a wider range than the others may be a sum of them.
                let lead =
                    choices.within(Span::new(1, (span.hi / base.pow(degree).max(1)).clamp(1, 4)));
                let degrees =
                    (1..=degree).rev().map(|degree| polynomials(base, degree, lead, spread, last));
                let mut fitting = degrees.filter(|all| all.iter().any(|it| span.contains(*it)));
                // A root stands beside its square, and 1 beside a length.
                let (own, lower) = (fitting.next(), fitting.next());
                lower.filter(|_| choices.one_in(24)).or(own).unwrap_or_default()
            }
            Family::Powers(of) => {
                let powers = (0..).map(|power| i128::from(of).pow(power));
                let powers: Vec<i128> = powers.take_while(|power| *power <= span.hi + 1).collect();
                let few = powers.iter().filter(|power| **power <= 2 * base).rev().take(FEW);
                few.flat_map(|power| [power - 1, *power, power + 1]).collect()
            }
            Family::Primes => primes_below(most).take(length.min(MANY_PRIMES)).collect(),
            Family::PrimeSquares => {
                primes_below(most.max(0).isqrt()).take(FEW).map(|prime| prime * prime).collect()
            }
            Family::FewFactors => few_factors(most),
            Family::ManyDivisors => greatest_of(&HIGHLY_COMPOSITE, most),
            Family::Fibonacci => {
                let pairs = std::iter::successors(Some((1, 2)), |(a, b)| Some((*b, a + b)));
                let numbers: Vec<i128> = pairs.map(|(a, _)| a).take_while(|a| *a <= most).collect();
                greatest_of(&numbers, most)
            }
            Family::Multiples => {
                let times = 1 + i128::from(choices.spread((span.hi / base).max(1) as u64 - 1));
                let part = choices.within(Span::new(1, base - 1));
                let halves = [base / 2, base / 2 + 1, part, base - part, 1, 2];
                [0, 0, 0, 1, -1].map(|step| base * times + step).into_iter().chain(halves).collect()
            }
        };
        if span.lo < 0 {
            numbers.extend(numbers.clone().into_iter().map(|number| -number));
        }
        numbers.retain(|number| span.contains(*number));
        numbers
    }
}

fn polynomials(
    base: i128,
    degree: u32,
    lead: i128,
    spread: i8,
    [least, most]: [i8; 2],
) -> Vec<i128> {
    let leading: Vec<i128> = match degree {
        1 => [0, 1].into_iter().chain(1..=2 * i128::from(spread)).map(|it| it * base).collect(),
        2 => (-spread..=spread).map(|times| base * (lead * base + i128::from(times))).collect(),
        _ => vec![base.pow(degree)],
    };
    leading
        .into_iter()
        .flat_map(|high| (least..=most).map(move |last| high + i128::from(last)))
        .collect()
}

fn primes_below(most: i128) -> impl Iterator<Item = i128> {
    (2..=most).rev().filter(|number| miller_rabin(*number as u64))
}

fn few_factors(most: i128) -> Vec<i128> {
    let roots: Vec<i128> = primes_below(most.max(0).isqrt()).take(2).collect();
    let mut numbers: Vec<i128> = primes_below(most).take(2).collect();
    numbers.extend(roots.iter().flat_map(|first| roots.iter().map(move |second| first * second)));
    numbers.extend(primes_below(most / 2).take(1).map(|prime| 2 * prime));
    numbers
}

fn greatest_of(rising: &[i128], most: i128) -> Vec<i128> {
    rising.iter().copied().rev().filter(|number| *number <= most).take(FEW).collect()
}

/// Each number that has more divisors than any below it.
static HIGHLY_COMPOSITE: LazyLock<Vec<i128>> = LazyLock::new(|| {
    // With its count of divisors. Whatever is outdone by a smaller one stays so with more primes.
    let mut records: Vec<(i128, u32)> = vec![(1, 1)];
    for prime in (2..60).filter(|number| miller_rabin(*number)).map(i128::from) {
        let mut all = Vec::new();
        for (number, divisors) in records {
            let multiples = (0..).map(|power| (number * prime.pow(power), divisors * (power + 1)));
            all.extend(multiples.take_while(|(multiple, _)| *multiple <= Span::I64.hi));
        }
        all.sort_unstable();
        records = Vec::new();
        for (number, divisors) in all {
            if records.last().is_none_or(|(_, most)| divisors > *most) {
                records.push((number, divisors));
            }
        }
    }
    records.into_iter().map(|(number, _)| number).collect()
});
