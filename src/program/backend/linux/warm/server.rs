//! Our side of a warm process: `server.c`, linked into a compiled program, or `server.py`.
//!
//! It has a channel as descriptor 3, and shares its three streams with the runner. It first sends
//! its process id. For each command line that it then receives, with a NUL after every word, it
//! forks, waits, and answers with the child's wait status, microseconds of CPU time, peak
//! kilobytes, and whether the child left processes behind. Each number is 64 bits in the machine's
//! order. A command line after `=` is followed by one more message, with the two pipes that the
//! child is to have as its standard input and output.
//!
//! `server.py` is first sent its other modules, and knows two more messages. A command line after
//! `+` is for the interpreter that is reused, which is a child that the first such line starts. It
//! answers for itself, with [`REUSED`] as the last number, until it fails or is sent `-`. Then the
//! server answers as for any child.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::time::{Duration, Instant};

use super::channel::Channel;
use crate::program::backend::helper::{Ended, Helper};
use crate::program::backend::linux::ProcessTree;
use crate::program::backend::meter::TICK;
use crate::program::backend::streams::Streams;
use crate::program::backend::watch::{Watch, add_account};
use crate::program::backend::{Forking, Job, Start, Usage};
use crate::program::{Limits, ProgramError, interrupt};

const PYTHON_SERVER: &str = include_str!("python/server.py");
const PYTHON_MODULES: [&str; 4] = [
    include_str!("python/sources.py"),
    include_str!("python/lifetime.py"),
    include_str!("python/restore.py"),
    include_str!("python/reuse.py"),
];

const REUSE: u8 = b'+';
const RETIRE: u8 = b'-';
const ON_PIPES: u8 = b'=';
/// The last number of an answer. With any other, the child left processes behind.
const ENDED: u64 = 0;
const REUSED: u64 = 2;

/// A longer command line would not fit the servers' buffers.
const LONGEST_COMMAND: usize = 16 << 10;
/// A program that takes longer to load is taken not to be a server at all.
const LOADING_LIMIT: Duration = Duration::from_secs(30);
/// How long to wait for a killed child. After that the server is dropped, which also ends it.
const STOPPING_LIMIT: Duration = Duration::from_secs(2);

/// A command line, after the mark that asks for reuse.
pub struct Command(Vec<u8>);

impl Command {
    /// `None` where it is too long.
    pub fn new(words: &[OsString]) -> Option<Command> {
        let mut bytes = vec![REUSE];
        for word in words {
            bytes.extend_from_slice(word.as_encoded_bytes());
            bytes.push(0);
        }
        (bytes.len() <= LONGEST_COMMAND).then_some(Command(bytes))
    }
}

