//! Our side of a warm process: `server.c`, linked into a compiled program, or `server.py`.
//!
//! It has a channel as descriptor 3, and shares its three streams with the runner. It first sends
//! its process id. For each command line that it then receives, with a NUL after every word, it
//! forks, waits, and answers with the child's wait status, microseconds of CPU time, peak
//! kilobytes, and whether the child left processes behind. Each number is 64 bits in the machine's
//! order.

use std::ffi::OsString;
use std::io;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant};

use super::Forking;
use crate::program::backend::linux::helper::Helper;
use crate::program::backend::linux::watch::{TICK, Watch, add_account};
use crate::program::backend::linux::{Channel, Ended, ProcessTree, Received};
use crate::program::backend::streams::Streams;
use crate::program::backend::{Job, Start, Usage};
use crate::program::{ProgramError, interrupt};

pub const C_SERVER: &str = include_str!("server.c");
const PYTHON_SERVER: &str = include_str!("server.py");

/// A longer command line would not fit the servers' buffers.
const LONGEST_COMMAND: usize = 16 << 10;
/// A program that takes longer to load is taken not to be a server at all.
const LOADING_LIMIT: Duration = Duration::from_secs(30);
/// How long to wait for a killed child. After that the server is dropped, which also ends it.
const STOPPING_LIMIT: Duration = Duration::from_millis(200);

/// A command line, as it is sent.
pub struct Command(Vec<u8>);

impl Command {
    /// `None` where it is too long.
    pub fn new(words: &[OsString]) -> Option<Command> {
        let mut bytes = Vec::new();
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
    tree: ProcessTree,
    /// Resident bytes, once the program was loaded.
    loaded_memory: u64,
    /// Whether something of the last run may still be running.
    busy: bool,
}

impl Server {
    pub fn start(
        executable: &Path,
        forking: Forking,
        job: &Job,
        streams: &Streams,
    ) -> Result<Server, ProgramError> {
        let helper = Helper::new(executable, &std::env::temp_dir())?;
        let mut launch = job.program.launch(job.words.to_vec(), &job.limits, helper.scratch());
        match forking {
            Forking::Linked => launch.environment.push(("COUNTERPLAY_WARM".into(), "1".into())),
            Forking::Python(script) => {
                launch.words.splice(script..script, ["-c".into(), PYTHON_SERVER.into()]);
            }
        }
        let (channel, theirs) = Channel::pair(TICK)?;
        streams.load(&[])?;
        let [input, output, errors] = streams.files();
        let pid = helper.start(launch, &[input, output, errors, theirs.as_fd()])?;
        drop(theirs);
        let started = Instant::now();
        while started.elapsed() < LOADING_LIMIT {
            match numbers(&channel)? {
                Some([own]) if own == pid as u64 => {
                    let tree = ProcessTree::new(pid);
                    let loaded_memory = tree.root_memory()?;
                    return Ok(Server { helper, channel, tree, loaded_memory, busy: false });
                }
                // Behind a wrapper, the server would not be the one to adopt orphans.
                Some(_) => break,
                None => interrupt::check_with(job.deadline)?,
            }
        }
        Err(io::Error::other("the program did not become a warm process").into())
    }

    pub fn is_idle(&self) -> bool {
        !self.busy
    }

    /// A fork is not charged for the pages of loaded libraries that it never touches, and a cold
    /// start is. So near the memory limit, only a cold start can tell.
    pub fn may_hide_mle(&self, usage: &Usage, job: &Job) -> bool {
        let headroom = job.limits.memory.checked_sub(usage.peak_memory);
        usage.stopped.is_none() && headroom.is_some_and(|headroom| headroom < self.loaded_memory)
    }

    pub fn fork(
        &mut self,
        command: &Command,
        job: &Job,
        streams: &Streams,
    ) -> Result<Usage, ProgramError> {
        streams.load(job.input)?;
        let watch = Watch::new(streams, job.limits, job.deadline);
        self.channel.send(&command.0, &[])?;
        let mut result = watch.until_end(&mut self.tree, || ended(&self.channel));
        match &mut result {
            Ok(usage) if usage.stopped.is_none() => {}
            Ok(usage) => self.stop().into_iter().for_each(|ended| add_account(usage, ended)),
            Err(ProgramError::OutOfTime) => _ = self.stop(),
            Err(_) => self.busy = true,
        }
        let mut usage = Usage { start: Start::Fork, ..result? };
        if self.is_idle() {
            self.helper.clear_scratch(&mut usage)?;
        }
        Ok(usage)
    }

    /// Ends the child and spares the server, which is dear to load again.
    fn stop(&mut self) -> Option<Ended> {
        self.busy = true;
        let started = Instant::now();
        while started.elapsed() < STOPPING_LIMIT {
            self.tree.kill_children().ok()?;
            if let Some(ended) = ended(&self.channel).ok()? {
                self.busy = false;
                return Some(ended);
            }
        }
        None
    }
}

/// The account of a child, if it comes within a tick.
fn ended(channel: &Channel) -> io::Result<Option<Ended>> {
    match numbers(channel)? {
        None => Ok(None),
        Some([status, microseconds, kilobytes, 0]) => Ok(Some(Ended {
            status: status as i32,
            cpu: Duration::from_micros(microseconds),
            peak_memory: kilobytes * 1024,
        })),
        Some(_) => Err(io::Error::other("only a cold start accounts for orphans")),
    }
}

/// The server's next message, if it comes within a tick.
fn numbers<const N: usize>(channel: &Channel) -> io::Result<Option<[u64; N]>> {
    match channel.receive(&mut [0; 64])? {
        Received::Nothing => Ok(None),
        Received::Message((bytes, _)) if bytes.len() == 8 * N => {
            let (numbers, _) = bytes.as_chunks();
            Ok(Some(std::array::from_fn(|index| u64::from_ne_bytes(numbers[index]))))
        }
        _ => Err(io::Error::other("the warm process has ended")),
    }
}
