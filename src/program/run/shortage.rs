//! Failures that come from the machine or from inherited limits, and are not the program's fault.

use std::io;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::{Resource, getrlimit};

use super::stderr::Stderr;
use crate::program::backend::Usage;
use crate::program::backend::streams::Streams;
use crate::program::error::{NO_DESCRIPTORS, NO_DISK, NO_MEMORY, NO_PROCESSES};
use crate::program::{Exit, Limits, Program, ProgramError, Run, Verdict};
use crate::text::units;

/// Under `ulimit -v`, a program needs this many times its memory limit before a refusal is its own
/// fault: a vector that doubles holds its old and its new block, and touches only half of the new.
const ADDRESS_SPACE_FACTOR: u64 = 3;

/// What runtimes say when they cannot get the memory to start at all.
const CANNOT_START: [&str; 6] = [
    "Error occurred during initialization of VM",
    "There is insufficient memory for the Java Runtime Environment",
    "ReserveShadowMemoryRange failed",
    "failed to map segment from shared object",
    "Failed to reserve virtual memory for CodeRange",
    "OpenBLAS error: Memory allocation still failed",
];

/// What Python, Java and OpenBLAS say when they cannot start a thread.
const NO_THREAD: [&str; 4] = [
    ": can't start new thread",
    "OutOfMemoryError: unable to create native thread",
    "OutOfMemoryError: unable to create new native thread",
    "blas_thread_init: pthread_create failed",
];

/// How much of stdout is searched. The JVM writes its last words there.
const SEARCHED_BYTES: usize = 4 << 10;

/// The inherited hard limit. It is needed after every run, so it is asked for once.
static LARGEST_FILE: LazyLock<Option<u64>> = LazyLock::new(|| getrlimit(Resource::Fsize).maximum);

/// The shortage that explains how a run went, if one does.
pub fn find(
    run: &Run,
    usage: &Usage,
    streams: &Streams,
    limits: &Limits,
) -> io::Result<Option<String>> {
    // A program may not notice that a write was refused, so these two apply after any ending.
    if usage.filled_disk && usage.largest_file <= limits.output {
        return Ok(Some(NO_DISK.into()));
    }
    if let Some(most) = *LARGEST_FILE
        && most <= limits.output
        && (usage.largest_file.max(streams.output.size()?).max(streams.errors.size()?) >= most
            || run.fault.as_ref().is_some_and(|fault| fault.verdict == Verdict::OLE))
    {
        return Ok(Some(format!("`ulimit -f` allows files of only {}", units::size(most))));
    }
    let crashed = run.thread_crashed || !matches!(run.exit, Exit::Status(0) | Exit::Stopped);
    if !crashed || usage.peak_memory > limits.memory {
        return Ok(None);
    }

    let stderr = Stderr::read(&streams.errors, run.thread_crashed)?;
    Ok(if usage.oom_killed {
        Some(format!("{NO_MEMORY}, and the kernel killed the program below its limit"))
    } else if stderr.reports(libc::ENOSPC) || stderr.reports(libc::EDQUOT) {
        Some(NO_DISK.into())
    } else if stderr.reports(libc::EMFILE) || stderr.reports(libc::ENFILE) {
        Some(NO_DESCRIPTORS.into())
    } else {
        cpu_shortage(run, limits).or_else(|| memory_shortage(run, &stderr, limits))
    })
}

pub fn error(program: &Program, cause: &str, run: &Run) -> ProgramError {
    let message = format!("{} could not run: {cause}\n{}", program.name(), run.stderr);
    ProgramError::Failed(message.trim_end().into())
}

fn cpu_shortage(run: &Run, limits: &Limits) -> Option<String> {
    let most = Duration::from_secs(getrlimit(Resource::Cpu).current?);
    // The kernel counts by sampling, so on a busy machine it strikes early.
    let reached = run.cpu >= most / 2 && run.cpu <= limits.time;
    (reached && matches!(run.exit, Exit::Signal(libc::SIGXCPU | libc::SIGKILL)))
        .then(|| format!("`ulimit -t` allows only {} of CPU time", units::duration(most)))
}

/// A thread needs both a process slot and address space for its stack.
fn memory_shortage(run: &Run, stderr: &Stderr, limits: &Limits) -> Option<String> {
    let inherited = [(Resource::As, "-v"), (Resource::Data, "-d")]
        .into_iter()
        .filter_map(|(resource, flag)| Some((getrlimit(resource).current?, flag)))
        .min();
    let ulimit = inherited.map(|(most, flag)| {
        format!("`ulimit {flag}` allows only {} of address space", units::size(most))
    });
    if stderr.mentions(&NO_THREAD) || stderr.reports(libc::EAGAIN) {
        let other = ulimit.unwrap_or_else(|| "there is no memory for a thread's stack".into());
        return Some(format!("{NO_PROCESSES}, or {other}"));
    }
    let stdout = String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(SEARCHED_BYTES)]);
    if stderr.mentions(&CANNOT_START) || CANNOT_START.iter().any(|words| stdout.contains(words)) {
        let cause = ulimit.unwrap_or_else(|| format!("{NO_MEMORY}, or {NO_PROCESSES}"));
        return Some(format!("its runtime cannot start: {cause}"));
    }
    let needed = limits.memory.saturating_mul(ADDRESS_SPACE_FACTOR);
    let tight = inherited.is_some_and(|(most, _)| most < needed);
    // A stack that cannot grow and a null result from `malloc` both end in SIGSEGV.
    let refused = stderr.reports_refused_allocation()
        || stderr.reports(libc::ENOMEM)
        || run.exit == Exit::Signal(libc::SIGSEGV);
    if tight && refused {
        let limit = units::size(limits.memory);
        return ulimit.map(|ulimit| format!("{ulimit}, too little for a memory limit of {limit}"));
    }
    None
}