#[derive(Debug)]
pub struct Server {
    helper: Helper,
    channel: Channel,
    pub tree: ProcessTree,
    /// Resident bytes, once the program was loaded.
    loaded_memory: u64,
    /// Whether something of the last run may still be running.
    busy: bool,
    is_python: bool,
    /// The child that is being reused, while there is one.
    interpreter: Option<Interpreter>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Interpreter {
    runs: u32,
    cpu: Duration,
}

enum Answer {
    Ended(Ended),
    Reused(Ended),
}

impl Server {
    pub fn start(
        executable: &Path,
        forking: Forking,
        job: &Job,
        streams: &Streams,
        pipes: Option<[BorrowedFd<'_>; 2]>,
    ) -> Result<Server, ProgramError> {
        let mut helper = Helper::new(executable, &std::env::temp_dir())?;
        let mut launch = job.launch(&helper);
        match forking {
            Forking::Linked => launch.environment.push(("COUNTERPLAY_WARM".into(), "1".into())),
            Forking::Python(script) => {
                launch.words.splice(script..script, ["-c".into(), PYTHON_SERVER.into()]);
            }
        }
        let (channel, theirs) = Channel::pair(TICK)?;
        streams.load(&[])?;
        let [input, output, errors] = streams.files();
        let [input, output] = pipes.unwrap_or([input, output]);
        let pid = helper.start(launch, &[input, output, errors, theirs.as_fd()])?;
        drop(theirs);
        let is_python = matches!(forking, Forking::Python(_));
        if is_python {
            for module in PYTHON_MODULES {
                channel.send(module.as_bytes(), &[])?;
            }
        }
        let started = Instant::now();
        while started.elapsed() < LOADING_LIMIT {
            match numbers(&channel)? {
                Some([own]) if own == pid as u64 => {
                    let tree = ProcessTree::new(pid);
                    let loaded_memory = tree.root_memory()?;
                    return Ok(Server {
                        helper,
                        channel,
                        tree,
                        loaded_memory,
                        busy: false,
                        is_python,
                        interpreter: None,
                    });
                }
                // Behind a wrapper, the server would not be the one to adopt orphans.
                Some(_) => break,
                None => interrupt::check_with(job.deadline)?,
            }
        }
        Err(io::Error::other("the program did not become a warm process").into())
    }

    pub fn is_python(&self) -> bool {
        self.is_python
    }

    pub fn loaded_memory(&self) -> u64 {
        self.loaded_memory
    }

    /// How many runs the present interpreter has made.
    pub fn reused_runs(&self) -> u32 {
        self.interpreter.map_or(0, |interpreter| interpreter.runs)
    }

    pub fn is_idle(&self) -> bool {
        !self.busy
    }

    /// A fork is not charged for the pages of loaded libraries that it never touches, and a cold
    /// start is. So near the memory limit, only a cold start can tell.
    pub fn may_hide_mle(&self, usage: &Usage, limits: &Limits) -> bool {
        let headroom = limits.memory.checked_sub(usage.peak_memory);
        usage.stopped.is_none() && headroom.is_some_and(|headroom| headroom < self.loaded_memory)
    }

    pub fn fork(
        &mut self,
        command: &Command,
        job: &Job,
        streams: &Streams,
    ) -> Result<Usage, ProgramError> {
        self.retire_interpreter()?;
        if self.busy {
            interrupt::check()?;
            return Err(io::Error::other("the reused interpreter could not be stopped").into());
        }
        self.helper.scratch.load(job, streams)?;
        let watch = Watch::new(streams, job.limits, job.deadline);
        self.channel.send(&command.0[1..], &[])?;
        let result = watch.until_end(&mut self.tree, || match answer(&self.channel)? {
            Some(Answer::Ended(ended)) => Ok(Some(ended)),
            Some(Answer::Reused(_)) => Err(io::Error::other("the warm process is out of step")),
            None => Ok(None),
        });
        Ok(Usage { start: Start::Fork, ..self.finish(result, Some((job, streams)))? })
    }

    /// Starts a child, and leaves it running until [`Server::finish_on_pipes`].
    pub fn fork_on_pipes(
        &mut self,
        command: &Command,
        streams: &Streams,
        pipes: [BorrowedFd<'_>; 2],
    ) -> Result<(), ProgramError> {
        streams.load(&[])?;
        self.channel.send(&[&[ON_PIPES], &command.0[1..]].concat(), &[])?;
        Ok(self.channel.send(&[ON_PIPES], &pipes)?)
    }

    /// Readable once the child has ended.
    pub fn answers(&self) -> BorrowedFd<'_> {
        self.channel.as_fd()
    }

    pub fn finish_on_pipes(&mut self, mut usage: Usage) -> Result<Usage, ProgramError> {
        if usage.stopped.is_none() {
            let Some(Answer::Ended(ended)) = answer(&self.channel)? else {
                return Err(io::Error::other("the warm process is out of step").into());
            };
            add_account(&mut usage, ended);
        }
        Ok(Usage { start: Start::Fork, ..self.finish(Ok(usage), None)? })
    }

    /// Runs the script in the reused interpreter, for a CPU time of `time` at most. Gives `None`
    /// where the interpreter exited instead.
    pub fn reuse(
        &mut self,
        command: &Command,
        job: &Job,
        time: Duration,
        streams: &Streams,
    ) -> Result<Option<Usage>, ProgramError> {
        let before = self.interpreter.take().unwrap_or_default();
        self.helper.scratch.load(job, streams)?;
        let mut watch = Watch::new(streams, Limits { time, ..job.limits }, job.deadline);
        watch.earlier_cpu = Some(before.cpu);
        self.channel.send(&command.0, &[])?;
        let result = watch.until_end(&mut self.tree, || {
            Ok(answer(&self.channel)?.map(|answer| match answer {
                Answer::Ended(ended) => ended,
                Answer::Reused(ended) => {
                    let cpu = before.cpu + ended.cpu;
                    self.interpreter = Some(Interpreter { runs: before.runs + 1, cpu });
                    ended
                }
            }))
        });
        let sampled_cpu = result.as_ref().map_or(Duration::ZERO, |usage| usage.cpu);
        let usage = Usage { start: Start::Reuse, ..self.finish(result, Some((job, streams)))? };
        // The kernel's account of a stopped interpreter covers all its runs.
        Ok(match self.interpreter {
            Some(after) => Some(Usage { cpu: after.cpu - before.cpu, ..usage }),
            None if usage.stopped.is_some() => Some(Usage { cpu: sampled_cpu, ..usage }),
            None => None,
        })
    }

    pub fn retire_interpreter(&mut self) -> Result<(), ProgramError> {
        if self.interpreter.take().is_some() {
            self.channel.send(&[RETIRE], &[])?;
            if answer(&self.channel)?.is_none() {
                self.stop();
            }
        }
        Ok(())
    }

    /// Stops the run if it has not ended, and tidies up after it.
    fn finish(
        &mut self,
        result: Result<Usage, ProgramError>,
        run: Option<(&Job, &Streams)>,
    ) -> Result<Usage, ProgramError> {
        let mut usage = match result {
            Ok(usage) => usage,
            Err(error) => {
                self.busy = true;
                if error == ProgramError::OutOfTime && self.stop().is_some() {
                    self.helper.scratch.clear(&mut Usage::default(), None)?;
                }
                return Err(error);
            }
        };
        if usage.stopped.is_some()
            && let Some(ended) = self.stop()
        {
            add_account(&mut usage, ended);
        }
        // An interpreter that is still there has written no file.
        if self.is_idle() && self.interpreter.is_none() {
            self.helper.scratch.clear(&mut usage, run)?;
        }
        Ok(usage)
    }

    /// Ends the child and spares the server, which is dear to load again. Where that fails, the
    /// server stays busy.
    fn stop(&mut self) -> Option<Ended> {
        self.busy = true;
        let started = Instant::now();
        while started.elapsed() < STOPPING_LIMIT && interrupt::requested().is_none() {
            self.tree.kill_children().ok()?;
            if let Some(Answer::Ended(ended)) = answer(&self.channel).ok()? {
                self.busy = false;
                return Some(ended);
            }
        }
        None
    }
}

/// The account of a run, if it comes within a tick.
fn answer(channel: &Channel) -> io::Result<Option<Answer>> {
    let Some([status, microseconds, kilobytes, kind]) = numbers(channel)? else { return Ok(None) };
    let cpu = Duration::from_micros(microseconds);
    let ended = Ended { status: status as i32, cpu, peak_memory: kilobytes * 1024 };
    match kind {
        ENDED => Ok(Some(Answer::Ended(ended))),
        REUSED => Ok(Some(Answer::Reused(ended))),
        _ => Err(io::Error::other("only a cold start accounts for orphans")),
    }
}

/// The server's next message, if it comes within a tick.
fn numbers<const N: usize>(channel: &Channel) -> io::Result<Option<[u64; N]>> {
    match channel.receive(&mut [0; 64])? {
        None => Ok(None),
        Some(bytes) if bytes.len() == 8 * N => {
            let (numbers, _) = bytes.as_chunks();
            Ok(Some(std::array::from_fn(|index| u64::from_ne_bytes(numbers[index]))))
        }
        _ => Err(io::Error::other("the warm process has ended")),
    }
}
