//! The fast start: a program is loaded once, and each run is a fork of it.
//!
//! The warm process is `server.c`, linked into a compiled program, or `server.py`. It has a channel
//! as descriptor 3, and shares its three streams with the runner. It first sends its process id.
//! For each command line that it then receives, with a NUL after every word, it forks, waits, and
//! answers with the child's wait status, microseconds of CPU time, peak kilobytes, and whether the
//! child left processes behind. Each number is 64 bits in the machine's order.

use std::ffi::OsString;
use std::io;
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::helper::Helper;
use super::watch::{Outcome, TICK, watch};
use super::{Census, Channel, Ended, Received};
use crate::program::backend::streams::Streams;
use crate::program::{Limits, Program, ProgramError, interrupt};

pub const C_SERVER: &str = include_str!("server.c");
const PYTHON_SERVER: &str = include_str!("server.py");

/// A longer command line would not fit the servers' buffers.
const LONGEST_COMMAND: usize = 16 << 10;
const MOST_SERVERS: usize = 8;
/// How many ticks a server may take to load.
const LOADING_TICKS: u32 = 3000;

/// How a program becomes a warm process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Forking {
    /// `server.c` is linked in.
    Linked,
    /// The word at this index is a Python script.
    Python(usize),
}

/// What cannot change once a server has started.
#[derive(Debug)]
struct Key {
    program: Program,
    words: usize,
    memory: u64,
    output: u64,
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        Arc::ptr_eq(&self.program.0, &other.program.0)
            && (self.words, self.memory, self.output) == (other.words, other.memory, other.output)
    }
}

/// One runner's warm processes, the most recently used last. `None` marks a program that has to
/// start cold.
#[derive(Debug, Default)]
pub struct Pool(Vec<(Key, Option<Server>)>);

impl Pool {
    /// Gives `None` where the run has to be made cold instead.
    pub fn run(
        &mut self,
        executable: &Path,
        program: &Program,
        words: &[OsString],
        input: &[u8],
        streams: &Streams,
        limits: &Limits,
    ) -> Result<Option<Outcome>, ProgramError> {
        let Some(forking) = program.0.forking else { return Ok(None) };
        let mut command = Vec::new();
        for word in words {
            command.extend_from_slice(word.as_encoded_bytes());
            command.push(0);
        }
        if command.len() > LONGEST_COMMAND {
            return Ok(None);
        }
        let Limits { memory, output, .. } = *limits;
        let key = Key { program: program.clone(), words: words.len(), memory, output };
        let mut server = match self.0.iter().position(|(known, _)| *known == key) {
            Some(index) => self.0.remove(index).1,
            None => Server::start(executable, program, forking, words, streams, limits).ok(),
        };
        let outcome =
            server.as_mut().and_then(|server| server.run(&command, input, streams, limits).ok());
        interrupt::check()?;
        // Dropping the server is what ends a run that is past a limit. The next run starts another.
        if outcome.is_none_or(|outcome| outcome.stopped.is_none()) {
            self.0.push((key, server.filter(|_| outcome.is_some())));
        }
        if self.0.len() > MOST_SERVERS {
            self.0.remove(0);
        }
        Ok(outcome)
    }
}

#[derive(Debug)]
struct Server {
    helper: Helper,
    channel: Channel,
    census: Census,
}

impl Server {
    fn start(
        executable: &Path,
        program: &Program,
        forking: Forking,
        words: &[OsString],
        streams: &Streams,
        limits: &Limits,
    ) -> Result<Server, ProgramError> {
        let helper = Helper::new(executable, &std::env::temp_dir())?;
        let mut launch = program.launch(words.to_vec(), limits, helper.scratch());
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
        for _ in 0..LOADING_TICKS {
            match numbers(&channel)? {
                Some([own]) if own == pid as u64 => {
                    return Ok(Server { helper, channel, census: Census::new(pid) });
                }
                // Behind a wrapper, the server would not be the one to adopt orphans.
                Some(_) => break,
                None => interrupt::check()?,
            }
        }
        Err(io::Error::other("the program did not become a warm process").into())
    }

    fn run(
        &mut self,
        command: &[u8],
        input: &[u8],
        streams: &Streams,
        limits: &Limits,
    ) -> Result<Outcome, ProgramError> {
        streams.load(input)?;
        self.channel.send(command, &[])?;
        let outcome = watch(&mut self.census, streams, limits, || match numbers(&self.channel)? {
            None => Ok(None),
            Some([status, microseconds, kilobytes, 0]) => Ok(Some(Ended {
                status: status as i32,
                cpu: Duration::from_micros(microseconds),
                peak_memory: kilobytes * 1024,
            })),
            Some(_) => Err(io::Error::other("only a cold start accounts for orphans")),
        })?;
        if outcome.stopped.is_none() {
            self.helper.clear_scratch()?;
        }
        Ok(outcome)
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
