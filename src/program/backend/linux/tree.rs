//! The descendants of a process, and what they use, from `/proc`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::DirEntryExt;
use std::time::Duration;

use hashbrown::{HashMap, HashSet};
use rustix::io::Errno;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, PidfdFlags, Signal, pidfd_open, pidfd_send_signal};

use super::clock::cpu_time;
use crate::program::backend::Idleness;
use crate::program::backend::meter::Sample;
use crate::program::backend::platform::Processes;

/// One line of `/proc/PID/stat`.
struct Process {
    pid: i32,
    parent: i32,
    /// On a processor, in the queue for one, or waiting for a disk.
    busy: bool,
    threads: u64,
    own_clock_ticks: u64,
    /// Of the children that it has waited for.
    reaped_clock_ticks: u64,
    resident_pages: u64,
}

impl Process {
    /// `None` where it has ended, or is hidden from us.
    fn read(folder: &str) -> io::Result<Option<Process>> {
        let mut buffer = [0; 1024];
        match File::open(format!("{folder}/stat")).and_then(|mut file| file.read(&mut buffer)) {
            Ok(length) => Ok(Process::parse(&String::from_utf8_lossy(&buffer[..length]))),
            Err(error) => match error.raw_os_error() {
                Some(libc::EMFILE | libc::ENFILE | libc::ENOMEM) => Err(error),
                _ => Ok(None),
            },
        }
    }

    fn parse(line: &str) -> Option<Process> {
        // The name, in brackets, may itself hold spaces and brackets.
        let (head, tail) = line.rsplit_once(") ")?;
        let fields: Vec<&str> = tail.split(' ').collect();
        // Fields are numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Process {
            pid: head.split(' ').next()?.parse().ok()?,
            parent: field(4)? as i32,
            busy: matches!(fields[0], "R" | "D"),
            threads: field(20)?,
            own_clock_ticks: field(14)? + field(15)?,
            reaped_clock_ticks: field(16)? + field(17)?,
            resident_pages: field(24)?,
        })
    }

    fn has_busy_thread(&self) -> bool {
        let threads = || fs::read_dir(format!("/proc/{}/task", self.pid)).into_iter().flatten();
        let busy = |thread: fs::DirEntry| Some(Process::read(thread.path().to_str()?).ok()??.busy);
        self.busy || self.threads > 1 && threads().flatten().filter_map(busy).any(|busy| busy)
    }

    /// For each thread, the function of the kernel in which it sleeps, or `0` if that is hidden.
    fn wait_channels(&self) -> impl Iterator<Item = String> + use<> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.pid)).into_iter().flatten();
        let read = |thread: fs::DirEntry| fs::read_to_string(thread.path().join("wchan"));
        threads.flatten().map(move |thread| read(thread).unwrap_or_else(|_| "0".to_owned()))
    }

    fn cpu(&self) -> Duration {
        let time = |ticks: u64| Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        // Clock ticks are 10 ms long, which is too coarse for a short time limit.
        let own = cpu_time(self.pid).unwrap_or_else(|| time(self.own_clock_ticks));
        own + time(self.reaped_clock_ticks)
    }

    fn resident(&self) -> u64 {
        self.resident_pages * page_size() as u64
    }

    /// Resident memory, with each shared page divided among those who share it.
    fn proportional(&self) -> Option<u64> {
        let text = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.pid)).ok()?;
        let line = text.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }
}

/// Finds the descendants of `root`, which must adopt orphans so that none can leave the tree.
#[derive(Debug)]
pub struct ProcessTree {
    root: i32,
    /// Processes known to be outside the tree, which are not read again. The inode of a process's
    /// folder tells it from a later one with the same id.
    unrelated: HashMap<i32, u64>,
}

impl Processes for ProcessTree {
    fn sample(&mut self) -> io::Result<Sample> {
        let tree = self.descendants()?;
        let memory = match &tree[..] {
            [only] => only.resident(),
            _ => tree.iter().filter_map(Process::proportional).sum(),
        };
        Ok(Sample {
            cpu: tree.iter().map(Process::cpu).sum(),
            memory,
            busy: tree.is_empty() || tree.iter().any(Process::has_busy_thread),
        })
    }

    fn idleness(&mut self) -> io::Result<Idleness> {
        let tree = self.descendants()?;
        if tree.is_empty() || tree.iter().any(Process::has_busy_thread) {
            return Ok(Idleness::Busy);
        }
        let channels: Vec<String> = tree.iter().flat_map(Process::wait_channels).collect();
        // The names differ between kernels: `pipe_wait`, `pipe_read`, `anon_pipe_read`.
        let any = |part: &str| channels.iter().any(|channel| channel.contains(part));
        Ok(if any("nanosleep") {
            Idleness::Asleep
        } else if any("pipe_") {
            Idleness::Reading { is_alone: channels.len() == 1 }
        } else if any("poll") || any("select") || channels.iter().any(|channel| channel == "0") {
            Idleness::Polling
        } else {
            Idleness::Asleep
        })
    }
}

impl ProcessTree {
    pub fn new(root: i32) -> ProcessTree {
        ProcessTree { root, unrelated: HashMap::new() }
    }

    /// The resident memory of the root, which samples leave out.
    pub fn root_memory(&self) -> io::Result<u64> {
        Ok(Process::read(&format!("/proc/{}", self.root))?.map_or(0, |root| root.resident()))
    }

    /// Kills the children of the root, and leaves it to reap them.
    pub fn kill_children(&mut self) -> io::Result<()> {
        for child in self.children()? {
            // The root may reap a child at any time. A handle names one process for good, so once
            // its parent is checked, the signal cannot reach a later owner of the id.
            let pid = Pid::from_raw(child).ok_or(io::ErrorKind::InvalidInput)?;
            let handle = match pidfd_open(pid, PidfdFlags::empty()) {
                Err(Errno::SRCH) => continue,
                handle => handle?,
            };
            if Process::read(&format!("/proc/{child}"))?.is_some_and(|it| it.parent == self.root) {
                // It may have ended by now.
                let _ = pidfd_send_signal(&handle, Signal::KILL);
            }
        }
        Ok(())
    }

    pub(super) fn children(&mut self) -> io::Result<Vec<i32>> {
        let tree = self.descendants()?;
        Ok(tree.iter().filter(|child| child.parent == self.root).map(|child| child.pid).collect())
    }

    fn descendants(&mut self) -> io::Result<Vec<Process>> {
        let known = std::mem::take(&mut self.unrelated);
        let mut unplaced = Vec::new();
        for entry in fs::read_dir("/proc")?.flatten() {
            let Some(pid) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else {
                continue;
            };
            if known.get(&pid) == Some(&entry.ino()) {
                self.unrelated.insert(pid, entry.ino());
            } else if pid != self.root {
                unplaced.extend(Process::read(&format!("/proc/{pid}"))?.zip(Some(entry.ino())));
            }
        }
        let mut members: HashSet<i32> = [self.root].into_iter().collect();
        let mut tree = Vec::new();
        // A process whose parent ended while we read stays unplaced until the next look.
        loop {
            let before = unplaced.len();
            for (process, inode) in std::mem::take(&mut unplaced) {
                if members.contains(&process.parent) {
                    members.insert(process.pid);
                    tree.push(process);
                } else if process.parent == 0 || self.unrelated.contains_key(&process.parent) {
                    self.unrelated.insert(process.pid, inode);
                } else {
                    unplaced.push((process, inode));
                }
            }
            if unplaced.len() == before {
                return Ok(tree);
            }
        }
    }
}
