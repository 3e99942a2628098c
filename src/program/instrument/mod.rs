//! Second builds of a program, which say what it did: a generator's draws, or a solution's trace.
//!
//! Such a build writes one report to stdout, among whatever else it prints: [`MARK`], a count, and
//! so many words. Each is 64 bits in the machine's order. It needs no other channel, so it starts
//! in every way that the plain build does.

pub(super) mod assembly;
mod trace;

pub use trace::{Comparison as TracedComparison, Sides, Trace};

use std::ops::Range;

use super::Program;

/// Its bytes are no UTF-8, so no program's text holds it.
const MARK: u64 = 0xF5C0_F7E9_C1A7_FBFE;

/// The file in a build's folder that has a row of line numbers for each block.
pub(super) const LINES: &str = "lines";
pub(super) const RANDOM_HEADER: &str = include_str!("c/random.h");
pub(super) const PYTHON_REWRITER: &str = include_str!("python/rewrite.py");
/// The functions that both C runtimes replace: three clocks of C, two of C++, and `random_device`.
const WRAPPED: &str = "time clock gettimeofday _ZNSt6chrono3_V212steady_clock3nowEv
    _ZNSt6chrono3_V212system_clock3nowEv _ZNSt13random_device9_M_getvalEv";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Instrument {
    /// Its random numbers come from a script on stdin, and are reported.
    Draws,
    /// It reports the blocks that it ran, and what it compared.
    Trace,
}

#[derive(Debug, Clone)]
pub struct Instrumented {
    pub program: Program,
    /// For each block of a traced program, its lines in the source.
    pub lines: Vec<Vec<u32>>,
}

impl Instrument {
    pub(super) fn name(self) -> &'static str {
        match self {
            Instrument::Draws => "draws",
            Instrument::Trace => "trace",
        }
    }

    pub(super) fn c_runtime(self) -> &'static str {
        match self {
            Instrument::Draws => concat!(include_str!("c/common.c"), include_str!("c/draws.c")),
            Instrument::Trace => concat!(include_str!("c/common.c"), include_str!("c/trace.c")),
        }
    }

    pub(super) fn python_runtime(self) -> &'static str {
        match self {
            Instrument::Draws => include_str!("python/counterplay_draws.py"),
            Instrument::Trace => include_str!("python/counterplay_trace.py"),
        }
    }

    /// The flag that sends calls to the C runtime.
    pub(super) fn wrapping(self) -> String {
        let own = if self == Instrument::Draws { "rand srand" } else { "" };
        let names = WRAPPED.split_whitespace().chain(own.split_whitespace());
        names.fold("-Wl".to_owned(), |flag, name| flag + ",--wrap=" + name)
    }
}

/// Where the report is in what a program printed.
pub(super) fn report_in(stdout: &[u8]) -> Option<Range<usize>> {
    let start = stdout.windows(8).rposition(|bytes| bytes == MARK.to_ne_bytes())?;
    let (words, _) = stdout[start + 8..].as_chunks();
    let count = usize::try_from(u64::from_ne_bytes(*words.first()?)).ok()?;
    (count < words.len()).then(|| start..start + 8 * (count + 2))
}

/// Cuts the report out of what a program printed, and gives its words.
pub fn take_report(stdout: &mut Vec<u8>) -> Option<Vec<u64>> {
    let report: Vec<u8> = stdout.drain(report_in(stdout)?).collect();
    Some(report.as_chunks().0[2..].iter().copied().map(u64::from_ne_bytes).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_cut_out_wherever_buffering_has_put_it() {
        let report = [MARK, 2, 7, 9].map(u64::to_ne_bytes).concat();
        let mut stdout = [b"1 2", &report[..], b" 3\n"].concat();
        assert_eq!((take_report(&mut stdout), &stdout[..]), (Some(vec![7, 9]), &b"1 2 3\n"[..]));
        assert_eq!(take_report(&mut report[..30].to_vec()), None);
    }
}
