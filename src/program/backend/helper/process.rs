//! Starting a process under limits, and ending it with all that it started.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::{CString, OsString, c_char};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{io, mem, ptr};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use serde::{Deserialize, Serialize};

use crate::program::backend::platform::platform;
use crate::program::environment;

/// The unit of `ru_maxrss` in bytes, by each system's getrusage(2).
const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// All that it takes to start a process, but for its open files.
#[derive(Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The first word is the path of an executable.
    pub words: Vec<OsString>,
    /// Set on top of the usual environment.
    pub environment: Vec<(OsString, OsString)>,
    pub folder: OsString,
    pub stack: u64,
    pub file_size: u64,
}

/// How a process ended, and what it and its descendants used.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Ended {
    /// As `wait` gives it.
    pub status: i32,
    pub cpu: Duration,
    pub peak_memory: u64,
}

pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Starts a process in a group of its own. `files` are its three streams; any more mark a warm
/// process, which gets them as descriptors 3 and 4, and adopts orphans.
///
/// Only the helper calls this, and the helper has one thread.
pub fn spawn(launch: Launch, files: Vec<OwnedFd>) -> io::Result<i32> {
    let mut files = files.into_iter();
    let mut stream = || files.next().ok_or(io::ErrorKind::InvalidInput);
    let mut command = Command::new(launch.words.first().ok_or(io::ErrorKind::InvalidInput)?);
    command.stdin(stream()?).stdout(stream()?).stderr(stream()?);
    command.current_dir(&launch.folder).process_group(0);
    let channels: Vec<OwnedFd> = files.collect();

    let variables: BTreeMap<_, _> = environment::variables().chain(launch.environment).collect();
    let assignments = variables.into_iter().map(|(name, value)| [name, value].join("=".as_ref()));
    let (words, environment) = (c_strings(launch.words)?, c_strings(assignments)?);
    let enter = move || {
        platform().die_with_parent()?;
        limit(Resource::Core, 0)?;
        // Only macOS can refuse, which it does if this executable was linked with a stack size.
        let _ = limit(Resource::Stack, launch.stack);
        limit(Resource::Fsize, launch.file_size)?;
        if !channels.is_empty() {
            platform().adopt_orphans()?;
        }
        for (channel, number) in channels.iter().zip(3..5) {
            // SAFETY: 3 and 4 are the helper's channel and its signals, of no use to this child.
            if unsafe { libc::dup2(channel.as_raw_fd(), number) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        let (words, environment) = (pointers(&words), pointers(&environment));
        // `Command` would call `execvp`, which hands a file that it cannot run to a shell.
        // SAFETY: both lists end in null, and point to strings that the closure owns.
        unsafe { libc::execve(words[0], words.as_ptr(), environment.as_ptr()) };
        Err(io::Error::last_os_error())
    };
    // SAFETY: with no other thread, no lock is held at the fork, so the child may even allocate.
    Ok(unsafe { command.pre_exec(enter) }.spawn()?.id() as i32)
}

fn c_strings(words: impl IntoIterator<Item = OsString>) -> io::Result<Vec<CString>> {
    words.into_iter().map(|word| Ok(CString::new(word.into_vec())?)).collect()
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}

/// Sets a soft limit, as far as the hard one allows.
fn limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(resource, Rlimit { current, maximum })?)
}

/// Leaves the child to be waited for, so that its id is not given to another process.
pub fn has_exited(child: i32) -> io::Result<bool> {
    let child = Pid::from_raw(child).ok_or(io::ErrorKind::InvalidInput)?;
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(process::waitid(WaitId::Pid(child), options)?.is_some())
}

/// Ends `leader` and its descendants, and adds up what they used. Its group is signalled before it
/// is waited for, so the id never names an unrelated process.
pub fn end_descendants(leader: i32) -> io::Result<Ended> {
    let pid = Pid::from_raw(leader).ok_or(io::ErrorKind::InvalidInput)?;
    // Either may have ended by now.
    let _ = process::kill_process_group(pid, Signal::KILL);
    let _ = process::kill_process(pid, Signal::KILL);
    let mut account = wait(leader, 0)?.unwrap_or_default();
    platform().end_the_rest(leader, &mut account)?;
    Ok(account)
}

pub fn wait(pid: i32, options: i32) -> io::Result<Option<Ended>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers.
    let mut usage: libc::rusage = unsafe { mem::zeroed() };
    // SAFETY: both pointers are to locals of the right types. The helper's handlers restart calls.
    let found = unsafe { libc::wait4(pid, &mut status, options, &mut usage) };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    match found {
        ..0 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => Ok(Some(Ended { status, cpu, peak_memory: usage.ru_maxrss as u64 * MAXRSS_UNIT })),
    }
}
