//! The period that a sequence settles into, where the evidence is good.

/// An observation, and no proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Period {
    pub length: usize,
    /// The index from which it holds.
    pub start: usize,
    /// How many whole periods were seen.
    pub repeats: usize,
}

/// The period that holds from the earliest start.
pub fn period<T: PartialEq>(values: &[T]) -> Option<Period> {
    // borders[k] is the longest proper border of the last k values, as in Knuth-Morris-Pratt, so
    // their least period is k - borders[k].
    let back = |steps: usize| &values[values.len() - 1 - steps];
    let mut borders = vec![0; values.len() + 1];
    for tail in 2..=values.len() {
        let mut border = borders[tail - 1];
        while border > 0 && back(border) != back(tail - 1) {
            border = borders[border];
        }
        borders[tail] = border + usize::from(back(border) == back(tail - 1));
    }
    (1..=values.len()).rev().find_map(|tail| {
        let length = tail - borders[tail];
        let period = Period { length, start: values.len() - tail, repeats: tail / length };
        is_convincing(period, tail).then_some(period)
    })
}

fn is_convincing(Period { length, start, repeats }: Period, tail: usize) -> bool {
    let matches = tail - length;
    repeats >= 3
        && match length {
            _ if start == 0 => matches >= 4,
            // Rare values, such as the powers of 3, leave long runs of the common one.
            1 => matches >= 8 && tail >= 3 * start,
            _ => matches >= 8 && tail >= start || matches >= 32 && 2 * tail >= start,
        }
}
