//! A worker process, seen from outside.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{self, Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rustix::process::{Resource, getrlimit};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::wire::{self, NO_THREAD, OUT_OF_TIME, Program, Summary, WORKER_FLAG};
use super::worker::TOP_LEVEL_ADDRESS_SPACE;
use super::{cannot_run, hints};
use crate::problem::OpenError;
use crate::program::{KILLED, describe, interrupt};
use crate::text::{clip, escape, escape_line, units};

/// How long a wait for the worker may go without a look at Ctrl-C and the deadline.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A write times out only when it stalls, so a large request goes in pieces of this many bytes.
const WRITE_CHUNK: usize = 64 << 10;

static WORKER_PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Names the executable that serves as a worker, where it is not the current one, as in a test.
/// Only the first call counts.
pub fn set_worker_program(path: impl Into<PathBuf>) {
    WORKER_PROGRAM.get_or_init(|| path.into());
}

/// Why a worker stopped answering.
pub enum Death {
    Interrupted,
    /// The caller's deadline passed.
    Deadline,
    /// The case used up its CPU time.
    Time,
    Memory,
    Stack,
    /// By the kernel or by someone else.
    Killed,
    /// It could not start.
    NoThread,
    /// There was none, and this is why no new one could be had.
    Unstarted(String),
    /// No fault of the rules, as far as we can tell.
    Other(String),
}

impl Death {
    /// What the rules did.
    pub fn describe(&self) -> &str {
        match self {
            Death::Interrupted => "interrupted",
            Death::Deadline => "the time ran out",
            Death::Time => "the rules spent too long inside built-in functions",
            Death::Memory => "the rules ran out of memory",
            Death::Stack => "the rules nested values or calls too deeply",
            Death::Killed => "the rules' process was killed, as when the machine is out of memory",
            Death::NoThread => hints::NO_THREAD,
            Death::Unstarted(cause) | Death::Other(cause) => cause,
        }
    }

    /// The error for a worker that died before it had run the top level of the file at `path`.
    fn at_top_level(&self, path: &str) -> OpenError {
        let address_space = getrlimit(Resource::As).maximum.unwrap_or(u64::MAX);
        match self {
            Death::Killed => cannot_run(path, KILLED),
            Death::NoThread | Death::Other(_) => cannot_run(path, self.describe()),
            Death::Memory if address_space < TOP_LEVEL_ADDRESS_SPACE => {
                let most = units::size(address_space);
                cannot_run(path, &format!("`ulimit -v` allows only {most} of address space"))
            }
            _ => {
                format!("the top level of {} failed: {}", escape_line(path), self.describe()).into()
            }
        }
    }
}

pub struct Worker {
    child: Child,
    socket: BufReader<Interruptible>,
    buffer: Vec<u8>,
}

impl Worker {
    /// Starts a worker and runs the top level of the rules in it.
    pub fn start(
        program: &Program,
        deadline: Option<Instant>,
    ) -> Result<(Worker, Summary), OpenError> {
        let path = &program.path;
        let mut worker = Worker::spawn().map_err(|error| cannot_run(path, &describe(&error)))?;
        worker.set_deadline(deadline);
        match worker.send(program).and_then(|()| worker.receive::<Result<Summary, String>>()) {
            Ok(summary) => Ok((worker, summary?)),
            Err(_) => Err(worker.end().at_top_level(path)),
        }
    }

    fn spawn() -> io::Result<Worker> {
        let program = WORKER_PROGRAM.get().cloned().map_or_else(std::env::current_exe, Ok)?;
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(POLL_INTERVAL))?;
        ours.set_write_timeout(Some(POLL_INTERVAL))?;
        let child = Command::new(program)
            .args([WORKER_FLAG, &process::id().to_string()])
            .env("RUST_BACKTRACE", "0")
            .env("RUST_LIB_BACKTRACE", "0")
            .stdin(OwnedFd::from(theirs))
            // `print` in the rules is a debugging aid, and must stay out of our stdout.
            .stdout(io::stderr().as_fd().try_clone_to_owned()?)
            .stderr(Stdio::piped())
            // A terminal sends Ctrl-C to a whole group. We end the worker ourselves.
            .process_group(0)
            .spawn()?;
        let socket = BufReader::new(Interruptible { socket: ours, deadline: None });
        Ok(Worker { child, socket, buffer: Vec::new() })
    }

    /// Sending and receiving fail from this moment on.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.socket.get_mut().deadline = deadline;
    }

    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.buffer.clear();
        wire::write(message, &mut self.buffer);
        self.socket.get_mut().write_all(&self.buffer)
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        wire::read(&mut self.socket, &mut self.buffer)
    }

    /// Ends a worker that failed to answer, and finds out why.
    pub fn end(mut self) -> Death {
        if let Some(reason) = reason_to_stop(self.socket.get_ref().deadline) {
            return reason;
        }
        // A process that is already exiting keeps its status, whatever signal comes next.
        let _ = self.child.kill();
        let status = match self.child.wait() {
            Ok(status) => status,
            Err(error) => return Death::Other(format!("the rules' process was lost: {error}")),
        };
        let mut last_words = String::new();
        if let Some(stderr) = self.child.stderr.take() {
            let _ = stderr.take(4096).read_to_string(&mut last_words);
        }
        let says = |signs: &[&str]| signs.iter().any(|sign| last_words.contains(sign));
        if status.code() == Some(OUT_OF_TIME) {
            Death::Time
        } else if status.code() == Some(NO_THREAD) {
            Death::NoThread
        } else if says(&["overflowed its stack"]) {
            Death::Stack
        } else if says(&["memory allocation", "out of memory", "overflow", "u32::MAX", "non-null"])
            // Starlark's dict writes through a null pointer when it cannot grow.
            || status.signal() == Some(libc::SIGSEGV) && last_words.is_empty()
        {
            Death::Memory
        } else if status.signal() == Some(libc::SIGKILL) && last_words.is_empty() {
            Death::Killed
        } else {
            let last_words = escape(&*clip(last_words.trim(), 400));
            Death::Other(format!("the rules' process ended ({status}): {last_words}"))
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Why nobody should wait for a worker any longer, if that is so.
pub fn reason_to_stop(deadline: Option<Instant>) -> Option<Death> {
    if interrupt::requested().is_some() {
        return Some(Death::Interrupted);
    }
    deadline.is_some_and(|deadline| Instant::now() >= deadline).then_some(Death::Deadline)
}

/// A socket that waits until Ctrl-C or the deadline.
struct Interruptible {
    socket: UnixStream,
    deadline: Option<Instant>,
}

impl Interruptible {
    fn retry(
        &mut self,
        mut transfer: impl FnMut(&mut UnixStream) -> io::Result<usize>,
    ) -> io::Result<usize> {
        while reason_to_stop(self.deadline).is_none() {
            match transfer(&mut self.socket) {
                Err(error) if is_pause(&error) => {}
                result => return result,
            }
        }
        Err(io::Error::other("stopped waiting"))
    }
}

impl Read for Interruptible {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.retry(|socket| socket.read(into))
    }
}

impl Write for Interruptible {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(|socket| socket.write(&bytes[..bytes.len().min(WRITE_CHUNK)]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn is_pause(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}
