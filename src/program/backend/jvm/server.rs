//! Our side of `Server.java`.
//!
//! It shares its three streams with the runner, reads orders from descriptor 3 and answers on 4.
//! An order is the number of arguments, and then each one's length and bytes. An answer is an exit
//! status, microseconds, and the state of the JVM; one comes unasked, once it has loaded. Each
//! number is 32 bits with the highest byte first.

use std::ffi::{OsStr, OsString};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use crate::program::backend::helper::{Ended, Helper};
use crate::program::backend::meter::TICK;
use crate::program::backend::streams::Streams;
use crate::program::backend::watch::Watch;
use crate::program::backend::{Job, Start, Stopped, Usage};
use crate::program::{ProgramError, interrupt};

/// The states of the JVM. In any other, the run has left it of no further use.
const READY: u32 = 0;
const UNFIT: u32 = 1;
/// A JVM that takes longer to load is taken not to be a server at all.
const LOADING_LIMIT: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Server {
    helper: Helper,
    orders: PipeWriter,
    answers: PipeReader,
    /// How many words of a command line come before the program's arguments.
    own_words: usize,
}

pub enum Reused {
    /// Its time is that on the clock. Only after this can the server go on.
    Ended(Usage),
    /// It was stopped at the time limit.
    TooSlow(Usage),
    /// The program does what only a JVM of its own can do.
    Unfit,
    /// The JVM ended, or ran out of memory, or the run left a thread behind.
    Lost,
}

impl Server {
    pub fn start(
        executable: &Path,
        classes: &Path,
        job: &Job,
        streams: &Streams,
    ) -> Result<Server, ProgramError> {
        let mut helper = Helper::new(executable, &std::env::temp_dir())?;
        let mut launch = job.launch(&helper);
        let own_words = serve_instead(&mut launch.words, classes)
            .ok_or_else(|| io::Error::other("the command names no class and no jar"))?;
        let ((their_orders, orders), (answers, their_answers)) = (io::pipe()?, io::pipe()?);
        streams.load(&[])?;
        let pipes = [their_orders.as_fd(), their_answers.as_fd()];
        helper.start(launch, &[&streams.files()[..], &pipes].concat())?;
        drop((their_orders, their_answers));
        let started = Instant::now();
        while answer(&answers)?.is_none() {
            interrupt::check_with(job.deadline)?;
            if started.elapsed() > LOADING_LIMIT {
                return Err(io::Error::other("the JVM did not become a server").into());
            }
        }
        Ok(Server { helper, orders, answers, own_words })
    }

    pub fn run(&mut self, job: &Job, streams: &Streams) -> Result<Reused, ProgramError> {
        let arguments = &job.words[self.own_words..];
        let mut order = (arguments.len() as u32).to_be_bytes().to_vec();
        for argument in arguments {
            order.extend((argument.len() as u32).to_be_bytes());
            order.extend(argument.as_encoded_bytes());
        }
        self.helper.scratch.load(job, streams)?;
        let mut watch = Watch::new(streams, job.limits, job.deadline);
        watch.earlier_cpu = None;
        self.orders.write_all(&order)?;
        let mut state = READY;
        let usage = watch.until_end(&mut *self.helper.processes, || {
            let Some([status, microseconds, last]) = answer(&self.answers)? else {
                return Ok(None);
            };
            state = last;
            let cpu = Duration::from_micros(microseconds.into());
            Ok(Some(Ended { status: i32::from(status as u8) << 8, cpu, peak_memory: 0 }))
        })?;
        let mut usage = Usage { start: Start::Reuse, ..usage };
        let is_too_slow = usage.cpu > job.limits.time || usage.stopped == Some(Stopped::Waiting);
        Ok(match (usage.stopped, state) {
            (None, READY) => {
                self.helper.scratch.clear(&mut usage, Some((job, streams)))?;
                Reused::Ended(usage)
            }
            (None, UNFIT) => Reused::Unfit,
            (Some(_), _) if is_too_slow && usage.peak_memory <= job.limits.memory => {
                Reused::TooSlow(usage)
            }
            _ => Reused::Lost,
        })
    }
}

/// Turns `java … -cp FOLDER CLASS …` or `java … -jar FILE …` into the command that serves it, and
/// gives the place of its first argument.
fn serve_instead(words: &mut Vec<OsString>, classes: &Path) -> Option<usize> {
    let flag = words.iter().position(|word| word == "-cp" || word == "-jar")?;
    let main = flag + if words[flag] == "-cp" { 2 } else { 1 };
    let path = [classes.as_os_str(), words.get(flag + 1)?].join(OsStr::new(":"));
    let serving = ["-cp".into(), path, "counterplay.Server".into(), words.get(main)?.clone()];
    words.splice(flag.., serving);
    Some(main + 1)
}

/// The next one, if it comes within a tick.
fn answer(mut pipe: &PipeReader) -> io::Result<Option<[u32; 3]>> {
    match poll(&mut [PollFd::new(pipe, PollFlags::IN)], Timespec::try_from(TICK).ok().as_ref()) {
        Ok(0) | Err(Errno::INTR) => return Ok(None),
        result => result?,
    };
    let mut numbers = [[0; 4]; 3];
    pipe.read_exact(numbers.as_flattened_mut())?;
    Ok(Some(numbers.map(u32::from_be_bytes)))
}
