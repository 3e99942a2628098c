//! A program that is spoken to while it runs.
//!
//! We hold the far end of each of its pipes, so it never meets a broken one, and it reads the end of
//! its input only when we say so.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::{Runner, shortage};
use crate::program::backend::meter::{Meter, TICK};
use crate::program::backend::streams::Streams;
use crate::program::backend::{Idleness, Job, Running, Stopped, Usage};
use crate::program::{Limits, Program, ProgramError, Run, Start, interrupt};

/// Nothing more is read from a program while this many of its bytes wait for the other side.
/// It is the size of the pipes at Kattis.
const MOST_QUEUED: usize = 1 << 20;
/// The bytes that a pipe holds.
const CHUNK: usize = 64 << 10;
/// How long two programs have to be seen reading to be stuck. A lone thread can do nothing else.
/// Beside others it may be woken, by a timer for one.
const SURE_DEADLOCK: Duration = Duration::from_millis(15);
const LIKELY_DEADLOCK: Duration = Duration::from_millis(500);

/// Dropping it ends the program.
pub struct Live<'r> {
    /// `None` once it has ended.
    running: Option<Box<dyn Running + 'r>>,
    program: &'r Program,
    streams: &'r Streams,
    stated: Limits,
    enforced: Limits,
    deadline: Option<Instant>,
    meter: Meter,
    stdin: Option<File>,
    _far_end_of_stdin: OwnedFd,
    unsent: VecDeque<u8>,
    is_input_over: bool,
    stdout: Option<File>,
    /// What it has written, and the caller has not taken.
    pub(in crate::program) output: Vec<u8>,
    written: u64,
    /// Whether no byte has gone either way since the last sample.
    is_quiet: bool,
    /// Since when it and the other side have been seen reading.
    stuck_since: Option<Instant>,
}

impl Runner {
    /// Starts a program with `arguments` after its own. An error from a fast start, here or later,
    /// says only that a cold one is needed.
    pub fn start_live<'r>(
        &'r mut self,
        program: &'r Program,
        arguments: &[OsString],
        limits: Limits,
        start: Start,
    ) -> Result<Live<'r>, ProgramError> {
        interrupt::check_with(self.deadline)?;
        let words = [&program.words(None, limits.memory), arguments].concat();
        let job = Job {
            program,
            words: &words,
            input: &[],
            limits: program.enforced(limits),
            start: start.min(self.fastest),
            long_run: self.long_run,
            is_ordinary: |_| true,
            deadline: self.deadline,
        };
        let streams = &*match self.streams.take() {
            Some(streams) => self.streams.insert(streams),
            None => self.streams.insert(Streams::new()?),
        };
        let ((their_stdin, stdin), (stdout, their_stdout)) = (io::pipe()?, io::pipe()?);
        ioctl_fionbio(&stdin, true).map_err(io::Error::from)?;
        ioctl_fionbio(&stdout, true).map_err(io::Error::from)?;
        let pipes = [their_stdin.as_fd(), their_stdout.as_fd()];
        Ok(Live {
            running: Some(self.backend.start(&job, streams, pipes)?),
            program,
            streams,
            stated: limits,
            enforced: job.limits,
            deadline: self.deadline,
            meter: Meter::new(job.limits, Instant::now()),
            stdin: Some(OwnedFd::from(stdin).into()),
            _far_end_of_stdin: their_stdin.into(),
            unsent: VecDeque::new(),
            is_input_over: false,
            stdout: Some(OwnedFd::from(stdout).into()),
            output: Vec::new(),
            written: 0,
            is_quiet: true,
            stuck_since: None,
        })
    }
}

