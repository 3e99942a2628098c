//! Patterns of letters, for strings and grids.

use crate::format::choices::Choices;
use crate::format::deadline::until_late;

/// Tells an ASCII capital from its small letter.
const CASE_BIT: u8 = 0x20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Letters {
    Uniform,
    /// The letter with this index, throughout.
    Only(usize),
    Alternating,
    /// Some letters far commoner than others.
    Skewed,
    /// The same, drawn anew for each row.
    SkewedRows,
    /// One letter occurs only once or a few times, as pieces do on a board.
    Rare,
    Runs,
    Periodic,
    Mirrored,
    SameRows,
    /// Those of the string before it, as far as they go.
    Copied,
    /// Of two letters, by the parity of the bits of their place and of their row.
    ThueMorse {
        is_complement: bool,
    },
}

/// Up to four letters, which the strings of one test share.
#[derive(Debug, Clone, Copy)]
pub(in crate::format) struct Palette {
    letters: [u8; 4],
    count: usize,
}

impl Palette {
    pub(super) fn any(alphabet: &[u8], choices: &mut dyn Choices) -> Palette {
        let (first, last) = (alphabet[0], alphabet[alphabet.len() - 1]);
        // A mark such as `?` among 26 letters is no rarity in the problem's eyes.
        let marks: Vec<u8> =
            alphabet.iter().copied().filter(|it| !it.is_ascii_alphanumeric()).collect();
        let mut letters = [first; 4];
        for at in 0..letters.len() {
            let previous = letters[at.saturating_sub(1)];
            letters[at] = match choices.below(8) {
                0 => choices.pick(&[first, first, last]),
                1 | 2 if !marks.is_empty() => choices.pick(&marks),
                3 if at > 0 => previous.wrapping_add(1),
                4 if at > 0 && alphabet.contains(&(previous ^ CASE_BIT)) => previous ^ CASE_BIT,
                _ => choices.pick(alphabet),
            };
        }
        Palette { letters, count: choices.pick(&[2, 2, 2, 3, 3, 4]) }
    }

    /// As many letters of this alphabet: its own where it has them.
    pub(super) fn among(self, alphabet: &[u8], choices: &mut dyn Choices) -> Vec<u8> {
        let mut chosen = Vec::new();
        for letter in &self.letters[..self.count] {
            let mut spelt = [*letter, letter ^ CASE_BIT].into_iter();
            let own = spelt.find(|letter| alphabet.contains(letter) && !chosen.contains(letter));
            chosen.push(own.unwrap_or_else(|| choices.pick(alphabet)));
        }
        chosen
    }
}

/// Writes earlier rows over some of `rows`: whole or shifted, and perhaps reversed or shuffled.
pub(super) fn echo<'a>(
    rows: &mut [Vec<u8>],
    earlier: impl Iterator<Item = &'a [u8]>,
    alphabet: &[u8],
    choices: &mut dyn Choices,
) {
    let mut sources: Vec<Vec<u8>> = earlier.map(<[u8]>::to_vec).collect();
    for row in rows {
        if !sources.is_empty() && !choices.one_in(4) {
            let mut source = sources[choices.below(sources.len())].clone();
            match choices.below(8) {
                0 => source.reverse(),
                1 => choices.shuffle(&mut source),
                _ => {}
            }
            // The shorter of the two starts, ends or lies somewhere within the longer.
            let (slack, anywhere) = (source.len().abs_diff(row.len()), choices.one_in(3));
            let shift = if anywhere { choices.below(slack + 1) } else { choices.pick(&[0, slack]) };
            let (from, to) = if source.len() > row.len() { (shift, 0) } else { (0, shift) };
            let spared = choices.below(2 * row.len());
            for (at, (cell, letter)) in row[to..].iter_mut().zip(&source[from..]).enumerate() {
                if at != spared && alphabet.contains(letter) {
                    *cell = *letter;
                }
            }
        }
        sources.push(row.clone());
    }
}

