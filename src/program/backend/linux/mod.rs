//! What Linux adds: no descendant can escape, a run is measured exactly from its process `tree` in
//! `/proc`, and it can be a fork of a `warm` process.

mod clock;
mod tree;
mod warm;

use std::fs::{self, File};
use std::io::{self, Seek};
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use rustix::fs::{MemfdFlags, RawDir, memfd_create};
use rustix::io::Errno;
use rustix::process::{self, Pid, Signal};

use tree::ProcessTree;

use super::helper::{Ended, wait};
use super::platform::{Forks, Platform, Processes};

/// A killed process is usually gone by then.
const DYING_TIME: Duration = Duration::from_micros(200);

pub struct Linux;

impl Platform for Linux {
    /// It stays this executable, even if its file is replaced.
    fn own_executable(&self) -> PathBuf {
        PathBuf::from("/proc/self/exe")
    }

    /// It never reaches a disk.
    fn anonymous_file(&self, label: &str) -> io::Result<File> {
        match memfd_create(label, MemfdFlags::CLOEXEC) {
            Ok(file) => Ok(file.into()),
            Err(Errno::NOSYS | Errno::PERM | Errno::ACCESS) => Err(io::Error::other(
                "the system call memfd_create is missing or forbidden; \
                 COUNTERPLAY_START=portable does without it",
            )),
            Err(error) => Err(error.into()),
        }
    }

    fn is_empty(&self, mut folder: &File) -> io::Result<bool> {
        folder.rewind()?;
        let mut buffer = [MaybeUninit::uninit(); 1024];
        let mut entries = RawDir::new(folder, &mut buffer);
        while let Some(entry) = entries.next() {
            if !matches!(entry?.file_name().to_bytes(), b"." | b"..") {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn processes(&self, helper: i32) -> Box<dyn Processes> {
        Box::new(ProcessTree::new(helper))
    }

    /// It outlasts `exec`, but not `fork`.
    fn adopt_orphans(&self) -> io::Result<()> {
        Ok(process::set_child_subreaper(Some(process::getpid()))?)
    }

    fn die_with_parent(&self) -> io::Result<()> {
        Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
    }

    /// Only our own children are signalled, before they are waited for, so an id never names an
    /// unrelated process. Each round of deaths hands us the next generation.
    fn end_the_rest(&self, _leader: i32, account: &mut Ended) -> io::Result<()> {
        let kill = |pid| Pid::from_raw(pid).map(|pid| process::kill_process(pid, Signal::KILL));
        let mut tree = ProcessTree::new(std::process::id() as i32);
        loop {
            match wait(-1, libc::WNOHANG) {
                Ok(Some(orphan)) => {
                    account.cpu += orphan.cpu;
                    account.peak_memory = account.peak_memory.max(orphan.peak_memory);
                }
                Ok(None) => {
                    let signalled: Vec<_> = tree.children()?.into_iter().filter_map(kill).collect();
                    // A child that has become another user is beyond our reach.
                    if !signalled.is_empty() && signalled.iter().all(Result::is_err) {
                        return Ok(());
                    }
                    thread::sleep(DYING_TIME);
                }
                Err(error) if error.raw_os_error() == Some(libc::ECHILD) => return Ok(()),
                Err(error) => return Err(error),
            }
        }
    }

    /// In any control group.
    fn oom_kills(&self) -> Option<u64> {
        let counters = fs::read_to_string("/proc/vmstat").ok()?;
        counters.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
    }

    fn forks(&self) -> Option<Box<dyn Forks>> {
        Some(Box::new(warm::Pool::default()))
    }
}
