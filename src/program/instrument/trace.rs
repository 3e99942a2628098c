//! What a traced run reports.
//!
//! The words are its steps, whether it ran to its end, and how many blocks it entered; then a block
//! and a count for each of those; and then a site, its outcomes and two sides for each comparison.

const LIMIT_BYTES: usize = 32;
const OUTCOMES: u64 = 7;
/// Among the outcomes: the sides are doubles.
const REAL: u64 = 8;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trace {
    /// How many blocks it entered, in libraries too. It is the same on every run.
    pub work: u64,
    /// False if it was ended at the runtime's limit on work.
    pub is_whole: bool,
    /// Each block of the author's own that ran, and how often.
    pub blocks: Vec<(usize, u64)>,
    pub comparisons: Vec<Comparison>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Comparison {
    pub site: u64,
    /// A bit each for less, equal and greater.
    pub outcomes: u8,
    /// Those that were nearest without being equal, if there were any.
    pub sides: Sides,
}

/// Reals are rounded, since inputs are changed by whole steps.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sides {
    pub left: i128,
    pub right: i128,
    pub distance: f64,
}

impl Comparison {
    pub const ALL_OUTCOMES: u8 = OUTCOMES as u8;

    fn read([site, outcomes, left, right]: [u64; 4]) -> Comparison {
        let sides = if outcomes & REAL == 0 {
            let [left, right] = [left, right].map(|side| i128::from(side as i64));
            Sides { left, right, distance: left.abs_diff(right) as f64 }
        } else {
            let [left, right] = [left, right].map(f64::from_bits);
            let whole = |side: f64| i128::from(side.round() as i64);
            Sides { left: whole(left), right: whole(right), distance: (left - right).abs() }
        };
        Comparison { site, outcomes: (outcomes & OUTCOMES) as u8, sides }
    }
}

impl Trace {
    /// The stdin for a run that ends after about `most_work` steps of an interpreter, or what a
    /// compiled program does in that time. The runtime reads a tab for each bit of that, among
    /// blanks, which a program that maps the whole file passes over.
    pub fn stdin(input: &[u8], most_work: u64) -> Vec<u8> {
        let mut limit = [b' '; LIMIT_BYTES];
        limit[..(most_work.max(1).ilog2() as usize).min(LIMIT_BYTES)].fill(b'\t');
        [&limit, input].concat()
    }

    /// The input within such a stdin.
    pub fn input_of(stdin: &[u8]) -> &[u8] {
        stdin.get(LIMIT_BYTES..).unwrap_or_default()
    }

    pub fn read(report: &[u64]) -> Option<Trace> {
        let ([work, is_whole, blocks], rest) = report.split_first_chunk()?;
        let (blocks, comparisons) = rest.split_at_checked((*blocks as usize).checked_mul(2)?)?;
        let blocks = blocks.as_chunks().0.iter().map(|[block, count]| (*block as usize, *count));
        Some(Trace {
            work: *work,
            is_whole: *is_whole != 0,
            blocks: blocks.collect(),
            comparisons: comparisons.as_chunks().0.iter().copied().map(Comparison::read).collect(),
        })
    }
}