/// A hundred or so letters in the proportions drawn, to pick from.
fn bag(letters: &[u8], choices: &mut dyn Choices) -> Vec<u8> {
    let mut letters = letters.to_vec();
    choices.shuffle(&mut letters);
    letters.truncate(if choices.one_in(3) { 1 + choices.below(3) } else { letters.len() });
    letters
        .into_iter()
        .flat_map(|letter| vec![letter; choices.pick(&[1, 2, 4, 8, 32, 128])])
        .collect()
}

fn drawn(bag: &[u8], width: usize, choices: &mut dyn Choices) -> Vec<u8> {
    let mut letters: Vec<u8> = until_late(0..width).map(|_| choices.pick(bag)).collect();
    letters.resize(width, bag[0]);
    letters
}

impl Letters {
    pub(super) fn any(choices: &mut dyn Choices) -> Letters {
        use Letters::*;
        let only = Only(choices.below(256));
        choices.pick(&[
            Uniform,
            Uniform,
            Skewed,
            Skewed,
            Skewed,
            SkewedRows,
            SkewedRows,
            Rare,
            Rare,
            Rare,
            Rare,
            Rare,
            Rare,
            Runs,
            Periodic,
            Mirrored,
            SameRows,
            Alternating,
            only,
        ])
    }

    pub(super) fn rows(
        self,
        letters: &[u8],
        widths: &[usize],
        choices: &mut dyn Choices,
    ) -> Vec<Vec<u8>> {
        if self == Letters::Rare && letters.len() > 1 {
            return rare(letters, widths, choices);
        }
        let common = bag(letters, choices);
        let widest = widths.iter().copied().max().unwrap_or(0);
        let pattern = match self {
            Letters::Only(index) => vec![letters[index % letters.len()]],
            Letters::Alternating | Letters::ThueMorse { .. } => {
                letters[..letters.len().min(2)].to_vec()
            }
            Letters::Periodic => drawn(letters, 1 + choices.spread(7) as usize, choices),
            Letters::SameRows => drawn(&common, widest, choices),
            _ => Vec::new(),
        };
        let row = |(row, &width): (usize, &usize)| match self {
            Letters::Uniform | Letters::Rare | Letters::Copied => drawn(letters, width, choices),
            Letters::Skewed => drawn(&common, width, choices),
            Letters::SkewedRows => drawn(&bag(letters, choices), width, choices),
            Letters::SameRows => pattern[..width].to_vec(),
            Letters::Only(_) | Letters::Alternating | Letters::Periodic => {
                pattern.iter().cycle().skip(row % pattern.len()).take(width).copied().collect()
            }
            Letters::ThueMorse { is_complement } => {
                let shift = row.count_ones() + u32::from(is_complement);
                let letter =
                    |at: usize| pattern[(at.count_ones() + shift) as usize % pattern.len()];
                (0..width).map(letter).collect()
            }
            Letters::Runs => {
                let mut text = Vec::new();
                while text.len() < width {
                    let end = text.len() + 1 + choices.spread(width as u64) as usize;
                    text.resize(end.min(width), choices.pick(letters));
                }
                text
            }
            Letters::Mirrored => {
                let half = drawn(letters, width.div_ceil(2), choices);
                (0..width).map(|at| half[at.min(width - 1 - at)]).collect()
            }
        };
        until_late(widths).enumerate().map(row).collect()
    }
}

fn rare(letters: &[u8], widths: &[usize], choices: &mut dyn Choices) -> Vec<Vec<u8>> {
    let mut others = letters.to_vec();
    let piece = others.remove(choices.below(letters.len()));
    let background =
        choices.pick(&[Letters::Uniform, Letters::Skewed, Letters::Skewed, Letters::SkewedRows]);
    let mut rows = background.rows(&others, widths, choices);
    for _ in 0..choices.pick(&[1, 1, 1, 2, 2, 3]) {
        // The edges are where indices go wrong.
        let mut place = |count: usize| match choices.below(6) {
            0 => 0,
            1 => count.saturating_sub(1),
            _ => choices.below(count),
        };
        let Some(row) = rows.get_mut(place(widths.len())) else { break };
        let column = place(row.len());
        if let Some(cell) = row.get_mut(column) {
            *cell = piece;
        }
    }
    rows
}
