//! From how a program ended to what a judge would say.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{fmt, io};

use serde::Serialize;

use crate::program::backend::linux::watch::{Outcome, Stopped};
use crate::program::backend::streams::Streams;
use crate::text::{clip, escape, units};

/// How much of the end of stderr is searched for a cause, and how much of it is shown.
const SEARCHED_BYTES: u64 = 32 << 10;
const SHOWN_LINES: usize = 20;
const SHOWN_CHARACTERS: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// CPU time of the program and all that it starts.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes on stdout, and as many on stderr.
    pub output: u64,
}

impl Limits {
    pub const fn new(time: Duration, memory: u64) -> Limits {
        Limits { time, memory, output: 64 << 20 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[allow(clippy::upper_case_acronyms)]
pub enum Verdict {
    WA,
    RE,
    TLE,
    MLE,
    OLE,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub verdict: Verdict,
    /// Reads on from the program's name: "ended by SIGSEGV", "used more than 256 MB".
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
    /// We ended it, at a limit.
    Stopped,
}

#[derive(Debug, Clone)]
pub struct Run {
    /// Never WA, which takes a comparison.
    pub fault: Option<Fault>,
    pub exit: Exit,
    /// After an OLE, only the beginning.
    pub stdout: Vec<u8>,
    /// Escaped: the end of stderr, or the head of a sanitizer's report.
    pub stderr: String,
    pub cpu: Duration,
    pub peak_memory: u64,
    /// Whether it really was forked from a warm process.
    pub warm: bool,
}

impl Run {
    /// `stated` are the limits that the user knows, and `enforced` those with the allowance for the
    /// program's runtime.
    pub(in crate::program) fn judge(
        outcome: Outcome,
        streams: &Streams,
        stated: &Limits,
        enforced: &Limits,
    ) -> io::Result<Run> {
        let Outcome { ended, stopped } = outcome;
        let status = ExitStatus::from_raw(ended.status);
        let exit = match (stopped, status.code()) {
            (Some(_), _) => Exit::Stopped,
            (None, Some(code)) => Exit::Status(code),
            (None, None) => Exit::Signal(status.signal().unwrap_or_default()),
        };
        let failed = exit != Exit::Status(0);
        let errors = escape(streams.errors.tail(SEARCHED_BYTES)?);
        let report = if failed { sanitizer_report(&errors) } else { None };
        let overflowing = streams.overflowing(enforced.output)?;

        let (memory, time) = (|| units::size(stated.memory), || units::duration(enforced.time));
        let fault = |verdict, reason| Some(Fault { verdict, reason });
        let fault = if let Some(stream) = overflowing {
            let limit = units::size(enforced.output);
            fault(Verdict::OLE, format!("wrote more than {limit} to {stream}"))
        } else if exit == Exit::Signal(libc::SIGXFSZ) {
            let limit = units::size(enforced.output);
            fault(Verdict::OLE, format!("wrote more than {limit} to a file"))
        } else if ended.peak_memory > enforced.memory {
            fault(Verdict::MLE, format!("used more than {}", memory()))
        } else if ran_out_of_memory(&errors, failed) {
            fault(Verdict::MLE, format!("ran out of memory, with a limit of {}", memory()))
        } else if let Some((headline, _)) = report {
            fault(Verdict::RE, format!("stopped by a sanitizer: {}", clip(headline, 160)))
        } else if ended.cpu > enforced.time {
            fault(Verdict::TLE, format!("used more than {} of CPU time", time()))
        } else {
            match exit {
                Exit::Status(0) => None,
                Exit::Status(code) => fault(Verdict::RE, format!("exit status {code}")),
                Exit::Signal(signal) => fault(Verdict::RE, format!("ended by {}", name(signal))),
                Exit::Stopped => {
                    debug_assert_eq!(stopped, Some(Stopped::Waiting));
                    fault(Verdict::TLE, format!("slept or waited for more than {}", time()))
                }
            }
        };
        let kept = if overflowing.is_some() { enforced.output.min(64 << 10) } else { u64::MAX };
        Ok(Run {
            fault,
            exit,
            stdout: streams.output.head(kept)?,
            stderr: report.map_or_else(|| last_lines(&errors), |(_, report)| first_lines(report)),
            cpu: ended.cpu,
            peak_memory: ended.peak_memory,
            warm: false,
        })
    }
}

fn name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal).map_or(format!("signal {signal}"), str::to_owned)
}

/// Whether a runtime's last words say that an allocation was refused.
fn ran_out_of_memory(errors: &str, failed: bool) -> bool {
    // Java exits with 0 when the thread that died was not the main one.
    let java =
        |line: &str| line.starts_with("Exception") && line.contains(" java.lang.OutOfMemoryError");
    let others = |line: &str| {
        line.starts_with("FATAL ERROR: ") && line.ends_with("out of memory")
            || line == "RangeError: Array buffer allocation failed"
            || line.starts_with("memory allocation of ") && line.ends_with(" bytes failed")
            || line.starts_with("SUMMARY: AddressSanitizer: out-of-memory")
            || line.starts_with("SUMMARY: AddressSanitizer: allocation-size-too-big")
    };
    let last = errors.trim_end().lines().next_back().unwrap_or_default();
    let python = last.split(':').next().is_some_and(|error| error.ends_with("MemoryError"))
        && errors.contains("Traceback (most recent call last)");
    errors.lines().any(java)
        || failed && (python || last.ends_with(" std::bad_alloc") || errors.lines().any(others))
}

/// The headline and the text of a report by ASan, UBSan or libstdc++'s checked containers.
fn sanitizer_report(errors: &str) -> Option<(&str, &str)> {
    let (start, mark) = ["==ERROR: ", ": runtime error: ", "\nError: attempt to "]
        .into_iter()
        .find_map(|mark| Some((errors.find(mark)? + 1, mark)))?;
    let report = &errors[errors[..start].rfind('\n').map_or(0, |end| end + 1)..];
    let genuine = report.contains("Sanitizer") || report.contains("Objects involved in");
    let line = report.lines().next().filter(|_| genuine)?;
    let headline = line.split_once(mark).map_or(line, |(_, rest)| rest);
    // Addresses differ from run to run.
    let cuts = [" on address", " on unknown address", " on 0x"];
    let end = cuts.into_iter().find_map(|cut| headline.find(cut)).unwrap_or(headline.len());
    Some((&headline[..end], report))
}

pub(in crate::program) fn first_lines(text: &str) -> String {
    let text = text.trim_end();
    let end = text.match_indices('\n').nth(SHOWN_LINES - 1).map_or(text.len(), |(end, _)| end);
    let more = if end < text.len() { "\n…" } else { "" };
    format!("{}{more}", clip(&text[..end], SHOWN_CHARACTERS))
}

fn last_lines(text: &str) -> String {
    let text = text.trim_end();
    let by_lines = text.rmatch_indices('\n').nth(SHOWN_LINES - 1).map_or(0, |(start, _)| start);
    match by_lines.max(text.ceil_char_boundary(text.len().saturating_sub(SHOWN_CHARACTERS))) {
        0 => text.to_owned(),
        start => format!("…{}", &text[start..]),
    }
}