impl Live<'_> {
    /// What its pipe has no room for goes later. A program that has ended gets nothing.
    pub fn send(&mut self, bytes: &[u8]) -> Result<(), ProgramError> {
        if !bytes.is_empty() && !self.has_ended() {
            self.unsent.extend(bytes);
            self.write_some()?;
        }
        Ok(())
    }

    /// It reads the end of its input after all that was sent.
    pub fn end_input(&mut self) -> Result<(), ProgramError> {
        self.is_input_over = true;
        Ok(self.write_some()?)
    }

    /// Waits for more output. It is empty once the program has ended.
    pub fn listen(&mut self) -> Result<Vec<u8>, ProgramError> {
        while self.output.is_empty() && !self.has_ended() {
            exchange(self, None)?;
            if self.is_due() {
                let idleness = self.idleness()?;
                let judge = Idleness::Reading { is_alone: true };
                self.measure(idleness, (!self.is_input_over).then_some(judge))?;
            }
        }
        Ok(std::mem::take(&mut self.output))
    }

    pub fn has_ended(&self) -> bool {
        self.running.is_none()
    }

    /// Whether it has ended, and not with status 0.
    pub(in crate::program) fn has_failed(&self) -> bool {
        let usage = &self.meter.usage;
        self.has_ended() && (usage.stopped.is_some() || !usage.status.success())
    }

    /// Whether it is time for the next sample.
    pub(in crate::program) fn is_due(&self) -> bool {
        !self.has_ended() && self.meter.since_last_sample() >= TICK
    }

    /// `None` once it has ended. One that has lately been spoken to counts as busy.
    pub(in crate::program) fn idleness(&mut self) -> io::Result<Option<Idleness>> {
        match &mut self.running {
            Some(running) if self.is_quiet => running.idleness().map(Some),
            Some(_) => Ok(Some(Idleness::Busy)),
            None => Ok(None),
        }
    }

    /// Takes a sample, and stops it if it is past a limit. `other` is what the other side is doing.
    pub(in crate::program) fn measure(
        &mut self,
        own: Option<Idleness>,
        other: Option<Idleness>,
    ) -> Result<(), ProgramError> {
        let Some(running) = &mut self.running else { return Ok(()) };
        let sample = running.sample()?;
        let is_others_turn = matches!(other, Some(Idleness::Busy | Idleness::Asleep));
        let is_kept_waiting = is_others_turn && own != Some(Idleness::Asleep) || !self.is_quiet;
        self.meter.note(sample, is_kept_waiting && !sample.busy);
        self.is_quiet = true;
        if self.streams.overflowing(self.enforced.output)?.is_some() {
            self.meter.usage.stopped = Some(Stopped::OverLimit);
        }
        let is_stuck = self.is_stuck(own, other);
        let both_may_read = [own, other].iter().all(|it| it.is_some_and(Idleness::may_be_reading));
        match self.meter.usage.stopped {
            Some(Stopped::Waiting) if both_may_read => self.stop(Stopped::Deadlocked),
            Some(why) => self.stop(why),
            None if is_stuck => self.stop(Stopped::Deadlocked),
            None => Ok(()),
        }
    }

    fn is_stuck(&mut self, own: Option<Idleness>, other: Option<Idleness>) -> bool {
        let (Some(Idleness::Reading { is_alone }), Some(Idleness::Reading { is_alone: is_too })) =
            (own, other)
        else {
            self.stuck_since = None;
            return false;
        };
        let patience = if is_alone && is_too { SURE_DEADLOCK } else { LIKELY_DEADLOCK };
        self.stuck_since.get_or_insert_with(Instant::now).elapsed() >= patience
    }

    /// Ends it if it is still running, which is then no fault of its own.
    pub fn finish(mut self) -> Result<Run, ProgramError> {
        self.stop(Stopped::Dismissed)?;
        let Live { program, streams, stated, enforced, meter: Meter { usage, .. }, .. } = self;
        program.0.sources.check_modules()?;
        let run = Run::judge(usage, streams, &stated, &enforced)?;
        match shortage::find(&run, &usage, streams, &enforced)? {
            Some(cause) => Err(shortage::error(program, &cause, &run)),
            None => Ok(run),
        }
    }

    fn stop(&mut self, why: Stopped) -> Result<(), ProgramError> {
        self.take_account(Some(why))
    }

    fn take_account(&mut self, stopped: Option<Stopped>) -> Result<(), ProgramError> {
        if let Some(running) = self.running.take() {
            self.meter.usage = running.finish(Usage { stopped, ..self.meter.usage })?;
            self.unsent.clear();
            if self.meter.usage.start == Start::Cold {
                self.program.0.sources.unchanged_during(|| Ok(()))?;
            }
        }
        Ok(())
    }

    fn write_some(&mut self) -> io::Result<()> {
        let Some(stdin) = &mut self.stdin else { return Ok(()) };
        while !self.unsent.is_empty() {
            match stdin.write(self.unsent.as_slices().0) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                Err(error) => return Err(error),
            }
            self.is_quiet = false;
        }
        if self.is_input_over {
            self.stdin = None;
            self.is_quiet = false;
        }
        Ok(())
    }

    /// Says whether there was anything to read.
    fn read_some(&mut self) -> Result<bool, ProgramError> {
        let Some(stdout) = &mut self.stdout else { return Ok(false) };
        self.output.reserve(CHUNK);
        match rustix::io::read(&*stdout, rustix::buffer::spare_capacity(&mut self.output)) {
            Ok(0) => self.stdout = None,
            Ok(count) => {
                self.written += count as u64;
                self.is_quiet = false;
                return Ok(true);
            }
            Err(Errno::AGAIN) => {}
            Err(error) => return Err(io::Error::from(error).into()),
        }
        Ok(false)
    }

    /// Adds what is to be waited for, and says where. A program that `is_held` is not read.
    fn watch<'s>(&'s self, is_held: bool, sources: &mut Vec<PollFd<'s>>) -> [Option<usize>; 3] {
        let Some(running) = &self.running else { return [None; 3] };
        let stdout = self.stdout.as_ref().filter(|_| !is_held);
        let stdin = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let wanted = [
            stdout.map(|it| (it.as_fd(), PollFlags::IN)),
            stdin.map(|it| (it.as_fd(), PollFlags::OUT)),
            Some((running.ending(), PollFlags::IN)),
        ];
        wanted.map(|wanted| {
            let (file, events) = wanted?;
            sources.push(PollFd::from_borrowed_fd(file, events));
            Some(sources.len() - 1)
        })
    }

    fn act_on(&mut self, [can_read, can_write, has_ended]: [bool; 3]) -> Result<(), ProgramError> {
        if can_write {
            self.write_some()?;
        }
        if has_ended {
            self.take_account(None)?;
            while self.read_some()? {}
        } else if can_read {
            self.read_some()?;
        }
        if self.written > self.enforced.output {
            self.stop(Stopped::Flooding)?;
            self.meter.usage.stopped = Some(Stopped::Flooding);
        }
        Ok(())
    }
}

/// Waits for a tick at most, and then reads, writes, and notes who has ended.
pub(in crate::program) fn exchange(
    first: &mut Live,
    second: Option<&mut Live>,
) -> Result<(), ProgramError> {
    interrupt::check_with(first.deadline)?;
    let is_full = |side: &Live| side.unsent.len() > MOST_QUEUED;
    let mut sources = Vec::with_capacity(6);
    let places = [
        first.watch(second.as_deref().is_some_and(is_full), &mut sources),
        second.as_deref().map_or([None; 3], |it| it.watch(is_full(first), &mut sources)),
    ];
    match poll(&mut sources, Timespec::try_from(TICK).ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(io::Error::from(error).into()),
    }
    let is_ready = |place: Option<usize>| place.is_some_and(|at| !sources[at].revents().is_empty());
    let [for_first, for_second] = places.map(|places| places.map(is_ready));
    first.act_on(for_first)?;
    second.map_or(Ok(()), |second| second.act_on(for_second))
}
